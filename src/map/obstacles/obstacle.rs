//! One obstacle: its outline, and whom and what it stops.

use std::sync::Arc;

use crate::error::{Result, check_count, check_range};
use crate::limits::{MAX_BREACH_SECONDS, MAX_GATE_TEAMS};
use crate::map::ids::BridgeId;
use crate::map::shape::Shape;

/// A building, a tree, a gate or a piece of a wall. A [`Shape`] converts into a plain one, which
/// stands on the ground and stops all units and shots there.
///
/// Its values are checked when it is placed.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    pub(crate) shape: Shape,
    pub(crate) bridge: Option<BridgeId>,
    /// Both lists of teams are sorted, with none twice.
    pub(crate) open_to: Option<Arc<[u32]>>,
    pub(crate) hidden_from: Option<Arc<[u32]>>,
    pub(crate) breach: Option<f32>,
    pub(crate) low: bool,
    pub(crate) walkable: bool,
}

impl From<Shape> for Obstacle {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl Obstacle {
    /// A plain obstacle.
    pub fn new(shape: Shape) -> Self {
        Self { shape, bridge: None, open_to: None, hidden_from: None, breach: None, low: false, walkable: false }
    }

    /// Puts it on a bridge. It then blocks on that deck alone, while the deck stands.
    #[must_use]
    pub fn on_bridge(mut self, bridge: BridgeId) -> Self {
        self.bridge = Some(bridge);
        self
    }

    /// Makes it a gate, which does not exist for these teams.
    #[must_use]
    pub fn with_open_to(mut self, teams: &[u32]) -> Self {
        self.open_to = Some(sorted(teams));
        self
    }

    /// Hides it from these teams. Their paths ignore it, but it is solid all the same. Even with no
    /// team, this readies it to be hidden and revealed with nothing rebuilt.
    #[must_use]
    pub fn with_hidden_from(mut self, teams: &[u32]) -> Self {
        self.hidden_from = Some(sorted(teams));
        self
    }

    /// Lets orders and queries that may breach plan through it, at a cost of so many seconds.
    #[must_use]
    pub fn with_breach(mut self, seconds: f32) -> Self {
        self.breach = Some(seconds);
        self
    }

    /// Lets shots pass over it.
    #[must_use]
    pub fn with_low(mut self, low: bool) -> Self {
        self.low = low;
        self
    }

    /// Makes it a plot, such as a farm: it stops neither units nor shots, but keeps other buildings
    /// off its site, and units can be sent to it.
    #[must_use]
    pub fn with_walkable(mut self, walkable: bool) -> Self {
        self.walkable = walkable;
        self
    }

    /// Its outline.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The bridge that it stands on, unless it is on the ground.
    pub fn bridge(&self) -> Option<BridgeId> {
        self.bridge
    }

    /// The teams that pass it, in rising order, or `None` if it is no gate.
    pub fn open_to(&self) -> Option<&[u32]> {
        self.open_to.as_deref()
    }

    /// The teams that it is hidden from, in rising order.
    pub fn hidden_from(&self) -> &[u32] {
        self.hidden_from.as_deref().unwrap_or_default()
    }

    /// The seconds that it takes to break, if it can be broken.
    pub fn breach(&self) -> Option<f32> {
        self.breach
    }

    /// Whether shots pass over it.
    pub fn is_low(&self) -> bool {
        self.low
    }

    /// Whether units walk over it.
    pub fn is_walkable(&self) -> bool {
        self.walkable
    }

    #[inline]
    pub(crate) fn layer(&self) -> usize {
        self.bridge.map_or(0, |bridge| bridge.index() + 1)
    }

    /// Whether it blocks on terms, which the navigation data leaves open: it may be open to a team,
    /// hidden or broken. There, all such obstacles are called gates.
    #[inline]
    pub(crate) fn is_gate(&self) -> bool {
        !self.walkable && (self.open_to.is_some() || self.hidden_from.is_some() || self.breach.is_some())
    }

    #[inline]
    pub(crate) fn is_open_to(&self, team: u32) -> bool {
        self.open_to().is_some_and(|teams| teams.binary_search(&team).is_ok())
    }

    #[inline]
    pub(crate) fn is_hidden_from(&self, team: u32) -> bool {
        self.hidden_from().binary_search(&team).is_ok()
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.shape.check()?;
        check_count("teams that pass a gate", self.open_to().map_or(0, <[u32]>::len), MAX_GATE_TEAMS)?;
        check_count("teams that an obstacle is hidden from", self.hidden_from().len(), MAX_GATE_TEAMS)?;
        check_range("the seconds to breach an obstacle", self.breach.unwrap_or(0.0), 0.0, MAX_BREACH_SECONDS)
    }
}

fn sorted(teams: &[u32]) -> Arc<[u32]> {
    let mut teams = teams.to_vec();
    teams.sort_unstable();
    teams.dedup();
    teams.into()
}
