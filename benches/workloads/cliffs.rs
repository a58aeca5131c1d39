//! Things that happen in every match, and that can make one tick take far longer than the rest.
//!
//! All run on one thread with the default configuration.

use std::f32::consts::TAU;

use warpath::{Formation, Map, Order, Shape, Sim, UnitId};

use super::builder::wall;
use super::scene::{Call, Scene, block, rows, spawn_all};
use super::{Result, first_class, levels, threads};

/// Holding units this far apart leave no gap to walk through.
const SHOULDER_TO_SHOULDER: f32 = 0.85;
const ENEMY: u32 = 1;

/// How many times the usual number of units a scene has. Its map grows by as much in area.
#[derive(Clone, Copy)]
pub struct Size(pub usize);

impl Size {
    fn count(self, usual: usize) -> usize {
        usual * self.0
    }

    fn length(self, usual: f32) -> f32 {
        (usual * (self.0 as f32).sqrt()).round()
    }

    fn side(self, usual: u32) -> u32 {
        self.length(usual as f32) as u32
    }

    fn point(self, usual: [f32; 2]) -> [f32; 2] {
        usual.map(|part| self.length(part) + 0.5)
    }
}

pub fn building_on_crowd(size: Size) -> Result<Scene> {
    let (mut sim, middle) = (start(levels::open_ground(size.side(256))?)?, size.point([128.0; 2]));
    spawn(&mut sim, 0, block(middle, size.count(10_000)))?;
    Ok(Scene::once(sim, 20, 10, vec![Call::Place(Shape::circle(middle, size.length(30.0)))]))
}

pub fn squads_to_one_point(size: Size) -> Result<Scene> {
    let (sim, army, order) = corner_to_corner(levels::town(size.side(512))?, size, 5000)?;
    Ok(Scene::once(sim, 40, 0, army.chunks(10).map(|squad| Call::Order(squad.to_vec(), order)).collect()))
}

pub fn big_order(size: Size) -> Result<Scene> {
    one_order(levels::town(size.side(512))?, size, 10_000, 60)
}

/// The target lies off the map, so most slots do too.
pub fn cramped_formation(size: Size) -> Result<Scene> {
    let (sim, army, _) = corner_to_corner(levels::town(size.side(512))?, size, 2000)?;
    Ok(Scene::once(sim, 40, 0, vec![Call::March(army, Order::move_to(size.point([600.0; 2])), Formation::square())]))
}

pub fn rout(size: Size) -> Result<Scene> {
    let (sim, army, _) = corner_to_corner(levels::town(size.side(512))?, size, 2000)?;
    Ok(Scene::once(sim, 40, 0, vec![Call::Order(army, Order::flee(size.point([60.0; 2]), size.length(100.0)))]))
}

pub fn same_order_every_tick(size: Size) -> Result<Scene> {
    let (sim, army, order) = corner_to_corner(levels::town(size.side(512))?, size, 2000)?;
    Ok(Scene::new(sim, 100, move |_| Ok(vec![Call::Order(army.clone(), order)])))
}

pub fn speckled_terrain(size: Size) -> Result<Scene> {
    one_order(levels::speckled(size.side(512))?, size, 500, 40)
}

pub fn maze(size: Size) -> Result<Scene> {
    one_order(levels::maze(size.side(512))?, size, 2000, 200)
}

pub fn ringed_goal(size: Size) -> Result<Scene> {
    let (radius, [x, y]) = (size.length(6.0), size.point([256.0; 2]));
    let guards = (TAU * radius / SHOULDER_TO_SHOULDER).ceil() as usize;
    let angles = (0..guards).map(|guard| TAU * guard as f32 / guards as f32);
    let ring = angles.map(|angle| [x + radius * libm::cosf(angle), y + radius * libm::sinf(angle)]);
    past_guards(levels::open_ground(size.side(512))?, ring, size, 2000, [x, y], 600)
}

pub fn held_line(size: Size) -> Result<Scene> {
    let (guards, [x, y]) = (size.length(200.0), size.point([256.0; 2]));
    let line = (0..guards as usize).map(|guard| [x, y + (guard as f32 - guards / 2.0) * SHOULDER_TO_SHOULDER]);
    past_guards(levels::open_ground(size.side(512))?, line, size, 200, size.point([316.0, 256.0]), 100)
}

pub fn plugged_gate(size: Size) -> Result<Scene> {
    let plug = rows(size.point([256.0; 2]), 1, 2);
    let map = levels::walled(size.side(512), size.side(256), size.side(256)..size.side(256) + 2)?;
    past_guards(map, plug, size, 2000, size.point([296.0, 256.0]), 400)
}

