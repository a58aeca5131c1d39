//! Every call on a game in play, on a small and a large world, with and without a recording.
//!
//! The large world has 16 times the cells and the units. A call about a few of them should not notice.

use std::hint::black_box;
use std::time::Duration;

use fastrand::Rng;
use warpath::{
    Arms, Axis, ClassId, Command, Formation, Link, ObstacleId, Order, Point, Shape, Sim, Target, TeamFilter, Terrain,
    UnitId,
};

use crate::findings::Findings;
use crate::findings::Target::AtMost;
use crate::measure::{race, with_unit};
use crate::workloads::{Result, clear_place, first_class, threads, time, world};

const SIDES: [u32; 2] = [256, 1024];
const CELLS_A_UNIT: u32 = 64;
const SQUAD: usize = 25;
/// The ticks by which all squads are under way.
const WARM_UP: usize = 80;
const ROUNDS: usize = 3;
/// Calls in a round. The small world has more squads than this.
const CALLS: usize = 32;
/// The most that a call should grow from the small world to the large one: if it is about a few things, or about all.
/// Both allow for the large world not fitting the cache.
const LOCAL: f64 = 4.0;
const WHOLE: f64 = 32.0;

/// What one call is about. Each has another.
struct Subject {
    class: ClassId,
    squad: Vec<UnitId>,
    unit: UnitId,
    other: UnitId,
    /// A clear place beside the squad, and one some 30 cells off.
    at: [f32; 2],
    beyond: [f32; 2],
    /// One that stands at the second place.
    house: ObstacleId,
}

impl Subject {
    fn cells(&self) -> [u32; 4] {
        [self.at[0] as u32, self.at[1] as u32, 2, 2]
    }

    fn shape(&self) -> Shape {
        Shape::rectangle(self.at, [3.0, 3.0], 20.0)
    }
}

type Call = fn(&mut Sim, &Subject) -> warpath::Result<()>;

fn keep<T>(result: warpath::Result<T>) -> warpath::Result<()> {
    result.map(|value| drop(black_box(value)))
}

const ON_UNITS: &[(&str, Call)] = &[
    ("`spawn`", |sim, it| keep(sim.spawn(it.class, 0, it.at))),
    ("`spawn_near`, 25", |sim, it| keep(sim.spawn_near(it.class, 0, it.at, SQUAD))),
    ("`spawn_beside`, 5", |sim, it| keep(sim.spawn_beside(it.class, 0, it.house, it.at, 5))),
    ("`spawn_in`, 25", |sim, it| {
        keep(sim.spawn_in(it.class, 0, [it.at[0] - 12.0, it.at[1] - 12.0, 24.0, 24.0], SQUAD))
    }),
    ("`remove`, 25", |sim, it| sim.remove(&it.squad)),
    ("`order`, 25", |sim, it| keep(sim.order(&it.squad, Order::move_to(it.beyond)))),
    ("`order` to follow, 25", |sim, it| keep(sim.order(&it.squad, Order::follow(it.other).within(3.0)))),
    ("`order_with_targets`, 25", |sim, it| {
        keep(sim.order_with_targets(&it.squad, Order::patrol(), &[it.at, it.beyond].map(Target::from)))
    }),
    ("`order_in_formation`, 25", |sim, it| {
        keep(sim.order_in_formation(&it.squad, Order::move_to(it.beyond), &Formation::wedge()))
    }),
    ("`formation_places`, 25", |sim, it| {
        keep(sim.formation_places(&it.squad, Order::move_to(it.beyond), &Formation::wedge()))
    }),
    ("`stop` and `hold`, 25", |sim, it| sim.stop(&it.squad).and(sim.hold(&it.squad))),
    ("`apply_command`, to stop 25", |sim, it| keep(sim.apply_command(&Command::Stop { units: it.squad.clone() }))),
    ("`drive` and `knock_back`", |sim, it| {
        sim.drive(it.unit, [1.0, 0.0]).and(sim.knock_back(it.unit, [1.0, 1.0], 0.5))
    }),
    ("`teleport`", |sim, it| sim.teleport(it.unit, it.beyond)),
    ("`stow` and `unstow`, 25", |sim, it| sim.stow(&it.squad).and(sim.unstow(&it.squad, it.at))),
    ("`set_class` and `set_team`", |sim, it| sim.set_class(it.unit, it.class).and(sim.set_team(it.unit, 1))),
    ("A unit's other setters", |sim, it| {
        sim.set_speed_factor(it.unit, 0.5).and(sim.set_heading(it.unit, 90.0))?;
        sim.set_passes_friends(it.unit, true).and(sim.set_user_data(it.unit, 7))?;
        sim.set_unseen(it.unit, 1, true).and(sim.set_priority(it.unit, 2))
    }),
    ("`arm`, `set_holds_fire` and `disarm`, 25", |sim, it| {
        sim.arm(&it.squad, Arms::new(10.0, 4.0)).and(sim.set_holds_fire(it.unit, true)).and(sim.disarm(&it.squad))
    }),
    ("A unit's readings", |sim, &Subject { unit, .. }| {
        keep(sim.position(unit).and(sim.heading(unit)).and(sim.velocity(unit)).and(sim.state(unit)))?;
        keep(sim.order_of(unit).and(sim.orders_of(unit)).and(sim.goal(unit)).and(sim.path(unit)))?;
        keep(sim.waits_for(unit).and(sim.crossing(unit)).and(sim.deck(unit)).and(sim.target(unit)))
    }),
    ("`units_in_circle`, `units_in_rect` and `units_in_shape`", |sim, it| {
        let mut found = Vec::new();
        sim.units_in_circle(it.at, 8.0, TeamFilter::Any, &mut found)?;
        sim.units_in_rect([it.at[0], it.at[1], 8.0, 8.0], TeamFilter::Any, &mut found)?;
        sim.units_in_shape(it.shape(), TeamFilter::Any, &mut found)
    }),
    ("`nearest_units`, 5 at any range", |sim, it| {
        sim.nearest_units(it.beyond, 2000.0, 5, TeamFilter::Any, &mut Vec::new())
    }),
    ("`group_goals`, 25", |sim, it| {
        keep(sim.planner().group_goals(&[(it.class, Point::from(it.at)); SQUAD], it.beyond, 0.0))
    }),
    ("`check_site`", |sim, it| keep(sim.map().check_site(it.shape(), 0.5))),
];

