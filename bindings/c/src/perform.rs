//! Every change is a `Command`, which a world carries out, and a list keeps.

use warpath::{Applied, Command};

use crate::ids::{AvoidanceId, BridgeId, ClassId, LinkId, ObstacleId, OrderId, UnitId};
use crate::kind::Kind;
use crate::pointers::{Mut, Out, Room};
use crate::status::{Outcome, Status, guard};
use crate::world::World;

/// The command is made before the world is borrowed, since its arguments may lie in the world's own columns.
fn run(mut world: Mut<World>, make: impl FnOnce() -> Outcome<Command>, then: impl FnOnce(Applied)) -> Status {
    guard(|| {
        let command = make()?;
        world.get("world")?.change(|world| {
            then(match world.kind_mut() {
                Kind::Sim(sim) => sim.apply_command(&command)?,
                Kind::Commands { list, .. } => {
                    // What no peer would read is refused here, so that it does not spoil a whole packet.
                    list.extend(Command::decode(&Command::encode(&[command]))?);
                    Applied::Done
                }
                Kind::Level(level) => level.apply_command(&command)?,
                Kind::Planner(planner) => planner.apply_command(&command)?,
            });
            Ok(())
        })
    })
}

/// Runs a call that has no result.
pub fn perform(world: Mut<World>, make: impl FnOnce() -> Outcome<Command>) -> Status {
    run(world, make, drop)
}

/// Runs a call that makes something, and offers its id.
pub fn create<T: Made>(world: Mut<World>, id: Out<T>, make: impl FnOnce() -> Outcome<Command>) -> Status {
    run(world, make, |applied| T::of(applied).map_or((), |made| id.offer(made)))
}

/// Runs a call that adds units, and writes their ids.
pub fn populate(world: Mut<World>, ids: Room<UnitId>, make: impl FnOnce() -> Outcome<Command>) -> Status {
    run(world, make, |applied| {
        if let Applied::Units(units) = applied {
            ids.write(units);
        }
    })
}

pub trait Made: Sized {
    fn of(applied: Applied) -> Option<Self>;
}

impl Made for UnitId {
    fn of(applied: Applied) -> Option<Self> {
        if let Applied::Units(units) = applied { units.first().map(|&unit| unit.into()) } else { None }
    }
}

macro_rules! made {
    ($($variant:ident($id:ty)),*) => {$(
        impl Made for $id {
            fn of(applied: Applied) -> Option<Self> {
                if let Applied::$variant(id) = applied { Some(id.into()) } else { None }
            }
        }
    )*};
}
made!(Order(OrderId), Class(ClassId), Bridge(BridgeId), Obstacle(ObstacleId), Link(LinkId), Avoidance(AvoidanceId));
