//! Debug drawing of the map, the units and their paths, for any 2D game.

use bevy::prelude::*;
use bevy_warpath::{Battlefield, Unit};

const TEAMS: [Color; 2] = [Color::srgb(1.0, 0.33, 0.28), Color::srgb(0.28, 0.75, 1.0)];
const PATH_OPACITY: f32 = 0.08;

fn team_colour(team: u32) -> Color {
    TEAMS[team as usize % TEAMS.len()]
}

fn on_screen(field: &Battlefield, [x, y]: [f32; 2]) -> Vec2 {
    Vec3::from(field.space().place_to_engine([x, y, 0.0])).truncate()
}

pub fn draw_map(field: Res<Battlefield>, mut gizmos: Gizmos) -> Result {
    let (map, space) = (field.map(), field.space());
    let pixels = |cells: [f32; 2]| Vec2::from(cells.map(|length| space.length_to_engine(length)));
    let size = map.size().map(|cells| cells as f32);
    gizmos.rect_2d(on_screen(&field, size.map(|cells| cells / 2.0)), pixels(size), Color::WHITE);

    for (id, shape) in map.obstacles() {
        let colour = map.open_to(id)?.and_then(<[u32]>::first).map_or(Color::WHITE, |&team| team_colour(team));
        let turn = Rot2::radians(space.degrees_to_yaw(shape.degrees()));
        let place = Isometry2d::new(on_screen(&field, shape.centre()), turn);
        match shape.radius() {
            Some(radius) => _ = gizmos.circle_2d(place, space.length_to_engine(radius), colour),
            None => gizmos.rect_2d(place, pixels(shape.size()), colour),
        }
    }
    Ok(())
}

pub fn draw_units(field: Res<Battlefield>, units: Query<(Entity, &Unit, &Transform)>, mut gizmos: Gizmos) -> Result {
    for (entity, unit, transform) in &units {
        let (centre, colour) = (transform.translation.truncate(), team_colour(unit.team));
        let radius = field.space().length_to_engine(field.map().class(unit.class)?.radius());
        gizmos.circle_2d(centre, radius, colour);
        gizmos.line_2d(centre, centre + transform.right().truncate() * radius, colour);

        let path = field.unit(entity).and_then(|id| field.path(id).ok()).unwrap_or_default();
        let corners = path.into_iter().map(|[x, y, _]| on_screen(&field, [x, y]));
        gizmos.linestrip_2d(corners, colour.with_alpha(PATH_OPACITY));
    }
    Ok(())
}
