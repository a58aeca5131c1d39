//! The first pass: how the others see each unit.

use super::lanes::{Bodies, Gaits};
use super::seats::Seats;
use crate::limits::MAX_CLASSES;
use crate::map::{Map, Spot};
use crate::nav::{NavGrid, flag as ground};
use crate::plan::Planner;
use crate::sim::clock::Clock;
use crate::sim::kinds::{Kind, widest_on_the_ground};
use crate::sim::spatial::{Body, Discs, Heaps, seen};
use crate::sim::teams::Teams;
use crate::sim::tuning::{HURRY, REACTION_TIME};
use crate::sim::units::{Gait, Run, flag};
use crate::simd::{Floats, Level, MOST_LANES, Simd, TINY, Words, dispatch, for_lanes, lanes};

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
        let widest_radius = widest_on_the_ground(kinds);
        Self { map: &planner.map, views, kinds, teams, clock, least_radius, widest_radius }
    }

    /// With every gate shut.
    #[inline(always)]
    pub fn view(&self, class: usize) -> NavGrid<'a> {
        self.views[class % MAX_CLASSES]
    }
}

/// The body of a unit that stands.
pub(crate) fn body_of(map: &Map, kind: &Kind, teams: &Teams, team: u32, spot: Spot, height: f32, gait: &Gait) -> Body {
    let flags = kind.body.flags | gait.flags | (seen::ON_DECK * u32::from(!map.is_ground(spot.node)));
    Body { at: spot.at, team, allies: teams.side(team).allies, flags, height, lean: 0.0, ..kind.body }
}

/// Makes the bodies of some rows of a run, and adds them to `heaps`. In the first step of a tick it also notes where
/// they are.
pub(crate) fn make_bodies(
    (terrain, level): (&Terrain, Level),
    (run, awake): (&mut Run, &[u16]),
    (bodies, heaps): (&mut [Body], &mut Heaps),
    is_first_step: bool,
) {
    dispatch!(level, simd => make_bodies_in_lanes(simd, terrain, (run, awake), (bodies, heaps), is_first_step));
}

#[inline(always)]
fn make_bodies_in_lanes<S: Simd>(
    simd: S,
    terrain: &Terrain,
    (run, awake): (&mut Run, &[u16]),
    (bodies, heaps): (&mut [Body], &mut Heaps),
    is_first_step: bool,
) {
    for places in awake.chunks(lanes::<S>()) {
        let seats = Seats::new(simd, places);
        let made = bodies_of(terrain, run, &seats);
        seats.write_lines(made.to_columns(), bytemuck::cast_slice_mut(bodies));
        if is_first_step {
            seats.write_pairs(made.at, run.previous_positions);
            seats.write(made.height.bits(), bytemuck::cast_slice_mut(run.previous_heights));
            seats.write(seats.read(run.nodes), run.previous_nodes);
        }
        let rows = seats.rows(run.first);
        let discs = Discs { at: made.at, radius: made.radius, stride: made.stride, flags: made.flags, rows };
        heaps.add_lanes(&discs, places.len());
    }
}

#[inline(always)]
fn bodies_of<S: Simd>(terrain: &Terrain, run: &Run, seats: &Seats<S>) -> Bodies<S> {
    let (simd, step) = (seats.simd, terrain.clock.step);
    let classes = for_lanes::<S, _>(|lane| run.classes[seats.indices[lane]].index());
    let kind = Bodies::of(simd, |lane| &terrain.kinds[classes[lane]].body);
    let (gaits, at) = (Gaits::of(simd, |lane| &run.gaits[seats.indices[lane]]), seats.read_pairs(run.positions));
    let (way, goes) = (gaits.aim - at, gaits.flags.has(flag::GOES));
    let (distance, (pace, ground)) = (way.length(), ground_under(terrain, &classes, seats.read(run.nodes)));

    let mut stride = pace * gaits.factor * HURRY;
    // A vehicle whose speed factor has been lowered is still braking. Slower ground brakes it at once.
    if gaits.rolling.abs().above(stride).any() {
        let (last_pace, _) = ground_under(terrain, &classes, seats.read(run.previous_nodes));
        stride = stride.at_least(gaits.rolling.abs() * (pace / last_pace.at_least(TINY)).at_most(1.0));
    }
    let stride = stride * step;
    let stride = stride.only(!(gaits.flags & (flag::FIRM | flag::FRESH)).equals(flag::FIRM));
    let team = seats.read(run.teams);
    let allies = match terrain.teams.alliances().is_empty() {
        true => Words::splat(simd, 0),
        false => Words::load(simd, &team.to_line().map(|team| terrain.teams.side(team).allies)),
    };
    Bodies {
        at,
        intent: (way * (1.0 / distance.at_least(TINY))).only(goes),
        velocity: gaits.velocity,
        stride: gaits.flags.has(flag::SHOVED).pick(gaits.limit * step, stride),
        team,
        allies,
        flags: (kind.flags | gaits.flags | ground)
            .with(seen::STUCK, goes & (gaits.slow.not_below(REACTION_TIME) | gaits.limit.equals(0.0))),
        remaining: (distance + gaits.beyond).only(goes),
        height: seats.read(bytemuck::cast_slice(run.heights)).as_bits(),
        lean: kind.lean.only(gaits.flags.has(flag::LEANS)),
        ..kind
    }
}

/// The pace of a class on a node in each lane, and the flags that the node gives a body.
#[inline(always)]
fn ground_under<S: Simd>(terrain: &Terrain, classes: &[usize; MOST_LANES], nodes: Words<S>) -> (Floats<S>, Words<S>) {
    let (simd, line, mut paces, mut flags) = (nodes.simd(), nodes.to_line(), [0.0; MOST_LANES], [0; MOST_LANES]);
    for lane in 0..lanes::<S>() {
        paces[lane] = terrain.kinds[classes[lane]].paces[terrain.map.node_terrain(line[lane])];
        flags[lane] = terrain.view(classes[lane]).flags(line[lane]).into();
    }
    let flags = Words::load(simd, &flags);
    let is_plain = flags.has(u32::from(ground::ROOMY)) & !flags.has(u32::from(ground::SLOPED));
    // One that has just stepped off a deck still hangs over those beneath it.
    let is_by_a_deck = flags.has(u32::from(ground::LAYERED)) | !nodes.below(terrain.map.layer_nodes(0).end);
    let marks = Words::splat(simd, 0).with(seen::ON_DECK, is_by_a_deck);
    let marks = marks.with(seen::IN_THE_OPEN, flags.has(u32::from(ground::OPEN))).with(seen::ON_PLAIN_GROUND, is_plain);
    (Floats::load(simd, &paces), marks)
}
