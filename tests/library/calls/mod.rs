//! Plays any bytes as a sequence of public calls, and checks what must hold after each. The fuzzer
//! uses this too.

mod tape;

use std::collections::HashSet;

use arbitrary::Unstructured;
use tape::Tape;
use warpath::{Axis, Config, Map, OrderId, Paths, Query, Result, Sim, Standing, UnitId};

const MOST_CALLS: usize = 60;

/// Gives the number of calls that were accepted and refused.
pub fn play(bytes: &[u8]) -> [usize; 2] {
    let mut tape = Tape { bytes: Unstructured::new(bytes), size: [0; 2] };
    tape.size = [(); 2].map(|()| 1 + tape.below(44));
    let Ok(sim) = start(&mut tape) else { return [0, 1] };
    let (mut game, mut counts) = (Game { sim, open: HashSet::new() }, [0; 2]);
    while !tape.bytes.is_empty() && counts[0] + counts[1] < MOST_CALLS {
        let before = game.sim.checksum();
        let refused = game.call(&mut tape).is_err();
        assert!(!refused || game.sim.checksum() == before, "a refused call changed something");
        counts[usize::from(refused)] += 1;
    }
    game.finish();
    counts
}

fn one_thread() -> Config {
    Config::default().with_threads(1)
}

fn start(tape: &mut Tape) -> Result<Sim> {
    let mut level = Map::builder(tape.size[0], tape.size[1])?;
    for _ in 0..=tape.below(3) {
        _ = level.add_class(tape.class());
    }
    for _ in 0..tape.below(4) {
        _ = level.add_bridge(tape.rect(), tape.height());
    }
    let config = one_thread().with_tick_hz(tape.number(&[20.0, 60.0, 1.0]));
    Sim::new(level.build()?, config.with_plan_budget(tape.pick(&[100_000, 50, 0, u32::MAX])))
}

struct Game {
    sim: Sim,
    /// Direct orders that have not had their event.
    open: HashSet<(UnitId, OrderId)>,
}

impl Game {
    fn call(&mut self, tape: &mut Tape) -> Result<()> {
        let (everyone, sim) = (self.sim.units().ids().to_vec(), &mut self.sim);
        let (class, team) = (tape.class_id(sim.map()), tape.below(2));
        match tape.below(28) {
            0 => sim.spawn(class, team, tape.point()).map(drop),
            1 | 2 => sim.spawn_near(class, team, tape.point(), tape.pick(&[3, 8, 0, usize::MAX])).map(drop),
            3 => {
                let [x, y] = tape.position();
                sim.spawn_in(class, team, [x, y, 1.0 + tape.range(), tape.range()], tape.below(6) as usize).map(drop)
            }
            4..8 => {
                let units = tape.units(&everyone);
                let order = sim.order(&units, tape.order())?;
                self.open.extend(units.iter().map(|&unit| (unit, order)));
                Ok(())
            }
            8 => sim.sender().send(team, tape.below(3).into(), &tape.units(&everyone), tape.order()),
            9 => sim.stop(&tape.units(&everyone)),
            10 => sim.hold(&tape.units(&everyone)),
            11 => sim.remove(&tape.units(&everyone)),
            12 => sim.drive(tape.unit(&everyone), [(); 2].map(|()| tape.number(&[0.0, 1.0, -0.3]))),
            13 => sim.teleport(tape.unit(&everyone), tape.point()),
            14..19 => edit(sim, tape),
            19 | 20 => ask(sim, tape),
            21 => {
                *sim = restored(sim);
                Ok(())
            }
            _ => {
                (0..tape.pick(&[1, 3, 20])).for_each(|_| self.tick());
                Ok(())
            }
        }
    }

    fn tick(&mut self) {
        for event in self.sim.tick() {
            event.order().into_iter().for_each(|order| _ = self.open.remove(&(event.unit(), order)));
        }
        let (units, size) = (self.sim.units(), self.sim.map().size());
        for (row, &unit) in units.ids().iter().enumerate() {
            let at = units.positions()[row];
            assert!([0, 1].iter().all(|&axis| (0.0..size[axis] as f32).contains(&at[axis])), "a unit is at {at:?}");
            let numbers = [units.headings()[row], units.velocities()[row], [units.heights()[row]; 2]];
            assert!(numbers.as_flattened().iter().all(|value| value.is_finite()), "a unit has {numbers:?}");
            self.sim.path(unit).and(self.sim.goal(unit)).and(self.sim.deck(unit)).unwrap();
        }
    }

    fn finish(mut self) {
        let mut copy = restored(&self.sim);
        for _ in 0..3 {
            copy.tick();
            self.tick();
        }
        assert_eq!(copy.checksum(), self.sim.checksum(), "a restored copy went another way");
        let everyone = self.sim.units().ids().to_vec();
        assert_eq!(self.sim.stop(&everyone).is_err(), everyone.is_empty());
        self.tick();
        assert!(self.open.is_empty(), "{:?} ended with no event", self.open);
    }
}

fn restored(sim: &Sim) -> Sim {
    let copy = Sim::restore(&sim.save(), one_thread()).unwrap();
    assert_eq!(copy.checksum(), sim.checksum());
    copy
}

fn edit(sim: &mut Sim, tape: &mut Tape) -> Result<()> {
    match tape.below(8) {
        0 => sim.destroy_bridge(tape.bridge_id(sim.map())),
        1 => sim.repair_bridge(tape.bridge_id(sim.map())),
        2 => sim.place_obstacle(tape.shape()).map(drop),
        3 => sim.remove_obstacle(tape.obstacle_id(sim.map())),
        4 => sim.set_terrain(tape.rect(), tape.terrain()),
        5 => sim.set_height(tape.rect(), tape.height()),
        6 => sim.set_solid(tape.rect(), tape.any()),
        _ => sim.add_ramp(tape.rect(), tape.pick(&[Axis::X, Axis::Y])),
    }
}

fn ask(sim: &Sim, tape: &mut Tape) -> Result<()> {
    let (mut planner, mut paths, class) = (sim.planner().clone(), Paths::new(), tape.class_id(sim.map()));
    let units: Vec<_> = (0..tape.below(5)).map(|_| (tape.class_id(sim.map()), tape.point())).collect();
    planner.set_standing(&units.iter().map(|&(class, at)| Standing::new(class, at)).collect::<Vec<_>>())?;
    let (from, to, range) = (tape.point(), tape.point(), tape.range());
    planner.solve(&[Query::new(class, from, to).within(range).exact(tape.any())], &mut paths)?;
    for path in paths.iter() {
        assert!(path.cost().is_finite() && path.cost() >= 0.0, "{path:?}");
        assert!(planner.is_path_clear(class, path.points()).unwrap(), "{path:?} is not clear");
    }
    planner.reachable(class, from, to).and(planner.nearest_clear(class, from)).unwrap();
    assert_eq!(planner.group_goals(&units, to, range).unwrap().len(), units.len());
    Ok(())
}
