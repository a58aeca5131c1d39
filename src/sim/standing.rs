//! The units that paths and places must reckon with, listed once in a tick that needs them.

use glam::Vec2;

use super::orders::Wants;
use super::units::{Activity, Gait, UnitState};
use super::world::World;
use crate::search::Discs;

/// The mass of a follower in range. Friends go round it if they can.
const ENGAGED_MASS: f32 = 1e30;
/// That of one that waits for room. It is in the way too, but takes no stand from those who wait.
pub(super) const WAITING_MASS: f32 = 1e24;
/// A unit of this mass gets past those who wait, and not those in range.
pub(super) const ORBITING_MASS: f32 = 1e27;
/// A unit of this mass gets past every idle friend, and no follower.
pub(super) const INSISTING_MASS: f32 = 1e20;

#[derive(Clone, Debug, Default)]
pub(super) struct Standing {
    all: Discs,
    /// The same without the units that a team does not see, for each team that has any.
    fogged: Vec<(u32, Discs)>,
    /// The goals that units keep for themselves.
    pub claims: Discs,
    /// The greatest mass of an idle unit, and whether any follower stands.
    pub heaviest: f32,
    pub has_followers: bool,
    has_units: bool,
    has_claims: bool,
}

impl Standing {
    /// The units have moved.
    pub fn forget(&mut self) {
        (self.has_units, self.has_claims) = (false, false);
    }

    /// Those that a team sees. [`list`](Self::list) comes first.
    pub fn seen_by(&self, team: u32) -> &Discs {
        self.fogged.iter().find(|(fogged, _)| *fogged == team).map_or(&self.all, |(_, discs)| discs)
    }

    /// The same, and the claims to add to.
    pub fn split(&mut self, team: u32) -> (&Discs, &mut Discs) {
        (self.fogged.iter().find(|(fogged, _)| *fogged == team).map_or(&self.all, |(_, discs)| discs), &mut self.claims)
    }

    pub fn list(&mut self, world: &World) {
        if std::mem::replace(&mut self.has_units, true) {
            return;
        }
        crate::profile::zone!("list standing units");
        let unseen = &world.state.unseen;
        (self.heaviest, self.has_followers) = list_into(&mut self.all, world, |_| true);
        self.fogged.retain(|(team, _)| unseen.iter().any(|(_, blind)| blind == team));
        for &(_, team) in unseen {
            if self.fogged.iter().all(|(known, _)| *known != team) {
                self.fogged.push((team, Discs::default()));
            }
        }
        for (team, discs) in &mut self.fogged {
            list_into(discs, world, |index| !unseen.contains(&(index, *team)));
        }
    }

    /// Lists the claims too, but for those of orders that are about to get new places.
    pub fn list_with_claims(&mut self, world: &World) {
        self.list(world);
        if std::mem::replace(&mut self.has_claims, true) {
            return;
        }
        self.claims.reset(&world.planner.map);
        for (row, duty) in world.state.roster.columns.duties.iter().enumerate() {
            if let Some(task) = duty.task().filter(|task| task.placing.is_claim() && !task.has_next)
                && world.state.orders[task.order].wants == Wants::Nothing
            {
                self.claims.add(world.disc_of(row, task.goal, None));
            }
        }
    }
}

/// Gives the greatest mass of an idle unit, and whether any follower stands.
fn list_into(discs: &mut Discs, world: &World, is_seen: impl Fn(u32) -> bool) -> (f32, bool) {
    let (units, mut heaviest, mut has_followers) = (&world.state.roster.columns, 0.0_f32, false);
    discs.reset(&world.planner.map);
    for (row, (&state, gait)) in units.states.iter().zip(&units.gaits).enumerate() {
        let (yields, mass) = match state {
            _ if gait.factor == 0.0 && state.is_on_map() => (false, None),
            UnitState::Holding => (false, None),
            UnitState::Idle => (true, None),
            UnitState::InRange if gait.has(Gait::DRIFTING) || gait.velocity == Vec2::ZERO => (true, Some(ENGAGED_MASS)),
            UnitState::Queued if units.activities[row] == Activity::AwaitingRoom => (true, Some(WAITING_MASS)),
            _ => continue,
        };
        if is_seen(units.ids[row].index) {
            let disc = world.disc_of(row, units.spot(row), yields.then_some(units.teams[row]));
            heaviest = heaviest.max(if yields { disc.mass } else { 0.0 });
            has_followers |= mass.is_some();
            discs.add(disc.with_mass(mass.unwrap_or(disc.mass)));
        }
    }
    (heaviest, has_followers)
}
