//! What passes between a script and the library.

use std::borrow::Cow;

use crate::{Array, World};

pub enum Value<'a> {
    /// `undefined` or `None`.
    Nothing,
    Bool(bool),
    Number(f64),
    /// A `bigint` or an `int`.
    Id(u64),
    /// A result that is a `number` or an `int`.
    Count(i64),
    Text(Cow<'static, str>),
    Bytes(Vec<u8>),
    Array(Array<'a>),
    List(Vec<Self>),
    /// A result of a fixed length.
    Tuple(Vec<Self>),
    /// An argument's keys, as the script spelt them.
    Object(Vec<(String, Self)>),
    /// A result's keys, as Rust spells them.
    Record(Vec<(&'static str, Self)>),
    World(World),
    /// An argument of a type that no call takes.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    JavaScript,
    Python,
}

impl Language {
    /// This language's name for one in snake case.
    pub fn spell(self, name: &str) -> impl Iterator<Item = char> {
        let is_keyword = self == Self::Python && matches!(name, "from" | "except");
        let mut begins_word = false;
        let letters = name.chars().filter_map(move |letter| {
            let capital = std::mem::replace(&mut begins_word, self == Self::JavaScript && letter == '_');
            (!begins_word).then(|| if capital { letter.to_ascii_uppercase() } else { letter })
        });
        letters.chain(is_keyword.then_some('_'))
    }

    pub fn name(self, name: &str) -> String {
        self.spell(name).collect()
    }
}
