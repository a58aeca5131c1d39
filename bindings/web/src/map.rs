//! Reading a simulation's map.

use warpath::Site;
use wasm_bindgen::prelude::*;

use crate::input::read;
use crate::output::{Result, array, object};
use crate::sim::Sim;
use crate::types::{JsBridges, JsLinks, JsObstacles, JsPair, JsShape, JsSite};

const SOLID: u8 = u8::MAX;

impl Sim {
    fn cells<T>(&self, value: impl Fn(u32, u32) -> T) -> Vec<T> {
        let [width, height] = self.inner.map().size();
        (0..width * height).map(|cell| value(cell % width, cell / width)).collect()
    }
}

#[wasm_bindgen]
impl Sim {
    /// The map's width and height in cells.
    #[wasm_bindgen(getter)]
    pub fn size(&self) -> JsPair {
        array(self.inner.map().size()).into()
    }

    /// A copy of every cell's terrain index, row by row from the north. A solid cell has 255.
    #[wasm_bindgen(js_name = cellTerrains)]
    pub fn cell_terrains(&self) -> Vec<u8> {
        self.cells(|x, y| self.inner.map().terrain_at(x, y).map_or(SOLID, |terrain| terrain.index() as u8))
    }

    /// A copy of every cell's height, row by row from the north.
    #[wasm_bindgen(js_name = cellHeights)]
    pub fn cell_heights(&self) -> Vec<f32> {
        self.cells(|x, y| self.inner.map().height_at(x, y).unwrap_or_default())
    }

    /// Every bridge, fallen or not, in the order added.
    pub fn bridges(&self) -> JsBridges {
        let bridges = self.inner.map().bridges().map(|(id, bridge)| {
            object! {
                "id": id.to_bits(),
                "rect": array(bridge.rect()),
                "height": bridge.height(),
                "intact": bridge.is_intact(),
            }
        });
        array(bridges).into()
    }

    /// Every obstacle and gate.
    pub fn obstacles(&self) -> JsObstacles {
        let map = self.inner.map();
        let obstacles = map.obstacles().map(|(id, shape)| {
            object! {
                "id": id.to_bits(),
                "centre": array(shape.centre()),
                "size": array(shape.size()),
                "degrees": shape.degrees(),
                "round": shape.radius().is_some(),
                "openTo": map.open_to(id).ok().flatten().map(|teams| array(teams.iter().copied())).unwrap_or_default(),
            }
        });
        array(obstacles).into()
    }

    /// Every link, open or closed.
    pub fn links(&self) -> JsLinks {
        let links = self.inner.map().links().map(|(id, link)| {
            object! {
                "id": id.to_bits(),
                "from": array(link.from().position()),
                "to": array(link.to().position()),
                "seconds": link.seconds(),
                "bothWays": link.is_both_ways(),
                "open": link.is_open(),
            }
        });
        array(links).into()
    }

    /// Whether a building would stand on open ground whose heights differ by at most `rise`, or else why not.
    #[wasm_bindgen(js_name = checkSite)]
    pub fn check_site(&self, shape: &JsShape, rise: f32) -> Result<JsSite> {
        let name = match self.inner.map().check_site(read(shape, "shape")?, rise)? {
            Site::Fits => "fits",
            Site::OffMap => "off_map",
            Site::Solid(_) => "solid",
            Site::Water(_) => "water",
            Site::Uneven(_) => "uneven",
            _ => "obstacle",
        };
        Ok(JsValue::from(name).into())
    }
}
