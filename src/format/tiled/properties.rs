//! The custom properties of a tile, a tileset, an object or a layer, read as our flags, numbers and names.

use std::borrow::Cow;

use super::inheritance::{Origin, Value, Values};
use crate::format::names::{choose, likely_misspelling};

/// Properties that are a mistake where they have no meaning.
const RESERVED: [&str; 6] = ["terrain", "solid", "height", "axis", "placed", "ignore"];
const FLAGS: [(&str, bool); 6] =
    [("true", true), ("false", false), ("1", true), ("0", false), ("yes", true), ("no", false)];

/// Every value is read from its text, whatever its type, since the editor makes a new property a string.
pub(super) struct Properties<'a>(pub Values<'a>);

impl Properties<'_> {
    /// Properties other than `known` are the game's, unless they look like a misspelling. An object does not answer
    /// for its tile's.
    pub fn check_spelling(&self, known: &[&str]) -> Result<&Self, String> {
        let mut others = self.0.iter().filter(|(name, value)| !known.contains(name) && value.origin() != Origin::Tile);
        match others.find_map(|(name, _)| Some((name, likely_misspelling(name, known.iter().copied())?))) {
            Some((name, meant)) => Err(format!("unknown property `{name}`; did you mean `{meant}`?")),
            None => Ok(self),
        }
    }

    /// Also refuses a property that belongs elsewhere. A class may serve many things, so its members are let be.
    pub fn check(&self, known: &[&str]) -> Result<&Self, String> {
        let is_stray = |name: &&str| !known.contains(name) && self.0.get(name).is_some_and(Value::is_plainly_stated);
        match RESERVED.into_iter().find(is_stray) {
            Some(name) => Err(format!("the property `{name}` has no meaning here")),
            None => self.check_spelling(known),
        }
    }

    /// Where a property comes from, if it is there.
    pub fn origin(&self, name: &str) -> Option<Origin> {
        self.0.get(name).map(Value::origin)
    }

    /// An enum gives the names of its values, with commas between them.
    pub fn text(&self, name: &str) -> Result<Option<Cow<'_, str>>, String> {
        let Some(value) = self.value(name)? else { return Ok(None) };
        let text = match (number_of_enum(name, value)?, value.enumeration) {
            (Some(bits), Some(flags)) if flags.is_flags => {
                let names = set_bits(bits).filter_map(|bit| flags.values.get(bit as usize).map(String::as_str));
                names.collect::<Vec<_>>().join(",").into()
            }
            (Some(index), Some(choices)) => {
                let missing =
                    || format!("`{name}` is value {index} of the enum `{}`, which has no such", value.custom_type);
                choices.values.get(index as usize).ok_or_else(missing)?.trim().into()
            }
            _ => Cow::from(value.text),
        };
        Ok(Some(text).filter(|text| !text.is_empty()))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, String> {
        let read = |text: &str| FLAGS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, flag)| flag);
        self.read(name, "true or false", read)
    }

    pub fn is_set(&self, name: &str) -> Result<bool, String> {
        Ok(self.flag(name)? == Some(true))
    }

    pub fn number(&self, name: &str) -> Result<Option<f32>, String> {
        self.read(name, "a finite number", |text| text.parse().ok().filter(|number: &f32| number.is_finite()))
    }

    pub fn whole(&self, name: &str) -> Result<Option<u32>, String> {
        self.read(name, "a whole number", |text| text.parse().ok())
    }

    pub fn teams(&self, name: &str) -> Result<Option<Vec<u32>>, String> {
        let Some(value) = self.value(name)? else { return Ok(None) };
        let flags = value.enumeration.filter(|enumeration| enumeration.is_flags);
        if let Some((bits, _)) = number_of_enum(name, value)?.zip(flags) {
            return Ok(Some(set_bits(bits).collect()));
        }
        let team = |word: &str| match value.custom_type {
            "" => word.parse().ok(),
            _ => {
                let digits = &word[word.trim_end_matches(|letter: char| letter.is_ascii_digit()).len()..];
                digits
                    .parse()
                    .ok()
                    .or_else(|| (0..).zip(&flags?.values).find(|(_, flag)| *flag == word).map(|(bit, _)| bit))
            }
        };
        let listed = self.read(name, "team numbers with commas between them, or `none`", |text| match text {
            _ if text.eq_ignore_ascii_case("none") => Some(Vec::new()),
            _ => text.split(',').map(|word| team(word.trim())).collect(),
        });
        listed.map(|teams| Some(teams.unwrap_or_default()))
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, String> {
        self.text(name)?.map(|word| choose(name, &word.to_lowercase(), choices)).transpose()
    }

    fn read<T>(&self, name: &str, expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>, String> {
        let fault = |text: &str| format!("the property `{name}` must be {expected}, not `{text}`");
        self.text(name)?.map(|text| parse(&text).ok_or_else(|| fault(&text))).transpose()
    }

    fn value(&self, name: &str) -> Result<Option<&Value<'_>>, String> {
        match self.0.get(name) {
            Some(Value { text, rival: Some(rival), .. }) => {
                Err(format!("two of its properties give `{name}`, as `{text}` and as `{rival}`; state it directly"))
            }
            value => Ok(value),
        }
    }
}

/// The number that an enum's value is saved as, unless it is saved as names.
fn number_of_enum(name: &str, value: &Value) -> Result<Option<u32>, String> {
    // Tiled keeps 32 flags in a signed number.
    let number = value.text.parse::<i64>().ok().map(|number| number as u32);
    match value.enumeration {
        Some(enumeration) if value.is_int || enumeration.is_saved_as_number => Ok(number),
        None if value.is_int && !value.custom_type.is_empty() => Err(format!(
            "`{name}` is a number of the enum `{}`, but no Tiled project was found that has it",
            value.custom_type
        )),
        _ => Ok(None),
    }
}

fn set_bits(bits: u32) -> impl Iterator<Item = u32> {
    (0..u32::BITS).filter(move |bit| bits >> bit & 1 == 1)
}
