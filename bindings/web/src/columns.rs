//! Every unit, as typed arrays over the module's memory.

use js_sys::{BigUint64Array, Float32Array, Uint8Array, Uint32Array, WebAssembly};
use warpath::UnitId;
use warpath::UnitState::{self, Blocked, Crossing, Driven, Holding, Idle, InRange, Moving, Planning, Queued, Stowed};
use wasm_bindgen::prelude::*;

use crate::output::array;
use crate::sim::Sim;
use crate::types::JsStates;

const STATES: [UnitState; 10] = [Idle, Holding, Planning, Moving, Queued, Blocked, Driven, InRange, Crossing, Stowed];

/// The name of each number in a simulation's `states`.
#[wasm_bindgen(js_name = stateNames)]
pub fn state_names() -> JsStates {
    array(STATES.map(UnitState::name)).into()
}

/// A typed array over a slice, whose entries are each `$width` bytes.
macro_rules! view {
    ($array:ident, $width:literal, $slice:expr) => {{
        let (slice, memory) = ($slice, wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>());
        let (start, bytes) = (slice.as_ptr().addr() as u32, size_of_val(slice) as u32);
        if start.is_multiple_of($width) {
            $array::new_with_byte_offset_and_length(&memory.buffer(), start, bytes / $width)
        } else {
            // Ids are pairs of 32-bit words, which need not lie where a 64-bit array can begin.
            let copy = Uint8Array::new(&memory.buffer()).slice(start, start + bytes);
            $array::new(&copy.buffer())
        }
    }};
}

#[wasm_bindgen]
impl Sim {
    /// The number of units, and so of rows.
    #[wasm_bindgen(getter)]
    pub fn count(&self) -> usize {
        self.inner.units().len()
    }

    /// A unit's row, unless it has left the simulation.
    #[wasm_bindgen(js_name = rowOf)]
    pub fn row_of(&self, unit: u64) -> Option<usize> {
        self.inner.units().row_of(UnitId::from_bits(unit))
    }

    /// Who is in each row.
    #[wasm_bindgen(getter)]
    pub fn ids(&self) -> BigUint64Array {
        view!(BigUint64Array, 8, self.inner.units().ids())
    }

    /// The class of each row.
    #[wasm_bindgen(getter)]
    pub fn classes(&self) -> BigUint64Array {
        view!(BigUint64Array, 8, self.inner.units().classes())
    }

    /// The team of each row.
    #[wasm_bindgen(getter)]
    pub fn teams(&self) -> Uint32Array {
        view!(Uint32Array, 4, self.inner.units().teams())
    }

    /// x and y of each row.
    #[wasm_bindgen(getter)]
    pub fn positions(&self) -> Float32Array {
        view!(Float32Array, 4, self.inner.units().positions())
    }

    /// The height of each row's feet.
    #[wasm_bindgen(getter)]
    pub fn heights(&self) -> Float32Array {
        view!(Float32Array, 4, self.inner.units().heights())
    }

    /// x and y of where each row faces, as a vector of length 1.
    #[wasm_bindgen(getter)]
    pub fn headings(&self) -> Float32Array {
        view!(Float32Array, 4, self.inner.units().headings())
    }

    /// x and y of how each row moved in the last tick, in cells a second.
    #[wasm_bindgen(getter)]
    pub fn velocities(&self) -> Float32Array {
        view!(Float32Array, 4, self.inner.units().velocities())
    }

    /// What each row is doing, as an index into `stateNames()`.
    #[wasm_bindgen(getter)]
    pub fn states(&self) -> Uint8Array {
        view!(Uint8Array, 1, self.inner.units().states())
    }

    /// The game's own number for each row.
    #[wasm_bindgen(getter, js_name = userData)]
    pub fn user_data(&self) -> BigUint64Array {
        view!(BigUint64Array, 8, self.inner.units().user_data())
    }

    /// x, y and height of each row, a share from 0 to 1 of the way through the last tick. A teleport does not slide.
    pub fn interpolated(&mut self, share: f32) -> Float32Array {
        self.places.clear();
        self.places.extend(self.inner.units().interpolated(share));
        view!(Float32Array, 4, &self.places[..])
    }
}
