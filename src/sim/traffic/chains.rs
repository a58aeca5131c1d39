//! Rule B: follows who waits for whom, to the head of each chain.

use crate::hash::LookupMap;
use crate::search::Hindrance;
use crate::sim::tuning::HELD_TIME;
use crate::sim::units::{Activity, flag, need};
use crate::sim::world::World;

/// How a chain ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Head {
    /// At a unit that gets on.
    Advances,
    /// At a friend that stands, and could make way.
    Friend(u32),
    /// At a unit that will not.
    Firm(u32),
    /// At a held unit that has nobody in its way.
    Stuck(u32),
    /// In a circle, of which this unit is a part.
    Circle(u32),
}

/// The held units in the order of their rows, with the heads of their chains.
#[derive(Debug, Default)]
pub(super) struct Chains {
    pub rows: Vec<u32>,
    /// `None` for one whose chain is being followed.
    heads: LookupMap<u32, Option<Head>>,
    trail: Vec<u32>,
}

impl Chains {
    pub fn head_of(&self, row: u32) -> Head {
        self.heads.get(&row).copied().flatten().unwrap_or(Head::Advances)
    }

    pub fn follow(&mut self, world: &World) {
        world.state.roster.list_in_need(need::HELP, &mut self.rows);
        self.heads.clear();
        for &start in &self.rows {
            let mut row = start;
            let head = loop {
                if let Some(known) = self.heads.get(&row) {
                    break known.unwrap_or(Head::Circle(row));
                }
                self.heads.insert(row, None);
                self.trail.push(row);
                match next_in_chain(world, row as usize) {
                    Ok(next) => row = next,
                    Err(head) => break head,
                }
            };
            self.trail.drain(..).for_each(|row| _ = self.heads.insert(row, Some(head)));
        }
    }
}

/// Whether a unit stands in its bay.
pub(super) fn is_in_bay(world: &World, row: usize) -> bool {
    world.units().activities[row] == Activity::MakingWay && !world.units().routes[row].exists
}

/// The held unit that one waits for, or else the head of its chain.
fn next_in_chain(world: &World, row: usize) -> Result<u32, Head> {
    let units = world.units();
    let is_retreating = |row: usize| units.activities[row] == Activity::MakingWay && !is_in_bay(world, row);
    if units.activities[row] == Activity::Waiting || is_retreating(row) && units.gaits[row].stalled < HELD_TIME {
        return Err(Head::Advances);
    }
    let blocker =
        world.find(units.delays[row].blocker).filter(|&blocker| blocker != row).ok_or(Head::Stuck(row as u32))?;
    let (activity, gait) = (units.activities[blocker], &units.gaits[blocker]);
    let is_in_contact = matches!(units.activities[row], Activity::Travelling | Activity::Barred) || is_retreating(row);
    let is_too_heavy = world.kind_of(blocker).outweighs(world.kind_of(row)) && !units.gaits[row].has(flag::INSISTS);
    let stands = activity.stands() && !gait.has(flag::GOES) || is_in_contact && is_in_bay(world, blocker);
    match activity {
        Activity::Crossing | Activity::Stowed(_) => Err(Head::Advances),
        _ if units.is_fixed(blocker) || activity == Activity::Driven && gait.slow > HELD_TIME => {
            Err(Head::Firm(blocker as u32))
        }
        _ if stands && activity != Activity::MakingWay && (is_too_heavy || !world.are_friends(row, blocker)) => {
            Err(Head::Firm(blocker as u32))
        }
        _ if stands => Err(Head::Friend(blocker as u32)),
        // One that is barred itself can still make way for those who go elsewhere.
        Activity::Barred
            if units.routes[row].hindrance != Hindrance::Blocked && units.delays[row].waited > 2.0 * HELD_TIME =>
        {
            Err(Head::Friend(blocker as u32))
        }
        _ if units.needs(blocker, need::HELP) => Ok(blocker as u32),
        _ => Err(Head::Advances),
    }
}