const EDITS: &[(&str, Call)] = &[
    ("`place_obstacle`", |sim, it| keep(sim.place_obstacle(it.shape()))),
    ("`remove_obstacle`", |sim, it| sim.remove_obstacle(it.house)),
    ("`place_gate`", |sim, it| keep(sim.place_gate(it.shape(), &[0]))),
    ("`set_gate`, `set_breach` and `hide_obstacle`", |sim, it| {
        sim.set_gate(it.house, &[1]).and(sim.set_breach(it.house, Some(5.0))).and(sim.hide_obstacle(it.house, 2))
    }),
    ("`set_terrain`", |sim, it| sim.set_terrain(it.cells(), Terrain::ROAD)),
    ("`set_solid`", |sim, it| sim.set_solid(it.cells(), true)),
    ("`set_height` and `add_ramp`", |sim, it| sim.set_height(it.cells(), 0.3).and(sim.add_ramp(it.cells(), Axis::X))),
    ("`set_low` and `set_obstacle_low`", |sim, it| {
        sim.set_low(it.cells(), true).and(sim.set_obstacle_low(it.house, true))
    }),
    ("`add_bridge` and `destroy_bridge`", |sim, it| {
        sim.add_bridge(it.cells(), 40.0).and_then(|id| sim.destroy_bridge(id))
    }),
    ("`add_link` and `close_link`", |sim, it| {
        // A house stands on `beyond` itself.
        sim.add_link(Link::new(it.at, it.beyond.map(|value| value + 2.0), 2.0)).and_then(|id| sim.close_link(id))
    }),
    ("`add_avoidance`", |sim, it| keep(sim.add_avoidance(0, Shape::circle(it.at, 3.0), 5.0))),
];

const ON_ALL: &[(&str, Call)] = &[
    ("`checksum`", |sim, _| keep(Ok(sim.checksum()))),
    ("`clone`", |sim, _| keep(Ok(sim.clone()))),
    ("`save`", |sim, _| keep(Ok(sim.save()))),
    ("`validate`", |sim, _| sim.validate()),
    ("`nearest_enemies`", |sim, _| sim.nearest_enemies(10.0, &mut Vec::new())),
    ("`set_allied`, twice", |sim, _| sim.set_allied(0, 1, true).and(sim.set_allied(0, 1, false))),
];

