//! A destination, and what all the orders to it share.

use glam::Vec2;

use super::formation::Formation;
use super::order::{Brief, Goal, Order};
use crate::map::{Map, Spot};
use crate::plan::{PausedParty, Target};
use crate::point::Point;
use crate::search::{Mark, Sight, Zone};
use crate::sim::kinds::Kind;
use crate::sim::routes::Waypoint;
use crate::sim::tuning::{LARGE_ORDER, PACKING};
use crate::sim::units::{Anchor, Task, UnitId};

/// The thinnest range to a unit or an obstacle. Nobody could stand in one of none.
const THINNEST_RANGE: f32 = 0.04;

/// How a group stood when it set off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Front {
    pub centre: Vec2,
    /// The radius of the disc that it covered.
    pub spread: f32,
    /// The width that it keeps round corners.
    pub width: f32,
    /// That of its members' [lanes](crate::sim::routes::Lane).
    pub two_way_until: Option<f32>,
}

/// The unit that an order follows, or the obstacle that it besieges, as it is in this step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quarry {
    pub point: Point,
    pub radius: f32,
    /// How far above its point the middle of a unit's body is.
    pub middle: Option<f32>,
    pub velocity: Vec2,
    /// It has no order, so a gap in the ring round it will last.
    pub is_settled: bool,
}

/// A formation on its way: a frame that moves along one route.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct March {
    pub route: Vec<Waypoint>,
    /// How far along it the centre has come.
    pub progress: f32,
    /// Each member's slot, by its number: forward and to the right.
    pub slots: Vec<Vec2>,
    /// The number of units that the slots were laid out for.
    pub strength: u32,
    pub gaps: Vec<Gap>,
    /// Some members go by themselves, and may stand in their places before it comes.
    pub has_stragglers: bool,
}

/// A place on a formation's route that is narrower than it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gap {
    pub at: Vec2,
    pub half_width: f32,
}

/// Places that need more work than a tick has. The members get them when all are found.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Allotment {
    /// The target that they are for.
    pub target: Option<u16>,
    /// By rising unit.
    pub seats: Vec<Seat>,
    pub paused: Option<PausedParty>,
}

/// The place that has been found for a member.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seat {
    pub unit: UnitId,
    pub goal: Spot,
    pub reachable: bool,
}

/// What units read in each step comes first, and so lies in few cache lines.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Record {
    /// It is never `queued`, which is each unit's own affair.
    pub order: Order,
    /// Set anew in each step, and so not part of a snapshot.
    pub quarry: Option<Quarry>,
    /// That of its members. Gates and fog make the map another for each.
    pub team: u32,
    /// Some member waits for a place.
    pub wants_places: bool,
    /// Its places are not the best any more, and are found anew once a member is near.
    pub is_outdated: bool,
    /// Standing units were in the way of those places. If it follows: the last to look for a stand found none.
    pub crowded: bool,
    /// One for each task that names it, present or queued. Its slot is free if there are none.
    pub members: Vec<UnitId>,
    pub march: Option<Box<March>>,
    pub targets: Vec<Target>,
    pub formation: Option<Box<Formation>>,
    /// The tick before which those who had a place get no other.
    pub regroups_at: u64,
    pub allotment: Option<Box<Allotment>>,
    /// Those who have left since it last got places, and never took theirs.
    pub deserters: u32,
    pub anchor: Anchor,
    pub front: Front,
    /// The heading that its units end with, or zero.
    pub facing: Vec2,
    /// The passages that it shares itself between.
    pub ways: Vec<Spot>,
    /// Those of its targets at which a member found no room, in rising order.
    pub full: Vec<u16>,
}

impl Record {
    /// One without members.
    pub fn new(brief: Brief, team: u32) -> Self {
        Self {
            order: brief.order.queued(false),
            team,
            targets: brief.targets.to_vec(),
            formation: brief.formation.cloned().map(Box::new),
            members: Vec::new(),
            wants_places: false,
            regroups_at: 0,
            allotment: None,
            deserters: 0,
            is_outdated: false,
            crowded: false,
            anchor: Anchor::default(),
            front: Front::default(),
            facing: brief.order.front().unwrap_or_default(),
            ways: Vec::new(),
            full: Vec::new(),
            march: None,
            quarry: None,
        }
    }

