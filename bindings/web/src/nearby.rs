//! Which units are where. The answers come in a fixed order, and leave out units that are stowed or on a link.

use warpath::{TeamFilter, UnitId};
use wasm_bindgen::prelude::*;

use crate::input::{Fields, read, whole};
use crate::output::Result;
use crate::sim::Sim;
use crate::types::{JsArea, JsFilter, JsPair, JsShape};
use crate::units::bits;

fn list(
    teams: Option<JsFilter>,
    find: impl FnOnce(TeamFilter, &mut Vec<UnitId>) -> warpath::Result<()>,
) -> Result<Vec<u64>> {
    let teams = teams.map_or(Ok(TeamFilter::Any), |teams| {
        Fields::read(&teams, "teams", |fields| match fields.optional("only")? {
            Some(team) => Ok(TeamFilter::Only(team)),
            None => fields.needed("except").map(TeamFilter::Except),
        })
    })?;
    let mut found = Vec::new();
    find(teams, &mut found)?;
    Ok(bits(found))
}

#[wasm_bindgen]
impl Sim {
    /// The units whose discs reach into a circle or a turned rectangle, at any height.
    #[wasm_bindgen(js_name = unitsInShape)]
    pub fn units_in_shape(&self, shape: &JsShape, teams: Option<JsFilter>) -> Result<Vec<u64>> {
        let shape = read(shape, "shape")?;
        list(teams, |teams, found| self.inner.units_in_shape(shape, teams, found))
    }

    /// The same for an area.
    #[wasm_bindgen(js_name = unitsInRect)]
    pub fn units_in_rect(&self, area: &JsArea, teams: Option<JsFilter>) -> Result<Vec<u64>> {
        let area = read(area, "area")?;
        list(teams, |teams, found| self.inner.units_in_rect(area, teams, found))
    }

    /// Up to `count` units whose rims are within `range` of a point, the nearest first.
    #[wasm_bindgen(js_name = nearestUnits)]
    pub fn nearest_units(&self, to: &JsPair, range: f32, count: f64, teams: Option<JsFilter>) -> Result<Vec<u64>> {
        let (to, count) = (read::<[f32; 2]>(to, "to")?, whole(count, "count")? as usize);
        list(teams, |teams, found| self.inner.nearest_units(to, range, count, teams, found))
    }

    /// For each row, the row of its nearest enemy that it sees within `range` of its rim, or -1.
    #[wasm_bindgen(js_name = nearestEnemies)]
    pub fn nearest_enemies(&self, range: f32) -> Result<Vec<i32>> {
        let mut enemies = Vec::new();
        self.inner.nearest_enemies(range, &mut enemies)?;
        let rows = enemies.into_iter().map(|enemy| self.inner.units().row_of(enemy?));
        Ok(rows.map(|row| row.map_or(-1, |row| row as i32)).collect())
    }
}
