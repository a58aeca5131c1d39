//! The units that paths and places must reckon with, listed once in a tick that needs them.

use super::orders::Wants;
use super::units::UnitState;
use super::world::World;
use crate::search::Discs;

/// The mass of a follower in range. Friends go round it if they can.
const ENGAGED_MASS: f32 = 1e30;

#[derive(Clone, Debug, Default)]
pub(super) struct Standing {
    all: Discs,
    /// The same without the units that a team does not see, for each team that has any.
    fogged: Vec<(u32, Discs)>,
    /// The goals that units keep for themselves.
    pub claims: Discs,
    /// The greatest mass of a unit that steps aside.
    pub heaviest: f32,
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
        self.heaviest = list_into(&mut self.all, world, |_| true);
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
        for (row, task) in world.state.roster.columns.tasks.iter().enumerate() {
            if let Some(task) = task.filter(|task| task.placing.is_claim() && !task.has_next)
                && world.state.orders[task.order].wants == Wants::Nothing
            {
                self.claims.add(world.disc_of(row, task.goal, None));
            }
        }
    }
}

/// Gives the greatest mass of one that steps aside.
fn list_into(discs: &mut Discs, world: &World, is_seen: impl Fn(u32) -> bool) -> f32 {
    let (units, mut heaviest) = (&world.state.roster.columns, 0.0_f32);
    discs.reset(&world.planner.map);
    for (row, (&state, gait)) in units.states.iter().zip(&units.gaits).enumerate() {
        let yields = match state {
            _ if gait.factor == 0.0 && state.is_on_map() => false,
            UnitState::Idle | UnitState::InRange => true,
            UnitState::Holding => false,
            _ => continue,
        };
        if is_seen(units.ids[row].index) {
            let disc = world.disc_of(row, units.spot(row), yields.then_some(units.teams[row]));
            let disc = if state == UnitState::InRange { disc.with_mass(ENGAGED_MASS) } else { disc };
            heaviest = heaviest.max(if yields { disc.mass } else { 0.0 });
            discs.add(disc);
        }
    }
    heaviest
}
