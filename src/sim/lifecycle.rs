//! How a unit begins an order, carries one over into the next, and ends it.

use glam::Vec2;

use super::event::{Event, EventKind, Reason};
use super::orders::{Command, Goal, Order, OrderId, Wants};
use super::routes::Route;
use super::tuning::*;
use super::units::{Activity, Anchor, Duty, Home, Placing, Precedence, Task, Tether, Travel, UnitId};
use super::world::World;
use crate::plan::Target;

/// How far inside its range a home ends, so that rounding leaves a unit there.
const HOME_MARGIN: f32 = 2e-4;

/// How a new order stands to the one that it replaces.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Renewal {
    /// The unit goes on just as it was.
    Repeat,
    /// It needs a new path, but keeps its rank, and its old path until then.
    SameJourney,
    New,
}

impl World {
    /// Gives an order that has been checked to units that exist.
    pub(super) fn give(&mut self, units: &[UnitId], command: Command) -> OrderId {
        let (order, kept) = (command.order, self.kept_anchor(units, &command));
        let shares_places = matches!(order.goal, Goal::Point(_)) && (units.len() > 1 || command.formation.is_some());
        let slot = self.state.orders.open(units, command);
        let first_task = self.state.roster.find(units[0]).and_then(|row| self.state.roster.columns.task(row));
        if let Some(anchor) = kept {
            let old = first_task.map(|task| &self.state.orders[task.order]);
            let (front, ways, crowded) = old.map(|old| (old.front, old.ways.clone(), old.crowded)).unwrap_or_default();
            let record = &mut self.state.orders[slot];
            (record.anchor, record.front, record.ways, record.crowded) = (anchor, front, ways, crowded);
        } else if shares_places {
            self.state.orders[slot].wants = Wants::Places;
        }
        let patrols = order.goal == Goal::Patrol;
        let ranged = match order.goal {
            Goal::Point(_) | Goal::Nearest => order.within > 0.0,
            Goal::Patrol => is_ranged(&order, &command.targets[0]),
            _ => true,
        };
        for (number, &unit) in (0..).zip(units) {
            let Some(row) = self.state.roster.find(unit) else { continue };
            let task = Task {
                order: slot,
                number,
                placing: if shares_places { Placing::Unplaced } else { Placing::Target },
                goal: self.state.roster.columns.footing(row),
                target: patrols.then_some(0),
                way: None,
                reachable: true,
                ranged,
                has_next: patrols,
                setbacks: Default::default(),
            };
            match self.state.roster.columns.duties[row].task_mut() {
                Some(present) if order.queued => {
                    let queue = self.state.queues.entry(unit.index).or_default();
                    queue.back_mut().unwrap_or(present).has_next = true;
                    queue.push_back(task);
                }
                _ => self.replace_task(row, task, kept.is_some()),
            }
        }
        self.state.orders[slot].id
    }

    /// What a group's places were made for, if they will do for a new order too.
    fn kept_anchor(&self, units: &[UnitId], command: &Command) -> Option<Anchor> {
        let (Order { goal: Goal::Point(target), within, queued: false, .. }, None) = (command.order, command.formation)
        else {
            return None;
        };
        let (columns, orders) = (&self.state.roster.columns, &self.state.orders);
        let anchor_of = |&unit: &UnitId| {
            let row = self.state.roster.find(unit)?;
            match columns.task(row) {
                Some(task) => (task.placing.has_goal() && !task.has_next).then(|| orders[task.order].anchor),
                None => columns.duties[row].home().map(|home| home.anchor),
            }
        };
        let anchor =
            anchor_of(&units[0]).filter(|anchor| anchor.party as usize == units.len() && anchor.within == within)?;
        let row = self.state.roster.find(units[0])?;
        let is_far = columns.task(row).is_some_and(|task| task.placing == Placing::Provisional);
        let slack = if is_far { SAME_CLICK_SHARE * columns.spot(row).at.distance(anchor.at) } else { 0.0 };
        // A range is a promise, so it bears no shift.
        let slack = if within > 0.0 { 0.0 } else { slack.max(same_click(anchor.party)) };
        let is_same_layer = self.planner.map.is_ground(columns.nodes[row]) && self.is_single_storey(target.at);
        let is_kept = anchor.at.distance(target.at) <= slack && is_same_layer;
        (is_kept && units.iter().all(|unit| anchor_of(unit) == Some(anchor))).then_some(anchor)
    }

    fn is_single_storey(&self, at: Vec2) -> bool {
        let (map, cell) = (&self.planner.map, at.as_ivec2());
        !map.bounds.contains(cell) || map.decks_at(cell).next().is_none()
    }

