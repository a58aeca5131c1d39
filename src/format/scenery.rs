//! The things that a file names, and whose ids change as commands place and remove them.

use crate::{Avoidance, AvoidanceId, BridgeId, Link, LinkId, MapBuilder, ObstacleId, Result, Shape, Sim};

/// Lists the editing calls that files use, for a trait that `MapBuilder` and `Sim` forward to their own.
macro_rules! editable {
    ($(fn $call:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {
        pub(super) trait Editable {
            $(fn $call(&mut self, $($argument: $kind),*) -> Result<$result>;)*
        }
        impl Editable for MapBuilder {
            $(fn $call(&mut self, $($argument: $kind),*) -> Result<$result> { Self::$call(self, $($argument),*) })*
        }
        impl Editable for Sim {
            $(fn $call(&mut self, $($argument: $kind),*) -> Result<$result> { Self::$call(self, $($argument),*) })*
        }
    };
}

editable! {
    fn destroy_bridge(bridge: BridgeId) -> ();
    fn repair_bridge(bridge: BridgeId) -> ();
    fn place_obstacle(shape: Shape) -> ObstacleId;
    fn place_gate(shape: Shape, open_to: &[u32]) -> ObstacleId;
    fn set_gate(gate: ObstacleId, open_to: &[u32]) -> ();
    fn remove_obstacle(obstacle: ObstacleId) -> ();
    fn add_link(link: Link) -> LinkId;
    fn open_link(link: LinkId) -> ();
    fn close_link(link: LinkId) -> ();
    fn remove_link(link: LinkId) -> ();
    fn add_avoidance(team: u32, shape: Shape, extra_cost: f32) -> AvoidanceId;
    fn remove_avoidance(area: AvoidanceId) -> ();
}

/// Each kind in file order.
#[derive(Clone, Debug, Default)]
pub(super) struct Scenery {
    pub sites: Vec<Site>,
    pub links: Vec<LinkSite>,
    pub areas: Vec<AreaSite>,
}

/// An obstacle or a gate.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Site {
    /// An outline from an editor may take several.
    pub shapes: Vec<Shape>,
    /// The teams that pass, if it is a gate.
    pub open_to: Option<Vec<u32>>,
    /// An id for each shape, while it stands.
    pub standing: Vec<ObstacleId>,
}

impl Site {
    pub fn new(shapes: Vec<Shape>, open_to: Option<Vec<u32>>) -> Self {
        Self { shapes, open_to, standing: Vec::new() }
    }

    pub fn place(&mut self, map: &mut impl Editable) -> Result<()> {
        for &shape in &self.shapes[self.standing.len()..] {
            self.standing.push(match &self.open_to {
                Some(teams) => map.place_gate(shape, teams)?,
                None => map.place_obstacle(shape)?,
            });
        }
        Ok(())
    }

    pub fn remove(&mut self, map: &mut impl Editable) -> Result<()> {
        self.standing.drain(..).try_for_each(|obstacle| map.remove_obstacle(obstacle))
    }

    pub fn set_gate(&mut self, map: &mut impl Editable, open_to: &[u32]) -> Result<()> {
        self.open_to = Some(open_to.to_vec());
        self.standing.iter().try_for_each(|&gate| map.set_gate(gate, open_to))
    }
}

#[derive(Clone, Debug)]
pub(super) struct LinkSite {
    pub name: String,
    /// It stays closed if it is removed and placed again.
    pub link: Link,
    pub standing: Option<LinkId>,
}

impl LinkSite {
    pub fn place(&mut self, map: &mut impl Editable) -> Result<()> {
        if self.standing.is_none() {
            self.standing = Some(map.add_link(self.link.clone())?);
        }
        Ok(())
    }

    pub fn remove(&mut self, map: &mut impl Editable) -> Result<()> {
        self.standing.take().map_or(Ok(()), |link| map.remove_link(link))
    }

    pub fn set_open(&mut self, map: &mut impl Editable, open: bool) -> Result<()> {
        self.link.open = open;
        self.standing.map_or(Ok(()), |link| if open { map.open_link(link) } else { map.close_link(link) })
    }
}

/// An area to avoid.
#[derive(Clone, Debug)]
pub(super) struct AreaSite {
    pub area: Avoidance,
    pub standing: Option<AvoidanceId>,
}

impl AreaSite {
    pub fn place(&mut self, map: &mut impl Editable) -> Result<()> {
        if self.standing.is_none() {
            self.standing = Some(map.add_avoidance(self.area.team, self.area.shape, self.area.extra_cost)?);
        }
        Ok(())
    }

    pub fn remove(&mut self, map: &mut impl Editable) -> Result<()> {
        self.standing.take().map_or(Ok(()), |area| map.remove_avoidance(area))
    }
}
