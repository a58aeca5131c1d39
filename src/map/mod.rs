//! What the level is, for every class: nodes, heights, terrain, decks, obstacles and edits.

mod avoidance;
mod bridge;
mod builder;
mod cells;
mod class;
mod edit;
mod edit_methods;
mod ids;
mod link;
mod nodes;
mod obstacles;
mod shape;
mod sharing;
mod slots;
mod terrain;

use std::fmt;
use std::sync::OnceLock;

use glam::IVec2;

pub use avoidance::Avoidance;
pub use bridge::Bridge;
pub use builder::MapBuilder;
pub(crate) use cells::{LOW, MARKS, SOLID, check_height};
pub use class::Class;
pub(crate) use class::Handling;
pub use edit::Axis;
pub(crate) use edit::Edit;
pub(crate) use edit_methods::edit_methods;
pub(crate) use ids::define_id;
pub use ids::{AvoidanceId, BridgeId, ClassId, LinkId, ObstacleId};
pub use link::Link;
pub(crate) use nodes::{FRAME_SHIFT, Node, Spot};
pub use obstacles::Obstacle;
pub(crate) use obstacles::Obstacles;
pub use shape::Shape;
pub(crate) use sharing::{Chunks, Paged, Shared, clone_by_fields};
pub(crate) use slots::{Slot, Slots, Slotted};
pub(crate) use terrain::TERRAIN_COUNT;
pub use terrain::Terrain;

use crate::error::{Error, Result, check_count};
use crate::geometry::Area;
use crate::hash::Mixer;
use crate::limits::MAX_CLASSES;

/// A level and the classes that move on it.
///
/// Make one with [`Map::builder`], and hand it to a [`Planner`](crate::Planner) or a
/// [`Sim`](crate::Sim), which edit it from then on.
pub struct Map {
    pub(crate) bounds: Area,
    /// For each ground node, its terrain and its [`MARKS`].
    pub(crate) cells: Paged<u8>,
    pub(crate) heights: Paged<f32>,
    pub(crate) bridges: Shared<Vec<Bridge>>,
    /// For each deck node, its layer. Zeros may follow.
    deck_layers: Paged<u16>,
    /// For each frame, the layers of the bridges that reach into it.
    frame_decks: Shared<Vec<Vec<u16>>>,
    pub(crate) obstacles: Obstacles,
    pub(crate) links: Slots<Link>,
    pub(crate) avoidances: Slots<Avoidance>,
    pub(crate) classes: Vec<(ClassId, Class)>,
    /// The hash of the cells and heights. Once it has been asked for, edits keep it up to date.
    cells_sum: OnceLock<u64>,
}

clone_by_fields!(Map {
    bounds,
    cells,
    heights,
    bridges,
    deck_layers,
    frame_decks,
    obstacles,
    links,
    avoidances,
    classes,
    cells_sum
});

impl Map {
    /// Starts a map of `width` × `height` cells of level, open ground.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](crate::limits::MAX_SIDE).
    pub fn builder(width: u32, height: u32) -> Result<MapBuilder> {
        MapBuilder::new(width, height)
    }

    /// Its width and height in cells.
    pub fn size(&self) -> [u32; 2] {
        self.bounds.max.as_uvec2().into()
    }

    /// The terrain of a cell, or `None` where it is solid or off the map.
    pub fn terrain_at(&self, x: u32, y: u32) -> Option<Terrain> {
        let node = self.node_at(x, y).filter(|&node| self.node_exists(node))?;
        Some(Terrain(self.node_terrain(node) as u8))
    }

    /// The height of the ground in a cell, solid or not, or `None` off the map.
    pub fn height_at(&self, x: u32, y: u32) -> Option<f32> {
        self.node_at(x, y).map(|node| self.node_height(node))
    }

    /// Whether a cell is marked as low, so that shots pass over it while it is solid.
    pub fn is_low_at(&self, x: u32, y: u32) -> bool {
        self.node_at(x, y).is_some_and(|node| self.is_low(node))
    }

