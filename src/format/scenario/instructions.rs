//! What a command has units do, and how that is carried out.

use std::ops::Range;

use glam::Vec2;

use crate::error::Error;
use crate::format::scenery::Scenery;
use crate::{ClassId, Formation, Order, Point, Result, Sim, Target, UnitId};

#[derive(Debug)]
pub(super) enum Instruction {
    Order(Order),
    Formation(Order, Formation),
    Patrol(Order, Vec<Target>),
    /// To the nearest of the sites of these indices.
    Obstacles(Order, Vec<usize>),
    /// After the nearest of the units of these numbers.
    Follow(Order, Vec<Range<usize>>),
    Hold,
    Stop,
    Kill,
    Stow,
    Unstow(Point),
    Speed(f32),
    Class(ClassId),
    Team(u32),
    KnockBack([f32; 2], f32),
    PassFriends(bool),
    /// A team, and whether it no longer sees them.
    Unseen(u32, bool),
}

impl Instruction {
    /// `numbered` gives the id of each unit of the file, and `units` is not empty.
    pub fn apply(&self, sim: &mut Sim, units: &[UnitId], numbered: &[Option<UnitId>], scenery: &Scenery) -> Result<()> {
        let mut each =
            |change: &dyn Fn(&mut Sim, UnitId) -> Result<()>| units.iter().try_for_each(|&unit| change(sim, unit));
        match *self {
            Self::Speed(factor) => each(&|sim, unit| sim.set_speed_factor(unit, factor)),
            Self::Class(class) => each(&|sim, unit| sim.set_class(unit, class)),
            Self::Team(team) => each(&|sim, unit| sim.set_team(unit, team)),
            Self::KnockBack(offset, seconds) => each(&|sim, unit| sim.knock_back(unit, offset, seconds)),
            Self::PassFriends(passes) => each(&|sim, unit| sim.set_passes_friends(unit, passes)),
            Self::Unseen(team, unseen) => each(&|sim, unit| sim.set_unseen(unit, team, unseen)),
            Self::Order(order) => sim.order(units, order).map(drop),
            Self::Formation(order, ref formation) => sim.order_in_formation(units, order, formation).map(drop),
            Self::Patrol(order, ref points) => sim.order_with_targets(units, order, points).map(drop),
            Self::Obstacles(order, ref sites) => {
                let standing = sites.iter().flat_map(|&site| &scenery.sites[site].standing);
                match &standing.map(|&id| id.into()).collect::<Vec<Target>>()[..] {
                    [] => Err(Error::invalid("no obstacle that it names stands at this tick")),
                    targets => sim.order_with_targets(units, order, targets).map(drop),
                }
            }
            Self::Follow(order, ref numbers) => {
                let targets = numbers.iter().flat_map(|numbers| &numbered[numbers.clone()]).flatten();
                follow_nearest(sim, units, order, targets.copied())
            }
            Self::Hold => sim.hold(units),
            Self::Stop => sim.stop(units),
            Self::Kill => sim.remove(units),
            Self::Stow => sim.stow(units),
            Self::Unstow(at) => sim.unstow(units, at),
        }
    }
}

/// Those who have the same target share an order. If no target is left, nothing happens.
fn follow_nearest(sim: &mut Sim, units: &[UnitId], order: Order, targets: impl Iterator<Item = UnitId>) -> Result<()> {
    let place = |unit: UnitId| sim.position(unit).ok().map(|at| (unit, Vec2::from_slice(&at)));
    let targets: Vec<_> = targets
        .filter(|&unit| sim.state(unit).is_ok_and(|state| state != crate::UnitState::Stowed))
        .filter_map(place)
        .collect();
    let nearest = |(unit, at): (UnitId, Vec2)| {
        let others = targets.iter().filter(|(target, _)| *target != unit);
        others.min_by_key(|(_, there)| there.distance_squared(at).to_bits()).map(|&(target, _)| (target, unit))
    };
    let mut pairs: Vec<(UnitId, UnitId)> = units.iter().copied().filter_map(place).filter_map(nearest).collect();
    pairs.sort_unstable();
    for pack in pairs.chunk_by(|a, b| a.0 == b.0) {
        let followers: Vec<UnitId> = pack.iter().map(|pair| pair.1).collect();
        sim.order(&followers, Order { goal: Order::follow(pack[0].0).goal, ..order })?;
    }
    Ok(())
}
