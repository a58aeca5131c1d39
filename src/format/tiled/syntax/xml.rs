//! The tree of a file in Tiled's XML.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{Element, check_depth};
use crate::format::error::{Place, Result};
use crate::format::source::Source;

/// Elements that only hold a list.
const LISTS: [&str; 4] = ["properties", "animation", "wangsets", "terraintypes"];

pub(super) fn parse(source: &Source) -> Result<Element> {
    let mut reader = quick_xml::Reader::from_str(source.text());
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element> = Vec::new();
    loop {
        let place = source.at_offset(reader.buffer_position() as usize);
        match (valid(reader.read_event(), &place)?, open.last_mut()) {
            (Event::Start(tag), _) => {
                check_depth(open.len(), &place)?;
                open.push(begin(&tag, place)?);
            }
            (Event::Text(text), Some(element)) => element.content += &*text,
            (Event::CData(text), Some(element)) => element.content += &*text,
            (Event::GeneralRef(name), Some(element)) => {
                element.content += &valid(unescape(&format!("&{};", &*name)), &place)?;
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(element), Some(parent)) => adopt(parent, element)?,
                (root, _) => return root.ok_or_else(|| place.error("invalid XML: this tag closes nothing")),
            },
            (Event::Eof, _) => return Err(place.error("the file ends early")),
            _ => {}
        }
    }
}

fn begin(tag: &BytesStart, place: Place) -> Result<Element> {
    let mut element = Element::new(tag.local_name().as_ref(), place);
    for attribute in tag.attributes() {
        let attribute = valid(attribute, &element.place)?;
        let value = valid(unescape(&attribute.value), &element.place)?;
        element.set(attribute.key.as_ref(), value);
    }
    Ok(element)
}

fn adopt(parent: &mut Element, child: Element) -> Result<()> {
    match (parent.name.as_str(), child.name.as_str()) {
        ("data" | "chunk", "tile") => parent.content += &format!("{},", child.whole::<u32>("gid")?.unwrap_or(0)),
        (_, list) if LISTS.contains(&list) => parent.children.extend(child.children),
        _ => parent.children.push(child),
    }
    Ok(())
}

fn valid<T>(result: Result<T, impl std::fmt::Display>, place: &Place) -> Result<T> {
    result.map_err(|error| place.error(format!("invalid XML: {error}")))
}
