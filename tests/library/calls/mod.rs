//! Plays any bytes as a sequence of public calls, and checks what must hold after each. The fuzzer
//! uses this too.

mod changes;
mod questions;
mod tape;

use std::collections::HashSet;

use arbitrary::Unstructured;
use changes::{change_unit, edit};
use questions::{ask_of_map, ask_of_units, plan};
use tape::Tape;
use warpath::{Config, Map, Order, OrderId, Result, Sim, UnitId};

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
        match tape.below(40) {
            0 => sim.spawn(class, team, tape.point()).map(drop),
            1 | 2 => sim.spawn_near(class, team, tape.point(), tape.pick(&[3, 8, 0, usize::MAX])).map(drop),
            3 => {
                let [x, y] = tape.position();
                sim.spawn_in(class, team, [x, y, 1.0 + tape.range(), tape.range()], tape.below(6) as usize).map(drop)
            }
            4..8 | 22..26 => {
                let units = tape.units(&everyone);
                let order = give_order(sim, &units, tape)?;
                self.open.extend(units.iter().map(|&unit| (unit, order)));
                Ok(())
            }
            8 => {
                sim.sender().send(team, tape.below(3).into(), &tape.units(&everyone), tape.order(sim.map(), &everyone))
            }
            9 => sim.stop(&tape.units(&everyone)),
            10 => sim.hold(&tape.units(&everyone)),
            11 => sim.remove(&tape.units(&everyone)),
            12 => sim.drive(tape.unit(&everyone), [(); 2].map(|()| tape.number(&[0.0, 1.0, -0.3]))),
            13 => sim.teleport(tape.unit(&everyone), tape.point()),
            14..19 => edit(sim, tape),
            19 => plan(sim, tape),
            20 => ask_of_map(sim, tape),
            26 => ask_of_units(sim, tape),
            27..31 => change_unit(sim, tape),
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
        self.sim.validate().unwrap();
        let (units, size) = (self.sim.units(), self.sim.map().size());
        for (row, &unit) in units.ids().iter().enumerate() {
            let at = units.positions()[row];
            assert!([0, 1].iter().all(|&axis| (0.0..size[axis] as f32).contains(&at[axis])), "a unit is at {at:?}");
            let numbers = [units.headings()[row], units.velocities()[row], [units.heights()[row]; 2]];
            assert!(numbers.as_flattened().iter().all(|value| value.is_finite()), "a unit has {numbers:?}");
            self.sim.path(unit).and(self.sim.goal(unit)).and(self.sim.deck(unit)).unwrap();
            self.sim.order_of(unit).and(self.sim.crossing(unit)).unwrap();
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

fn give_order(sim: &mut Sim, units: &[UnitId], tape: &mut Tape) -> Result<OrderId> {
    match tape.below(8) {
        1 => sim.order_with_targets(units, tape.with_options(Order::move_to_nearest()), &tape.targets(sim.map())),
        2 => sim.order_with_targets(units, Order::patrol().queued(tape.any()), &tape.targets(sim.map())),
        3 | 4 => {
            let (order, formation) = (Order::move_to(tape.point()).queued(tape.any()), tape.formation(sim.map()));
            let order = if tape.any() { order.facing(tape.angle()) } else { order };
            let places = sim.formation_places(units, order, &formation)?;
            assert!(places.len() == units.len() && places.as_flattened().iter().all(|part| part.is_finite()));
            sim.order_in_formation(units, order, &formation)
        }
        _ => sim.order(units, tape.order(sim.map(), sim.units().ids())),
    }
}

fn restored(sim: &Sim) -> Sim {
    let copy = Sim::restore(&sim.save(), one_thread()).unwrap();
    assert_eq!(copy.checksum(), sim.checksum());
    copy
}
