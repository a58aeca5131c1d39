//! What a game asks the planner.

use crate::error::{Result, check_range};
use crate::limits::MAX_COORDINATE;
use crate::map::{ClassId, Map};
use crate::point::Point;

/// A request for one path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    pub(super) class: ClassId,
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) within: f32,
    pub(super) exact: bool,
    pub(super) team: Option<u32>,
}

impl Query {
    /// A smoothed path for a unit of `class`. Either point may be blocked or off the map.
    pub fn new(class: ClassId, from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self { class, from: from.into(), to: to.into(), within: 0.0, exact: false, team: None }
    }

    /// Stops as soon as the goal is this many cells away on the ground plane.
    #[must_use]
    pub fn within(mut self, range: f32) -> Self {
        self.within = range;
        self
    }

    /// Asks for the grid optimum itself, unsmoothed. This is far slower, and ignores standing units.
    #[must_use]
    pub fn exact(mut self, exact: bool) -> Self {
        self.exact = exact;
        self
    }

    /// Names the unit's team, so that its [idle friends](Standing::yielding_to) do not block it.
    #[must_use]
    pub fn for_team(mut self, team: u32) -> Self {
        self.team = Some(team);
        self
    }

    pub(super) fn check(&self, map: &Map) -> Result<()> {
        map.class(self.class)?;
        self.from.check("a start")?;
        check_goal(self.to, self.within)
    }
}

pub(crate) fn check_goal(goal: Point, within: f32) -> Result<()> {
    goal.check("a goal")?;
    check_range("`within`", within, 0.0, MAX_COORDINATE)
}

/// A unit that stands still, for [`Planner::set_standing`](crate::Planner::set_standing).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub(super) class: ClassId,
    pub(super) at: Point,
    pub(super) yields_to: Option<u32>,
}

impl Standing {
    /// A unit that blocks everybody.
    pub fn new(class: ClassId, at: impl Into<Point>) -> Self {
        Self { class, at: at.into(), yields_to: None }
    }

    /// Makes it an idle friend of `team`, whose paths pass through it at a small extra cost.
    #[must_use]
    pub fn yielding_to(mut self, team: u32) -> Self {
        self.yields_to = Some(team);
        self
    }
}
