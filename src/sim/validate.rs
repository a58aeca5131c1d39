//! What is always true of the state between two calls. A snapshot that breaks it is refused.

use glam::Vec2;

use super::orders::{Command, Goal, Record};
use super::routes::Route;
use super::units::{Activity, Task, UnitState};
use super::world::World;
use crate::error::{Error, Result};
use crate::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_QUEUED_ORDERS, MAX_SPEED};
use crate::nav::flag;

/// No unit moves faster, whatever its terrain, its speed factor and its knock-back.
const FASTEST: f32 = 4.0 * MAX_SPEED * MAX_FACTOR * MAX_FACTOR;

fn ensure(holds: bool, fault: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(fault)) }
}

fn is_at_most(vector: impl Into<Vec2>, most: f32) -> bool {
    vector.into().length() <= most * 1.001
}

impl World {
    pub fn validate(&self) -> Result<()> {
        let (state, units) = (&self.state, &self.state.roster.columns);
        ensure(units.is_even(), "the columns differ in length")?;
        let (mut tasks, mut queues) = (vec![0; state.orders.records.len()], 0);
        for row in 0..units.len() {
            let queue = state.queues.get(&units.ids[row].index);
            queues += usize::from(queue.is_some());
            let checks = || {
                let is_queued_well = queue
                    .is_none_or(|queue| (1..=MAX_QUEUED_ORDERS).contains(&queue.len()) && units.task(row).is_some());
                ensure(is_queued_well, "its queue is empty, too long, or behind no order")?;
                units
                    .task(row)
                    .iter()
                    .chain(queue.into_iter().flatten())
                    .try_for_each(|task| self.check_task(row, task))?;
                self.check_body(row)?;
                self.check_activity(row)?;
                self.check_route(&units.routes[row])
            };
            checks().map_err(|error| Error::invalid(format!("unit {}: {error}", units.ids[row].index)))?;
            units.task(row).iter().chain(queue.into_iter().flatten()).for_each(|task| tasks[task.order as usize] += 1);
        }
        ensure(queues == state.queues.len(), "a queue belongs to no unit")?;
        let is_alive = |index: u32| state.roster.slots.get(index as usize).is_some_and(|slot| slot.row().is_some());
        ensure(state.unseen.iter().all(|&(index, _)| is_alive(index)), "an unseen unit does not exist")?;
        for (record, tasks) in state.orders.records.iter().zip(tasks) {
            let check = ensure(record.live == tasks, "it counts its units wrongly").and_then(|()| check_record(record));
            check.map_err(|error| Error::invalid(format!("order {}: {error}", record.id.0)))?;
        }
        Ok(())
    }

    fn check_task(&self, row: usize, task: &Task) -> Result<()> {
        let record = self
            .state
            .orders
            .records
            .get(task.order as usize)
            .ok_or_else(|| Error::invalid("its order does not exist"))?;
        let id = self.state.roster.columns.ids[row];
        ensure(record.members.get(task.number as usize) == Some(&id), "it is no member of its order")?;
        ensure(task.target.is_none_or(|target| usize::from(target) < record.targets.len()), "its target does not exist")
    }