/// Each unit goes for the holding enemy in its row again and again, from behind a rank that holds.
pub fn melee(size: Size) -> Result<Scene> {
    const RENEWAL_TICKS: usize = 5;
    const RANGE: f32 = 1.2;
    let (mut sim, [x, y]) = (start(levels::open_ground(size.side(256))?)?, size.point([128.0, 116.0]));
    let (ranks, files) = (size.length(10.0) as usize, size.length(25.0) as usize);
    let enemies = spawn(&mut sim, ENEMY, rows([x, y], ranks, ranks * files))?;
    let front = spawn(&mut sim, 0, rows([x - 1.0, y], 1, files))?;
    sim.hold(&[enemies, front].concat())?;
    let rear = spawn(&mut sim, 0, rows([x - ranks as f32, y], ranks - 1, (ranks - 1) * files))?;
    Ok(Scene::new(sim, 100, move |sim| {
        let due = rear.iter().enumerate().skip(sim.ticks() as usize % RENEWAL_TICKS).step_by(RENEWAL_TICKS);
        let attack = |place: usize| Order::move_to([x, y + (place / (ranks - 1)) as f32]).within(RANGE);
        Ok(due.map(|(place, &unit)| Call::Order(vec![unit], attack(place))).collect())
    }))
}

/// Walls of 400 pieces each go up in one tick, with three classes.
pub fn many_buildings(size: Size) -> Result<Scene> {
    const WALL_GAP: f32 = 64.0;
    let (sim, [x, y]) = (with_three_classes(levels::town(size.side(512))?)?, size.point([240.0, 200.0]));
    let pieces = (0..size.count(1)).flat_map(|line| wall([x, y + line as f32 * WALL_GAP], 400));
    Ok(Scene::once(sim, 10, 5, pieces.map(Call::Place).collect()))
}

/// A hut goes up or comes down in every tick. The map cannot grow tenfold, so the huts multiply instead.
pub fn one_building_big_map(size: Size) -> Result<Scene> {
    const HUT_GAP: f32 = 128.0;
    let hut = |hut: usize| Call::Place(Shape::rectangle([80.0 + hut as f32 * HUT_GAP, 80.0], [3.0; 2], 0.0));
    Ok(Scene::new(with_three_classes(levels::town(2048)?)?, 20, move |sim| {
        let removals: Vec<_> = sim.map().obstacles().map(|(id, _)| Call::Remove(id)).collect();
        Ok(if removals.is_empty() { (0..size.count(1)).map(hut).collect() } else { removals })
    }))
}

pub fn pile(size: Size) -> Result<Scene> {
    let mut sim = start(levels::open_ground(size.side(256))?)?;
    spawn(&mut sim, 0, std::iter::repeat_n(size.point([128.0; 2]), size.count(5000)))?;
    Ok(Scene::once(sim, 600, 0, Vec::new()))
}

fn start(map: Map) -> Result<Sim> {
    Ok(Sim::new(map, threads(1))?)
}

fn spawn(sim: &mut Sim, team: u32, places: impl Iterator<Item = [f32; 2]>) -> Result<Vec<UnitId>> {
    spawn_all(sim, first_class(sim.map()).0, team, places)
}

/// An army in the north-west, and the order that sends it to the south-east.
fn corner_to_corner(map: Map, size: Size, units: usize) -> Result<(Sim, Vec<UnitId>, Order)> {
    let mut sim = start(map)?;
    let class = first_class(sim.map()).0;
    let army = sim.spawn_near(class, 0, size.point([60.0; 2]), size.count(units))?;
    Ok((sim, army, Order::move_to(size.point([410.0; 2]))))
}

fn one_order(map: Map, size: Size, units: usize, ticks: usize) -> Result<Scene> {
    let (sim, army, order) = corner_to_corner(map, size, units)?;
    Ok(Scene::once(sim, ticks, 0, vec![Call::Order(army, order)]))
}

/// An army west of the middle is sent to a goal that holding enemies stand before.
fn past_guards(
    map: Map,
    guards: impl Iterator<Item = [f32; 2]>,
    size: Size,
    units: usize,
    goal: [f32; 2],
    ticks: usize,
) -> Result<Scene> {
    let mut sim = start(map)?;
    let guards = spawn(&mut sim, ENEMY, guards)?;
    sim.hold(&guards)?;
    let army = spawn(&mut sim, 0, block(size.point([205.0, 256.0]), size.count(units)))?;
    Ok(Scene::once(sim, ticks, 0, vec![Call::Order(army, Order::move_to(goal))]))
}

fn with_three_classes(map: Map) -> Result<Sim> {
    let (first, mut sim) = (first_class(&map).1.clone(), start(map)?);
    levels::larger_classes(&first).try_for_each(|class| sim.add_class(class).map(drop))?;
    for class in sim.map().classes().map(|(id, _)| id).collect::<Vec<_>>() {
        sim.spawn_near(class, 0, [5.5, 5.5], 1)?;
    }
    sim.planner().prepare();
    Ok(sim)
}
