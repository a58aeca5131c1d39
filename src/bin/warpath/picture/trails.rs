//! The picture of a run: where each unit went, and where it stands at the end.

use std::collections::BTreeMap;
use std::io::{self, Write};

use warpath::{BridgeId, Sim, UnitId};

use super::canvas::Canvas;
use super::{line_style, palette, scenery};

/// Ticks are skipped to keep all trails together within this many points.
const MOST_POINTS: u64 = 4_000_000;
/// A unit that has moved less than this many cells adds no point.
const LEAST_MOVE: f32 = 0.2;

/// The ground, or a deck.
type Layer = Option<BridgeId>;

/// Collects the units' trails while a simulation runs.
pub struct Trails {
    trails: BTreeMap<UnitId, Trail>,
    stride: u64,
}

struct Trail {
    team: u32,
    /// The stretches walked on one layer each. A stretch starts where the one before it ends.
    stretches: Vec<(Layer, Vec<[f32; 2]>)>,
}

impl Trails {
    /// Starts at the simulation's present tick. `planned_ticks` more are expected.
    pub fn new(sim: &Sim, planned_ticks: u64) -> Self {
        let stride = planned_ticks.saturating_mul(sim.units().len() as u64).div_ceil(MOST_POINTS).max(1);
        let mut trails = Self { trails: BTreeMap::new(), stride };
        trails.extend(sim);
        trails
    }

    /// Call after every tick.
    pub fn record(&mut self, sim: &Sim) {
        if sim.ticks().is_multiple_of(self.stride) {
            self.extend(sim);
        }
    }

    /// Draws the map as it is now, with the trails and the units on it, as a PNG.
    pub fn write(mut self, sim: &Sim, out: &mut dyn Write) -> io::Result<()> {
        self.extend(sim);
        let mut layers: BTreeMap<Layer, Sheet> = BTreeMap::new();
        for trail in self.trails.values() {
            for (layer, points) in &trail.stretches {
                layers.entry(*layer).or_default().lines.push((trail.team, points));
            }
        }
        let (units, decks) = (sim.units(), scenery::decks_upward(sim.map()));
        for row in 0..units.len() {
            let class = sim.map().class(units.classes()[row]).map_err(io::Error::other)?;
            // A unit covers every deck that it is high enough to step onto, also from the bank.
            let covered = decks.partition_point(|(_, deck)| deck.height() <= units.heights()[row] + class.max_step());
            let disc = (units.teams()[row], units.positions()[row], class.radius());
            layers.entry(decks[..covered].last().map(|&(id, _)| id)).or_default().discs.push(disc);
        }

        let mut canvas = scenery::ground(sim.map())?;
        let style = line_style(self.trails.len(), &canvas);
        layers.remove(&None).unwrap_or_default().draw(&mut canvas, style);
        for (id, bridge) in decks {
            scenery::deck(&mut canvas, bridge);
            layers.remove(&Some(id)).unwrap_or_default().draw(&mut canvas, style);
        }
        canvas.write(out)
    }

    fn extend(&mut self, sim: &Sim) {
        let units = sim.units();
        for ((&id, &at), &team) in units.ids().iter().zip(units.positions()).zip(units.teams()) {
            let trail = self.trails.entry(id).or_insert(Trail { team, stretches: Vec::new() });
            trail.walk_to(at, sim.deck(id).ok().flatten());
        }
    }
}

impl Trail {
    fn walk_to(&mut self, at: [f32; 2], layer: Layer) {
        if let Some((last_layer, points)) = self.stretches.last_mut() {
            let stays = *last_layer == layer;
            if !stays || points.last().is_none_or(|last| (at[0] - last[0]).hypot(at[1] - last[1]) >= LEAST_MOVE) {
                points.push(at);
            }
            if stays {
                return;
            }
        }
        self.stretches.push((layer, vec![at]));
    }
}

/// What is drawn on one layer, each thing with its team.
#[derive(Default)]
struct Sheet<'a> {
    lines: Vec<(u32, &'a [[f32; 2]])>,
    discs: Vec<(u32, [f32; 2], f32)>,
}

impl Sheet<'_> {
    fn draw(self, canvas: &mut Canvas, (width, opacity): (f32, f32)) {
        for (team, points) in self.lines {
            canvas.line(points.iter().copied(), palette::with_opacity(palette::team(team), 0.6 * opacity), width);
        }
        // A dark rim parts a unit from the trails of its own colour.
        let rim = 0.8 / canvas.scale();
        for &(_, at, radius) in &self.discs {
            canvas.disc(at, radius + rim, palette::OUTLINE);
        }
        for (team, at, radius) in self.discs {
            canvas.disc(at, radius.max(rim), palette::team(team));
        }
    }
}
