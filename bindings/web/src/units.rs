//! Adding units, and reading one.

use warpath::{Aim, BridgeId, ClassId, LinkId, Point, UnitId};
use wasm_bindgen::prelude::*;

use crate::input::{read, whole};
use crate::output::{Result, array, object};
use crate::paths::maybe_place;
use crate::sim::Sim;
use crate::types::{JsArea, JsCrossing, JsMaybePlace, JsPlace, JsPlaces, JsPoint, JsUnitOrder};

pub fn bits(units: Vec<UnitId>) -> Vec<u64> {
    units.into_iter().map(UnitId::to_bits).collect()
}

#[wasm_bindgen]
impl Sim {
    /// Adds an idle unit of a class at a point, or at the closest clear place. Units of one team are friends.
    pub fn spawn(&mut self, kind: u64, team: f64, at: &JsPoint) -> Result<u64> {
        Ok(self.inner.spawn(ClassId::from_bits(kind), whole(team, "team")?, read::<Point>(at, "at")?)?.to_bits())
    }

    /// Adds idle units on the free places that are nearest to a point by foot.
    #[wasm_bindgen(js_name = spawnNear)]
    pub fn spawn_near(&mut self, kind: u64, team: f64, at: &JsPoint, count: f64) -> Result<Vec<u64>> {
        let (team, count) = (whole(team, "team")?, whole(count, "count")? as usize);
        Ok(bits(self.inner.spawn_near(ClassId::from_bits(kind), team, read::<Point>(at, "at")?, count)?))
    }

    /// Adds idle units spread over an area.
    #[wasm_bindgen(js_name = spawnIn)]
    pub fn spawn_in(&mut self, kind: u64, team: f64, area: &JsArea, count: f64) -> Result<Vec<u64>> {
        let (team, count) = (whole(team, "team")?, whole(count, "count")? as usize);
        Ok(bits(self.inner.spawn_in(ClassId::from_bits(kind), team, read(area, "area")?, count)?))
    }

    /// Where a unit stands.
    pub fn position(&self, unit: u64) -> Result<JsPlace> {
        Ok(array(self.inner.position(UnitId::from_bits(unit))?).into())
    }

    /// Where a unit's order takes it, if it has one and that is known yet.
    pub fn goal(&self, unit: u64) -> Result<JsMaybePlace> {
        Ok(maybe_place(self.inner.goal(UnitId::from_bits(unit))?))
    }

    /// What is left of a unit's path, from where it stands.
    pub fn path(&self, unit: u64) -> Result<JsPlaces> {
        Ok(array(self.inner.path(UnitId::from_bits(unit))?.into_iter().map(array)).into())
    }

    /// The bridge whose deck a unit is on, if any.
    pub fn deck(&self, unit: u64) -> Result<Option<u64>> {
        Ok(self.inner.deck(UnitId::from_bits(unit))?.map(BridgeId::to_bits))
    }

    /// The order that a unit is on, if any.
    #[wasm_bindgen(js_name = orderOf)]
    pub fn order_of(&self, unit: u64) -> Result<JsUnitOrder> {
        let order = self.inner.order_of(UnitId::from_bits(unit))?.map(|order| {
            let aim = match order.aim {
                Some(Aim::Point(point)) => object! { "point": array(point.position()) },
                Some(Aim::Unit(unit)) => object! { "unit": unit.to_bits() },
                Some(Aim::Obstacle(obstacle)) => object! { "obstacle": obstacle.to_bits() },
                Some(Aim::Away(threat)) => object! { "awayFrom": array(threat) },
                _ => JsValue::UNDEFINED,
            };
            object! { "id": order.id.to_bits(), "aim": aim, "within": order.within, "queued": order.queued }
        });
        Ok(order.unwrap_or_default().into())
    }

    /// Which link a unit is crossing and how far along it is, if it is on one.
    pub fn crossing(&self, unit: u64) -> Result<JsCrossing> {
        let crossing = self.inner.crossing(UnitId::from_bits(unit))?.map(|way| {
            let link = way.link.map(LinkId::to_bits);
            object! { "link": link, "progress": way.progress, "from": array(way.from), "to": array(way.to) }
        });
        Ok(crossing.unwrap_or_default().into())
    }

    /// The factor on a unit's speed.
    #[wasm_bindgen(js_name = speedFactor)]
    pub fn speed_factor(&self, unit: u64) -> Result<f32> {
        Ok(self.inner.speed_factor(UnitId::from_bits(unit))?)
    }

    /// Whether a unit is hidden from a team.
    #[wasm_bindgen(js_name = isUnseen)]
    pub fn is_unseen(&self, unit: u64, team: f64) -> Result<bool> {
        Ok(self.inner.is_unseen(UnitId::from_bits(unit), whole(team, "team")?)?)
    }
}
