//! The first pass: how the others see each unit.

use glam::Vec2;

use crate::geometry::at_least;
use crate::limits::MAX_CLASSES;
use crate::map::{Map, Spot};
use crate::nav::{NavGrid, flag as ground};
use crate::plan::Planner;
use crate::sim::clock::Clock;
use crate::sim::kinds::Kind;
use crate::sim::spatial::{Body, seen};
use crate::sim::teams::Teams;
use crate::sim::tuning::HURRY;
use crate::sim::units::{Gait, Run, flag};
use crate::simd::TINY;

/// A unit that has been slow for so long is stuck.
const STUCK_TIME: f32 = 0.2;

/// All that is the same for every unit.
pub(crate) struct Terrain<'a> {
    pub map: &'a Map,
    views: [NavGrid<'a>; MAX_CLASSES],
    pub kinds: &'a [Kind],
    pub teams: &'a Teams,
    pub clock: Clock,
    pub(super) least_radius: f32,
    /// That of any class that walks.
    pub widest_radius: f32,
}

impl<'a> Terrain<'a> {
    /// There must be a class.
    pub fn new(planner: &'a Planner, kinds: &'a [Kind], teams: &'a Teams, clock: Clock) -> Self {
        let mut views = [planner.view(0); MAX_CLASSES];
        (1..kinds.len()).for_each(|class| views[class] = planner.view(class));
        let least_radius = kinds.iter().map(|kind| kind.radius).fold(f32::MAX, f32::min);
        let widest_radius = kinds.iter().filter(|kind| !kind.flying).map(|kind| kind.radius).fold(0.0, f32::max);
        Self { map: &planner.map, views, kinds, teams, clock, least_radius, widest_radius }
    }

    /// With every gate shut.
    #[inline(always)]
    pub fn view(&self, class: usize) -> NavGrid<'a> {
        self.views[class % MAX_CLASSES]
    }
}

/// The body of a unit that stands.
#[inline(always)]
pub(crate) fn body_of(map: &Map, kind: &Kind, teams: &Teams, team: u32, spot: Spot, height: f32, gait: &Gait) -> Body {
    let mark = |flag: u32, is_on: bool| flag * u32::from(is_on);
    Body {
        at: spot.at,
        radius: kind.radius,
        mass: kind.mass,
        team,
        allies: teams.side(team).allies,
        flags: gait.flags
            | mark(seen::FLIES, kind.flying)
            | mark(seen::ON_DECK, !map.is_ground(spot.node))
            | mark(seen::VEHICLE, kind.is_vehicle),
        height,
        body_height: kind.body_height,
        ..Body::default()
    }
}

/// Makes the bodies of some rows of a run. In the first step of a tick it also notes where they are.
#[inline(never)]
pub(crate) fn make_bodies(terrain: &Terrain, run: &mut Run, awake: &[u16], bodies: &mut [Body], is_first_step: bool) {
    let (run, step) = (run.levelled(), terrain.clock.step);
    let bodies = &mut bodies[..run.ids.len()];
    for index in awake.iter().map(|&index| usize::from(index)) {
        let (class, gait, height) = (run.classes[index].index(), &run.gaits[index], run.heights[index]);
        let (spot, kind) = (Spot { at: run.positions[index].into(), node: run.nodes[index] }, &terrain.kinds[class]);
        if is_first_step {
            (run.previous_positions[index], run.previous_nodes[index]) = (spot.at.into(), spot.node);
            run.previous_heights[index] = height;
        }
        let mut body = body_of(terrain.map, kind, terrain.teams, run.teams[index], spot, height, gait);
        let (way, goes) = (gait.aim - spot.at, gait.has(flag::GOES));
        let distance = way.length();
        body.intent = if goes { way * (1.0 / at_least(distance, TINY)) } else { Vec2::ZERO };
        body.remaining = if goes { distance + gait.beyond } else { 0.0 };
        body.velocity = gait.velocity;
        // A vehicle that has been slowed down is still braking.
        let pace = kind.paces[terrain.map.node_terrain(spot.node)] * gait.factor;
        body.stride = at_least(pace * HURRY, gait.rolling.abs()) * step;
        if gait.has(flag::SHOVED | flag::FIRM | flag::LEANS) {
            body.stride = if gait.flags & (flag::FIRM | flag::FRESH) == flag::FIRM { 0.0 } else { body.stride };
            body.stride = if gait.has(flag::SHOVED) { gait.limit * step } else { body.stride };
            body.lean = if gait.has(flag::LEANS) { kind.max_step } else { 0.0 };
        }
        let under = terrain.view(class).flags(spot.node);
        body.flags |= (seen::STUCK * u32::from(goes & (gait.slow >= STUCK_TIME)))
            | (seen::IN_THE_OPEN * u32::from(under & ground::OPEN != 0))
            | (seen::ON_PLAIN_GROUND * u32::from(under & (ground::ROOMY | ground::SLOPED) == ground::ROOMY));
        bodies[index] = body;
    }
}
