//! Calls that change nothing, and what their answers must hold.

use warpath::{Paths, Query, Result, Sim, Standing};

use super::tape::Tape;

pub fn plan(sim: &Sim, tape: &mut Tape) -> Result<()> {
    let (mut planner, mut paths, class) = (sim.planner().clone(), Paths::new(), tape.class_id(sim.map()));
    let units: Vec<_> = (0..tape.below(5)).map(|_| (tape.class_id(sim.map()), tape.point())).collect();
    planner.set_standing(&units.iter().map(|&(class, at)| Standing::new(class, at)).collect::<Vec<_>>())?;
    let (from, to, range, team) = (tape.point(), tape.point(), tape.range(), tape.team());
    let query = match tape.below(6) {
        1 => Query::to_obstacle(class, from, tape.obstacle_id(sim.map())).within(range),
        2 => Query::to_nearest(class, from).within(range),
        3 => Query::flee(class, from, to, range),
        _ => Query::new(class, from, to).within(range),
    };
    planner.solve_among(&[query.exact(tape.any()).for_team(team)], &tape.targets(sim.map()), &mut paths)?;
    for path in paths.iter() {
        assert!(path.cost().is_finite() && path.cost() >= 0.0, "{path:?}");
        assert!(planner.is_path_clear_for(class, Some(team), path.points()).unwrap(), "{path:?} is not clear");
    }
    planner.reachable(class, from, to).and(planner.nearest_clear(class, from))?;
    assert_eq!(planner.group_goals(&units, to, range)?.len(), units.len());
    Ok(())
}

pub fn ask_of_map(sim: &Sim, tape: &mut Tape) -> Result<()> {
    let (planner, class, team) = (sim.planner(), tape.class_id(sim.map()), Some(tape.team()));
    let (from, to, mut seconds) = (tape.point(), [tape.point(), tape.point()], [None; 2]);
    planner.travel_times(class, team, from, &to, &mut seconds)?;
    assert!(seconds.iter().flatten().all(|time| time.is_finite() && *time >= 0.0), "{seconds:?}");
    planner.reach_along(class, team, from, to[0])?;
    sim.map().check_site(tape.shape(), tape.height())?;
    planner.would_cut_off(tape.shape(), class, team, from, to[0]).map(drop)
}

pub fn ask_of_units(sim: &Sim, tape: &mut Tape) -> Result<()> {
    let (mut found, mut enemies, [x, y], range) = (Vec::new(), Vec::new(), tape.position(), tape.range());
    match tape.below(4) {
        0 => sim.units_in_circle([x, y], range, tape.filter(), &mut found),
        1 => sim.units_in_rect([x, y, range, tape.range()], tape.filter(), &mut found),
        2 => sim.units_in_shape(tape.shape(), tape.filter(), &mut found),
        _ => sim.nearest_units([x, y], range, tape.pick(&[1, 3, 0, usize::MAX]), tape.filter(), &mut found),
    }?;
    sim.nearest_enemies(range, &mut enemies)?;
    assert_eq!(enemies.len(), sim.units().len());
    assert!(found.iter().chain(enemies.iter().flatten()).all(|&unit| sim.units().row_of(unit).is_some()));
    Ok(())
}
