//! An order, as a game gives it.

use glam::Vec2;

use super::formation::Formation;
use crate::error::{Error, Result, check_count, check_range};
use crate::geometry::direction_of;
use crate::limits::{MAX_COORDINATE, MAX_TARGETS};
use crate::map::ObstacleId;
use crate::plan::{Target, check_goal};
use crate::point::Point;
use crate::sim::units::UnitId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Goal {
    Point(Point),
    Unit(UnitId),
    Obstacle(ObstacleId),
    /// The distance is the order's `beyond`.
    Away(Vec2),
    /// The quickest of the order's targets.
    Nearest,
    /// The order's targets in turn.
    Patrol,
}

/// An order for one unit or a group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub(crate) goal: Goal,
    pub(crate) within: f32,
    pub(crate) beyond: f32,
    pub(crate) facing: Option<f32>,
    pub(crate) keep_together: bool,
    pub(crate) queued: bool,
    pub(crate) fight: bool,
    pub(crate) breach: bool,
    pub(crate) persist: bool,
    pub(crate) clear_shot: bool,
    /// Its units stay at its obstacle, as followers stay by a unit. No game gives such an order.
    pub(crate) besieges: bool,
}

impl Order {
    pub(crate) fn new(goal: Goal) -> Self {
        Self {
            goal,
            within: 0.0,
            beyond: 0.0,
            facing: None,
            keep_together: false,
            queued: false,
            fight: false,
            breach: false,
            persist: false,
            clear_shot: false,
            besieges: false,
        }
    }

    pub(crate) fn besiege(target: ObstacleId) -> Self {
        Self { besieges: true, ..Self::move_to_obstacle(target) }
    }

    /// Go to a point, or as near to it as possible.
    pub fn move_to(target: impl Into<Point>) -> Self {
        Self::new(Goal::Point(target.into()))
    }

    /// Go into range of a unit, stay there and face it. The order ends only when it is replaced, or
    /// in [`TargetLost`](crate::EventKind::TargetLost).
    pub fn follow(target: UnitId) -> Self {
        Self::new(Goal::Unit(target))
    }

    /// Go to the rim of an obstacle, on whichever side is quickest and has room.
    pub fn move_to_obstacle(target: ObstacleId) -> Self {
        Self::new(Goal::Obstacle(target))
    }

    /// Go to the place that is quickest to reach among those at least `distance` from a point.
    pub fn flee(from: impl Into<[f32; 2]>, distance: f32) -> Self {
        Self::new(Goal::Away(from.into().into())).beyond(distance)
    }

    /// Go to whichever target is quickest to reach. Give it with
    /// [`Sim::order_with_targets`](crate::Sim::order_with_targets). The event says which it was.
    pub fn move_to_nearest() -> Self {
        Self::new(Goal::Nearest)
    }

    /// Visit the targets in turn, again and again, until the order is replaced. Give it with
    /// [`Sim::order_with_targets`](crate::Sim::order_with_targets).
    pub fn patrol() -> Self {
        Self::new(Goal::Patrol)
    }

    /// Stop as soon as the target is this many cells away on the ground plane. The range to a point
    /// is from the unit's centre, and that to a unit or an obstacle is the gap between the rims.
    #[must_use]
    pub fn within(mut self, range: f32) -> Self {
        self.within = range;
        self
    }

    /// A follower backs off until the gap is at least this. For [`flee`](Self::flee) it is the distance.
    #[must_use]
    pub fn beyond(mut self, gap: f32) -> Self {
        self.beyond = gap;
        self
    }

    /// End with this heading, in degrees from +x towards +y. It is also a formation's front.
    #[must_use]
    pub fn facing(mut self, degrees: f32) -> Self {
        self.facing = Some(degrees);
        self
    }

    /// Keep to the pace of whichever member on its way is slowest on its present terrain.
    #[must_use]
    pub fn keep_together(mut self, keep_together: bool) -> Self {
        self.keep_together = keep_together;
        self
    }

