//! Elements of an XML document, read one after another.

use std::str::FromStr;

use quick_xml::events::Event;

use crate::format::error::{Place, ReadError, Result};
use crate::format::source::Source;

pub(super) struct Document<'a> {
    source: &'a Source,
    reader: quick_xml::Reader<&'a [u8]>,
}

/// An opening tag.
pub(super) struct Element {
    pub name: String,
    pub place: Place,
    attributes: Vec<(String, String)>,
}

impl<'a> Document<'a> {
    pub fn new(source: &'a Source) -> Self {
        let mut reader = quick_xml::Reader::from_str(source.text());
        reader.expand_empty_elements(true);
        Self { source, reader }
    }

    /// Opens the next child of the open element, or else closes that. Text on the way is added to `text`.
    pub fn next_child(&mut self, text: &mut String) -> Result<Option<Element>> {
        loop {
            let offset = self.reader.buffer_position();
            let invalid = |error| self.source.at_offset(offset).error(format!("invalid XML: {error}"));
            match self.reader.read_event().map_err(invalid)? {
                Event::Start(tag) => {
                    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
                    let mut attributes = Vec::new();
                    for attribute in tag.attributes() {
                        let attribute = attribute.map_err(|error| invalid(error.into()))?;
                        let value = attribute.unescape_value().map_err(invalid)?;
                        attributes.push((string(attribute.key.as_ref()), value.into_owned()));
                    }
                    let (name, place) = (string(tag.local_name().as_ref()), self.source.at_offset(offset));
                    return Ok(Some(Element { name, place, attributes }));
                }
                Event::Text(piece) => text.push_str(&piece.unescape().map_err(invalid)?),
                Event::CData(piece) => text.push_str(&String::from_utf8_lossy(&piece)),
                Event::End(_) => return Ok(None),
                Event::Eof => return Err(self.source.at_offset(offset).error("the file ends early")),
                _ => {}
            }
        }
    }

    /// Closes the open element, whatever it still holds.
    pub fn skip(&mut self) -> Result<()> {
        let mut depth = 1_usize;
        while depth > 0 {
            depth = if self.next_child(&mut String::new())?.is_some() { depth + 1 } else { depth - 1 };
        }
        Ok(())
    }
}

impl Element {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn whole<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| text.trim().parse().map_err(|_| self.must_be(name, "a whole number"));
        self.text(name).map(parse).transpose()
    }

    pub fn need_whole<T: FromStr>(&self, name: &str) -> Result<T> {
        self.whole(name)?.ok_or_else(|| self.place.error(format!("<{}> lacks `{name}`", self.name)))
    }

    pub fn must_be(&self, name: &str, expected: &str) -> ReadError {
        self.place.error(format!("`{name}` must be {expected}, not `{}`", self.text(name).unwrap_or_default()))
    }
}
