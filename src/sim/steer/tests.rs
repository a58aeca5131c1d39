//! Each pass on a few units, in every kind of lanes that the processor has.

use glam::Vec2;

use super::answer::{Answers, Guards};
use super::bodies::{Terrain, make_bodies};
use super::ground::{Ends, Planes, make_steps};
use super::group::Group;
use super::motion::{choose, follow_through};
use super::neighbours::{answer_neighbours, list_neighbours};
use super::report::report;
use super::seats::Seats;
use super::walking::Pace;
use crate::sim::clock::Moment;
use crate::sim::spatial::{Heaps, Index, Lists, seen};
use crate::sim::tuning::{FRIEND_LIMIT, HURRY};
use crate::sim::units::{Run, Wish, flag};
use crate::simd::{Level, MOST_LANES, Mask, Simd, Vectors, all_levels, dispatch};
use crate::{Class, Config, Map, Sim};

const RADIUS: f32 = 0.4;
const SPEED: f32 = 4.0;
const HZ: f32 = 20.0;
/// Where the wall begins.
const WALL: u32 = 30;
const EAST: Option<[f32; 2]> = Some([1000.0, 10.5]);

/// Where a unit is, and its aim if it goes.
type Unit = ([f32; 2], Option<[f32; 2]>);

/// Friends whose bodies have been made and sorted.
struct Scene<'a> {
    terrain: &'a Terrain<'a>,
    run: Run<'a>,
    index: &'a Index,
    places: Vec<u16>,
    lists: Lists,
    guards: Vec<Guards>,
}

fn stage(level: Level, units: &[Unit], test: impl FnOnce(&mut Scene)) {
    let mut map = Map::builder(40, 40).unwrap();
    let class = map.add_class(Class::new(RADIUS, SPEED)).unwrap();
    map.set_solid([WALL, 0, 2, 40], true).unwrap();
    let mut sim = Sim::new(map.build().unwrap(), Config::default().with_threads(1).with_tick_hz(HZ)).unwrap();
    for (row, &(at, aim)) in units.iter().enumerate() {
        sim.spawn(class, 0, at).unwrap();
        let going =
            |aim: [f32; 2]| Wish { aim: aim.into(), beyond: 0.0, limit: SPEED, flags: flag::GOES, ..Wish::STAND };
        sim.world.unit(row).gait.wish(&aim.map_or(Wish::STAND, going), at.into());
    }
    let world = &mut sim.world;
    let terrain = Terrain::new(&world.planner, &world.kinds, &world.state.teams, world.state.clock);
    let ((columns, awake), mut heaps) = (world.state.roster.split(), Heaps::default());
    let (mut run, places) = (columns.runs(units.len(), &[0]).next().unwrap(), Vec::from_iter(0..units.len() as u16));
    heaps.reset(world.index.giant(), units.len());
    make_bodies((&terrain, level), (&mut run, &places), (&mut world.index.bodies, &mut heaps), true);
    world.index.sort(awake, std::iter::once(&heaps));
    test(&mut Scene { terrain: &terrain, run, index: &world.index, places, lists: Lists::default(), guards: vec![] });
}

macro_rules! in_all_lanes {
    ($units:expr, |$simd:ident, $scene:ident| $test:block) => {
        for level in all_levels() {
            stage(level, &$units, |$scene| dispatch!(level, $simd => $test));
        }
    };
}

impl Scene<'_> {
    fn load<S: Simd>(&self, simd: S) -> Group<S> {
        Group::load(Seats::new(simd, &self.places), self.terrain, &self.run, &self.index.bodies)
    }

    fn answer<S: Simd>(&mut self, simd: S) -> (Group<S>, Answers<S>) {
        let group = self.load(simd);
        list_neighbours(&group, self.index, RADIUS, &mut self.lists);
        let answers = answer_neighbours(&group, (&self.lists, &self.index.bodies), &mut self.guards, &mut Vec::new());
        (group, answers)
    }
}

fn vectors<S: Simd>(simd: S, pairs: &[[f32; 2]]) -> Vectors<S> {
    let all: [[f32; 2]; MOST_LANES] = std::array::from_fn(|lane| pairs[lane.min(pairs.len() - 1)]);
    Vectors::load_pairs(simd, &all)
}

fn lane<S: Simd>(vectors: Vectors<S>, lane: usize) -> Vec2 {
    vectors.to_lines().map(|line| line[lane]).into()
}

#[track_caller]
fn assert_near(found: Vec2, expected: [f32; 2]) {
    assert!(found.abs_diff_eq(expected.into(), 2e-3), "{found} is not {expected:?}");
}

#[test]
fn a_body_shows_where_its_unit_wants_to_go_and_what_ground_it_is_on() {
    for level in all_levels() {
        stage(level, &[([10.5, 10.5], Some([13.5, 14.5])), ([29.5, 10.5], None)], |scene| {
            let [walker, by_the_wall] = [0, 1].map(|row| scene.index.bodies[row]);
            assert_near(walker.intent, [0.6, 0.8]);
            assert_near(Vec2::new(walker.remaining, walker.stride), [5.0, SPEED * HURRY / HZ]);
            assert!(walker.has(seen::ON_PLAIN_GROUND) && !by_the_wall.has(seen::ON_PLAIN_GROUND | seen::IN_THE_OPEN));
            assert_eq!((by_the_wall.intent, by_the_wall.radius), (Vec2::ZERO, RADIUS));
        });
    }
}