    pub fn brief(&self) -> Brief<'_> {
        Brief { order: self.order, targets: &self.targets, formation: self.formation.as_deref() }
    }

    /// Whether its units stay in range until their target is gone.
    #[inline]
    pub fn follows(&self) -> bool {
        matches!(self.order.goal, Goal::Unit(_)) || self.order.besieges
    }

    /// Whether a tick has anything to do for it as a whole.
    pub(super) fn needs_tending(&self) -> bool {
        let keeps_a_pace = self.order.keep_together || self.breaches_together();
        !self.members.is_empty() && (keeps_a_pace || self.march.is_some() || self.wants_places)
    }

    /// Whether its members keep one pace on the way to what they are to break.
    pub fn breaches_together(&self) -> bool {
        self.order.breach && (self.order.keep_together || self.formation.is_some())
    }

    /// Whether it follows a unit that has an order of its own, so that the gaps round that come and go.
    #[inline]
    pub fn is_a_brawl(&self) -> bool {
        self.quarry.is_some_and(|quarry| !quarry.is_settled)
    }

    /// Whether it is a horde whose ring is full. Its members then seek no way round each other.
    #[inline]
    pub fn is_a_throng(&self) -> bool {
        self.crowded && self.follows() && self.members.len() >= LARGE_ORDER
    }

    /// Whether any place in a zone round one of its targets will do.
    pub fn is_ranged(&self, target: Option<u16>) -> bool {
        match self.order.goal {
            _ if self.order.within > 0.0 => true,
            Goal::Point(_) => false,
            Goal::Nearest | Goal::Patrol => {
                matches!(target.and_then(|target| self.targets.get(usize::from(target))), Some(Target::Obstacle(_)))
            }
            _ => true,
        }
    }

    /// What a task makes for, unless it flees, has not chosen yet, or has lost its target.
    #[inline(always)]
    pub fn mark(&self, task: &Task, map: &Map) -> Option<Mark> {
        match self.order.goal {
            Goal::Point(point) => Some(Mark::Point(point)),
            Goal::Unit(_) => self.quarry.map(|quarry| Mark::Unit(quarry.point, quarry.radius)),
            Goal::Obstacle(id) => Target::Obstacle(id).mark(map).ok(),
            Goal::Away(_) => None,
            Goal::Nearest | Goal::Patrol => self.targets.get(usize::from(task.target?))?.mark(map).ok(),
        }
    }

    /// Its targets that still exist, with their places in its list.
    pub fn marks(&self, map: &Map) -> impl Iterator<Item = (usize, Mark)> {
        self.targets.iter().enumerate().filter_map(|(number, target)| Some((number, target.mark(map).ok()?)))
    }

    pub fn is_full(&self, target: usize) -> bool {
        self.full.binary_search(&(target as u16)).is_ok()
    }

    /// Those of them that may have room.
    pub fn open_targets(&self, map: &Map) -> impl Iterator<Item = (usize, Mark)> {
        self.marks(map).filter(|&(number, _)| !self.is_full(number))
    }

    /// The range to a mark.
    #[inline]
    pub fn range(&self, mark: &Mark) -> f32 {
        if let Mark::Point(_) = mark {
            self.order.within
        } else {
            self.order.within.max(self.order.beyond + THINNEST_RANGE)
        }
    }

    /// The heights between which a unit's shot must be clear, if it must.
    #[inline]
    pub fn sight(&self, kind: &Kind) -> Option<Sight> {
        let eye = kind.body_height / 2.0;
        self.order.clear_shot.then(|| Sight { eye, aim: self.quarry.and_then(|quarry| quarry.middle).unwrap_or(eye) })
    }

    /// Where a unit has done what a task asks.
    #[inline(always)]
    pub fn zone(&self, task: &Task, map: &Map, kind: &Kind) -> Option<Zone> {
        match self.order.goal {
            Goal::Away(from) => Some(Zone::away(from, self.order.beyond)),
            _ => self.mark(task, map).map(|mark| {
                let zone = Zone::around(mark, self.range(&mark), kind.radius);
                self.sight(kind).map_or(zone, |sight| zone.in_sight(sight, Some(self.team)))
            }),
        }
    }

    /// How far into its zone a unit's centre may go.
    #[inline]
    pub fn depth(&self, task: &Task, map: &Map) -> f32 {
        self.mark(task, map).map_or(f32::MAX, |mark| self.range(&mark) - self.order.beyond)
    }

    /// Whether a follower that is so far outside its zone is closer than it wants to be.
    #[inline]
    pub fn is_too_close(&self, task: &Task, map: &Map, excess: f32) -> bool {
        self.follows() && self.order.beyond > 0.0 && -excess > self.depth(task, map)
    }

    /// About the radius of the crowd that its members make, if they are of one size.
    #[inline]
    pub fn crowd_radius(&self, radius: f32) -> f32 {
        PACKING * radius * (self.members.len() as f32).sqrt()
    }
}
