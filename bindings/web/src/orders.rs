//! Orders and formations.

use warpath::{ClassId, Formation, Order, Point, Target, UnitId};
use wasm_bindgen::prelude::*;

use crate::input::{Fields, Input, must_be, read};
use crate::output::{Result, array};
use crate::sim::Sim;
use crate::types::{JsIds, JsOrder, JsPair, JsPlaces};

/// An order, and what it is given with.
enum Request {
    Plain(Order),
    WithTargets(Order, Vec<Target>),
    InFormation(Order, Formation),
}

impl Input for Request {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        Fields::read(value, name, |fields| {
            let mut request = read_goal(fields, name)?;
            let (Self::Plain(order) | Self::WithTargets(order, _) | Self::InFormation(order, _)) = &mut request;
            *order = fields.apply(*order, "within", Order::within)?;
            *order = fields.apply(*order, "beyond", Order::beyond)?;
            *order = fields.apply(*order, "facing", Order::facing)?;
            *order = fields.apply(*order, "keepTogether", Order::keep_together)?;
            *order = fields.apply(*order, "queued", Order::queued)?;
            Ok(request)
        })
    }
}

fn read_goal(fields: &mut Fields, name: &str) -> Result<Request> {
    Ok(if let Some(point) = fields.optional::<Point>("moveTo")? {
        let order = Order::move_to(point);
        fields.optional("formation")?.map_or(Request::Plain(order), |shape| Request::InFormation(order, shape))
    } else if let Some(unit) = fields.optional("follow")? {
        Request::Plain(Order::follow(unit))
    } else if let Some(obstacle) = fields.optional("obstacle")? {
        Request::Plain(Order::move_to_obstacle(obstacle))
    } else if let Some(threat) = fields.optional::<[f32; 2]>("flee")? {
        Request::Plain(Order::flee(threat, fields.needed("distance")?))
    } else if let Some(targets) = fields.optional("nearestOf")? {
        Request::WithTargets(Order::move_to_nearest(), targets)
    } else if let Some(targets) = fields.optional("patrol")? {
        Request::WithTargets(Order::patrol(), targets)
    } else {
        return Err(must_be(name, "given one of the keys moveTo, follow, obstacle, flee, nearestOf and patrol"));
    })
}

impl Input for Formation {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        Fields::read(value, name, |fields| {
            let shape: JsValue = fields.needed("shape")?;
            let formation = match shape.as_string().as_deref() {
                Some("line") => Self::line(fields.optional("ranks")?.unwrap_or(1)),
                Some("column") => Self::column(),
                Some("square") => Self::square(),
                Some("wedge") => Self::wedge(),
                Some("keep") => Self::keep(),
                Some(_) => return Err(must_be("shape", "line, column, square, wedge, keep, or a list of offsets")),
                None => Self::offsets(read::<Vec<[f32; 2]>>(&shape, "shape")?),
            };
            let formation = fields.apply(formation, "spacing", Self::spacing)?;
            let formation = fields.apply(formation, "inFront", |shape, ids: Vec<ClassId>| shape.in_front(&ids))?;
            fields.apply(formation, "behind", |shape, ids: Vec<ClassId>| shape.behind(&ids))
        })
    }
}

pub fn ids(units: &JsIds) -> Result<Vec<UnitId>> {
    read(units, "units")
}

#[wasm_bindgen]
impl Sim {
    /// Gives one order to some units, and returns its id. Each gets a goal of its own, and one event when it ends.
    pub fn order(&mut self, units: &JsIds, order: &JsOrder) -> Result<u64> {
        let units = ids(units)?;
        let id = match read(order, "order")? {
            Request::Plain(order) => self.inner.order(&units, order),
            Request::WithTargets(order, targets) => self.inner.order_with_targets(&units, order, &targets),
            Request::InFormation(order, formation) => self.inner.order_in_formation(&units, order, &formation),
        };
        Ok(id?.to_bits())
    }

    /// The place that each unit would take under an order with a formation, for a preview.
    #[wasm_bindgen(js_name = formationPlaces)]
    pub fn formation_places(&self, units: &JsIds, order: &JsOrder) -> Result<JsPlaces> {
        let units = ids(units)?;
        let Request::InFormation(order, formation) = read(order, "order")? else {
            return Err(must_be("order", "given a formation"));
        };
        Ok(array(self.inner.formation_places(&units, order, &formation)?.into_iter().map(array)).into())
    }

    /// Cancels the units' orders, and leaves them idle.
    pub fn stop(&mut self, units: &JsIds) -> Result {
        Ok(self.inner.stop(&ids(units)?)?)
    }

    /// Cancels the units' orders, and has them stand their ground.
    pub fn hold(&mut self, units: &JsIds) -> Result {
        Ok(self.inner.hold(&ids(units)?)?)
    }

    /// Cancels the units' orders, and takes them out of the simulation.
    pub fn remove(&mut self, units: &JsIds) -> Result {
        Ok(self.inner.remove(&ids(units)?)?)
    }

    /// Cancels a unit's orders, and drives it in a direction. A length of 1 is full speed, and 0 leaves it idle.
    pub fn drive(&mut self, unit: u64, direction: &JsPair) -> Result {
        Ok(self.inner.drive(UnitId::from_bits(unit), read::<[f32; 2]>(direction, "direction")?)?)
    }
}
