//! Tiled's XML and JSON as one tree, in the words of its XML.

mod json;
mod xml;

use std::str::FromStr;

use crate::format::error::{Place, ReadError, Result};
use crate::format::source::Source;

/// Deeper than any map's groups, and shallow enough for any thread's stack.
const MAX_DEPTH: usize = 64;

/// A node of the tree. The items of a list, such as properties or frames, are children of the list's owner.
pub(super) struct Element {
    pub name: String,
    pub place: Place,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    /// Tiles that a file lists one by one are here too, with commas between them.
    pub content: String,
}

/// Reads a file that must be a `kind`: a map, a tileset, a template, a project or `objecttypes`.
pub(super) fn parse(source: &Source, kind: &str) -> Result<Element> {
    let root = match source.text().trim_start().chars().next() {
        Some('<') => xml::parse(source),
        Some('{' | '[') => json::parse(source, kind),
        None => Err(source.whole().error("the file is empty")),
        _ => Err(source.whole().error(format!("this is no Tiled {kind}, in either XML or JSON"))),
    }?;
    match root.name == kind {
        true => Ok(root),
        false => Err(root.place.error(format!("this is a `{}`, not a Tiled {kind}", root.name))),
    }
}

fn check_depth(depth: usize, place: &Place) -> Result<()> {
    if depth > MAX_DEPTH { Err(place.error(format!("nested more than {MAX_DEPTH} deep"))) } else { Ok(()) }
}

impl Element {
    fn new(name: &str, place: Place) -> Self {
        Self { name: name.to_owned(), place, attributes: Vec::new(), children: Vec::new(), content: String::new() }
    }

    fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.push((name.to_owned(), value.into()));
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An attribute that is empty if it is left out.
    pub fn word(&self, name: &str) -> &str {
        self.text(name).unwrap_or_default()
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.text(name).map(|text| !matches!(text.trim(), "0" | "false"))
    }

    pub fn number(&self, name: &str) -> Result<Option<f32>> {
        let finite = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
        self.text(name).map(|text| finite(text).ok_or_else(|| self.must_be(name, "a finite number"))).transpose()
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| text.trim().parse().map_err(|_| self.must_be(name, "a whole number"));
        self.text(name).map(parse).transpose()
    }

    pub fn need_whole<T: FromStr>(&self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| self.place.error(format!("this {} lacks `{name}`", self.name)))
    }

    pub fn must_be(&self, name: &str, expected: &str) -> ReadError {
        self.place.error(format!("`{name}` must be {expected}, not `{}`", self.word(name)))
    }
}