#[test]
fn a_group_loads_and_stores_its_own_rows_alone() {
    in_all_lanes!([5.5, 10.5, 15.5].map(|x| ([x, 10.5], EAST)), |simd, scene| {
        scene.places = vec![0, 2];
        let group = scene.load(simd);
        assert_eq!((group.units.rows.to_line()[1], lane(group.units.me.at, 1).x), (2, 15.5));
        assert_eq!(group.store(&mut scene.run, vectors(simd, &[[5.5, 10.5], [16.0, 10.5]]), HZ), 1);
        assert_eq!(scene.run.positions, [[5.5, 10.5], [10.5, 10.5], [16.0, 10.5]]);
        assert_eq!(scene.run.velocities, [[0.0; 2], [0.0; 2], [0.5 * HZ, 0.0]]);
    });
}

#[test]
fn a_list_holds_the_others_within_reach() {
    in_all_lanes!([10.5, 11.5, 12.5, 20.5].map(|x| ([x, 10.5], EAST)), |simd, scene| {
        assert!(!list_neighbours(&scene.load(simd), scene.index, RADIUS, &mut scene.lists).any());
        let lists = &scene.lists;
        assert_eq!(lists.counts[..4], [1, 2, 1, 0]);
        let mut second = lists.rows[lists.pitch()..][..2].to_vec();
        second.sort_unstable();
        assert_eq!((lists.rows[0], second), (1, vec![0, 2]));
    });
}

#[test]
fn those_that_overlap_part_and_one_that_follows_queues() {
    let units = [([10.5, 20.5], None), ([11.0, 20.5], None), ([10.5, 10.5], EAST), ([11.3, 10.5], EAST)];
    in_all_lanes!(units, |simd, scene| {
        let (_, answers) = scene.answer(simd);
        assert!(lane(answers.push(), 0).x < 0.0 && lane(answers.push(), 0) == -lane(answers.push(), 1));
        assert_eq!(answers.squeezed.to_bits() & 0b1111, 0b0011);
        assert_eq!(answers.blocker.to_line()[2..4], [3, u32::MAX]);
        assert!(answers.speed.to_line()[2] < SPEED / 2.0 && answers.speed.to_line()[3] > SPEED * 0.99);
    });
}

#[test]
fn a_walker_chooses_to_speed_up_and_stops_on_its_aim() {
    let units = [([10.5, 10.5], EAST), ([10.5, 20.5], Some([10.5, 20.55])), ([10.5, 30.5], None)];
    in_all_lanes!(units, |simd, scene| {
        let ((mut group, answers), pace) = (scene.answer(simd), Pace::new(&scene.terrain.clock));
        let step = choose((scene.terrain, &scene.run), &pace, &mut group, &answers).step;
        assert!(lane(step, 0).x > 0.0 && lane(step, 0).x < SPEED / HZ && lane(step, 0).y == 0.0);
        assert_near(lane(step, 1), [0.0, 0.05]);
        assert_eq!(lane(step, 2), Vec2::ZERO);
    });
}

#[test]
fn a_step_enters_the_next_cell_and_slides_along_a_wall_or_a_neighbour() {
    let units = [([10.9, 10.5], EAST), ([29.5, 10.5], EAST), ([10.5, 20.5], EAST), ([11.0, 20.5], None)];
    in_all_lanes!(units, |simd, scene| {
        let ((group, answers), node) = (scene.answer(simd), scene.run.nodes[0]);
        let wanted = vectors(simd, &[[0.2, 0.0], [0.2, 0.1], [0.2, 0.1], [0.0; 2]]);
        let ends = make_steps(
            (scene.terrain, &mut scene.run),
            &group,
            wanted,
            (&answers, &scene.guards),
            &mut Planes::default(),
        );
        assert_near(lane(ends.at, 0), [11.1, 10.5]);
        assert_eq!(scene.run.nodes[0], node + 1);
        assert_near(lane(ends.at, 1), [WALL as f32 - RADIUS, 10.6]);
        assert_near(lane(ends.at, 2), [10.5 + (0.5 - 2.0 * RADIUS * FRIEND_LIMIT) / 2.0, 20.6]);
    });
}

#[test]
fn a_unit_turns_to_its_way_and_notes_a_step_that_it_could_not_make() {
    in_all_lanes!([10.5, 20.5].map(|x| ([x, 10.5], Some([x, 30.5]))), |simd, scene| {
        let ((mut group, answers), pace) = (scene.answer(simd), Pace::new(&scene.terrain.clock));
        let choice = choose((scene.terrain, &scene.run), &pace, &mut group, &answers);
        let ends = Ends { at: group.units.me.at + choice.step.only(Mask::first(simd, 1)), leaning: Mask::none(simd) };
        follow_through(&pace, &mut group, &answers, &choice, &ends);
        assert!(lane(group.heading, 0).y > 0.1 && lane(group.heading, 0).is_normalized());
        assert_eq!(group.gaits.flags.has(flag::JOSTLED).to_bits() & 0b11, 0b10);
        assert_eq!(group.gaits.slow.to_line()[..2], [0.0, 1.0 / HZ]);
    });
}

#[test]
fn a_unit_thinks_the_more_often_the_nearer_it_is_to_its_aim() {
    let units = [([10.5, 10.5], EAST), ([10.5, 20.5], Some([14.5, 20.5])), ([10.5, 30.5], Some([10.6, 30.5]))];
    in_all_lanes!(units, |simd, scene| {
        let ((group, answers), mut felt) = (scene.answer(simd), Vec::new());
        (0..16).for_each(|step| report((&scene.terrain.clock, step), &group, (&answers, Mask::none(simd)), &mut felt));
        assert_eq!([0, 1, 2].map(|index| felt.iter().filter(|felt| felt.index == index).count()), [1, 4, 16]);
        assert!(felt[..3].iter().all(|felt| felt.moment == Moment::Glance) && felt[3].moment == Moment::Step);
    });
}