pub fn table(findings: &mut Findings) -> Result<()> {
    let [small, large] = [Game::new(SIDES[0])?, Game::new(SIDES[1])?];
    for (calls, limit, count) in [(ON_UNITS, LOCAL, CALLS), (EDITS, LOCAL, CALLS), (ON_ALL, WHOLE, 3)] {
        for &(what, call) in calls {
            let [on_small, on_large, recorded] = race(
                ROUNDS,
                [&mut || small.time(call, count, false), &mut || large.time(call, count, false), &mut || {
                    large.time(call, count, true)
                }],
            )?;
            let [on_small_text, on_large_text, recorded] = [on_small, on_large, recorded].map(with_unit);
            let detail = format!("{on_small_text}, {on_large_text}; {recorded} while recording");
            findings.figure(
                &format!("{what}, on the large world over the small"),
                AtMost(limit),
                on_large / on_small,
                &detail,
            );
        }
    }
    Ok(())
}

/// An edit goes on costing in the tick after it, which looks at the routes.
pub fn ticks_with_edits(findings: &mut Findings) -> Result<()> {
    let game = Game::new(SIDES[1])?;
    let [recorded, plain] =
        race(ROUNDS, [&mut || game.time_ticks(|_, _| Ok(()), true), &mut || game.time_ticks(|_, _| Ok(()), false)])?;
    findings.time_ratio("A tick that is recorded, over one that is not", AtMost(1.1), recorded, plain);
    for &(what, edit) in EDITS {
        let [with] = race(ROUNDS, [&mut || game.time_ticks(edit, false)])?;
        findings.time_ratio(&format!("A tick with {what}, over one without"), AtMost(1.5), with, plain);
    }
    Ok(())
}

/// Squads of two teams that march across the world.
struct Game {
    sim: Sim,
    subjects: Vec<Subject>,
}

impl Game {
    fn new(side: u32) -> Result<Self> {
        let (mut sim, mut rng) = (Sim::new(world::generate(side)?, threads(1))?, Rng::with_seed(22));
        let (class, mut squads, mut subjects) = (first_class(sim.map()).0, Vec::new(), Vec::new());
        for squad in 0..side * side / CELLS_A_UNIT / SQUAD as u32 {
            let [from, to] = [clear_place(sim.planner(), &mut rng)?, clear_place(sim.planner(), &mut rng)?];
            let units = sim.spawn_near(class, squad % 2, from, SQUAD)?;
            sim.order(&units, Order::move_to(to))?;
            squads.push(units);
        }
        (0..WARM_UP).for_each(|_| _ = sim.tick());
        for pair in squads.windows(2).take(CALLS) {
            let ([x, y, _], inland) = (sim.position(pair[0][0])?, |value: f32| value.clamp(16.0, side as f32 - 16.0));
            let clear =
                |at: [f32; 2]| sim.planner().nearest_clear(class, at.map(inland)).map(|at| at.map(|[x, y, _]| [x, y]));
            let (at, beyond) =
                clear([x, y])?.zip(clear([x + 24.0, y + 18.0])?).ok_or("the world has no clear place")?;
            let house = sim.place_obstacle(Shape::circle(beyond, 1.0))?;
            subjects.push(Subject {
                class,
                squad: pair[0].clone(),
                unit: pair[0][0],
                other: pair[1][0],
                at,
                beyond,
                house,
            });
        }
        Ok(Self { sim, subjects })
    }

    /// A copy that shares nothing with the game any longer, and whose scratch memory is warm.
    fn copy(&self, is_recorded: bool) -> Result<Sim> {
        let mut sim = Sim::restore(&self.sim.save(), threads(1))?;
        if is_recorded {
            sim.start_recording(0);
        }
        (0..2).for_each(|_| _ = sim.tick());
        Ok(sim)
    }

    /// The mean time of some calls, each with all that it leaves to rebuild.
    fn time(&self, call: Call, count: usize, is_recorded: bool) -> Result<Duration> {
        let mut sim = self.copy(is_recorded)?;
        mean_time(&self.subjects[..count], |subject| call(&mut sim, subject).map(|()| sim.planner().prepare()))
    }

    fn time_ticks(&self, before_each: Call, is_recorded: bool) -> Result<Duration> {
        let mut sim = self.copy(is_recorded)?;
        mean_time(&self.subjects, |subject| before_each(&mut sim, subject).map(|()| _ = sim.tick()))
    }
}

/// Over the calls that are accepted. A few may be refused, since units have wandered onto their random places.
fn mean_time(subjects: &[Subject], mut call: impl FnMut(&Subject) -> warpath::Result<()>) -> Result<Duration> {
    let mut refusals = Vec::new();
    let total = time(|| {
        refusals = subjects.iter().filter_map(|subject| call(subject).err()).collect();
        Ok(())
    })?;
    if refusals.len() > subjects.len() / 4 {
        return Err(refusals.swap_remove(0).into());
    }
    Ok(total / (subjects.len() - refusals.len()) as u32)
}
