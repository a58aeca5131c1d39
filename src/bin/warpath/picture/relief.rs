//! How the ground looks: a shaded colour for each cell, and the kind of line on each cell side.
//! The replay page follows the same rules, and a test compares the two.

use warpath::{Map, Terrain};

use super::palette::Colour;

type Rgb = [f32; 3];

const LOWLAND: Rgb = [66.0, 94.0, 66.0];
const HIGHLAND: Rgb = [134.0, 146.0, 104.0];
const RAMP: Rgb = [170.0, 152.0, 108.0];
const ROUGH: Rgb = [98.0, 82.0, 58.0];
const ROAD: Rgb = [136.0, 130.0, 118.0];
const CUSTOM: Rgb = [116.0, 96.0, 124.0];
const SHALLOWS: Rgb = [52.0, 100.0, 128.0];
const DEEPS: Rgb = [30.0, 62.0, 98.0];
const SOLID: Rgb = [36.0, 39.0, 46.0];

/// A smaller rise between two cells is rolling ground, and gets no line.
const LEAST_STEP: f32 = 0.15;
/// How many cells a cliff's shadow, and the shallows by a shore, may reach.
const REACH: i32 = 2;

/// What lies between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// A rise that every class climbs: the lines across ramps and stairs.
    Step,
    /// The side of a solid cell.
    Wall,
    /// A rise that only some classes climb.
    Ledge,
    /// A rise that no class climbs.
    Cliff,
}

impl Edge {
    /// Every kind in drawing order, with its colour and its width in cells.
    pub const DRAWN: [(Self, Colour, f32); 4] = [
        (Self::Step, [40, 32, 16, 90], 0.1),
        (Self::Wall, [12, 14, 18, 255], 0.08),
        (Self::Ledge, [112, 66, 24, 255], 0.25),
        (Self::Cliff, [28, 22, 18, 255], 0.4),
    ];
    /// Lines are never wider than this many pixels, so they hide little of a close view.
    pub const WIDEST: f32 = 3.0;
    /// Lines thinner than this many pixels are left out.
    pub const THINNEST: f32 = 0.25;
}

/// A map's ground, lit from the north-west.
pub struct Relief<'a> {
    map: &'a Map,
    lowest: f32,
    span: f32,
    /// The highest step of the worst climber and of the best.
    steps: [f32; 2],
}

impl<'a> Relief<'a> {
    pub fn new(map: &'a Map) -> Self {
        let steps = range(map.classes().filter(|(_, class)| !class.is_flying()).map(|(_, class)| class.max_step()));
        let mut relief = Self { map, lowest: 0.0, span: 0.0, steps };
        let [lowest, highest] = range(relief.cells().filter_map(|cell| relief.height(cell)));
        if lowest <= highest {
            (relief.lowest, relief.span) = (lowest, highest - lowest);
        }
        relief
    }

