//! The picture of a run: where each unit went, and where it stands at the end.

use std::collections::BTreeMap;
use std::io::{self, Write};

use warpath::{BridgeId, Class, Sim, UnitId, UnitState};

use super::canvas::Canvas;
use super::units::{Figure, draw_figures};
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

#[derive(Default)]
struct Trail {
    stretches: Vec<(Look, Vec<[f32; 2]>)>,
    /// Whether the next point joins the last. It does not after a link or a ride in a transport.
    is_joined: bool,
}

/// All that decides how a stretch of a trail is drawn.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    team: u32,
    flying: bool,
    layer: Layer,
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
        let (units, decks) = (sim.units(), scenery::decks_upward(sim.map()));
        let mut flyers = Sheet::default();
        for row in (0..units.len()).filter(|&row| units.states()[row] != UnitState::Stowed) {
            let figure = Figure::of(sim, row).map_err(io::Error::other)?;
            let layer = figure.highest_deck_below(sim.map(), &decks);
            if figure.is_flying() { &mut flyers } else { layers.entry(layer).or_default() }.figures.push(figure);
        }
        for trail in self.trails.values() {
            for (look, points) in &trail.stretches {
                if look.flying { &mut flyers } else { layers.entry(look.layer).or_default() }
                    .lines
                    .push((look.team, points));
            }
        }

        let mut canvas = scenery::ground(sim.map())?;
        let style = line_style(self.trails.len(), &canvas);
        layers.remove(&None).unwrap_or_default().draw(&mut canvas, style);
        for (id, bridge) in decks {
            scenery::deck(&mut canvas, sim.map(), (id, bridge));
            layers.remove(&Some(id)).unwrap_or_default().draw(&mut canvas, style);
        }
        scenery::links(&mut canvas, sim.map());
        flyers.draw(&mut canvas, style);
        canvas.write(out)
    }

    fn extend(&mut self, sim: &Sim) {
        let units = sim.units();
        for (row, (&id, &at)) in units.ids().iter().zip(units.positions()).enumerate() {
            let trail = self.trails.entry(id).or_default();
            if matches!(units.states()[row], UnitState::Stowed | UnitState::Crossing) {
                trail.is_joined = false;
                continue;
            }
            let flying = sim.map().class(units.classes()[row]).is_ok_and(Class::is_flying);
            trail.walk_to(at, Look { team: units.teams()[row], flying, layer: sim.deck(id).ok().flatten() });
        }
    }
}

impl Trail {
    fn walk_to(&mut self, at: [f32; 2], look: Look) {
        if std::mem::replace(&mut self.is_joined, true)
            && let Some((last_look, points)) = self.stretches.last_mut()
        {
            let stays = *last_look == look;
            if !stays || points.last().is_none_or(|last| (at[0] - last[0]).hypot(at[1] - last[1]) >= LEAST_MOVE) {
                points.push(at);
            }
            if stays {
                return;
            }
        }
        self.stretches.push((look, vec![at]));
    }
}

/// What is drawn on one layer. Each line comes with its team.
#[derive(Default)]
struct Sheet<'a> {
    lines: Vec<(u32, &'a [[f32; 2]])>,
    figures: Vec<Figure<'a>>,
}

impl Sheet<'_> {
    fn draw(self, canvas: &mut Canvas, (width, opacity): (f32, f32)) {
        for (team, points) in self.lines {
            canvas.line(points.iter().copied(), palette::with_opacity(palette::team(team), 0.6 * opacity), width);
        }
        draw_figures(canvas, &self.figures);
    }
}
