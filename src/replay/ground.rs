//! The terrain and height of every cell, and a patch for each edit of them.
//!
//! `page/level.js` is the reader.

use serde_json::{Value, json};

use super::blobs::{Blob, Blobs, Numbers, fixed};
use crate::map::Map;

/// Fine enough for the page to tell a step from a cliff as the planner does.
const HEIGHT_PRECISION: u32 = 4096;

/// 0 for a solid cell or else the terrain's index plus 1, and the height.
type Cell = (u8, f32);

struct Patch {
    version: usize,
    rect: [u32; 4],
    terrains: Blob,
    heights: Blob,
}

#[derive(Default)]
pub struct Ground {
    /// Row by row, as last recorded.
    cells: Vec<Cell>,
    patches: Vec<Patch>,
}

impl Ground {
    pub fn record(&mut self, map: &Map, version: usize) {
        let Some(rect) = self.update(map) else { return };
        let ([left, top, width, height], stride) = (rect.map(|part| part as usize), map.size()[0] as usize);
        let cells = || (top..top + height).flat_map(|y| &self.cells[y * stride + left..][..width]);
        let terrains = Blob::pack(&Vec::from_iter(cells().map(|&(terrain, _)| terrain)));
        let heights = Numbers::of_differences(cells().map(|&(_, height)| fixed(height, HEIGHT_PRECISION))).pack();
        self.patches.push(Patch { version, rect, terrains, heights });
    }

    pub fn describe(&self, blobs: &mut Blobs) -> Value {
        let patches = self.patches.iter().map(|patch| {
            let (terrains, heights) = (blobs.add(&patch.terrains), blobs.add(&patch.heights));
            json!({ "version": patch.version, "rect": patch.rect, "terrains": terrains, "heights": heights })
        });
        json!({ "heightPrecision": HEIGHT_PRECISION, "patches": Value::from_iter(patches) })
    }

    /// Takes the map's cells, and gives the rectangle around those that differ.
    fn update(&mut self, map: &Map) -> Option<[u32; 4]> {
        const UNKNOWN: Cell = (u8::MAX, 0.0);
        let [width, height] = map.size();
        self.cells.resize(width as usize * height as usize, UNKNOWN);
        let (mut left, mut top, mut right, mut bottom) = (width, height, 0, 0);
        for (y, row) in (0..).zip(self.cells.chunks_mut(width as usize)) {
            for (x, known) in (0..).zip(row) {
                let ground = map.terrain_at(x, y).zip(map.height_at(x, y));
                let cell = ground.map_or((0, 0.0), |(terrain, height)| (terrain.index() as u8 + 1, height));
                if std::mem::replace(known, cell) != cell {
                    (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x + 1), y + 1);
                }
            }
        }
        (left < right).then(|| [left, top, right - left, bottom - top])
    }
}
