//! Draws units, and says which decks they cover.

use warpath::{Bridge, BridgeId, Class, Map, Sim};

use super::canvas::Canvas;
use super::palette;

/// From a radius of this many pixels, a unit shows its heading.
const HEADING_FROM: f32 = 2.5;
/// Outlines for a radius of 1, facing +x.
const NOSE: [[f32; 2]; 3] = [[0.9, 0.0], [0.15, 0.45], [0.15, -0.45]];
const WINGS: [[f32; 2]; 4] = [[1.0, 0.0], [-0.6, 0.8], [-0.25, 0.0], [-0.6, -0.8]];
/// The width in pixels of the dark rim that parts a unit from the trails of its own colour.
const RIM: f32 = 0.8;
/// Keeps a point inside a deck's last cell, and lets a height be off by rounding.
const HAIR: f32 = 1.0 / 64.0;

pub struct Figure<'a> {
    class: &'a Class,
    team: u32,
    at: [f32; 2],
    height: f32,
    heading: [f32; 2],
    deck: Option<BridgeId>,
}

impl<'a> Figure<'a> {
    pub fn of(sim: &'a Sim, row: usize) -> warpath::Result<Self> {
        let units = sim.units();
        Ok(Self {
            class: sim.map().class(units.classes()[row])?,
            team: units.teams()[row],
            at: units.positions()[row],
            height: units.heights()[row],
            heading: units.headings()[row],
            deck: sim.deck(units.ids()[row])?,
        })
    }

    pub fn is_flying(&self) -> bool {
        self.class.is_flying()
    }

    /// A unit covers its own deck, and one that it touches from above or is stepping onto. It is
    /// covered by one that it walks in under, however high it can step. `decks` go from the lowest up.
    pub fn highest_deck_below(&self, map: &Map, decks: &[(BridgeId, &Bridge)]) -> Option<BridgeId> {
        let own = decks.iter().position(|&(id, _)| Some(id) == self.deck);
        let mut highest = self.deck;
        for &(id, deck) in &decks[own.map_or(0, |own| own + 1)..] {
            let near = nearest_on(deck, self.at);
            if !deck.is_intact() || (near[0] - self.at[0]).hypot(near[1] - self.at[1]) > self.class.radius() + HAIR {
                continue;
            }
            let [x, y] = near.map(|part| part as u32);
            let own_deck = own.map(|own| decks[own].1).filter(|own| nearest_on(own, near) == near);
            let floor = own_deck.map(Bridge::height).or(map.terrain_at(x, y).and(map.height_at(x, y)));
            let rise = deck.height() - self.height;
            let goes_under = floor.is_some_and(|floor| {
                deck.height() - floor >= self.class.height() - HAIR && (floor - self.height).abs() < rise.abs()
            });
            if goes_under || rise > self.class.max_step() + HAIR {
                break;
            }
            highest = Some(id);
        }
        highest
    }

    fn place(&self, outline: &[[f32; 2]], radius: f32) -> impl Iterator<Item = [f32; 2]> {
        let ([x, y], [cos, sin]) = (self.at, self.heading.map(|part| part * radius));
        outline.iter().map(move |&[ahead, aside]| [x + ahead * cos - aside * sin, y + ahead * sin + aside * cos])
    }
}

pub fn draw_figures(canvas: &mut Canvas, figures: &[Figure]) {
    let rim = RIM / canvas.scale();
    let mut draw_body = |figure: &Figure, radius: f32, colour| match figure.is_flying() {
        true => canvas.polygon(figure.place(&WINGS, radius), colour),
        false => canvas.disc(figure.at, radius, colour),
    };
    for figure in figures {
        let rim = if figure.is_flying() { 3.0 * rim } else { rim };
        draw_body(figure, figure.class.radius() + rim, palette::OUTLINE);
    }
    for figure in figures {
        draw_body(figure, figure.class.radius().max(rim), palette::team(figure.team));
    }
    for figure in figures.iter().filter(|figure| !figure.is_flying()) {
        if figure.class.radius() * canvas.scale() >= HEADING_FROM {
            canvas.polygon(figure.place(&NOSE, figure.class.radius()), palette::OUTLINE);
        }
    }
}

fn nearest_on(deck: &Bridge, point: [f32; 2]) -> [f32; 2] {
    let rect = deck.rect().map(|part| part as f32);
    [0, 1].map(|axis| point[axis].clamp(rect[axis], rect[axis] + rect[axis + 2] - HAIR))
}
