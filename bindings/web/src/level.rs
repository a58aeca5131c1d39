//! A map that is being laid out.

use warpath::{Map, MapBuilder};
use wasm_bindgen::prelude::*;

use crate::input::{read, whole};
use crate::options::terrain;
use crate::output::Result;
use crate::types::JsArea;

/// A map that is being laid out. A `Sim` takes a copy.
#[wasm_bindgen]
pub struct Level {
    pub(crate) inner: MapBuilder,
}

#[wasm_bindgen]
impl Level {
    /// So many cells of level, open ground.
    #[wasm_bindgen(constructor)]
    pub fn new(width: f64, height: f64) -> Result<Level> {
        Ok(Self { inner: Map::builder(whole(width, "width")?, whole(height, "height")?)? })
    }

    /// Sets the height of every cell, row by row from the north.
    #[wasm_bindgen(js_name = loadHeights)]
    pub fn load_heights(&mut self, heights: &[f32]) -> Result {
        self.inner = self.inner.clone().heights(heights)?;
        Ok(())
    }

    /// Sets the terrain index of every cell, row by row from the north.
    #[wasm_bindgen(js_name = loadTerrains)]
    pub fn load_terrains(&mut self, terrains: &[u8]) -> Result {
        let terrains = terrains.iter().map(|&index| terrain(index)).collect::<Result<Vec<_>>>()?;
        self.inner = self.inner.clone().terrains(&terrains)?;
        Ok(())
    }

    /// Sets which cells are solid or holes, row by row from the north: those that are not 0.
    #[wasm_bindgen(js_name = loadSolids)]
    pub fn load_solids(&mut self, solids: &[u8]) -> Result {
        self.inner = self.inner.clone().solids(&solids.iter().map(|&solid| solid != 0).collect::<Vec<_>>())?;
        Ok(())
    }

    /// Adds a level deck over some cells, and gives its id.
    #[wasm_bindgen(js_name = addBridge)]
    pub fn add_bridge(&mut self, rect: &JsArea, height: f32) -> Result<u64> {
        Ok(self.inner.add_bridge(read(rect, "rect")?, height)?.to_bits())
    }
}
