//! Reading the map.

use crate::geometry::{CellRect, Shape};
use crate::ids::{BridgeId, ObstacleId};
use crate::pointers::{Buffer, Out, Ref};
use crate::status::{Failure, Status};
use crate::world::{World, ask};

/// One cell's ground.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Cell {
    /// Its height.
    pub height: f32,
    /// Its `WarpathTerrainKind`, unless it is solid.
    pub terrain: u8,
    /// Whether it is solid or a hole.
    pub solid: bool,
    /// Whether shots pass over it, though it is solid.
    pub low: bool,
}

/// A level deck over a rectangle of cells.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bridge {
    /// Its id.
    pub id: BridgeId,
    /// Its cells.
    pub rect: CellRect,
    /// The height of its deck.
    pub height: f32,
    /// Whether it stands.
    pub intact: bool,
}

/// An obstacle or a gate that stands on the map.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Obstacle {
    /// Its id.
    pub id: ObstacleId,
    /// Its outline.
    pub shape: Shape,
    /// Whether it is a gate.
    pub is_gate: bool,
}

/// Whether a building fits, or the first reason why it does not.
#[repr(u32)]
pub enum SiteVerdict {
    /// It stands on level, open ground.
    Fits = 0,
    /// It reaches past the edge of the map.
    OffMap = 1,
    /// A cell under it is solid or a hole.
    Solid = 2,
    /// A cell under it is water.
    Water = 3,
    /// The ground under it is not level enough.
    Uneven = 4,
    /// It overlaps an obstacle or a gate.
    Obstacle = 5,
}

/// Whether a building fits, and what is in its way.
#[repr(C)]
pub struct Site {
    /// Whether it fits.
    pub verdict: SiteVerdict,
    /// The column of the cell that is solid or water, or of one of two that are too uneven.
    pub x: u32,
    /// Its row.
    pub y: u32,
    /// The obstacle that it overlaps.
    pub obstacle: ObstacleId,
}

/// Gives the rectangle of all cells.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_map_bounds(map: Ref<World>, bounds: Out<CellRect>) -> Status {
    ask(map, "bounds", bounds, |world| {
        let [width, height] = world.map()?.size();
        Ok(CellRect { x: 0, y: 0, width, height })
    })
}

/// Gives one cell's ground.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_cell(map: Ref<World>, x: u32, y: u32, cell: Out<Cell>) -> Status {
    ask(map, "cell", cell, |world| {
        let map = world.map()?;
        let off_map = || Failure::new(Status::OffMap, format!("cell ({x}, {y}) is off the map"));
        let (height, terrain) = (map.height_at(x, y).ok_or_else(off_map)?, map.terrain_at(x, y));
        Ok(Cell {
            height,
            terrain: terrain.unwrap_or_default().index() as u8,
            solid: terrain.is_none(),
            low: map.is_low_at(x, y),
        })
    })
}

/// Lists every bridge, fallen or not, in the order added.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_bridges(
    map: Ref<World>,
    bridges: Buffer<Bridge>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(map, "count", count, |world| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { bridges.room("bridges", capacity) }?;
        Ok(room.write(world.map()?.bridges().map(|(id, bridge)| {
            let [x, y, width, height] = bridge.rect();
            let rect = CellRect { x, y, width, height };
            Bridge { id: id.into(), rect, height: bridge.height(), intact: bridge.is_intact() }
        })))
    })
}

/// Lists every obstacle and gate.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_obstacles(
    map: Ref<World>,
    obstacles: Buffer<Obstacle>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    ask(map, "count", count, |world| {
        // SAFETY: the capacity is this buffer's.
        let room = unsafe { obstacles.room("obstacles", capacity) }?;
        let map = world.map()?;
        Ok(room.write(map.obstacles().map(|(id, shape)| Obstacle {
            id: id.into(),
            shape: shape.into(),
            is_gate: matches!(map.open_to(id), Ok(Some(_))),
        })))
    })
}

/// Says whether a building would stand on open ground whose heights differ by at most `max_rise`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_check_site(map: Ref<World>, shape: Shape, max_rise: f32, site: Out<Site>) -> Status {
    use warpath::Site::{Fits, Obstacle, OffMap, Solid, Uneven, Water};
    ask(map, "site", site, |world| {
        let at = |verdict, [x, y]: [u32; 2]| Site { verdict, x, y, obstacle: ObstacleId::default() };
        Ok(match world.map()?.check_site(shape.into(), max_rise)? {
            Fits => at(SiteVerdict::Fits, [0, 0]),
            OffMap => at(SiteVerdict::OffMap, [0, 0]),
            Solid(cell) => at(SiteVerdict::Solid, cell),
            Water(cell) => at(SiteVerdict::Water, cell),
            Uneven([cell, _]) => at(SiteVerdict::Uneven, cell),
            Obstacle(id) => Site { obstacle: id.into(), ..at(SiteVerdict::Obstacle, [0, 0]) },
            _ => at(SiteVerdict::Obstacle, [0, 0]),
        })
    })
}
