//! The one handle: a level, a planner or a simulation.

use warpath::{Map, MapBuilder, Planner, Sim};

use crate::growable::Growable;
use crate::kind::Kind;
use crate::pointers::{Mut, Out, Ref, handle};
use crate::status::{Failure, Outcome, Status, guard};
use crate::tick::UnitEvent;

/// A map, and what runs on it. It is of one of three kinds:
///
/// - A level is being laid out. It takes classes, bridges and edits.
/// - A planner takes classes and edits, and answers questions about the map and its paths.
/// - A simulation does all that a planner does, and moves units.
#[derive(Clone)]
pub struct World {
    kind: Kind,
    /// The last tick's, as C reads them.
    pub(crate) events: Vec<UnitEvent>,
    /// A change was cut short by a panic.
    broken: bool,
}

pub fn wrong_world(needed: &str) -> Failure {
    Failure::new(Status::WrongWorld, format!("this call needs a world that is {needed}"))
}

impl World {
    pub fn handle(kind: Kind) -> *mut Self {
        handle(Self { kind, events: Vec::new(), broken: false })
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
            Kind::Level(_) => Err(wrong_world("a planner or a simulation")),
            Kind::Planner(planner) => Ok(planner),
            Kind::Sim(sim) => Ok(sim.planner()),
        }
    }

    pub fn map(&self) -> Outcome<&Map> {
        self.planner().map(Planner::map)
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

    fn change(&mut self, call: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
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

/// Runs a call that adds something to a world, and offers its id.
pub fn add<T>(world: Mut<World>, id: Out<T>, call: impl FnOnce(&mut World) -> Outcome<T>) -> Status {
    change(world, |world| call(world).map(|made| id.offer(made)))
}

/// Settings of a planner or a simulation. Lockstep peers must agree on the tick rate and the plan budget.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Config {
    /// Set by `warpath_config_init`.
    pub size: u32,
    /// The threads to work on, the calling one included. The default of 0 means one a core.
    pub threads: u32,
    /// The ticks in a second of game time. The default is 20.
    pub tick_hz: f32,
    /// The planning work, in about expanded nodes, after which a tick leaves paths for the next. 0 is the default.
    pub plan_budget: u32,
}

// SAFETY: it is `repr(C)`, and begins with its size.
unsafe impl Growable for Config {
    const NAME: &str = "config";
    const DEFAULT: Self = Self { size: 0, threads: 0, tick_hz: 20.0, plan_budget: 0 };
}

/// The library's settings for a pointer that may be null.
pub fn settings(config: &Ref<Config>) -> Outcome<warpath::Config> {
    let Config { threads, tick_hz, plan_budget, .. } =
        if config.raw().is_null() { Config::DEFAULT } else { Config::read(config)? };
    let config = warpath::Config::default().with_threads(threads as usize).with_tick_hz(tick_hz);
    Ok(if plan_budget == 0 { config } else { config.with_plan_budget(plan_budget) })
}

/// Fills in the defaults. `size` is `sizeof *config`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_config_init(config: Out<Config>, size: usize) -> Status {
    // SAFETY: the size is this struct's.
    guard(|| unsafe { Config::DEFAULT.write(config, size) })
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

/// Frees a world. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_world_free(world: Mut<World>) {
    guard(|| {
        // SAFETY: every world comes from `handle`, and the caller gives this one up.
        unsafe { world.free() };
        Ok(())
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code_and_breaks_the_world() -> Outcome {
        let mut world = World { kind: Kind::Level(Map::builder(4, 4)?.into()), events: Vec::new(), broken: false };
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
