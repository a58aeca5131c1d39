//! The custom properties of a tile, a tileset, an object or a layer.

use tiled::PropertyValue;

use crate::format::names::{choose, likely_misspelling};

/// Properties that are a mistake where they have no meaning.
const RESERVED: [&str; 6] = ["terrain", "solid", "height", "axis", "placed", "ignore"];
const FLAGS: [(&str, bool); 6] =
    [("true", true), ("false", false), ("1", true), ("0", false), ("yes", true), ("no", false)];

/// The digest has made every value text, as the editor does unless it is told otherwise.
#[derive(Clone, Copy)]
pub(super) struct Properties<'a> {
    own: &'a tiled::Properties,
    inherited: Option<&'a tiled::Properties>,
}

impl<'a> Properties<'a> {
    pub fn of(own: &'a tiled::Properties) -> Self {
        Self { own, inherited: None }
    }

    pub fn inheriting(self, inherited: Option<&'a tiled::Properties>) -> Self {
        Self { inherited, ..self }
    }

    /// Its own properties other than `known` are the game's, unless they look like a misspelling.
    pub fn check_spelling(self, known: &[&str]) -> Result<Self, String> {
        let mistake = |name: &String| {
            let meant = likely_misspelling(name, known.iter().copied())?;
            Some(format!("unknown property `{name}`; did you mean `{meant}`?"))
        };
        self.own.keys().filter(|name| !known.contains(&name.as_str())).filter_map(mistake).min().map_or(Ok(self), Err)
    }

    /// Also refuses a property that belongs elsewhere.
    pub fn check(self, known: &[&str]) -> Result<Self, String> {
        match RESERVED.iter().find(|&&name| self.own.contains_key(name) && !known.contains(&name)) {
            Some(name) => Err(format!("the property `{name}` has no meaning here")),
            None => self.check_spelling(known),
        }
    }

    /// An empty property counts as one that is left out.
    pub fn text(self, name: &str) -> Option<&'a str> {
        let text = |properties: &'a tiled::Properties| match properties.get(name)? {
            PropertyValue::StringValue(text) => Some(text.trim()).filter(|text| !text.is_empty()),
            _ => None,
        };
        text(self.own).or_else(|| text(self.inherited?))
    }

    pub fn flag(self, name: &str) -> Result<Option<bool>, String> {
        let read = |text: &str| FLAGS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, flag)| flag);
        self.read(name, "true or false", read)
    }

    pub fn is_set(self, name: &str) -> Result<bool, String> {
        Ok(self.flag(name)? == Some(true))
    }

    pub fn number(self, name: &str) -> Result<Option<f32>, String> {
        self.read(name, "a finite number", |text| text.parse().ok().filter(|number: &f32| number.is_finite()))
    }

    pub fn teams(self, name: &str) -> Result<Option<Vec<u32>>, String> {
        self.read(name, "team numbers with commas between them, or `none`", |text| match text {
            _ if text.eq_ignore_ascii_case("none") => Some(Vec::new()),
            _ => text.split(',').map(|team| team.trim().parse().ok()).collect(),
        })
    }

    pub fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, String> {
        self.text(name).map(|word| choose(name, &word.to_lowercase(), choices)).transpose()
    }

    fn read<T>(self, name: &str, expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>, String> {
        let read = |text| parse(text).ok_or_else(|| format!("the property `{name}` must be {expected}, not `{text}`"));
        self.text(name).map(read).transpose()
    }
}
