//! Does for a unit what it could not do in parallel with the others.

use super::Verdict;
use super::links::enter_link;
use super::piles::unfold_pile;
use crate::sim::lifecycle::end_leg;
use crate::sim::tuning::{DEADLOCKED, NEAR, RETRY_TIME};
use crate::sim::units::{Activity, Placing, UnitId, flag, need};
use crate::sim::world::World;
use crate::sim::{places, traffic};

pub(in crate::sim) fn act_on(world: &mut World, row: usize, verdict: Verdict) {
    let is_travelling = world.units().activities[row] == Activity::Travelling;
    match verdict {
        Verdict::Sleep => fall_asleep(world, row),
        Verdict::Piled => unfold_pile(world, row),
        Verdict::Displaced => traffic::go_back(world, row),
        Verdict::Wedged => _ = traffic::make_room(world, row),
        Verdict::LastLook { is_squeezed: true } if traffic::make_room(world, row) => {}
        Verdict::LastLook { is_squeezed: false } if traffic::slip_home(world, row) => {}
        Verdict::LastLook { .. } => fall_asleep(world, row),
        Verdict::Replanned => world.stats.replans += 1,
        Verdict::HeldBy(blocker) => {
            let units = &mut world.state.roster.columns;
            if is_travelling || units.activities[row] == Activity::MakingWay {
                units.delays[row].blocker = blocker.map_or(UnitId::NOBODY, |blocker| units.ids[blocker as usize]);
                units.needs[row] |= need::HELP;
            }
        }
        // An earlier verdict of this step has given it something else to do.
        _ if !is_travelling => {}
        Verdict::AtGoal if world.units().remaining(row) > NEAR || places::move_on(world, row) => {}
        Verdict::AtGoal | Verdict::Done => end_leg(world, row),
        Verdict::AmongStanders if places::has_joined_the_crowd(world, row) => end_leg(world, row),
        Verdict::AmongStanders => {}
        Verdict::GoalTaken => find_another_place(world, row),
        Verdict::CheckPlaces => places::renew(world, row),
        Verdict::Trade(other) => places::trade_routes(world, row, other as usize),
        Verdict::EnterLink => enter_link(world, row),
    }
}

fn fall_asleep(world: &mut World, row: usize) {
    let units = &mut world.state.roster.columns;
    if matches!(units.activities[row], Activity::Resting | Activity::Holding(0)) {
        let gait = &mut units.gaits[row];
        gait.halt();
        (gait.slow, gait.flags) = (0.0, gait.flags & !(flag::FRESH | flag::EAGER));
        world.put_to_sleep(row);
    }
}

/// Rule D: a unit whose goal is taken stops against those who stand there if it is near, or else gets another.
fn find_another_place(world: &mut World, row: usize) {
    let (units, Some(task)) = (world.units(), world.units().task(row)) else { return };
    let is_near = units.remaining(row) < NEAR + world.kind_of(row).diameter();
    let may_be_placed = places::takes_places(&world.state.orders[task.record], &task) && !task.has_next;
    let is_picky = may_be_placed && units.delays[row].lost < DEADLOCKED;
    if task.has_next && is_near || (is_near || !is_picky) && places::is_against_the_crowd(world, row) {
        return end_leg(world, row);
    }
    // A new place would be out at the rim, and the way there lead through those who have arrived.
    if !is_near && places::has_joined_the_crowd(world, row) {
        return end_leg(world, row);
    }
    let (tick, pause) = (world.state.ticks, world.state.clock.ticks_in(RETRY_TIME));
    let unit = world.unit(row);
    if may_be_placed && !(is_near && task.placing == Placing::Open) && unit.delay.take_retry(tick, pause) {
        unit.delay.lost += 1.0;
        places::want_place(world, row);
    }
}
