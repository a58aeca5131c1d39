//! An obstacle or a gate that a file names, and that commands place and remove.

use crate::{BridgeId, MapBuilder, ObstacleId, Result, Shape, Sim};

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
}

#[derive(Clone, Debug)]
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
