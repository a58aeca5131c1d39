//! Every kind of query on a small and a large world, beside a plain path there.

use std::time::Duration;

use fastrand::Rng;
use warpath::{Class, ClassId, Obstacle, Paths, Planner, Point, Query, Shape, Shot, Standing, Target};

use crate::findings::Findings;
use crate::findings::Target::AtMost;
use crate::measure::{race, with_unit, worst};
use crate::workloads::{RADIUS, Result, clear_place, first_class, passages, threads, time, world};

const SIDES: [u32; 2] = [256, 1024];
const TRIPS: usize = 200;
const ROUNDS: usize = 3;
/// A thousand of something on 512² is one for so many cells.
const CELLS_EACH: u32 = 262;

type Place = [f32; 2];
/// Changes the scene as it needs, and gives the time of one call for each trip.
type Call = fn(&mut Scene) -> Result<Duration>;

/// Each with the most that it should cost, in plain paths.
const CALLS: &[(&str, f64, Call)] = &[
    ("A path of up to 20 cells", 1.0, |scene| {
        scene.paths(|class, from, to| Query::new(class, from, toward(from, to, 20.0)))
    }),
    ("A path into a range of 12", 3.0, |scene| scene.paths(|class, from, to| Query::new(class, from, to).within(12.0))),
    ("The same with a clear shot", 5.0, |scene| {
        scene.paths(|class, from, to| Query::new(class, from, to).within(12.0).clear_shot(true))
    }),
    ("A path toward a point off the map", 3.0, |scene| {
        scene.paths(|class, from, to| Query::new(class, from, [to[0], -20.0]))
    }),
    ("A flight of 30 cells", 3.0, |scene| {
        scene.paths(|class, from, to| Query::flee(class, from, toward(from, to, 5.0), 30.0))
    }),
    ("The nearest of 4 trees", 3.0, |scene| scene.nearest_tree(4)),
    ("The nearest of 500 trees", 3.0, |scene| scene.nearest_tree(500)),
    ("The same among 100 teleporters", 5.0, |scene| {
        passages::add_teleporters(&mut scene.planner, 100)?;
        scene.nearest_tree(500)
    }),
    ("A path among 100 teleporters", 2.0, |scene| {
        passages::add_teleporters(&mut scene.planner, 100)?;
        scene.paths(Query::new)
    }),
    ("A path among mines on a tenth of the ground", 5.0, |scene| {
        for at in scene.scattered()? {
            scene.planner.add_avoidance(0, Shape::circle(at, 3.0), 5.0)?;
        }
        scene.paths(Query::new)
    }),
    ("A path among as many standing units", 5.0, |scene| {
        let units: Vec<_> = scene.scattered()?.into_iter().map(|at| Standing::new(scene.class, at)).collect();
        scene.planner.set_standing(&units)?;
        scene.paths(Query::new)
    }),
    ("A path that may breach a wall across the map", 10.0, |scene| {
        let side = scene.planner.map().size()[0];
        for y in (0..side).step_by(4) {
            let piece = Shape::rectangle([side as f32 * 0.4, y as f32 + 2.0], [1.0, 4.0], 0.0);
            scene.planner.place_obstacle(Obstacle::new(piece).with_breach(10.0))?;
        }
        scene.paths(|class, from, to| Query::new(class, from, to).breach(true))
    }),
    ("A drivable path", 10.0, |scene| {
        let car = Class::new(RADIUS, 6.0).with_turn_rate(120.0).with_turn_radius(2.0).with_reverse_speed(2.0);
        scene.class = scene.planner.add_class(car)?;
        scene.paths(|class, from, to| Query::new(class, from, to).drivable_from(0.0))
    }),
    ("`reachable`", 0.1, |scene| scene.ask(|planner, class, from, to| planner.reachable(class, from, to))),
    ("`nearest_clear`", 0.1, |scene| {
        scene.ask(|planner, class, from, to| planner.nearest_clear(class, [from[0], to[1]]))
    }),
    ("`reach_along`, 20 cells", 0.2, |scene| {
        scene.ask(|planner, class, from, to| planner.reach_along(class, None, from, toward(from, to, 20.0)))
    }),
    ("`is_shot_clear`, 20 cells", 0.1, |scene| {
        let in_the_air = |[x, y]: Place| [x, y, 9.0];
        scene.ask(|planner, _, from, to| {
            planner.is_shot_clear(Shot::new(in_the_air(from), in_the_air(toward(from, to, 20.0))))
        })
    }),
    ("`is_path_clear`", 1.0, |scene| {
        scene.paths(Query::new)?;
        let Scene { planner, class, solved, .. } = &*scene;
        best(|| solved.iter().try_for_each(|path| planner.is_path_clear(*class, path.points()).map(drop)))
    }),
    ("`travel_times`, for each of 200 points", 1.0, |scene| {
        let (points, mut seconds) =
            (scene.trips.iter().map(|trip| Point::from(trip[1])).collect::<Vec<_>>(), [None; TRIPS]);
        best(|| scene.planner.travel_times(scene.class, None, scene.trips[0][0], &points, &mut seconds))
    }),
    ("`would_cut_off`", 10.0, |scene| {
        scene.ask(|planner, class, from, to| {
            planner.would_cut_off(Shape::rectangle(toward(from, to, 20.0), [3.0, 3.0], 0.0), class, None, from, to)
        })
    }),
];

