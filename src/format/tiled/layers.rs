//! The layers that count, out of their groups.

use glam::{DVec2, IVec2};

use super::inheritance::Inheritance;
use super::model::{Layer, Map, Usage};
use super::projection::Projection;
use super::properties::Properties;
use crate::format::error::{ReadError, Result};

/// Far off any map, and near enough that sums of cells cannot overflow.
const MAX_SHIFT: f64 = (1 << 24) as f64;
/// A parallax factor so near to 1 is that, but for the rounding of factors that undo each other.
const PARALLAX_ROUNDING: f64 = 1e-5;

/// A layer with what its groups pass down to it.
pub(super) struct FlatLayer<'a> {
    pub layer: &'a Layer,
    /// On the screen, in pixels.
    pub offset: DVec2,
    parallax: DVec2,
    /// Whether all on it blocks that does not say otherwise.
    pub solid: bool,
    /// Whether its plain tiles make no ground.
    pub hidden: bool,
}

/// The layers from the bottom up, without scenery and those that are ignored.
pub(super) fn flatten<'a>(map: &'a Map, inheritance: &Inheritance<'a>) -> Result<Vec<FlatLayer<'a>>> {
    let mut flat = Vec::new();
    map.layers.iter().try_for_each(|layer| add(layer, None, inheritance, &mut flat))?;
    let has_tiles = |flat: &FlatLayer| flat.layer.tiles().next().is_some();
    let is_in_step = |flat: &FlatLayer| flat.parallax.abs_diff_eq(DVec2::ONE, PARALLAX_ROUNDING);
    if flat.iter().any(|layer| is_in_step(layer) && has_tiles(layer)) {
        flat.retain(is_in_step);
    }
    if !flat.iter().any(|layer| !layer.hidden && has_tiles(layer)) {
        flat.iter_mut().for_each(|layer| layer.hidden = false);
    }
    Ok(flat)
}

fn add<'a>(
    layer: &'a Layer,
    group: Option<&FlatLayer>,
    inheritance: &Inheritance<'a>,
    flat: &mut Vec<FlatLayer<'a>>,
) -> Result<()> {
    let mut own = FlatLayer {
        layer,
        offset: layer.offset + group.map_or(DVec2::ZERO, |group| group.offset),
        parallax: layer.parallax * group.map_or(DVec2::ONE, |group| group.parallax),
        solid: group.is_some_and(|group| group.solid),
        hidden: !layer.visible || group.is_some_and(|group| group.hidden),
    };
    let properties = Properties(inheritance.of(&layer.custom, Usage::Layer).map_err(|cause| own.error(cause))?);
    if properties.is_set("ignore").map_err(|cause| own.error(cause))? {
        return Ok(());
    }
    let stated = properties.check(&["ignore", "solid"]).and_then(|known| known.flag("solid"));
    own.solid = stated.map_err(|cause| own.error(cause))?.unwrap_or(own.solid);
    layer.members.iter().try_for_each(|member| add(member, Some(&own), inheritance, flat))?;
    flat.push(own);
    Ok(())
}

impl FlatLayer<'_> {
    pub fn error(&self, cause: String) -> ReadError {
        self.layer.place.error(format!("layer `{}`: {cause}", self.layer.name))
    }

    /// The whole number of cells by which its offset moves its tiles.
    pub fn shift(&self, projection: Projection) -> IVec2 {
        let cells = projection.screen_to_cells().transform_vector2(self.offset);
        cells.round().clamp(DVec2::splat(-MAX_SHIFT), DVec2::splat(MAX_SHIFT)).as_ivec2()
    }
}
