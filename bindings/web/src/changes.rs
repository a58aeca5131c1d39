//! Changes to units, which keep their ids.

use warpath::{ClassId, Point, UnitId};
use wasm_bindgen::prelude::*;

use crate::input::{read, whole};
use crate::orders::ids;
use crate::output::Result;
use crate::sim::Sim;
use crate::types::{JsIds, JsPair, JsPoint};

#[wasm_bindgen]
impl Sim {
    /// Sets a unit down at a point, or at the closest clear place. It keeps its order.
    pub fn teleport(&mut self, unit: u64, to: &JsPoint) -> Result {
        Ok(self.inner.teleport(UnitId::from_bits(unit), read::<Point>(to, "to")?)?)
    }

    /// Cancels the units' orders, and takes them off the map, into a transport or a garrison.
    pub fn stow(&mut self, units: &JsIds) -> Result {
        Ok(self.inner.stow(&ids(units)?)?)
    }

    /// Puts stowed units back, on the free places that are nearest to a point by foot.
    pub fn unstow(&mut self, units: &JsIds, at: &JsPoint) -> Result {
        Ok(self.inner.unstow(&ids(units)?, read::<Point>(at, "at")?)?)
    }

    /// Multiplies a unit's speed. At 0 it is rooted, and paths go round it.
    #[wasm_bindgen(js_name = setSpeedFactor)]
    pub fn set_speed_factor(&mut self, unit: u64, factor: f32) -> Result {
        Ok(self.inner.set_speed_factor(UnitId::from_bits(unit), factor)?)
    }

    /// Gives a unit another class, for a siege mode or an upgrade. It keeps its order.
    #[wasm_bindgen(js_name = setClass)]
    pub fn set_class(&mut self, unit: u64, kind: u64) -> Result {
        Ok(self.inner.set_class(UnitId::from_bits(unit), ClassId::from_bits(kind))?)
    }

    /// Has a unit change sides. It keeps its order.
    #[wasm_bindgen(js_name = setTeam)]
    pub fn set_team(&mut self, unit: u64, team: f64) -> Result {
        Ok(self.inner.set_team(UnitId::from_bits(unit), whole(team, "team")?)?)
    }

    /// Turns a unit at once, to so many degrees from +x towards +y.
    #[wasm_bindgen(js_name = setHeading)]
    pub fn set_heading(&mut self, unit: u64, degrees: f32) -> Result {
        Ok(self.inner.set_heading(UnitId::from_bits(unit), degrees)?)
    }

    /// Shoves a unit by an offset over so many seconds. Walls and other units stop it.
    #[wasm_bindgen(js_name = knockBack)]
    pub fn knock_back(&mut self, unit: u64, offset: &JsPair, seconds: f32) -> Result {
        Ok(self.inner.knock_back(UnitId::from_bits(unit), read::<[f32; 2]>(offset, "offset")?, seconds)?)
    }

    /// Lets a unit and its friends walk through each other, as workers at a mine do.
    #[wasm_bindgen(js_name = setPassesFriends)]
    pub fn set_passes_friends(&mut self, unit: u64, passes: bool) -> Result {
        Ok(self.inner.set_passes_friends(UnitId::from_bits(unit), passes)?)
    }

    /// Keeps a number of the game's own on a unit. It is part of snapshots and the checksum.
    #[wasm_bindgen(js_name = setUserData)]
    pub fn set_user_data(&mut self, unit: u64, data: u64) -> Result {
        Ok(self.inner.set_user_data(UnitId::from_bits(unit), data)?)
    }

    /// Hides a unit from a team, whose paths ignore it until they meet, or shows it again.
    #[wasm_bindgen(js_name = setUnseen)]
    pub fn set_unseen(&mut self, unit: u64, team: f64, unseen: bool) -> Result {
        Ok(self.inner.set_unseen(UnitId::from_bits(unit), whole(team, "team")?, unseen)?)
    }
}
