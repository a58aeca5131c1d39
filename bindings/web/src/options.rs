//! The library's values, read from plain objects.

use warpath::{Axis, Class, ClassId, Config, Link, Point, Shape, Terrain};
use wasm_bindgen::prelude::*;

use crate::input::{Fields, Input, keys, must_be, read};
use crate::output::Result;

const TERRAINS: [(&str, Terrain); 4] =
    [("ground", Terrain::GROUND), ("water", Terrain::WATER), ("rough", Terrain::ROUGH), ("road", Terrain::ROAD)];

pub fn terrain(index: u8) -> Result<Terrain> {
    match TERRAINS.get(usize::from(index)) {
        Some(&(_, terrain)) => Ok(terrain),
        None => Ok(Terrain::custom(index - TERRAINS.len() as u8)?),
    }
}

impl Input for Terrain {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        // An object's keys are text, even where they were written as numbers.
        let text = value.as_string().or_else(|| value.as_f64().map(|index| index.to_string())).unwrap_or_default();
        match TERRAINS.iter().find(|(known, _)| *known == text) {
            Some(&(_, terrain)) => Ok(terrain),
            None => terrain(text.parse().map_err(|_| must_be(name, "a terrain's name or index"))?),
        }
    }
}

impl Input for Axis {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        match value.as_string().as_deref() {
            Some("x") => Ok(Self::X),
            Some("y") => Ok(Self::Y),
            _ => Err(must_be(name, r#""x" or "y""#)),
        }
    }
}

impl Input for Shape {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        Fields::read(value, name, |fields| {
            let centre: [f32; 2] = fields.needed("centre")?;
            if let Some(radius) = fields.optional("radius")? {
                return Ok(Self::circle(centre, radius));
            }
            let size: [f32; 2] = fields.needed("size")?;
            Ok(Self::rectangle(centre, size, fields.optional("degrees")?.unwrap_or(0.0)))
        })
    }
}

impl Input for Config {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        Fields::read(value, name, |fields| {
            let config = fields.apply(Self::default(), "tickHz", Self::with_tick_hz)?;
            fields.apply(config, "planBudget", Self::with_plan_budget)
        })
    }
}

impl Input for Class {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        Fields::read(value, name, |fields| {
            let mut class = Self::new(fields.needed("radius")?, fields.needed("speed")?);
            class = fields.apply(class, "maxStep", Self::with_max_step)?;
            class = fields.apply(class, "height", Self::with_height)?;
            class = fields.apply(class, "mass", Self::with_mass)?;
            class = fields.apply(class, "acceleration", Self::with_acceleration)?;
            class = fields.apply(class, "turnRate", Self::with_turn_rate)?;
            class = fields.apply(class, "turnRadius", Self::with_turn_radius)?;
            class = fields.apply(class, "reverseSpeed", Self::with_reverse_speed)?;
            class = fields.apply(class, "flying", Self::with_flying)?;
            let Some(factors) = fields.optional::<JsValue>("speedOn")? else { return Ok(class) };
            Fields::read(&factors, "speedOn", |fields| {
                keys(&factors, "speedOn")?.iter().try_fold(class, |class, key| {
                    let terrain = read(&key.into(), key)?;
                    fields.apply(class, key, |class, factor| class.with_speed_on(terrain, factor))
                })
            })
        })
    }
}

impl Input for Link {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        Fields::read(value, name, |fields| {
            let (from, to): (Point, Point) = (fields.needed("from")?, fields.needed("to")?);
            let link = Self::new(from, to, fields.needed("seconds")?);
            let link = fields.apply(link, "bothWays", Self::both_ways)?;
            fields.apply(link, "classes", |link, classes: Vec<ClassId>| link.for_classes(&classes))
        })
    }
}
