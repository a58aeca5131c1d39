//! The layers of a map, out of their groups.

use glam::{DVec2, IVec2};
use tiled::{ChunkData, Layer, LayerTile, LayerType, TileLayer};

use super::ledger::Ledger;
use super::projection::Projection;
use super::properties::Properties;
use crate::format::error::{Place, ReadError, Result};

/// Far off any map, and near enough that sums of cells cannot overflow.
const MAX_SHIFT: f64 = (1 << 24) as f64;

/// A layer with what its groups pass down to it.
#[derive(Clone)]
pub(super) struct FlatLayer<'a> {
    pub layer: Layer<'a>,
    pub place: Place,
    /// On the screen, in pixels.
    pub offset: DVec2,
    /// Whether all on it blocks that does not say otherwise.
    pub solid: bool,
}

/// The layers from the bottom up, without those that are ignored.
pub(super) fn flatten<'a>(map: &'a tiled::Map, ledger: &Ledger) -> Result<Vec<FlatLayer<'a>>> {
    let mut flat = Vec::new();
    map.layers().try_for_each(|layer| add(layer, None, ledger, &mut flat))?;
    Ok(flat)
}

fn add<'a>(layer: Layer<'a>, group: Option<&FlatLayer>, ledger: &Ledger, flat: &mut Vec<FlatLayer<'a>>) -> Result<()> {
    let (offset, solid) = group.map_or((DVec2::ZERO, false), |group| (group.offset, group.solid));
    let offset = offset + DVec2::new(layer.offset_x.into(), layer.offset_y.into());
    let mut own = FlatLayer { layer, place: ledger.entry(layer.id()).place.clone(), offset, solid };
    let properties = Properties::of(&layer.properties);
    if properties.is_set("ignore").map_err(|cause| own.error(cause))? {
        return Ok(());
    }
    let stated = properties.check(&["ignore", "solid"]).and_then(|known| known.flag("solid"));
    own.solid = stated.map_err(|cause| own.error(cause))?.unwrap_or(solid);
    match layer.layer_type() {
        LayerType::Group(members) => members.layers().try_for_each(|member| add(member, Some(&own), ledger, flat))?,
        _ => flat.push(own),
    }
    Ok(())
}

impl<'a> FlatLayer<'a> {
    pub fn error(&self, cause: String) -> ReadError {
        self.place.error(format!("layer `{}`: {cause}", self.layer.name))
    }

    /// The whole number of cells by which its offset moves its tiles.
    pub fn shift(&self, projection: Projection) -> IVec2 {
        let cells = projection.screen_to_cells().transform_vector2(self.offset);
        cells.round().clamp(DVec2::splat(-MAX_SHIFT), DVec2::splat(MAX_SHIFT)).as_ivec2()
    }

    /// Its tiles in a fixed order, each with the cell that the editor names for it.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, LayerTile<'a>)> + use<'a> {
        let layer = self.layer.as_tile_layer();
        let chunk = IVec2::new(ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
        let mut blocks: Vec<(IVec2, IVec2)> = match &layer {
            None => Vec::new(),
            Some(TileLayer::Finite(all)) => vec![(IVec2::ZERO, glam::uvec2(all.width(), all.height()).as_ivec2())],
            Some(TileLayer::Infinite(all)) => all.chunks().map(|(at, _)| (IVec2::from(at) * chunk, chunk)).collect(),
        };
        blocks.sort_by_key(|(corner, _)| (corner.y, corner.x));
        let cells = |(corner, size): (IVec2, IVec2)| {
            (0..size.y).flat_map(move |y| (0..size.x).map(move |x| corner + IVec2::new(x, y)))
        };
        let painted = move |cell: IVec2| Some((cell, layer.as_ref()?.get_tile(cell.x, cell.y)?));
        blocks.into_iter().flat_map(cells).filter_map(painted)
    }
}
