//! Looking things up by name, and guessing what a misspelt name meant.

use std::collections::BTreeMap;

/// A message lists the known names if there are no more than this.
const MAX_LISTED: usize = 12;
/// Longer words get no guess, which costs the product of two lengths.
const MAX_GUESSED: usize = 64;

/// The known name that `word` is a slip of the finger away from.
pub(super) fn near_spelling<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let comparable = known.filter(|name| name.len().max(word.len()) <= MAX_GUESSED);
    let distances = comparable.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    let near = |&(distance, name): &(usize, &str)| distance < name.len() && distance <= (name.len() / 3).clamp(1, 3);
    distances.filter(near).min().map(|(_, name)| name)
}

/// Like [`near_spelling`], but strict enough for a place where any other word is allowed: `weight` is no misspelt
/// `height`, nor `ram` a `ramp`.
#[cfg(feature = "tiled")]
pub(super) fn likely_misspelling<'a>(word: &str, mut known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const LETTERS_A_SLIP: usize = 4;
    let word = word.to_lowercase();
    known.find(|name| {
        let is_comparable = (LETTERS_A_SLIP..=MAX_GUESSED).contains(&word.len()) && word.get(..1) == name.get(..1);
        is_comparable && strsim::osa_distance(&word, name) <= name.len() / LETTERS_A_SLIP
    })
}

/// Says that `word` is no known `what`, and what it could have been.
pub(super) fn unknown<'a>(what: &str, word: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    if let Some(fault) = word.chars().find_map(lookalike) {
        return format!("unknown {what} `{word}`, which has {fault}");
    }
    let hint = match (near_spelling(word, known.clone()), known.clone().count()) {
        (Some(name), _) => format!("; did you mean `{name}`?"),
        (None, 0) => "; none is defined".to_owned(),
        (None, 1..=MAX_LISTED) => format!("; expected one of: {}", known.collect::<Vec<_>>().join(", ")),
        (None, _) => String::new(),
    };
    format!("unknown {what} `{word}`{hint}")
}

/// Names a character that a word processor or a web page puts in, and that looks like a plain one or like none.
pub(super) fn lookalike(symbol: char) -> Option<String> {
    let (name, remedy) = match symbol {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", "type a plain space"),
        '\u{2000}'..='\u{200a}' | '\u{3000}' => ("a typographic space", "type a plain space"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("an invisible character", "delete it"),
        '\u{2018}'..='\u{201f}' => ("a curly quote", "type a straight one"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", "type a plain minus"),
        '\u{2026}' => ("an ellipsis", "type three dots"),
        _ => return None,
    };
    Some(format!("{name} (U+{:04X}); {remedy}", u32::from(symbol)))
}

/// The meaning of one of a fixed set of words.
pub(super) fn choose<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T, String> {
    let chosen = choices.iter().find(|(name, _)| *name == word).map(|&(_, meaning)| meaning);
    chosen.ok_or_else(|| unknown(what, word, choices.iter().map(|(name, _)| *name)))
}

/// The things of one kind that a file has named.
#[derive(Clone, Debug)]
pub(super) struct Names<T> {
    pub what: &'static str,
    /// `None` stands for a name that several things share.
    known: BTreeMap<String, Option<T>>,
}

impl<T: Copy> Names<T> {
    pub fn new(what: &'static str) -> Self {
        Self { what, known: BTreeMap::new() }
    }

    pub fn define(&mut self, name: &str, thing: T) -> Result<(), String> {
        if self.known.contains_key(name) {
            return Err(format!("the {} name `{name}` is already taken", self.what));
        }
        self.share(name, thing);
        Ok(())
    }

    /// Defines a name that others may have too, which is an error only if it is looked up.
    pub fn share(&mut self, name: &str, thing: T) {
        self.known.entry(name.to_owned()).and_modify(|first| *first = None).or_insert(Some(thing));
    }

    pub fn get(&self, name: &str) -> Result<T, String> {
        match self.known.get(name) {
            Some(thing) => thing.ok_or_else(|| format!("more than one {} is named `{name}`", self.what)),
            None => Err(unknown(self.what, name, self.known.keys().map(String::as_str))),
        }
    }
}
