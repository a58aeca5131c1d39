//! Does what steering could not do in parallel, in the order of the rows.

use crate::search::Hindrance;
use crate::sim::event::{EventKind, Reason};
use crate::sim::orders::{Goal, Wants};
use crate::sim::steer::{Notes, Verdict};
use crate::sim::tuning::{IDLE_PATROL_TIME, MEETING_DISTANCE, MOST_SETBACKS};
use crate::sim::units::{Activity, Duty, Placing, Precedence, Task, UnitId};
use crate::sim::world::World;

impl World {
    pub(in crate::sim) fn settle(&mut self, all_notes: &mut [Notes]) {
        crate::profile::zone!("settle");
        for (row, verdict) in all_notes.iter_mut().flat_map(|notes| notes.verdicts.drain(..)) {
            let row = row as usize;
            match (verdict, self.state.roster.columns.task(row)) {
                (Verdict::Sleep, _) => self.fall_asleep(row),
                (Verdict::Piled, _) => self.unfold_pile(row),
                (Verdict::LetOut, _) => self.let_friends_out(row),
                (_, Some(task)) => self.act_on(verdict, row, &task),
                (_, None) => {}
            }
        }
        for notes in all_notes {
            notes.trades.drain(..).for_each(|(a, b)| self.trade_routes(a as usize, b as usize));
            // They keep their timers, or two that touch would wake each other for ever.
            notes.wake.drain(..).for_each(|row| self.state.roster.wake(row as usize));
        }
    }

    fn fall_asleep(&mut self, row: usize) {
        let unit = self.state.roster.columns.row(row);
        if matches!(unit.activity, Activity::Resting(_) | Activity::Holding(0)) {
            (unit.gait.velocity, unit.gait.rolling, unit.gait.slow) = Default::default();
            *unit.precedence = Precedence::NEW;
            self.state.roster.put_to_sleep(row);
        }
    }

    fn act_on(&mut self, verdict: Verdict, row: usize, task: &Task) {
        let (units, record) = (&self.state.roster.columns, &self.state.orders[task.order]);
        let (is_formed, id, goal) = (record.formation.is_some(), units.ids[row], record.order.goal);
        match verdict {
            // A patrol that has nowhere to go must not search in every tick.
            Verdict::AtGoal | Verdict::Done | Verdict::GaveUp if record.order.goal == Goal::Patrol => {
                let has_somewhere_to_go = verdict == Verdict::GaveUp || task.reachable && record.targets.len() > 1;
                let is_due = self.state.clock.is_due(self.state.ticks, IDLE_PATROL_TIME, id.index);
                if has_somewhere_to_go || is_due {
                    self.take_next_target(row);
                }
            }
            // An earlier unit of this step has sent it on.
            Verdict::AtGoal if units.routes[row].left > 0 => {}
            Verdict::AtGoal if self.move_on(row) => {}
            Verdict::AtGoal | Verdict::Done => self.arrive(row, task),
            Verdict::CheckLane if !is_formed && goal != Goal::Patrol && self.must_stop_in_lane(row, task) => {
                self.arrive(row, task)
            }
            Verdict::GaveUp => self.give_up(row, task),
            Verdict::NewPlaces if task.seeks_stand() => {
                let mut unit = self.state.roster.columns.row(row);
                *unit.duty = Duty::Task(Task { placing: Placing::Target, ..*task });
                unit.ask_for_path();
            }
            Verdict::NewPlaces | Verdict::CheckPlaces if !is_formed => {
                let wants = &mut self.state.orders[task.order].wants;
                *wants = (*wants).max(if verdict == Verdict::NewPlaces { Wants::NewPlaces } else { Wants::Check });
            }
            Verdict::Replan => {
                self.stats.replans += 1;
                self.reveal_round(row);
                if self.count_setback(row) > MOST_SETBACKS && !matches!(goal, Goal::Unit(_) | Goal::Patrol) {
                    self.give_up(row, task);
                }
            }
            Verdict::EnterLink => self.enter_link(row),
            _ => {}
        }
    }

    fn give_up(&mut self, row: usize, task: &Task) {
        let is_blocked = self.state.roster.columns.routes[row].hindrance >= Hindrance::Blocked;
        let blocker = self.blocker_of(row);
        let reason = match (task.reachable, is_blocked || blocker.is_some()) {
            (false, _) => Reason::NoWay,
            (true, true) => Reason::Barred,
            (true, false) => Reason::NoRoom,
        };
        self.finish(row, EventKind::Nearest, Some(reason), blocker.filter(|_| reason == Reason::Barred));
    }

    /// The standing unit that does not give way to this one, and is nearest to where its route stops.
    fn blocker_of(&self, row: usize) -> Option<UnitId> {
        let (units, route, mut best) = (&self.state.roster.columns, &self.state.roster.columns.routes[row], None);
        let at = if route.hindrance >= Hindrance::Blocked { route.end.at } else { units.spot(row).at };
        self.for_each_within(at, MEETING_DISTANCE + self.kind_of(row).radius, None, |other, gap| {
            let is_firm = matches!(units.activities[other], Activity::Holding(_)) || units.gaits[other].factor == 0.0;
            let is_enemy = units.teams[other] != units.teams[row] && units.activities[other].stands();
            if other != row && (is_firm || is_enemy) {
                best = best.into_iter().chain([(gap.max(0.0).to_bits(), units.ids[other])]).min();
            }
        });
        best.map(|(_, id)| id)
    }

    /// A unit that is held up sees the hidden units round it.
    fn reveal_round(&mut self, row: usize) {
        if self.state.unseen.is_empty() {
            return;
        }
        let mut unseen = std::mem::take(&mut self.state.unseen);
        let units = &self.state.roster.columns;
        self.for_each_within(units.spot(row).at, MEETING_DISTANCE + self.kind_of(row).radius, None, |other, _| {
            unseen.remove(&(units.ids[other].index, units.teams[row]));
        });
        self.state.unseen = unseen;
    }
}