    fn renewal(&self, row: usize, old: &Task, new: &Task, keeps_place: bool) -> Renewal {
        let (before, now) = (&self.state.orders[old.order].order, &self.state.orders[new.order].order);
        let is_same = (before.goal, before.within, before.beyond) == (now.goal, now.within, now.beyond);
        let has_targets = matches!(now.goal, Goal::Nearest | Goal::Patrol);
        let is_alone = |task: &Task| task.placing == Placing::Target || task.seeks_stand();
        let at = self.state.roster.columns.spot(row).at;
        match (before.goal, now.goal) {
            _ if keeps_place => Renewal::Repeat,
            _ if is_same && !has_targets && is_alone(old) && is_alone(new) => Renewal::Repeat,
            (Goal::Point(from), Goal::Point(to))
                if from.at.distance(to.at) < SAME_JOURNEY + SAME_JOURNEY_SHARE * at.distance(to.at) =>
            {
                Renewal::SameJourney
            }
            (Goal::Unit(_), Goal::Unit(_)) => Renewal::SameJourney,
            _ if is_same => Renewal::SameJourney,
            _ => Renewal::New,
        }
    }

    fn replace_task(&mut self, row: usize, mut task: Task, keeps_place: bool) {
        let old = self.state.roster.columns.task(row);
        let renewal = old.map_or(Renewal::New, |old| self.renewal(row, &old, &task, keeps_place));
        self.end_orders(row, EventKind::Cancelled);
        let mut unit = self.state.roster.columns.row(row);
        let is_on_map = unit.activity.is_on_map();
        match (renewal, old, &mut *unit.activity) {
            (Renewal::Repeat, Some(old), activity) => {
                if let Activity::Barred(waited) = activity {
                    *waited = 0.0;
                }
                let way = old.way.filter(|&way| usize::from(way) < self.state.orders[task.order].ways.len());
                *unit.duty =
                    Duty::Task(Task { placing: old.placing, goal: old.goal, reachable: old.reachable, way, ..task });
            }
            (Renewal::SameJourney, _, Activity::Travelling(travel)) => {
                (travel.new_places, *unit.duty) = (0, Duty::Task(task));
                unit.ask_for_path();
            }
            (Renewal::SameJourney, _, Activity::AwaitingRoom) => *unit.duty = Duty::Task(task),
            _ if keeps_place && is_on_map => {
                let (spot, home) = (unit.spot(), unit.duty.home());
                let is_home = home.is_some_and(|home| home.excess(spot.at) <= 0.0);
                (task.placing, task.goal) = (Placing::Place, home.filter(|_| !is_home).map_or(spot, |home| home.spot));
                self.begin_task(row, task);
                if is_home {
                    let unit = self.state.roster.columns.row(row);
                    (*unit.route, *unit.wait) = (Route::straight(spot, spot), 0);
                }
                return;
            }
            _ => return self.begin_task(row, task),
        }
        if !self.state.orders[task.order].order.keep_together {
            self.state.roster.columns.gaits[row].group_pace = f32::MAX;
        }
    }

    pub(super) fn begin_task(&mut self, row: usize, task: Task) {
        self.vacate(row);
        let (record, mut unit) = (&mut self.state.orders[task.order], self.state.roster.columns.row(row));
        if task.placing == Placing::Unplaced {
            record.wants = Wants::Places;
        }
        (*unit.duty, unit.gait.group_pace) = (Duty::Task(task), f32::MAX);
        *unit.precedence = Precedence { since: self.state.ticks as u32, order: record.id.0 as u8, ..Precedence::NEW };
        unit.drop_route();
        unit.take_up(Activity::Travelling(Travel::FRESH));
        unit.ask_for_path();
        self.disturb(row);
    }

    /// Ends a unit's present order with `kind`, and cancels those behind it. The caller gives it
    /// something else to do.
    pub(super) fn end_orders(&mut self, row: usize, kind: EventKind) {
        let (id, state) = (self.state.roster.columns.ids[row], &mut self.state);
        let task = state.roster.columns.duties[row].take_task();
        if task.is_none() && kind == EventKind::LostGround {
            state.events.push(Event::new(id, kind, None));
        }
        let queued = state.queues.remove(&id.index).into_iter().flatten().map(|task| (task, EventKind::Cancelled));
        for (task, kind) in task.map(|task| (task, kind)).into_iter().chain(queued) {
            state.events.push(Event { target: task.target, ..Event::new(id, kind, Some(state.orders[task.order].id)) });
            state.orders.release(task.order);
        }
    }

