//! What a command has units do, as the commands of the library.

use std::ops::Range;

use glam::Vec2;

use crate::error::Error;
use crate::format::scenery::Scenery;
use crate::{Command, Order, Result, Sim, Target, UnitId};

/// Stands for the unit of a command until that is given.
pub(super) const ANYONE: UnitId = UnitId { index: 0, check: 0 };

#[derive(Debug)]
pub(super) enum Instruction {
    /// A command that is whole but for its units.
    Give(Command),
    /// To the nearest of the sites of these indices.
    Obstacles(Order, Vec<usize>),
    /// After the nearest of the units of these numbers.
    Follow(Order, Vec<Range<usize>>),
}

impl Instruction {
    /// `numbered` gives the id of each unit of the file, and `units` is not empty.
    pub fn commands(
        &self,
        sim: &Sim,
        units: &[UnitId],
        numbered: &[Option<UnitId>],
        scenery: &Scenery,
    ) -> Result<Vec<Command>> {
        match *self {
            Self::Give(ref command) => Ok(command.given_to(units)),
            Self::Obstacles(order, ref sites) => {
                let standing = sites.iter().flat_map(|&site| &scenery.sites[site].standing);
                let targets: Vec<Target> = standing.map(|&id| id.into()).collect();
                if targets.is_empty() {
                    return Err(Error::invalid("no obstacle that it names stands at this tick"));
                }
                Ok(vec![Command::OrderWithTargets { units: units.to_vec(), order, targets }])
            }
            Self::Follow(order, ref numbers) => {
                let targets = numbers.iter().flat_map(|numbers| &numbered[numbers.clone()]).flatten();
                Ok(follow_nearest(sim, units, order, targets.copied()))
            }
        }
    }
}

/// Those who have the same target share an order. If no target is left, nothing happens.
fn follow_nearest(sim: &Sim, units: &[UnitId], order: Order, targets: impl Iterator<Item = UnitId>) -> Vec<Command> {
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
    let command = |pack: &[(UnitId, UnitId)]| Command::Order {
        units: pack.iter().map(|pair| pair.1).collect(),
        order: Order { goal: Order::follow(pack[0].0).goal, ..order },
    };
    pairs.chunk_by(|a, b| a.0 == b.0).map(command).collect()
}
