//! Paths and questions that ignore the units.

use warpath::{ClassId, Paths, Point, Query};
use wasm_bindgen::prelude::*;

use crate::input::{Fields, read, whole};
use crate::output::{Result, array, object};
use crate::sim::Sim;
use crate::types::{JsMaybePlace, JsPath, JsPathOptions, JsPoint, JsShape};

fn ends(from: &JsPoint, to: &JsPoint) -> Result<(Point, Point)> {
    Ok((read(from, "from")?, read(to, "to")?))
}

fn team_of(team: Option<f64>) -> Result<Option<u32>> {
    team.map(|team| whole(team, "team")).transpose()
}

pub fn maybe_place(place: Option<[f32; 3]>) -> JsMaybePlace {
    place.map(array).unwrap_or_default().into()
}

#[wasm_bindgen]
impl Sim {
    /// A path for a class, which ignores the units. Either point may be blocked or off the map.
    #[wasm_bindgen(js_name = findPath)]
    pub fn find_path(&self, kind: u64, from: &JsPoint, to: &JsPoint, options: Option<JsPathOptions>) -> Result<JsPath> {
        let (from, to) = ends(from, to)?;
        let mut query = Query::new(ClassId::from_bits(kind), from, to);
        if let Some(options) = options {
            query = Fields::read(&options, "options", |fields| {
                let query = fields.apply(query, "within", Query::within)?;
                let query = fields.apply(query, "team", Query::for_team)?;
                fields.apply(query, "exact", Query::exact)
            })?;
        }
        let mut paths = Paths::new();
        self.inner.planner().solve(&[query], &mut paths)?;
        let path = paths.get(0).map(|path| {
            let points = array(path.points().iter().copied().map(array));
            object! { "status": path.status().name(), "cost": path.cost(), "points": points }
        });
        Ok(path.unwrap_or_default().into())
    }

    /// Whether a class's path would end at `to` itself. Without a team, every gate is shut. It needs no search.
    pub fn reachable(&self, kind: u64, from: &JsPoint, to: &JsPoint, team: Option<f64>) -> Result<bool> {
        let (from, to) = ends(from, to)?;
        Ok(self.inner.planner().reachable_for(ClassId::from_bits(kind), team_of(team)?, from, to)?)
    }

    /// The clear place that is closest to a point, unless the class has no place on the map.
    #[wasm_bindgen(js_name = nearestClear)]
    pub fn nearest_clear(&self, kind: u64, point: &JsPoint) -> Result<JsMaybePlace> {
        Ok(maybe_place(self.inner.planner().nearest_clear(ClassId::from_bits(kind), read::<Point>(point, "point")?)?))
    }

    /// How far a class gets on a straight line, unless it does not fit at `from`.
    #[wasm_bindgen(js_name = reachAlong)]
    pub fn reach_along(&self, kind: u64, from: &JsPoint, to: &JsPoint, team: Option<f64>) -> Result<JsMaybePlace> {
        let (from, to) = ends(from, to)?;
        Ok(maybe_place(self.inner.planner().reach_along(ClassId::from_bits(kind), team_of(team)?, from, to)?))
    }

    /// Whether an obstacle would leave a class no way between two points that it has now.
    #[wasm_bindgen(js_name = wouldCutOff)]
    pub fn would_cut_off(
        &self,
        shape: &JsShape,
        kind: u64,
        from: &JsPoint,
        to: &JsPoint,
        team: Option<f64>,
    ) -> Result<bool> {
        let (shape, (from, to)) = (read(shape, "shape")?, ends(from, to)?);
        Ok(self.inner.planner().would_cut_off(shape, ClassId::from_bits(kind), team_of(team)?, from, to)?)
    }
}
