//! What an armed unit may do about an enemy, which follows from what it is doing.

use glam::Vec2;

use crate::search::{Mark, Sight, Zone};
use crate::sim::arms::{Arms, Fighter};
use crate::sim::lifecycle::post_of;
use crate::sim::orders::{Goal, Order};
use crate::sim::quarry::quarry_of;
use crate::sim::tuning::LONGEST_DETOUR;
use crate::sim::units::{Activity, UnitId};
use crate::sim::world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stance {
    /// It goes for enemies that are in sight of this point too: its post, or where it was last led astray.
    Guard(Vec2),
    /// Its order has it go for whatever it meets.
    March,
    /// It only turns.
    Hold,
    /// It was told to follow this unit.
    Attack(UnitId),
    Peace,
}

/// An armed unit, as it looks round.
pub(super) struct Lookout<'a> {
    pub world: &'a World,
    pub row: usize,
    pub fighter: &'a Fighter,
    pub arms: Arms,
}

impl<'a> Lookout<'a> {
    #[inline]
    pub fn of(world: &'a World, row: usize) -> Option<Self> {
        let fighter = world.state.armoury.of(world.units().ids[row].index);
        Some(Self { world, row, fighter, arms: fighter.arms? })
    }

    #[inline]
    pub fn stance(&self) -> Stance {
        let (state, units, row) = (&self.world.state, self.world.units(), self.row);
        let order = state.ordered_task(row).map(|task| &state.orders[task.record].order);
        match (order, units.activities[row]) {
            (_, Activity::Stowed(_)) => Stance::Peace,
            // It is in range of a wall, and not of the unit that it follows.
            (Some(Order { goal: Goal::Unit(_), .. }), _) if state.besieged(row).is_some() => Stance::Peace,
            (Some(Order { goal: Goal::Unit(target), .. }), _) => Stance::Attack(*target),
            _ if self.fighter.holds_fire => Stance::Peace,
            (Some(Order { fight: false, .. }), _) | (None, Activity::Driven) => Stance::Peace,
            (Some(_), _) if state.ticks < self.fighter.wary_until => Stance::Guard(self.fighter.left_at),
            (Some(_), _) => Stance::March,
            (None, Activity::Holding(_)) => Stance::Hold,
            (None, _) => Stance::Guard(post_of(self.world, row).spot.at),
        }
    }

    /// The enemy that it is on a sortie against.
    #[inline]
    pub fn engaged(&self) -> Option<UnitId> {
        let sortie = self.world.units().task(self.row).filter(|task| task.is_sortie())?;
        if let Goal::Unit(enemy) = self.world.state.orders[sortie.record].order.goal { Some(enemy) } else { None }
    }

    /// How far it walks to get at an enemy, and is led from its way.
    pub fn leash(&self) -> f32 {
        LONGEST_DETOUR * self.arms.sight
    }

    /// Whether a unit is one that it may strike.
    #[inline]
    pub fn is_fair_game(&self, other: usize) -> bool {
        let (world, units) = (self.world, self.world.units());
        self.arms.hits(world.kind_of(other).flying)
            && units.activities[other].is_on_map()
            && !world.are_friends(self.row, other)
            && world.state.teams.sees(units.teams[self.row], units.ids[other].index)
    }

    /// Whether a stance lets it go for a unit.
    #[inline]
    pub fn may_go_for(&self, stance: Stance, other: usize) -> bool {
        let is_near_post = |post: Vec2| self.gap_from(post, other) <= self.arms.sight;
        self.is_fair_game(other) && if let Stance::Guard(post) = stance { is_near_post(post) } else { true }
    }

    /// The gap between a unit's rim and its own, if it stood at a point.
    #[inline]
    pub fn gap_from(&self, at: Vec2, other: usize) -> f32 {
        at.distance(self.world.units().at(other))
            - self.world.kind_of(other).radius
            - self.world.kind_of(self.row).radius
    }

    /// Higher goes first.
    #[inline]
    pub fn rank_of(&self, other: usize) -> i64 {
        let (armoury, index) = (&self.world.state.armoury, self.world.units().ids[other].index);
        match armoury.has_priorities() {
            true => {
                i64::from(armoury.class_priority(self.world.class_of(other))) + i64::from(armoury.of(index).priority)
            }
            false => 0,
        }
    }

    /// Its sortie against a unit.
    pub fn order_against(&self, other: usize) -> Order {
        Order::follow(self.world.units().ids[other]).within(self.arms.within).clear_shot(self.arms.clear_shot)
    }

    pub fn mark_of(&self, other: usize) -> Mark {
        let quarry = quarry_of(self.world, other);
        Mark::Unit(quarry.point, quarry.radius)
    }

    pub fn sight_of(&self, other: usize) -> Option<Sight> {
        let eye = self.world.kind_of(self.row).body_height / 2.0;
        self.arms.clear_shot.then(|| Sight { eye, aim: quarry_of(self.world, other).middle.unwrap_or(eye) })
    }

    /// Where it has a unit in range.
    pub fn zone_round(&self, other: usize) -> Zone {
        let zone = Zone::around(self.mark_of(other), self.arms.within, self.world.kind_of(self.row).radius);
        self.sight_of(other).map_or(zone, |sight| zone.in_sight(sight, Some(self.world.units().teams[self.row])))
    }

    pub fn has_in_range(&self, other: usize) -> bool {
        self.zone_round(other).holds(self.world.view_of(self.row), self.world.units().spot(self.row))
    }
}