    /// Cancels a unit's orders for something that is no order.
    pub(super) fn replace_orders(&mut self, row: usize, activity: Activity) {
        let was_holding = matches!(self.state.roster.columns.activities[row], Activity::Holding(_));
        if was_holding || !activity.stands() {
            self.vacate(row);
        }
        // To stop a unit that rests at home changes nothing, so it still comes back after making way.
        let units = &self.state.roster.columns;
        let rests = matches!((units.activities[row], activity), (Activity::Resting(_), Activity::Resting(_)));
        let home = units.duties[row].home().filter(|home| rests && home.excess(units.spot(row).at) <= 0.0);
        self.end_orders(row, EventKind::Cancelled);
        self.leave_off(row, activity, home);
    }

    /// Gives a unit that has no order left something else to do.
    pub(super) fn leave_off(&mut self, row: usize, activity: Activity, home: Option<Home>) {
        let mut unit = self.state.roster.columns.row(row);
        (*unit.duty, *unit.precedence, unit.gait.group_pace) =
            (home.map_or(Duty::None, Duty::Home), Precedence::NEW, f32::MAX);
        unit.drop_route();
        unit.take_up(activity);
        self.disturb(row);
    }

    /// Ends the order of a unit that has come as near as it will, in the event that is true of it.
    pub(super) fn arrive(&mut self, row: usize, task: &Task) {
        let (view, spot) = (self.view_of(row), self.state.roster.columns.spot(row));
        let zone = self.state.orders[task.order].zone(task, &self.planner.map, self.kind_of(row).radius);
        let is_there = if task.ranged { zone.is_some_and(|zone| zone.holds(view, spot)) } else { task.reachable };
        match (is_there, task.reachable) {
            (true, _) => self.finish(row, EventKind::Arrived, None, None),
            (false, true) => self.finish(row, EventKind::Nearest, Some(Reason::NoRoom), None),
            (false, false) => self.finish(row, EventKind::Nearest, Some(Reason::NoWay), None),
        }
    }

    /// Ends a unit's present order, and begins its next.
    pub(super) fn finish(&mut self, row: usize, kind: EventKind, reason: Option<Reason>, blocker: Option<UnitId>) {
        let (id, Some(task)) = (self.state.roster.columns.ids[row], self.state.roster.columns.duties[row].take_task())
        else {
            return;
        };
        let order = Some(self.state.orders[task.order].id);
        self.state.events.push(Event { reason, blocker, target: task.target, ..Event::new(id, kind, order) });
        match self.state.queues.get_mut(&id.index).and_then(|queue| queue.pop_front()) {
            Some(next) => {
                if self.state.queue_length(row) == 0 {
                    self.state.queues.remove(&id.index);
                }
                self.begin_task(row, next);
            }
            None => {
                let home =
                    (kind != EventKind::TargetLost).then(|| self.home_after(row, &task, kind == EventKind::Arrived));
                self.leave_off(row, Activity::IDLE, home);
            }
        }
        self.state.orders.release(task.order);
    }

    fn home_after(&self, row: usize, task: &Task, has_arrived: bool) -> Home {
        let (record, spot, radius) =
            (&self.state.orders[task.order], self.state.roster.columns.spot(row), self.kind_of(row).radius);
        let home = Home {
            has_arrived,
            facing: record.facing,
            anchor: if has_arrived { record.anchor } else { Anchor::default() },
            ..Home::loose(spot)
        };
        match record.zone(task, &self.planner.map, radius).filter(|_| task.ranged && has_arrived) {
            Some(zone) => {
                // The largest disc in the range that the unit stands in, within limits.
                let depth = (-zone.excess(spot.at) - HOME_MARGIN).max(0.0);
                let size = depth.clamp(HOME_DEPTH.min(zone.reach() - HOME_MARGIN).max(0.0), HOME_RADIUS);
                let centre = spot.at + zone.inward(spot.at) * (size - depth).max(0.0);
                Home { centre, radius: size, tether: Tether::InRange, ..home }
            }
            None if record.formation.is_some()
                && has_arrived
                && !self.kind_of(row).has_turning_circle()
                && task.goal.at.distance(spot.at) < ARRIVING * 0.25 =>
            {
                Home { spot: task.goal, tether: Tether::Slot, ..home }
            }
            None => home,
        }
    }
}

/// How far a click may be from the last for a group of this size to keep its places.
pub(super) fn same_click(party: u32) -> f32 {
    SAME_CLICK + SAME_CLICK_BY_SIZE * (party as f32).sqrt()
}

/// Whether any place in a zone round one of an order's targets will do.
pub(super) fn is_ranged(order: &Order, target: &Target) -> bool {
    order.within > 0.0 || !matches!(target, Target::Point(_))
}