    /// Follow the unit's earlier orders as a waypoint, instead of cancelling them.
    #[must_use]
    pub fn queued(mut self, queued: bool) -> Self {
        self.queued = queued;
        self
    }

    /// [Armed](crate::Sim::arm) units engage the enemies that they meet, and then go on with this order, in the same
    /// group and formation. It does not go with [`follow`](Self::follow) or [`flee`](Self::flee).
    #[must_use]
    pub fn fight(mut self, fight: bool) -> Self {
        self.fight = fight;
        self
    }

    /// The way may lead through [what can be broken](crate::Obstacle::with_breach), where that is quicker. The units go
    /// into range of [the first such obstacle](crate::Sim::breach_target), and on once the game has removed it.
    #[must_use]
    pub fn breach(mut self, breach: bool) -> Self {
        self.breach = breach;
        self
    }

    /// The order does not end for want of a way, or by a drop from a deck. The units wait as near as they can get, and
    /// go on when a way opens.
    #[must_use]
    pub fn persist(mut self, persist: bool) -> Self {
        self.persist = persist;
        self
    }

    /// The [range](Self::within) counts only where the [shot is clear](crate::Planner::is_shot_clear), from the middle
    /// of the unit's body to the middle of the target's, or to as high above any other target.
    #[must_use]
    pub fn clear_shot(mut self, clear_shot: bool) -> Self {
        self.clear_shot = clear_shot;
        self
    }

    pub(crate) fn follows(&self, unit: UnitId) -> bool {
        self.goal == Goal::Unit(unit)
    }

    /// The heading to end with, as a direction.
    pub(crate) fn front(&self) -> Option<Vec2> {
        self.facing.map(direction_of)
    }
}

/// An order with all that comes with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Brief<'a> {
    pub order: Order,
    pub targets: &'a [Target],
    pub formation: Option<&'a Formation>,
}

impl Brief<'_> {
    /// Checks all that does not depend on the simulation.
    pub fn check(&self) -> Result<()> {
        let Order { goal, within, beyond, facing, fight, breach, clear_shot, .. } = self.order;
        let point = match goal {
            Goal::Point(point) => point,
            Goal::Away(from) => from.into(),
            _ => Vec2::ZERO.into(),
        };
        check_goal(point, within)?;
        check_range("`beyond`", beyond, 0.0, MAX_COORDINATE)?;
        check_range("a facing", facing.unwrap_or(0.0), -MAX_COORDINATE, MAX_COORDINATE)?;
        check_count("targets", self.targets.len(), MAX_TARGETS)?;
        for target in self.targets {
            if let Target::Point(point) = target {
                point.check("a target")?;
            }
        }
        let takes_targets = matches!(goal, Goal::Nearest | Goal::Patrol);
        let fault = match goal {
            _ if takes_targets && self.targets.is_empty() => "`move_to_nearest` and `patrol` need a list of targets",
            _ if !takes_targets && !self.targets.is_empty() => "only `move_to_nearest` and `patrol` take targets",
            Goal::Unit(_) | Goal::Away(_) if fight => "`follow` and `flee` do not take `fight`",
            Goal::Away(_) if breach || clear_shot => "`flee` takes neither `breach` nor `clear_shot`",
            Goal::Point(_) if clear_shot && within == 0.0 => "a clear shot at a point needs a range",
            Goal::Unit(_) if beyond > within => "`beyond` is more than `within`, so no place is in range",
            Goal::Point(_) | Goal::Obstacle(_) | Goal::Nearest | Goal::Patrol if beyond > 0.0 => {
                "only `follow` and `flee` take `beyond`"
            }
            Goal::Point(_) if within == 0.0 => return self.formation.map_or(Ok(()), Formation::check),
            _ if self.formation.is_some() => "a formation needs a `move_to` order without a range",
            _ => return Ok(()),
        };
        Err(Error::invalid(fault))
    }
}

impl From<Order> for Brief<'_> {
    fn from(order: Order) -> Self {
        Self { order, targets: &[], formation: None }
    }
}
