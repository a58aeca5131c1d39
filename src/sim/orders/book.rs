//! One record for each order that some unit still has.

use fixedbitset::FixedBitSet;
use glam::Vec2;

use super::formation::Formation;
use super::order::{Command, Goal, Order, OrderId};
use crate::growth::reserve_closely;
use crate::map::{Map, Spot};
use crate::plan::{PausedParty, Target};
use crate::point::Point;
use crate::search::{Mark, Zone};
use crate::sim::routes::Waypoint;
use crate::sim::tuning::THINNEST_RANGE;
use crate::sim::units::{Anchor, Task, UnitId};

/// The work on its places that an order waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wants {
    Nothing,
    /// The group is near, so its places must be held against those of others.
    Check,
    /// A member cannot get to its place.
    NewPlaces,
    Places,
}

/// How a group stood when it set off.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Front {
    pub centre: Vec2,
    /// The radius of the disc that it covered.
    pub spread: f32,
    /// The width that it keeps round corners.
    pub width: f32,
}

/// The unit that an order follows, as it is in this step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quarry {
    pub point: Point,
    pub radius: f32,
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
}

/// The places of an order that needs more work for them than a tick has. Its members get them when all are found.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Allotment {
    /// The team and the target that it is for. The lower ones have their places.
    pub team: u32,
    pub target: Option<u16>,
    /// By rising number.
    pub seats: Vec<Seat>,
    pub paused: Option<PausedParty>,
}

/// The place that has been found for a member.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seat {
    pub number: u32,
    pub goal: Spot,
    pub reachable: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub id: OrderId,
    pub order: Order,
    pub targets: Vec<Target>,
    pub formation: Option<Box<Formation>>,
    /// The units that it was given to, by their numbers. Some may have finished, or gone.
    pub members: Vec<UnitId>,
    /// The tasks that name it. Its slot is free at 0.
    pub live: u32,
    pub wants: Wants,
    pub allotment: Option<Box<Allotment>>,
    /// The tick at which it last got places.
    pub placed_at: u64,
    /// Standing units were in the way of those places.
    pub crowded: bool,
    pub anchor: Anchor,
    pub front: Front,
    /// The heading that its units end with, or zero.
    pub facing: Vec2,
    /// The passages that it shares itself between.
    pub ways: Vec<Spot>,
    pub march: Option<Box<March>>,
    /// Set anew in each step, and so not part of a snapshot.
    pub quarry: Option<Quarry>,
}

impl Record {
    pub fn new(id: OrderId, order: Order) -> Self {
        Self {
            id,
            order,
            targets: Vec::new(),
            formation: None,
            members: Vec::new(),
            live: 0,
            wants: Wants::Nothing,
            allotment: None,
            placed_at: 0,
            crowded: false,
            anchor: Anchor::default(),
            front: Front::default(),
            facing: order.front().unwrap_or_default(),
            ways: Vec::new(),
            march: None,
            quarry: None,
        }
    }

    #[inline]
    pub fn follows(&self) -> bool {
        matches!(self.order.goal, Goal::Unit(_))
    }

    fn is_plain(&self) -> bool {
        let Order { goal, within, keep_together, .. } = self.order;
        matches!(goal, Goal::Point(_))
            && within == 0.0
            && !keep_together
            && self.march.is_none()
            && self.wants == Wants::Nothing
    }

    /// What a task makes for, unless it flees, has not chosen yet, or has lost its target.
    #[inline]
    pub fn mark(&self, task: &Task, map: &Map) -> Option<Mark> {
        match self.order.goal {
            Goal::Point(point) => Some(Mark::Point(point)),
            Goal::Unit(_) => self.quarry.map(|quarry| Mark::Unit(quarry.point, quarry.radius)),
            Goal::Obstacle(id) => Target::Obstacle(id).mark(map).ok(),
            Goal::Away(_) => None,
            Goal::Nearest | Goal::Patrol => self.targets.get(usize::from(task.target?))?.mark(map).ok(),
        }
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

    /// Where a unit of `radius` has done what a task asks.
    #[inline]
    pub fn zone(&self, task: &Task, map: &Map, radius: f32) -> Option<Zone> {
        match self.order.goal {
            Goal::Away(from) => Some(Zone::away(from, self.order.beyond)),
            _ => self.mark(task, map).map(|mark| Zone::around(mark, self.range(&mark), radius)),
        }
    }

    /// How far into its zone a unit's centre may go.
    #[inline]
    pub fn depth(&self, task: &Task, map: &Map) -> f32 {
        self.mark(task, map).map_or(f32::MAX, |mark| self.range(&mark) - self.order.beyond)
    }
}

/// The records, in slots that are used again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Book {
    pub records: Vec<Record>,
    /// The number of orders given so far.
    pub given: u64,
    /// No slot before this one is free.
    first_free: usize,
    /// The slots that a tick looks at. It holds all that need it, so plain orders cost nothing.
    attended: FixedBitSet,
}

impl Book {
    /// Opens a record in the lowest free slot, for a task of each member.
    pub fn open(&mut self, members: &[UnitId], command: Command) -> u32 {
        let mut record = Record::new(OrderId(self.given), command.order);
        self.given = self.given.wrapping_add(1);
        let free = (self.first_free..self.records.len()).find(|&slot| self.records[slot].live == 0);
        let slot = free.unwrap_or(self.records.len());
        self.first_free = slot + 1;
        if let Some(old) = self.records.get_mut(slot) {
            std::mem::swap(&mut record.members, &mut old.members);
            record.members.clear();
        }
        record.members.extend(members);
        record.targets.extend(command.targets);
        (record.live, record.formation) = (members.len() as u32, command.formation.cloned().map(Box::new));
        match self.records.get_mut(slot) {
            Some(old) => *old = record,
            None => {
                reserve_closely(&mut self.records, 1);
                self.records.push(record);
            }
        }
        self.attended.grow_and_insert(slot);
        slot as u32
    }

    /// One of a record's tasks has ended.
    pub fn release(&mut self, slot: u32) {
        self[slot].live -= 1;
        if self[slot].live == 0 {
            self.first_free = self.first_free.min(slot as usize);
        }
    }

    /// Forgets the free slots at the end.
    pub fn trim(&mut self) {
        let used = self.records.iter().rposition(|record| record.live > 0).map_or(0, |slot| slot + 1);
        self.records.truncate(used);
        self.first_free = self.first_free.min(used);
    }

    /// Has the next tick look at every record. A change through [`records`](Self::records) needs this.
    pub fn attend_to_all(&mut self) {
        self.attended.grow(self.records.len());
        self.attended.insert_range(..);
    }

    /// Lists the slots of the orders that are more than a plain move to places that they have.
    pub fn list_attended(&mut self, slots: &mut Vec<u32>) {
        slots.clear();
        slots.extend(self.attended.ones().map(|slot| slot as u32));
        slots.retain(|&slot| {
            let is_attended =
                self.records.get(slot as usize).is_some_and(|record| record.live > 0 && !record.is_plain());
            self.attended.set(slot as usize, is_attended);
            is_attended
        });
    }
}

impl std::ops::Index<u32> for Book {
    type Output = Record;

    #[inline]
    fn index(&self, slot: u32) -> &Record {
        &self.records[slot as usize]
    }
}

impl std::ops::IndexMut<u32> for Book {
    #[inline]
    fn index_mut(&mut self, slot: u32) -> &mut Record {
        self.attended.grow_and_insert(slot as usize);
        &mut self.records[slot as usize]
    }
}
