//! Two armies by a wall with a gate that only red passes. The left button sends red, and the right button blue.

mod gizmos;

use bevy::prelude::*;
use bevy_warpath::warpath::{Class, Config, Formation, Map, Sim};
use bevy_warpath::{Battlefield, Obstacle, Order, OrderCommands, Unit, WarpathPlugin};

const PIXELS_A_CELL: f32 = 12.0;
const RED: u32 = 0;
const BLUE: u32 = 1;
const RANKS: u32 = 6;
const FILES: u32 = 12;

fn main() {
    let window = Window { title: "warpath: left click sends red, right click sends blue".into(), ..default() };
    App::new()
        .add_plugins((DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }), WarpathPlugin))
        .add_systems(Startup, set_up)
        .add_systems(Update, (send_armies, gizmos::draw_map, gizmos::draw_units))
        .run();
}

fn set_up(mut commands: Commands) -> Result {
    let mut level = Map::builder(100, 56)?;
    let soldier = level.add_class(Class::new(0.45, 6.0))?;
    let tank = level.add_class(Class::new(1.0, 6.0).with_turn_rate(120.0).with_acceleration(8.0))?;
    let sim = Sim::new(level.build()?, Config::default())?;
    commands.insert_resource(Battlefield::in_2d(sim, PIXELS_A_CELL)?);
    commands.spawn(Camera2d);

    for y in [-150.0, 150.0] {
        commands.spawn((Obstacle::rectangle(24.0, 200.0), Transform::from_xyz(0.0, y, 0.0)));
    }
    commands.spawn(Obstacle::rectangle(12.0, 100.0).open_to([RED]));
    commands.spawn((Obstacle::circle(40.0), Transform::from_xyz(180.0, 130.0, 0.0)));

    for (team, side) in [(RED, -1.0), (BLUE, 1.0)] {
        let army = (0..RANKS * FILES).map(|number| {
            let (rank, file) = (number / FILES, number % FILES);
            let class = if rank == 0 && file % 3 == 0 { tank } else { soldier };
            let place = Transform::from_xyz(side * (400.0 + 24.0 * rank as f32), 24.0 * file as f32 - 130.0, 0.0);
            commands.spawn((Unit { class, team }, place)).id()
        });
        let army: Vec<_> = army.collect();
        commands.order(army, Order::move_to(Vec3::X * side * -300.0));
    }
    Ok(())
}

fn send_armies(
    buttons: Res<ButtonInput<MouseButton>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    units: Query<(Entity, &Unit)>,
    mut commands: Commands,
) {
    let (camera, view) = *camera;
    let Some(place) = window.cursor_position().and_then(|pixel| camera.viewport_to_world_2d(view, pixel).ok()) else {
        return;
    };
    for (button, team) in [(MouseButton::Left, RED), (MouseButton::Right, BLUE)] {
        if buttons.just_pressed(button) {
            let army = units.iter().filter(|(_, unit)| unit.team == team).map(|(entity, _)| entity);
            commands.order(army, Order::form_up(place.extend(0.0), Formation::square()));
        }
    }
}