pub fn table(findings: &mut Findings) -> Result<()> {
    let scenes = SIDES.map(Scene::new).into_iter().collect::<Result<Vec<_>>>()?;
    for &(what, limit, call) in CALLS {
        let (mut ratios, mut times) = (Vec::new(), Vec::new());
        for scene in &scenes {
            let (ours, plain) = (call(&mut scene.clone())?, scene.clone().paths(Query::new)?);
            ratios.push(ours.div_duration_f64(plain));
            times.push(format!(
                "{} on {}²",
                with_unit(ours.as_secs_f64() / TRIPS as f64),
                scene.planner.map().size()[0]
            ));
        }
        findings.figure(&format!("{what}, in plain paths"), AtMost(limit), worst(&ratios), &times.join(", "));
    }
    Ok(())
}

#[derive(Clone)]
struct Scene {
    planner: Planner,
    class: ClassId,
    /// Between places that are connected.
    trips: Vec<[Place; 2]>,
    solved: Paths,
    rng: Rng,
}

impl Scene {
    fn new(side: u32) -> Result<Self> {
        let (planner, mut rng) = (Planner::new(world::generate(side)?, threads(1))?, Rng::with_seed(21));
        let (class, mut trips) = (first_class(planner.map()).0, Vec::new());
        while trips.len() < TRIPS {
            let trip = [clear_place(&planner, &mut rng)?, clear_place(&planner, &mut rng)?];
            trips.extend(planner.reachable(class, trip[0], trip[1])?.then_some(trip));
        }
        Ok(Self { planner, class, trips, solved: Paths::new(), rng })
    }

    fn scattered(&mut self) -> Result<Vec<Place>> {
        let count = self.planner.map().size()[0].pow(2) / CELLS_EACH;
        (0..count).map(|_| clear_place(&self.planner, &mut self.rng)).collect()
    }

    fn paths(&mut self, query: fn(ClassId, Place, Place) -> Query) -> Result<Duration> {
        self.paths_among(query, &[])
    }

    fn paths_among(&mut self, query: fn(ClassId, Place, Place) -> Query, targets: &[Target]) -> Result<Duration> {
        let queries: Vec<_> = self.trips.iter().map(|&[from, to]| query(self.class, from, to).for_team(0)).collect();
        best(|| self.planner.solve_among(&queries, targets, &mut self.solved))
    }

    fn nearest_tree(&mut self, count: usize) -> Result<Duration> {
        let mut plant = |_| {
            let tree = Shape::rectangle(clear_place(&self.planner, &mut self.rng)?, [1.0, 1.0], 0.0);
            Ok(self.planner.place_obstacle(tree)?.into())
        };
        let trees: Vec<Target> = (0..count).map(&mut plant).collect::<Result<_>>()?;
        self.paths_among(|class, from, _| Query::to_nearest(class, from).within(0.5), &trees)
    }

    fn ask<T>(&self, question: impl Fn(&Planner, ClassId, Place, Place) -> warpath::Result<T>) -> Result<Duration> {
        let answer = |&[from, to]: &[Place; 2]| question(&self.planner, self.class, from, to).map(std::hint::black_box);
        best(|| self.trips.iter().try_for_each(|trip| answer(trip).map(drop)))
    }
}

/// The least time that some work takes in a few rounds.
fn best(mut work: impl FnMut() -> warpath::Result<()>) -> Result<Duration> {
    let [seconds] = race(ROUNDS, [&mut || time(|| Ok(work()?))])?;
    Ok(Duration::from_secs_f64(seconds))
}

/// The point so many cells from one toward another, or that one.
fn toward(from: Place, to: Place, cells: f32) -> Place {
    let share = (cells / (to[0] - from[0]).hypot(to[1] - from[1])).min(1.0);
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}
