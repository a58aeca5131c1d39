//! The custom properties of a tile, an object or a layer.

use tiled::PropertyValue;

use crate::format::names::{choose, near_spelling};

/// Every property that has a meaning somewhere.
const RESERVED: [&str; 6] = ["terrain", "solid", "height", "axis", "placed", "ignore"];

pub(super) struct Properties<'a>(&'a tiled::Properties);

impl<'a> Properties<'a> {
    pub fn unchecked(properties: &'a tiled::Properties) -> Self {
        Self(properties)
    }

    /// Other properties than `known` are the game's own, unless they look like a mistake.
    pub fn check(properties: &'a tiled::Properties, known: &[&str]) -> Result<Self, String> {
        let mistake = |name: &str| {
            if RESERVED.contains(&name) {
                return Some(format!("the property `{name}` has no meaning here"));
            }
            // The initial keeps `weight` from counting as a misspelt `height`.
            let alike = known.iter().copied().filter(|known| name.to_lowercase().get(..1) == known.get(..1));
            near_spelling(name, alike).map(|meant| format!("unknown property `{name}`; did you mean `{meant}`?"))
        };
        let others = properties.keys().filter(|name| !known.contains(&name.as_str()));
        others.filter_map(|name| mistake(name)).min().map_or(Ok(Self(properties)), Err)
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>, String> {
        self.read(name, "true or false", |value| match value {
            PropertyValue::BoolValue(flag) => Some(*flag),
            PropertyValue::StringValue(text) => text.trim().parse().ok(),
            _ => None,
        })
    }

    pub fn is_set(&self, name: &str) -> Result<bool, String> {
        Ok(self.flag(name)? == Some(true))
    }

    pub fn number(&self, name: &str) -> Result<Option<f32>, String> {
        let number = |value: &PropertyValue| match value {
            PropertyValue::FloatValue(number) => Some(*number),
            PropertyValue::IntValue(number) => Some(*number as f32),
            // The editor makes a new property a string unless it is told otherwise.
            PropertyValue::StringValue(text) => text.trim().parse().ok(),
            _ => None,
        };
        self.read(name, "a finite number", |value| number(value).filter(|number: &f32| number.is_finite()))
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, String> {
        let word = self.read(name, "a string", |value| match value {
            PropertyValue::StringValue(text) => Some(text.trim()),
            _ => None,
        })?;
        word.map(|word| choose(name, word, choices)).transpose()
    }

    fn read<T>(
        &self,
        name: &str,
        expected: &str,
        convert: impl FnOnce(&'a PropertyValue) -> Option<T>,
    ) -> Result<Option<T>, String> {
        let converted = self.0.get(name).map(convert);
        converted.map(|value| value.ok_or_else(|| format!("the property `{name}` must be {expected}"))).transpose()
    }
}
