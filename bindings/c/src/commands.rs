//! Commands as bytes, for lockstep.

use std::ffi::c_char;

use warpath::Command;

use crate::events::{Applied, AppliedKind};
use crate::kind::Kind;
use crate::pointers::{List, Mut, Out, Ref};
use crate::status::{Status, guard};
use crate::world::{World, ask, change, wrong_world};

/// Makes an empty list of commands. Pass it in place of a simulation to any call that gives orders, or changes units
/// or the map. Their ids and ranges are checked only when they are applied.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_commands_new(commands: Out<*mut World>) -> Status {
    guard(|| commands.fill("commands", || Ok(World::handle(Kind::Commands { list: Vec::new(), packet: Vec::new() }))))
}

/// Empties a list of commands into one packet of bytes, which last until the next is taken.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_take_packet(commands: Mut<World>, bytes: Out<*const u8>, count: Out<usize>) -> Status {
    change(commands, |world| {
        let Kind::Commands { list, packet } = world.kind_mut() else { return Err(wrong_world("a list of commands")) };
        count.fill("count", || {
            bytes.fill("bytes", || {
                *packet = Command::encode(&std::mem::take(list));
                Ok(packet.as_ptr())
            })?;
            Ok(packet.len())
        })
    })
}

/// Applies the commands of some packets that lie end to end. They may come from anyone: bad bytes are refused whole.
/// Units that have gone since are left out, and a command that is refused does not stop the rest. The results last
/// until the next such call, and either pointer for them may be null.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_apply(
    sim: Mut<World>,
    packets: List<u8>,
    count: usize,
    results: Out<*const Applied>,
    result_count: Out<usize>,
) -> Status {
    change(sim, |world| {
        // SAFETY: the count is this list's.
        let commands = Command::decode(unsafe { packets.get("packets", count) }?)?;
        let outcomes = world.sim_mut()?.apply_batch(&commands);
        world.applied.clear();
        for (command, outcome) in (0..).zip(outcomes) {
            list(Applied { command, ..Applied::default() }, outcome, &mut world.applied);
        }
        results.offer(world.applied.as_ptr());
        result_count.offer(world.applied.len());
        Ok(())
    })
}

/// Says whether some packets hold nothing but orders, none of them to a unit of another team. A game that does not
/// trust a player asks this before it applies that player's packet.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_are_orders_of(
    sim: Ref<World>,
    packets: List<u8>,
    count: usize,
    team: u32,
    are: Out<bool>,
) -> Status {
    ask(sim, "are", are, |world| {
        // SAFETY: the count is this list's.
        let (sim, commands) = (world.sim()?, Command::decode(unsafe { packets.get("packets", count) }?)?);
        Ok(commands.iter().all(|command| sim.is_order_of(command, team)))
    })
}

/// Gives the number that lockstep peers compare before a match. Those with the same one play alike.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_lockstep_version() -> u32 {
    warpath::LOCKSTEP_VERSION
}

/// Gives the library's version, such as "0.3.0". It lasts while the library is loaded.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

fn list(blank: Applied, outcome: warpath::Result<warpath::Applied>, all: &mut Vec<Applied>) {
    use warpath::Applied::{Avoidance, Bridge, Class, Link, Obstacle, Order, Skipped, Units};
    let of = |kind| Applied { kind, ..blank };
    all.push(match outcome {
        Ok(Units(units)) => {
            return all.extend(units.into_iter().map(|unit| Applied { unit: unit.into(), ..of(AppliedKind::Unit) }));
        }
        Ok(Skipped) => of(AppliedKind::Skipped),
        Ok(Order(id)) => Applied { order: id.into(), ..of(AppliedKind::Order) },
        Ok(Class(id)) => Applied { unit_class: id.into(), ..of(AppliedKind::UnitClass) },
        Ok(Bridge(id)) => Applied { bridge: id.into(), ..of(AppliedKind::Bridge) },
        Ok(Obstacle(id)) => Applied { obstacle: id.into(), ..of(AppliedKind::Obstacle) },
        Ok(Link(id)) => Applied { link: id.into(), ..of(AppliedKind::Link) },
        Ok(Avoidance(id)) => Applied { area: id.into(), ..of(AppliedKind::Avoidance) },
        Ok(_) => blank,
        Err(error) => Applied { status: guard(|| Err(error.into())), ..of(AppliedKind::Refused) },
    });
}

#[test]
fn the_version_is_the_librarys() {
    assert_eq!(env!("CARGO_PKG_VERSION"), warpath::VERSION);
}
