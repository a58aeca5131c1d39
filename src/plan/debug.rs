//! The planner's inner structure, as plain values for a game to draw.

use super::Planner;
use crate::error::Result;
use crate::map::{BridgeId, ClassId};

/// A node on which a class fits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugNode {
    /// Its cell.
    pub cell: [u32; 2],
    /// Where a unit stands on it, as x, y and height: the cell's centre, or its north-west corner
    /// for a class of even width.
    pub position: [f32; 3],
    /// The bridge whose deck it is part of, if any.
    pub bridge: Option<BridgeId>,
    /// Its sector: the connected part of a 32 × 32 frame. An edit may renumber sectors.
    pub sector: u32,
    /// Its surface. Nodes share it exactly if a unit can walk between them, with no gate or link.
    pub surface: u32,
}

/// A move by which the coarse search passes from one sector to another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugPortal {
    /// The two ends of the move, as x, y and height.
    pub ends: [[f32; 3]; 2],
    /// The sector of each end.
    pub sectors: [u32; 2],
}

impl Planner {
    /// Every node on which a class fits with all gates shut, sector by sector.
    ///
    /// # Errors
    /// If the class belongs to another map.
    pub fn debug_nodes(&self, class: ClassId) -> Result<Vec<DebugNode>> {
        let hierarchy = self.checked_hierarchy(class)?;
        let bridges: Vec<BridgeId> = self.map.bridges().map(|(id, _)| id).collect();
        let mut nodes = Vec::new();
        for sector in (0..hierarchy.graph.sectors.len() as u32).filter(|&sector| hierarchy.is_sector_open(sector)) {
            let (patch, local) = hierarchy.patch_of(sector);
            let layer = patch.place.layer;
            nodes.extend(patch.place.area.cells().filter(|&cell| patch.sectors[local].holds(cell)).map(|cell| {
                DebugNode {
                    cell: cell.as_uvec2().into(),
                    position: hierarchy.view.position(hierarchy.view.stand(self.map.node_on(layer, cell))),
                    bridge: layer.checked_sub(1).map(|index| bridges[index]),
                    sector,
                    surface: hierarchy.graph.surface(sector),
                }
            }));
        }
        Ok(nodes)
    }

    /// Every portal of a class that no gate blocks.
    ///
    /// # Errors
    /// If the class belongs to another map.
    pub fn debug_portals(&self, class: ClassId) -> Result<Vec<DebugPortal>> {
        let hierarchy = self.checked_hierarchy(class)?;
        let portal = |portal: u32| {
            let sides = [portal * 2, portal * 2 + 1];
            DebugPortal {
                ends: sides
                    .map(|side| hierarchy.view.position(hierarchy.view.stand(hierarchy.portal_side(side).1.node))),
                sectors: sides.map(|side| hierarchy.graph.sector_behind(side)),
            }
        };
        Ok((0..hierarchy.graph.portal_count() as u32)
            .filter(|&portal| hierarchy.is_portal_open(portal))
            .map(portal)
            .collect())
    }
}
