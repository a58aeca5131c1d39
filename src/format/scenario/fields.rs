//! Typed access to a TOML document, with errors that name the line.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::Point;
use crate::format::error::{Place, ReadError, Result};
use crate::format::names::{Names, lookalike, unknown};
use crate::format::source::{Source, filled_lines};
use crate::limits::MAX_COORDINATE;

/// The value of a key, or one item of its list.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    source: &'a Source,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

pub(super) struct Table<'a> {
    source: &'a Source,
    entries: &'a DeTable<'a>,
    pub place: Place,
}

impl<'a> Table<'a> {
    pub fn parse(source: &'a Source) -> Result<DeTable<'a>> {
        DeTable::parse(source.text()).map(Spanned::into_inner).map_err(|error| {
            let Some(span) = error.span() else {
                return source.whole().error(format!("invalid TOML: {}", error.message()));
            };
            // The parser stops at such a character, or just after the word that it is part of.
            let line = source.text().lines().nth(source.line_of(span.start)).unwrap_or_default();
            let hint = line.chars().find_map(lookalike).map(|fault| format!("; this line has {fault}"));
            source.at_offset(span.start).error(format!("invalid TOML: {}{}", error.message(), hint.unwrap_or_default()))
        })
    }

    pub fn root(source: &'a Source, entries: &'a DeTable<'a>) -> Self {
        Self { source, entries, place: source.whole().clone() }
    }

    /// Refuses any key but these.
    pub fn only(self, keys: &[&str]) -> Result<Self> {
        match self.entries.keys().find(|key| !keys.contains(&key.get_ref().as_ref())) {
            Some(key) => {
                let cause = unknown("key", key.get_ref(), keys.iter().copied());
                Err(self.source.at_offset(key.span().start).error(cause))
            }
            None => Ok(self),
        }
    }

    /// Every entry, in file order.
    pub fn fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        let source = self.source;
        self.entries.iter().map(move |(key, value)| Field { source, key: key.get_ref(), value })
    }

    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.fields().find(|field| field.key == key)
    }

    pub fn need(&self, key: &str) -> Result<Field<'a>> {
        self.get(key).ok_or_else(|| self.place.error(format!("the key `{key}` is missing")))
    }

    /// Reads a key that may be left out.
    pub fn optional<T>(&self, key: &str, read: impl FnOnce(Field<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Reads a flag that is false if it is left out.
    pub fn is_set(&self, key: &str) -> Result<bool> {
        Ok(self.optional(key, Field::flag)? == Some(true))
    }

    /// The tables of `[[key]]`, none of which may have other keys than `keys`.
    pub fn each(&self, key: &str, keys: &[&str]) -> Result<Vec<Table<'a>>> {
        let Some(list) = self.get(key) else { return Ok(Vec::new()) };
        let items = list.items().ok_or_else(|| list.error(format!("write `[[{key}]]`, with two brackets")))?;
        items.map(|item| item.table()?.only(keys)).collect()
    }

    /// Refuses a table that has both keys.
    pub fn not_both(&self, first: &str, second: &str) -> Result<()> {
        match self.get(first).and(self.get(second)) {
            Some(field) => Err(field.error(format!("give `{first}` or `{second}`, not both"))),
            None => Ok(()),
        }
    }

    /// Refuses any of `keys` in a table that lacks `needed`.
    pub fn only_with(&self, needed: &str, keys: &[&str]) -> Result<()> {
        match keys.iter().find_map(|key| self.get(key)).filter(|_| self.get(needed).is_none()) {
            Some(stray) => Err(stray.error(format!("`{}` needs `{needed}`", stray.key))),
            None => Ok(()),
        }
    }

    /// The one of `keys` that it has.
    pub fn one_of(&self, keys: &[&str]) -> Result<Field<'a>> {
        let mut given = self.fields().filter(|field| keys.contains(&field.key));
        let missing = || self.place.error(format!("the key `{}` is missing", keys.join("` or `")));
        let first = given.next().ok_or_else(missing)?;
        given.try_for_each(|second| self.not_both(first.key, second.key)).map(|()| first)
    }
}

