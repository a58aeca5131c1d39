//! Calls that change the map or a unit.

use warpath::{Axis, Result, Sim};

use super::tape::Tape;

pub fn edit(sim: &mut Sim, tape: &mut Tape) -> Result<()> {
    match tape.below(18) {
        0 => sim.destroy_bridge(tape.bridge_id(sim.map())),
        1 => sim.repair_bridge(tape.bridge_id(sim.map())),
        2 => sim.place_obstacle(tape.shape()).map(drop),
        3 => sim.remove_obstacle(tape.obstacle_id(sim.map())),
        4 => sim.set_terrain(tape.rect(), tape.terrain()),
        5 => sim.set_height(tape.rect(), tape.height()),
        6 => sim.set_solid(tape.rect(), tape.any()),
        7 => sim.add_ramp(tape.rect(), tape.pick(&[Axis::X, Axis::Y])),
        8 => sim.place_gate(tape.shape(), &tape.teams()).map(drop),
        9 => sim.set_gate(tape.obstacle_id(sim.map()), &tape.teams()),
        10 | 11 => sim.add_link(tape.link(sim.map())).map(drop),
        12 => sim.close_link(tape.link_id(sim.map())),
        13 => sim.open_link(tape.link_id(sim.map())),
        14 => sim.remove_link(tape.link_id(sim.map())),
        15 => sim.add_avoidance(tape.team(), tape.shape(), tape.range()).map(drop),
        16 => sim.remove_avoidance(tape.avoidance_id(sim.map())),
        _ => sim.add_class(tape.class()).map(drop),
    }
}

pub fn change_unit(sim: &mut Sim, tape: &mut Tape) -> Result<()> {
    let unit = tape.unit(sim.units().ids());
    match tape.below(10) {
        0 => sim.set_speed_factor(unit, tape.number(&[0.0, 0.5, 1.0, 3.0])),
        1 => sim.set_class(unit, tape.class_id(sim.map())),
        2 => sim.set_team(unit, tape.team()),
        3 => sim.set_heading(unit, tape.angle()),
        4 => sim.knock_back(unit, [tape.range(), -tape.range()], tape.number(&[0.0, 0.2, 2.0])),
        5 => sim.set_passes_friends(unit, tape.any()),
        6 => sim.set_user_data(unit, tape.any()),
        7 => sim.set_unseen(unit, tape.team(), tape.any()),
        8 => sim.stow(&tape.units(sim.units().ids())),
        _ => sim.unstow(&[unit], tape.point()),
    }
}
