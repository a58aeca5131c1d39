//! What a script's objects hold.

use warpath::{Applied, Command, Map, MapBuilder, Sim};

use crate::output::Output;
use crate::{Failure, Result, Type, Value};

/// A script's class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    Level,
    Sim,
    Commands,
}

impl Owner {
    pub const ALL: [Self; 3] = [Self::Level, Self::Sim, Self::Commands];

    pub fn doc(self) -> &'static str {
        match self {
            Self::Level => "A map that is being laid out. A `Sim` takes a copy.",
            Self::Commands => {
                "Takes the calls that change a `Sim`, and keeps them for a packet. Their ids and ranges are checked \
                 when they are applied."
            }
            Self::Sim => {
                "Moves armies: takes orders, plans, steers, and reports how each order ends. Its columns share one \
                 order of rows, which any change to it may alter."
            }
        }
    }
}

#[derive(Clone)]
pub struct World {
    pub(crate) kind: Kind,
    /// What `interpolated` last lent.
    pub(crate) places: Vec<[f32; 3]>,
}

#[derive(Clone)]
pub(crate) enum Kind {
    Level(Box<MapBuilder>),
    Sim(Box<Sim>),
    Commands(Box<CommandList>),
}

#[derive(Clone, Default)]
pub(crate) struct CommandList(pub Vec<Command>);

impl World {
    /// Carries a command out, or in a list keeps it.
    pub(crate) fn perform(&mut self, command: Command) -> Result<Applied> {
        Ok(match &mut self.kind {
            Kind::Level(level) => level.apply_command(&command)?,
            Kind::Sim(sim) => sim.apply_command(&command)?,
            Kind::Commands(list) => {
                // What no peer would read is refused here, so that it does not spoil a whole packet.
                list.0.extend(Command::decode(&Command::encode(&[command]))?);
                Applied::Done
            }
        })
    }

    pub(crate) fn map(&self) -> Result<&Map> {
        if let Kind::Level(level) = &self.kind { Ok(level.map()) } else { Sim::of(self).map(Sim::map) }
    }
}

/// What a call works on.
pub(crate) trait Part {
    fn of(world: &World) -> Result<&Self>;

    fn of_mut(world: &mut World) -> Result<&mut Self>;
}

impl Part for World {
    fn of(world: &World) -> Result<&Self> {
        Ok(world)
    }

    fn of_mut(world: &mut World) -> Result<&mut Self> {
        Ok(world)
    }
}

macro_rules! parts {
    ($($kind:ident($rust:ty)),*) => {$(
        impl Part for $rust {
            fn of(world: &World) -> Result<&Self> {
                let Kind::$kind(part) = &world.kind else { return Err(needs(Owner::$kind)) };
                Ok(part)
            }

            fn of_mut(world: &mut World) -> Result<&mut Self> {
                let Kind::$kind(part) = &mut world.kind else { return Err(needs(Owner::$kind)) };
                Ok(part)
            }
        }

        impl<'a> Output<'a> for $rust {
            fn kind() -> Type {
                Type::World(Owner::$kind)
            }

            fn into_value(self) -> Value<'a> {
                Value::World(World { kind: Kind::$kind(self.into()), places: Vec::new() })
            }
        }
    )*};
}
parts!(Level(MapBuilder), Sim(Sim), Commands(CommandList));

fn needs(owner: Owner) -> Failure {
    Failure::invalid(format!("this call needs a {owner:?}"))
}
