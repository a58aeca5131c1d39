//! What comes of a command.

use std::marker::PhantomData;

use warpath::Applied;

use crate::array::Column;
use crate::output::{Output, record};
use crate::{Type, Value};

/// The result of a call that stands for a command, which is a `T` unless the command was only kept.
pub(crate) struct Made<T>(Applied, PhantomData<T>);

impl<T> Made<T> {
    pub fn new(applied: Applied) -> Self {
        Self(applied, PhantomData)
    }
}

fn id(applied: &Applied) -> Option<u64> {
    Some(match applied {
        Applied::Units(units) => units.first()?.to_bits(),
        Applied::Order(id) => id.to_bits(),
        Applied::Class(id) => id.to_bits(),
        Applied::Bridge(id) => id.to_bits(),
        Applied::Obstacle(id) => id.to_bits(),
        Applied::Link(id) => id.to_bits(),
        Applied::Avoidance(id) => id.to_bits(),
        _ => return None,
    })
}

impl<'a, T: Output<'a>> Output<'a> for Made<T> {
    fn kind() -> Type {
        T::kind()
    }

    fn into_value(self) -> Value<'a> {
        match (self.0, T::kind()) {
            (Applied::Units(units), Type::Array(_)) => Column(units).into_value(),
            (applied, _) => id(&applied).into_value(),
        }
    }
}

record! {
    /// What came of one command of a packet.
    "Applied" = |outcome, warpath::Result<Applied>| {
        /// Why it was refused, if it was. Then it has changed nothing.
        refusal: Option<String> = outcome.as_ref().err().map(ToString::to_string),
        /// All of its units have gone since it was made.
        skipped: bool = outcome == Ok(Applied::Skipped),
        /// Its new order, class, bridge, obstacle, link or area to avoid, or the first of its new units.
        id: Option<u64> = outcome.as_ref().ok().and_then(id),
        /// Its new units.
        units: Option<Column<warpath::UnitId>> = match outcome {
            Ok(Applied::Units(units)) => Some(Column(units)),
            _ => None,
        },
    }
}
