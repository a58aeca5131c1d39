//! 10,000 units of two teams, in companies of 50, that cross the generated world in different styles.

use fastrand::Rng;
use warpath::{Arms, Formation, Order, Sim};

use super::scene::{Call, Scene};
use super::{Result, clear_place, first_class, threads, world};

const SIDE: u32 = 512;
const COMPANIES: u32 = 200;
const COMPANY: usize = 50;
const TICKS: usize = 200;
/// How far a company is sent, in cells: farther than it gets, and near enough for one or two bridges.
const MARCH: std::ops::Range<f32> = 70.0..120.0;
/// In cells a second, each second; degrees a second; and cells.
const ACCELERATION: f32 = 4.0;
const TURN_RATE: f32 = 120.0;
const TURN_RADIUS: f32 = 1.5;
const REVERSE_SPEED: f32 = 2.0;
const RANKS: u32 = 5;
const SIGHT: f32 = 9.0;
const RANGE: f32 = 0.4;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    /// Every other pair of companies is on tracks, and the rest on wheels.
    Vehicles,
    Formations,
    /// The two teams are allies.
    Allied,
    /// The same on an attack-move, on which they meet nobody.
    Armed,
}

/// Every style has the same radius, speeds, starts and goals.
pub fn marching(style: Style) -> Result<Scene> {
    let (mut sim, mut rng) = (Sim::new(world::generate(SIDE)?, threads(1))?, Rng::with_seed(6));
    let (walker, class) = first_class(sim.map());
    let tracked = class.clone().with_acceleration(ACCELERATION).with_turn_rate(TURN_RATE);
    let wheeled = tracked.clone().with_turn_radius(TURN_RADIUS).with_reverse_speed(REVERSE_SPEED);
    let classes =
        if style == Style::Vehicles { [sim.add_class(tracked)?, sim.add_class(wheeled)?] } else { [walker; 2] };
    sim.planner().prepare();
    sim.set_allied(0, 1, style == Style::Armed || style == Style::Allied)?;

    let mut calls = Vec::new();
    while calls.len() < COMPANIES as usize {
        let (from, to) = (clear_place(sim.planner(), &mut rng)?, clear_place(sim.planner(), &mut rng)?);
        if !MARCH.contains(&(to[0] - from[0]).hypot(to[1] - from[1])) || !sim.planner().reachable(walker, from, to)? {
            continue;
        }
        let units = sim.spawn_near(classes[calls.len() / 2 % 2], calls.len() as u32 % 2, from, COMPANY)?;
        calls.push(match style {
            Style::Formations => Call::March(units, Order::move_to(to), Formation::line(RANKS)),
            Style::Armed => {
                sim.arm(&units, Arms::new(SIGHT, RANGE))?;
                Call::Order(units, Order::move_to(to).fight(true))
            }
            _ => Call::Order(units, Order::move_to(to)),
        });
    }
    Ok(Scene::once(sim, TICKS, 0, calls))
}
