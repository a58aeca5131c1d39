//! Reading the map.

use warpath::{Bridge, BridgeId, Class, ClassId, Link, LinkId, Map, Obstacle, ObstacleId, Shape, Site};

use super::Tables;
use crate::array::column;
use crate::call::table;
use crate::output::Table;
use crate::results::SiteReport;
use crate::{Result, World};

const SOLID: u8 = u8::MAX;

pub const CALLS: Tables = &[table! {
    [Level, Sim] reads(world: World);

    /// The map's width and height in cells.
    get size() -> [u32; 2] { world.map()?.size() }

    /// A copy of every cell's terrain index, row by row from the north. A solid cell has 255.
    fn cell_terrains() -> Table<u8> {
        cells(world.map()?, |map, x, y| map.terrain_at(x, y).map_or(SOLID, |terrain| terrain.index() as u8))
    }

    /// A copy of every cell's height, row by row from the north.
    fn cell_heights() -> Table<f32> { cells(world.map()?, |map, x, y| map.height_at(x, y).unwrap_or_default()) }

    /// A class's properties.
    fn class_of(kind: ClassId) -> &Class { world.map()?.class(kind)? }

    /// One obstacle, as it is now.
    fn obstacle(id: ObstacleId) -> (ObstacleId, &Obstacle) { (id, world.map()?.obstacle_properties(id)?) }

    /// Every bridge, fallen or not, in the order added.
    fn bridges() -> Vec<(BridgeId, &Bridge)> { world.map()?.bridges().collect() }

    /// Every obstacle and gate.
    fn obstacles() -> Vec<(ObstacleId, &Obstacle)> {
        let map = world.map()?;
        map.obstacles().map(|(id, _)| Ok((id, map.obstacle_properties(id)?))).collect::<Result<_>>()?
    }

    /// Every link, open or closed.
    fn links() -> Vec<(LinkId, &Link)> { world.map()?.links().collect() }

    /// Whether a building would stand on open ground whose heights differ by at most `rise`, or else why not.
    fn check_site(shape: Shape, rise: f32) -> Site { world.map()?.check_site(shape, rise)? }

    /// The same, with the cell or the obstacle that is in the way.
    fn site_report(shape: Shape, rise: f32) -> SiteReport { SiteReport(world.map()?.check_site(shape, rise)?) }
}];

fn cells<T>(map: &Map, value: impl Fn(&Map, u32, u32) -> T) -> Table<T> {
    let [width, height] = map.size();
    Table(column((0..width * height).map(|cell| value(map, cell % width, cell / width))), width as usize)
}