    /// Every class, in the order added.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = (ClassId, &Class)> {
        self.classes.iter().map(|(id, class)| (*id, class))
    }

    /// One class.
    ///
    /// # Errors
    /// If the id belongs to another map.
    pub fn class(&self, id: ClassId) -> Result<&Class> {
        let entry = self.classes.get(id.index()).filter(|(known, _)| *known == id);
        entry.map(|(_, class)| class).ok_or_else(|| Error::unknown("class"))
    }

    /// Every bridge, fallen or not, in the order added.
    pub fn bridges(&self) -> impl ExactSizeIterator<Item = (BridgeId, &Bridge)> {
        self.bridges.iter().enumerate().map(|(index, bridge)| (self.bridge_id(index, bridge), bridge))
    }

    /// One bridge.
    ///
    /// # Errors
    /// If the id belongs to another map.
    pub fn bridge(&self, id: BridgeId) -> Result<&Bridge> {
        let bridge = self.bridges.get(id.index()).filter(|bridge| self.bridge_id(id.index(), bridge) == id);
        bridge.ok_or_else(|| Error::unknown("bridge"))
    }

    /// The outline of an obstacle.
    ///
    /// # Errors
    /// If the id is stale or belongs to another map.
    pub fn obstacle(&self, id: ObstacleId) -> Result<&Shape> {
        self.obstacles.get(id).map(Obstacle::shape)
    }

    /// An obstacle with all its properties, as they are now.
    ///
    /// # Errors
    /// If the id is stale or belongs to another map.
    pub fn obstacle_properties(&self, id: ObstacleId) -> Result<&Obstacle> {
        self.obstacles.get(id)
    }

    /// The teams that pass a gate, in rising order, or `None` if the obstacle is no gate.
    ///
    /// # Errors
    /// If the id is stale or belongs to another map.
    pub fn open_to(&self, id: ObstacleId) -> Result<Option<&[u32]>> {
        self.obstacles.get(id).map(Obstacle::open_to)
    }

    /// Every obstacle that is placed now, of every kind.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Shape)> {
        self.obstacles.iter().map(|(slot, Obstacle { shape, .. })| (self.obstacles.id(slot, shape), shape))
    }

    /// Open, level ground, with no class.
    pub(crate) fn level(bounds: Area) -> Self {
        let padded = bounds.grown(1).count();
        let mut map = Self {
            bounds,
            cells: Paged::new(SOLID, padded),
            heights: Paged::new(0.0, padded),
            bridges: Shared::default(),
            deck_layers: Paged::new(0, 0),
            frame_decks: Shared::new(vec![Vec::new(); bounds.blocks(FRAME_SHIFT).count()]),
            obstacles: Obstacles::new(bounds),
            links: Slots::default(),
            avoidances: Slots::default(),
            classes: Vec::new(),
            cells_sum: OnceLock::new(),
        };
        map.change_cells(bounds, |_, _| Terrain::GROUND.0);
        map
    }

    pub(crate) fn add_class(&mut self, class: Class) -> Result<ClassId> {
        class.check()?;
        check_count("classes", self.classes.len() + 1, MAX_CLASSES)?;
        let id = ClassId { index: self.classes.len() as u32, check: self.fingerprint(class.fingerprint()) };
        self.classes.push((id, class));
        Ok(id)
    }

    fn node_at(&self, x: u32, y: u32) -> Option<Node> {
        let [width, height] = self.size();
        (x < width && y < height).then(|| self.ground_node(IVec2::new(x as i32, y as i32)))
    }

    pub(crate) fn bridge_id(&self, index: usize, bridge: &Bridge) -> BridgeId {
        let outline = bridge.rect().map(|value| value as f32).into_iter().chain([bridge.height]);
        BridgeId { index: index as u32, check: self.fingerprint(outline) }
    }

    fn fingerprint(&self, values: impl Iterator<Item = f32>) -> u32 {
        Mixer::of_words(values.map(|value| (value + 0.0).to_bits()).chain(self.size())) as u32
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("size", &self.size())
            .field("classes", &self.classes.len())
            .field("bridges", &self.bridges.len())
            .field("obstacles", &self.obstacles().count())
            .finish()
    }
}
