//! What a game asks the planner.

use crate::error::{Error, Result, check_range};
use crate::limits::MAX_COORDINATE;
use crate::map::{ClassId, Map, ObstacleId};
use crate::point::Point;
use crate::search::Mark;

/// One of several places to choose from: a point, or the rim of an obstacle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// A range to it is from the unit's centre.
    Point(Point),
    /// A range to it is the gap between the two rims. One below 1 counts only across ground that the
    /// unit could walk.
    Obstacle(ObstacleId),
}

impl<T: Into<[f32; 2]>> From<T> for Target {
    fn from(at: T) -> Self {
        Self::Point(at.into().into())
    }
}

impl From<Point> for Target {
    fn from(point: Point) -> Self {
        Self::Point(point)
    }
}

impl From<ObstacleId> for Target {
    fn from(obstacle: ObstacleId) -> Self {
        Self::Obstacle(obstacle)
    }
}

impl Target {
    /// What a search takes for it, unless it is not finite or not there.
    pub(crate) fn mark(&self, map: &Map) -> Result<Mark> {
        match *self {
            Self::Point(point) => point.check("a goal").map(|()| Mark::Point(point)),
            Self::Obstacle(id) => map.obstacle(id).map(|&shape| Mark::Obstacle(shape)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    Target(Target),
    /// One of the batch's targets.
    Nearest,
    Away(Point, f32),
}

/// A request for one path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    pub(super) class: ClassId,
    pub(super) from: Point,
    pub(super) to: Goal,
    pub(super) within: f32,
    pub(super) exact: bool,
    pub(super) team: Option<u32>,
    pub(super) breach: bool,
    pub(super) clear_shot: bool,
    /// In degrees.
    pub(super) heading: Option<f32>,
    pub(super) facing: Option<f32>,
}

impl Query {
    /// A smoothed path for a unit of `class`. Either point may be blocked or off the map.
    pub fn new(class: ClassId, from: impl Into<Point>, to: impl Into<Point>) -> Self {
        Self::of(class, from.into(), Goal::Target(Target::Point(to.into())))
    }

    /// A path to the rim of an obstacle, on the side that is quickest to reach.
    pub fn to_obstacle(class: ClassId, from: impl Into<Point>, obstacle: ObstacleId) -> Self {
        Self::of(class, from.into(), Goal::Target(obstacle.into()))
    }

    /// A path to whichever target of [`Planner::solve_among`](crate::Planner::solve_among) is
    /// quickest to reach. [`Path::target`](crate::Path::target) says which.
    pub fn to_nearest(class: ClassId, from: impl Into<Point>) -> Self {
        Self::of(class, from.into(), Goal::Nearest)
    }

    /// A path to the place that is quickest to reach among those at least `distance` from `threat`
    /// on the ground plane. If there is none, it ends as far off as it can get.
    pub fn flee(class: ClassId, from: impl Into<Point>, threat: impl Into<Point>, distance: f32) -> Self {
        Self::of(class, from.into(), Goal::Away(threat.into(), distance))
    }

    fn of(class: ClassId, from: Point, to: Goal) -> Self {
        Self {
            class,
            from,
            to,
            within: 0.0,
            exact: false,
            team: None,
            breach: false,
            clear_shot: false,
            heading: None,
            facing: None,
        }
    }

    /// Stops as soon as the goal is this many cells away on the ground plane. A flight ignores it.
    #[must_use]
    pub fn within(mut self, range: f32) -> Self {
        self.within = range;
        self
    }

    /// Has a [range](Self::within) count only where the [shot is clear](crate::Planner::is_shot_clear), from the middle
    /// of the unit's body to as high above the goal.
    #[must_use]
    pub fn clear_shot(mut self, clear_shot: bool) -> Self {
        self.clear_shot = clear_shot;
        self
    }

    /// Lets the path lead through [what can be broken](crate::Obstacle::with_breach), where those seconds are fewer than
    /// the way round takes. [`Path::breaches`](crate::Path::breaches) says what that is.
    #[must_use]
    pub fn breach(mut self, breach: bool) -> Self {
        self.breach = breach;
        self
    }

    /// Asks for the grid optimum itself, unsmoothed. This is far slower, and ignores standing units.
    #[must_use]
    pub fn exact(mut self, exact: bool) -> Self {
        self.exact = exact;
        self
    }

    /// Names the unit's team. It then passes that team's gates and what is hidden from it, keeps out of the areas
    /// that it avoids, and is not blocked by its [idle friends](Standing::yielding_to).
    #[must_use]
    pub fn for_team(mut self, team: u32) -> Self {
        self.team = Some(team);
        self
    }

    /// Asks for a path that keeps to the class's [turning circle](crate::Class::with_turn_radius), for a unit that
    /// stands with this heading, in degrees from +x towards +y. Its arcs come as short straight pieces, and
    /// [`Path::reversals`](crate::Path::reversals) says where it changes gear. A class that can pivot gets its usual path.
    #[must_use]
    pub fn drivable_from(mut self, heading: f32) -> Self {
        self.heading = Some(heading);
        self
    }

    /// Has a [drivable](Self::drivable_from) path end with this heading, in degrees.
    #[must_use]
    pub fn facing(mut self, heading: f32) -> Self {
        self.facing = Some(heading);
        self
    }

    pub(super) fn check(&self, map: &Map, targets: &[Target]) -> Result<()> {
        map.class(self.class)?;
        self.from.check("a start")?;
        match self.to {
            Goal::Target(target) => _ = target.mark(map)?,
            Goal::Nearest if targets.is_empty() => {
                return Err(Error::invalid(
                    "it asks for the nearest target, but the batch has none: see `solve_among`",
                ));
            }
            Goal::Nearest => {}
            Goal::Away(threat, distance) => {
                threat.check("a point to flee from")?;
                check_range("a distance to flee", distance, 0.0, MAX_COORDINATE)?;
            }
        }
        if self.facing.is_some() && self.heading.is_none() {
            return Err(Error::invalid("it has a `facing`, but no heading to start with: see `drivable_from`"));
        }
        let mut headings = self.heading.into_iter().chain(self.facing);
        headings.try_for_each(|degrees| check_range("a heading", degrees, -MAX_COORDINATE, MAX_COORDINATE))?;
        check_within(self.within)
    }
}

pub(crate) fn check_goal(goal: Point, within: f32) -> Result<()> {
    goal.check("a goal")?;
    check_within(within)
}

fn check_within(within: f32) -> Result<()> {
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