    /// Every cell, row by row from the north.
    pub fn cells(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [width, height] = self.map.size().map(|side| side as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    pub fn colour(&self, cell: [i32; 2]) -> [u8; 3] {
        let (Some(terrain), Some(height)) = (self.terrain(cell), self.height(cell)) else {
            return SOLID.map(|channel| channel as u8);
        };
        let altitude = if self.span > 0.0 { (height - self.lowest) / self.span.max(2.0) } else { 0.2 };
        let slope = [[1, 0], [0, 1]].map(|axis| self.slope(cell, height, axis));
        let ramp = (slope[0].abs().max(slope[1].abs()) / LEAST_STEP - 0.4).clamp(0.0, 1.0);
        let tinted = |colour: Rgb| colour.map(|channel| channel * (0.92 + 0.35 * altitude));
        let base = match terrain {
            Terrain::GROUND => mix(mix(LOWLAND, HIGHLAND, altitude), RAMP, 0.4 * ramp),
            Terrain::WATER => mix(SHALLOWS, DEEPS, self.offshore(cell)),
            Terrain::ROUGH => tinted(ROUGH),
            Terrain::ROAD => tinted(ROAD),
            _ => tinted(CUSTOM),
        };
        let light = 1.0 + (0.6 * (slope[0] + slope[1])).clamp(-0.08, 0.12);
        base.map(|channel| (channel * light * (1.0 - 0.25 * self.shadow(cell, height))) as u8)
    }

    /// The lines on a cell's east and south sides.
    pub fn edges(&self, [x, y]: [i32; 2]) -> [Option<Edge>; 2] {
        [[x + 1, y], [x, y + 1]].map(|next| {
            self.map.height_at(next[0] as u32, next[1] as u32)?;
            match (self.height([x, y]), self.height(next)) {
                (None, None) => None,
                (Some(here), Some(there)) => match (here - there).abs() {
                    rise if rise > self.steps[1] => Some(Edge::Cliff),
                    rise if rise > self.steps[0] => Some(Edge::Ledge),
                    rise => (rise >= LEAST_STEP).then_some(Edge::Step),
                },
                _ => Some(Edge::Wall),
            }
        })
    }

    /// `None` in a solid cell and off the map.
    pub fn terrain(&self, [x, y]: [i32; 2]) -> Option<Terrain> {
        self.map.terrain_at(x.try_into().ok()?, y.try_into().ok()?)
    }

    /// `None` in a solid cell and off the map.
    pub fn height(&self, cell: [i32; 2]) -> Option<f32> {
        self.terrain(cell).and_then(|_| self.map.height_at(cell[0] as u32, cell[1] as u32))
    }

    /// The rise per cell along an axis, where the ground rises on both sides of the cell. A lone
    /// step or a cliff counts as level: it gets a line, and perhaps a shadow.
    fn slope(&self, [x, y]: [i32; 2], height: f32, [dx, dy]: [i32; 2]) -> f32 {
        let rise_to = |cell| self.height(cell).map(|there| there - height).filter(|rise| rise.abs() <= self.steps[1]);
        match (rise_to([x + dx, y + dy]), rise_to([x - dx, y - dy])) {
            (Some(ahead), Some(behind)) if ahead * behind < 0.0 => ahead.abs().min(behind.abs()).copysign(ahead),
            _ => 0.0,
        }
    }

    /// From 0 in the sun to 1 at the foot of a cliff.
    fn shadow(&self, [x, y]: [i32; 2], height: f32) -> f32 {
        let cast = |distance: i32| {
            let above = self.height([x - distance, y - distance]).map_or(0.0, |there| there - height);
            (above / distance as f32 - 1.0).clamp(0.0, 1.0)
        };
        (1..=REACH).map(cast).fold(0.0, f32::max)
    }

    /// From 0 by the shore to 1 in open water.
    fn offshore(&self, [x, y]: [i32; 2]) -> f32 {
        let is_land = |cell| self.terrain(cell).is_some_and(|terrain| terrain != Terrain::WATER);
        let is_open = |d: &i32| ![[x - d, y], [x + d, y], [x, y - d], [x, y + d]].into_iter().any(is_land);
        (1..=REACH).take_while(is_open).count() as f32 / REACH as f32
    }
}

fn range(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], value| [low.min(value), high.max(value)])
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

#[cfg(test)]
mod tests {
    use warpath::Class;

    use super::*;

    #[test]
    fn a_rise_is_a_step_a_ledge_or_a_cliff_by_who_climbs_it() -> warpath::Result<()> {
        let solids = [false, false, false, false, false, true];
        let mut level = Map::builder(6, 1)?.heights(&[0.0, 0.1, 0.5, 1.4, 4.0, 4.0])?.solids(&solids)?;
        level.add_class(Class::new(0.4, 1.0))?;
        level.add_class(Class::new(0.4, 1.0).with_max_step(1.0))?;
        let map = level.build()?;
        let relief = Relief::new(&map);
        let east: Vec<_> = relief.cells().map(|cell| relief.edges(cell)[0]).collect();
        assert_eq!(east, [None, Some(Edge::Step), Some(Edge::Ledge), Some(Edge::Cliff), Some(Edge::Wall), None]);
        Ok(())
    }
}
