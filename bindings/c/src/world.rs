//! The one handle: a level, a planner, a simulation or a list of commands.

use warpath::{Map, MapBuilder, Planner, Sim};

use crate::config::{Config, settings};
use crate::events::{Applied, UnitEvent};
use crate::kind::Kind;
use crate::pointers::{Mut, Out, Ref, handle};
use crate::status::{Failure, Outcome, Status, guard};

/// A map, and what runs on it. It is of one of four kinds:
///
/// - A level is being laid out. It takes classes, bridges and edits.
/// - A planner takes classes and edits, and answers questions about the map and its paths.
/// - A simulation does all that a planner does, and moves units.
/// - A list of commands takes the calls that change a simulation, and keeps them for later. It gives no ids.
#[derive(Clone)]
pub struct World {
    kind: Kind,
    /// The last tick's, as C reads them.
    pub(crate) events: Vec<UnitEvent>,
    /// What came of the last commands, likewise.
    pub(crate) applied: Vec<Applied>,
    /// A change was cut short by a panic.
    broken: bool,
}

pub fn wrong_world(needed: &str) -> Failure {
    Failure::new(Status::WrongWorld, format!("this call needs a world that is {needed}"))
}

impl World {
    fn new(kind: Kind) -> Self {
        Self { kind, events: Vec::new(), applied: Vec::new(), broken: false }
    }

    pub fn handle(kind: Kind) -> *mut Self {
        handle(Self::new(kind))
    }

    pub fn kind_mut(&mut self) -> &mut Kind {
        &mut self.kind
    }

    pub fn level_mut(&mut self) -> Outcome<&mut MapBuilder> {
        let Kind::Level(level) = &mut self.kind else { return Err(wrong_world("a level")) };
        Ok(level)
    }

    pub fn planner(&self) -> Outcome<&Planner> {
        match &self.kind {
            Kind::Level(_) | Kind::Commands { .. } => Err(wrong_world("a planner or a simulation")),
            Kind::Planner(planner) => Ok(planner),
            Kind::Sim(sim) => Ok(sim.planner()),
        }
    }

    pub fn map(&self) -> Outcome<&Map> {
        if let Kind::Level(level) = &self.kind { Ok(level.map()) } else { self.planner().map(Planner::map) }
    }

    pub fn sim(&self) -> Outcome<&Sim> {
        let Kind::Sim(sim) = &self.kind else { return Err(wrong_world("a simulation")) };
        Ok(sim)
    }

    pub fn sim_mut(&mut self) -> Outcome<&mut Sim> {
        let Kind::Sim(sim) = &mut self.kind else { return Err(wrong_world("a simulation")) };
        Ok(sim)
    }

    fn copy_of_map(&self) -> Outcome<Map> {
        match &self.kind {
            Kind::Level(level) => Ok(level.clone().build()?),
            _ => self.map().cloned(),
        }
    }

    fn check_whole(&self) -> Outcome {
        if self.broken { Err(Failure::new(Status::Panic, "an earlier panic has broken this world")) } else { Ok(()) }
    }

    pub fn change(&mut self, call: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        self.check_whole()?;
        self.broken = true;
        let outcome = call(self);
        self.broken = false;
        outcome
    }
}

/// Runs a call that reads a world.
pub fn read(world: Ref<World>, call: impl FnOnce(&World) -> Outcome) -> Status {
    guard(|| {
        let world = world.get("world")?;
        world.check_whole()?;
        call(world)
    })
}

/// Runs a call that reads a world and has one answer.
pub fn ask<T>(world: Ref<World>, name: &str, answer: Out<T>, call: impl FnOnce(&World) -> Outcome<T>) -> Status {
    read(world, |world| answer.fill(name, || call(world)))
}

/// Runs a call that changes a world.
pub fn change(mut world: Mut<World>, call: impl FnOnce(&mut World) -> Outcome) -> Status {
    guard(|| world.get("world")?.change(call))
}

/// Makes a level of `width` by `height` cells of level, open ground.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_level_new(width: u32, height: u32, level: Out<*mut World>) -> Status {
    guard(|| level.fill("level", || Ok(World::handle(Kind::Level(Map::builder(width, height)?.into())))))
}

/// Makes a planner on a copy of a world's map, which must have a class. `config` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_planner_new(world: Ref<World>, config: Ref<Config>, planner: Out<*mut World>) -> Status {
    ask(world, "planner", planner, |world| {
        Ok(World::handle(Kind::Planner(Planner::new(world.copy_of_map()?, settings(&config)?)?.into())))
    })
}

/// Makes a simulation with no units on a copy of a world's map, which must have a class. `config` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_sim_new(world: Ref<World>, config: Ref<Config>, sim: Out<*mut World>) -> Status {
    ask(world, "sim", sim, |world| {
        Ok(World::handle(Kind::Sim(Sim::new(world.copy_of_map()?, settings(&config)?)?.into())))
    })
}

/// Makes a copy of a world, which goes on as the original would. Ids hold in both.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_world_clone(world: Ref<World>, copy: Out<*mut World>) -> Status {
    ask(world, "copy", copy, |world| Ok(handle(world.clone())))
}

/// Makes a simulation the same as another, for rollback or look-ahead. It reuses its memory, which a clone cannot.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_copy_from(sim: Mut<World>, source: Ref<World>) -> Status {
    if sim.is(&source) {
        return read(source, |source| source.sim().map(drop));
    }
    change(sim, |world| {
        let source = source.get("source")?;
        source.check_whole()?;
        world.sim_mut()?.clone_from(source.sim()?);
        Ok(())
    })
}

/// Frees a world. Copies share their threads, and freeing the last of them waits until those have ended. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_world_free(world: Mut<World>) {
    guard(|| {
        // SAFETY: every world comes from `handle`, and the caller gives this one up.
        drop(unsafe { world.take() });
        Ok(())
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_breaks_the_world() -> Outcome {
        let mut world = World::new(Kind::Level(Map::builder(4, 4)?.into()));
        assert_eq!(guard(|| world.change(|_| Err(Failure::invalid("no")))), Status::InvalidValue);
        assert_eq!(guard(|| world.change(|_| Ok(()))), Status::Ok);

        assert_eq!(guard(|| world.change(|_| panic!("row 7"))), Status::Panic);
        // SAFETY: the message ends in a zero, and no call fails while it is read.
        let message = unsafe { std::ffi::CStr::from_ptr(crate::status::warpath_last_error()) };
        assert_eq!(message, c"warpath met a bug: row 7");
        assert_eq!(guard(|| world.change(|_| Ok(()))), Status::Panic);
        Ok(())
    }
}