impl<'a> Field<'a> {
    pub fn key(self) -> &'a str {
        self.key
    }

    pub fn place(self) -> Place {
        self.source.at_offset(self.value.span().start)
    }

    pub fn error(self, cause: impl Display) -> ReadError {
        self.place().error(cause)
    }

    pub fn blame<T>(self, result: Result<T, impl Display>) -> Result<T> {
        result.map_err(|cause| self.error(cause))
    }

    pub fn must_be(self, expected: &str) -> ReadError {
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a table",
            DeValue::Array(items) if items.first().is_some_and(|item| item.get_ref().is_table()) => "a list of tables",
            _ if self.written().len() > 60 => self.value.get_ref().type_str(),
            _ => self.written(),
        };
        self.error(format!("`{}` must be {expected}, not {found}", self.key))
    }

    pub fn table(self) -> Result<Table<'a>> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table"))?;
        Ok(Table { source: self.source, entries, place: self.place() })
    }

    /// The items, if this is a list.
    pub fn items(self) -> Option<impl ExactSizeIterator<Item = Field<'a>>> {
        Some(self.value.get_ref().as_array()?.iter().map(move |value| Field { value, ..self }))
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("a string in quotes"))
    }

    /// Looks up what a string names.
    pub fn named<T>(self, look_up: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
        self.blame(look_up(self.text()?))
    }

    /// One name, or those of a list that is not empty.
    pub fn names(self) -> Result<Vec<Self>> {
        Some(self.one_or_more())
            .filter(|names| !names.is_empty())
            .ok_or_else(|| self.must_be("a name, or a list of them"))
    }

    /// Looks up one name, or a list of different ones.
    pub fn each_named<T: Copy + Ord>(self, names: &Names<T>) -> Result<Vec<T>> {
        let (mut things, mut seen) = (Vec::new(), BTreeSet::new());
        for name in self.names()? {
            let thing = name.named(|name| names.get(name))?;
            if !seen.insert(thing) {
                return Err(name.error(format!("the {} `{}` is listed twice", names.what, name.text()?)));
            }
            things.push(thing);
        }
        Ok(things)
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn precise_number(self) -> Result<f64> {
        let number = match self.value.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        };
        number.filter(|&number| (number as f32).is_finite()).ok_or_else(|| self.must_be("a finite number"))
    }

    pub fn number(self) -> Result<f32> {
        Ok(self.precise_number()? as f32)
    }

    pub fn number_in(self, low: f32, high: f32) -> Result<f32> {
        let number = self.number().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| self.must_be(&format!("a number from {low} to {high}")))
    }

    pub fn whole(self) -> Result<u32> {
        let number = self.precise_number().ok().filter(|&number| f64::from(number as u32) == number);
        number.map(|n| n as u32).ok_or_else(|| self.must_be(&format!("a whole number from 0 to {}", u32::MAX)))
    }

    pub fn signed(self) -> Result<i32> {
        let number = self.precise_number().ok().filter(|&number| f64::from(number as i32) == number);
        number
            .map(|n| n as i32)
            .ok_or_else(|| self.must_be(&format!("a whole number from {} to {}", i32::MIN, i32::MAX)))
    }

    /// A list of exactly `N` items, which the user knows as `shape`.
    pub fn list<T, const N: usize>(self, shape: &str, read: impl Fn(Self) -> Result<T>) -> Result<[T; N]> {
        let items = self.items().into_iter().flatten().map(read).collect::<Result<Vec<T>>>()?;
        items.try_into().map_err(|_| self.must_be(shape))
    }

    /// The items of a list, or else the value itself.
    pub fn one_or_more(self) -> Vec<Self> {
        self.items().map_or_else(|| vec![self], Iterator::collect)
    }

    /// A length that cannot be negative.
    pub fn distance(self) -> Result<f32> {
        self.number_in(0.0, MAX_COORDINATE)
    }

    pub fn teams(self) -> Result<Vec<u32>> {
        self.one_or_more().into_iter().map(Self::whole).collect()
    }

    pub fn rect(self) -> Result<[u32; 4]> {
        self.list("[x, y, width, height]", Self::whole)
    }

    pub fn point(self) -> Result<Point> {
        const SHAPE: &str = "[x, y] or [x, y, height]";
        let point = match self.items().map(|items| items.len()) {
            Some(3) => self.list(SHAPE, Self::number).map(Point::from_xyz)?,
            _ => Point::from(self.list::<f32, 2>(SHAPE, Self::number)?),
        };
        self.blame(point.check("a coordinate")).map(|()| point)
    }

    /// The rows of a string, trimmed and without blank ones, each with its place.
    pub fn rows(self) -> Result<impl Iterator<Item = (Place, &'a str)> + Clone> {
        let Range { start, end } = self.value.span();
        // TOML drops a line break that directly follows the opening quotes.
        let skipped = self.written().get(3..).is_some_and(|text| text.starts_with('\n') || text.starts_with("\r\n"));
        let (first, last) = (self.source.line_of(start) + usize::from(skipped), self.source.line_of(end));
        Ok(filled_lines(self.text()?).map(move |(index, row)| (self.source.at_line((first + index).min(last)), row)))
    }

    fn written(self) -> &'a str {
        self.source.text().get(self.value.span()).unwrap_or_default()
    }
}