    fn check_body(&self, row: usize) -> Result<()> {
        let (units, map) = (&self.state.roster.columns, &self.planner.map);
        let (spot, gait, view) = (units.spot(row), &units.gaits[row], self.view_of(row));
        ensure(self.state.roster.find(units.ids[row]) == Some(row), "its id leads elsewhere")?;
        let is_on_map = |at: Vec2| at.min_element() >= 0.0 && map.bounds.contains(at.as_ivec2());
        ensure(is_on_map(spot.at) && is_on_map(units.previous_positions[row].into()), "it is off the map")?;
        ensure(
            [spot.node, units.previous_nodes[row]].iter().all(|&node| (node as usize) < map.node_count()),
            "its node does not exist",
        )?;
        let is_in_its_cell = map.cell_of(spot.node) == spot.at.as_ivec2();
        match units.activities[row] {
            Activity::Crossing(_) => {}
            Activity::Stowed(_) => ensure(is_in_its_cell, "it is not on its node")?,
            _ => ensure(is_in_its_cell && view.has(spot.node, flag::USABLE), "it is on a node that it cannot use")?,
        }
        let directions = [units.headings[row].into(), units.precedences[row].yielding.direction, gait.carry];
        ensure(directions.iter().all(|&direction| is_at_most(direction, 1.0)), "a direction is too long")?;
        let velocities = [units.velocities[row].into(), gait.velocity, units.shoves[row], Vec2::X * gait.rolling];
        ensure(velocities.iter().all(|&velocity| is_at_most(velocity, FASTEST)), "it is too fast")?;
        ensure(
            (0.0..=MAX_FACTOR).contains(&gait.factor) && gait.group_pace >= 0.0 && gait.slow >= 0.0,
            "its gait is out of range",
        )?;
        ensure(units.heights[row].is_finite() && units.previous_heights[row].is_finite(), "its height is not finite")?;
        let is_home_sound = units.duties[row]
            .home()
            .is_none_or(|home| is_at_most(home.facing, 1.0) && (0.0..=MAX_COORDINATE).contains(&home.radius));
        ensure(is_home_sound, "its home is out of range")
    }

    fn check_activity(&self, row: usize) -> Result<()> {
        let units = &self.state.roster.columns;
        let (activity, state, has_order) = (units.activities[row], units.states[row], units.task(row).is_some());
        let is_sound = match activity {
            Activity::Resting(_) | Activity::Holding(_) | Activity::Unfolding(_) => !has_order && units.waits[row] == 0,
            Activity::Driven(direction) => !has_order && is_at_most(direction, 1.0),
            Activity::Barred(_) | Activity::AwaitingRoom | Activity::InRange => has_order,
            Activity::Travelling(_) => units.routes[row].exists || units.waits[row] > 0,
            Activity::Crossing(crossing) => {
                let from = Vec2::from_slice(&crossing.from);
                units.routes[row].exists
                    && crossing.duration > 0
                    && from.min_element() >= 0.0
                    && self.planner.map.bounds.contains(from.as_ivec2())
            }
            Activity::Stowed(_) => true,
        };
        ensure(is_sound, "what it does contradicts its order")?;
        let is_under_way = matches!(state, UnitState::Moving | UnitState::Queued | UnitState::Blocked);
        let is_shown = state == activity.first_state(has_order)
            || is_under_way && has_order && matches!(activity, Activity::Travelling(_));
        ensure(is_shown, "its state contradicts what it does")?;
        let may_sleep = matches!(activity, Activity::Resting(_) | Activity::Holding(0) | Activity::Stowed(_));
        ensure(may_sleep || self.state.roster.awake()[row], "it is asleep with work to do")
    }

    fn check_route(&self, route: &Route) -> Result<()> {
        let is_stored =
            route.left <= 1 || route.next as usize + route.left as usize - 1 <= self.state.arena.corners().len();
        ensure(is_stored && (route.exists || route.left == 0), "its route has lost its corners")?;
        ensure(
            (0.0..=1.0).contains(&route.lane.share) && (0.0..=MAX_COORDINATE).contains(&route.lane.width),
            "its lane is out of range",
        )
    }
}

fn check_record(record: &Record) -> Result<()> {
    if record.live == 0 {
        return Ok(());
    }
    Command { order: record.order, targets: &record.targets, formation: record.formation.as_deref() }.check()?;
    ensure(
        is_at_most(record.facing, 1.0) && (record.front.width == 0.0 || record.front.spread > 0.0),
        "its front is out of range",
    )?;
    let is_sound = record.march.as_ref().is_none_or(|march| {
        matches!(record.order.goal, Goal::Point(_))
            && march.route.len() >= 2
            && march.slots.len() == record.members.len()
    });
    ensure(is_sound, "its march has no route or no slots")
}
