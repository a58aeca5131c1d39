//! What `declare` needs to know of a value's type.

use crate::{Element, Owner};

pub enum Type {
    /// As TypeScript and Python write it. The preambles in `declare` define the names.
    Spelt(&'static str, &'static str),
    Array(Element),
    List(Box<Self>),
    /// A list that is only read.
    Sequence(Box<Self>),
    Optional(Box<Self>),
    Choice {
        name: &'static str,
        words: Vec<&'static str>,
    },
    Record {
        name: &'static str,
        doc: &'static str,
        fields: Vec<Field>,
        is_argument: bool,
        /// Groups of keys, of which an argument has just one.
        one_of: &'static [&'static [&'static str]],
    },
    World(Owner),
}

/// A record's key, or a call's parameter.
pub struct Field {
    pub name: &'static str,
    pub doc: &'static str,
    pub kind: Type,
}

impl Type {
    /// The type of an optional value that is there.
    pub fn required(&self) -> &Self {
        if let Self::Optional(inner) = self { inner } else { self }
    }

    pub(crate) fn optional(self) -> Self {
        Self::Optional(Box::new(self))
    }
}
