//! Shows a team the hidden obstacles that its units have come near.

use glam::Vec2;

use super::aftermath::apply;
use crate::map::{Edit, Shape};
use crate::sim::tuning::CLOSE_BY;
use crate::sim::world::World;

pub(in crate::sim) fn discover_obstacles(world: &mut World) {
    let (obstacles, state) = (&world.planner.map.obstacles, &world.state);
    let due = obstacles.hidden().filter(|&(_, slot)| state.clock.is_beat(state.ticks, slot));
    let shapes = due.filter_map(|(team, slot)| Some((team, slot, obstacles.in_slot(slot)?.shape())));
    let noticed = shapes.filter(|&(team, _, shape)| is_noticed(world, team, shape));
    let edits: Vec<Edit> = noticed
        .map(|(team, slot, shape)| Edit::SetHidden { id: obstacles.id(slot, shape), team, hidden: false })
        .collect();
    for edit in edits {
        // It names an obstacle that is there, so it cannot be refused.
        _ = apply(world, edit);
    }
}

fn is_noticed(world: &World, team: u32, shape: &Shape) -> bool {
    let (units, armoury, mut is_noticed) = (world.units(), &world.state.armoury, false);
    let reach = Vec2::from(shape.size()).length() * 0.5 + armoury.widest_sight().max(CLOSE_BY) + 1.0;
    world.for_each_within(shape.centre().into(), reach, |row, _| {
        if !is_noticed && units.teams[row] == team {
            let sight = armoury.of(units.ids[row].index).arms.map_or(0.0, |arms| arms.sight);
            is_noticed = shape.covers(units.at(row), world.kind_of(row).radius + sight.max(CLOSE_BY));
        }
    });
    is_noticed
}
