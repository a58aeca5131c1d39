//! The tree of a file in Tiled's JSON. Each value is kept as its text until it is needed, which tells its line.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::{Element, check_depth};
use crate::format::error::{Place, Result};
use crate::format::source::Source;

/// The keys that hold a list of elements, each with the name of its items.
const LISTS: [(&str, &str); 13] = [
    ("layers", "layer"),
    ("tilesets", "tileset"),
    ("objects", "object"),
    ("tiles", "tile"),
    ("chunks", "chunk"),
    ("animation", "frame"),
    ("wangsets", "wangset"),
    ("colors", "wangcolor"),
    ("wangtiles", "wangtile"),
    ("terrains", "terrain"),
    ("properties", "property"),
    ("members", "property"),
    ("propertytypes", "propertytype"),
];
/// The keys that hold one element of that name.
const SINGLES: [&str; 6] = ["tileset", "object", "objectgroup", "tileoffset", "grid", "text"];
/// The shapes that an object has if their key is true.
const MARKS: [&str; 3] = ["ellipse", "capsule", "point"];

enum Json<'a> {
    Null,
    Scalar(String),
    List(Vec<&'a RawValue>),
    Object(BTreeMap<String, &'a RawValue>),
}

pub(super) fn parse(source: &Source, kind: &str) -> Result<Element> {
    let root = serde_json::from_str(source.text())
        .map_err(|error| source.at_line(error.line().saturating_sub(1)).error(format!("invalid JSON: {error}")))?;
    let reader = Reader { source };
    if let ("objecttypes", Json::List(items)) = (kind, reader.open(root)?) {
        let children = items.into_iter().map(|item| reader.element("objecttype", item, 0)).collect::<Result<_>>()?;
        return Ok(Element { children, ..Element::new(kind, reader.place(root)) });
    }
    let mut root = reader.element(kind, root, 0)?;
    root.name = root.text("type").unwrap_or(kind).to_owned();
    Ok(root)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    source: &'a Source,
}

impl<'a> Reader<'a> {
    fn place(self, value: &RawValue) -> Place {
        self.source.at_offset(value.get().as_ptr().addr() - self.source.text().as_ptr().addr())
    }

    /// Reads one level of a value.
    fn open(self, value: &'a RawValue) -> Result<Json<'a>> {
        let text = value.get();
        let opened = match text.as_bytes().first() {
            Some(b'{') => serde_json::from_str(text).map(Json::Object),
            Some(b'[') => serde_json::from_str(text).map(Json::List),
            Some(b'"') => serde_json::from_str(text).map(Json::Scalar),
            Some(b'n') => Ok(Json::Null),
            _ => Ok(Json::Scalar(text.to_owned())),
        };
        opened.map_err(|error| self.place(value).error(format!("invalid JSON: {error}")))
    }

    fn element(self, name: &str, value: &'a RawValue, depth: usize) -> Result<Element> {
        let mut element = Element::new(name, self.place(value));
        check_depth(depth, &element.place)?;
        let Json::Object(entries) = self.open(value)? else {
            return Err(element.place.error(format!("this {name} must be a JSON object")));
        };
        // A project spells its keys in camel case.
        entries.iter().try_for_each(|(key, value)| self.add(&mut element, &key.to_lowercase(), value, depth + 1))?;
        Ok(as_in_xml(element))
    }

    fn add(self, parent: &mut Element, key: &str, value: &'a RawValue, depth: usize) -> Result<()> {
        if let ("data", Some(numbers)) = (key, value.get().strip_prefix('[')) {
            parent.content = numbers.trim_end_matches(']').to_owned();
            return Ok(());
        }
        let item_name = LISTS.iter().find(|(list, _)| *list == key).map(|&(_, item)| item);
        match (key, self.open(value)?, item_name) {
            ("data", Json::Scalar(packed), _) => parent.content = packed,
            (_, Json::Scalar(flag), _) if MARKS.contains(&key) && flag == "true" => {
                parent.children.push(Element::new(key, self.place(value)));
            }
            (_, Json::Scalar(text), _) => parent.set(key, text),
            // Before Tiled 1.2, properties were written as the members of a class are now.
            ("value" | "properties", Json::Object(members), _) => self.add_members(parent, members, depth)?,
            ("tiles" | "tileproperties", Json::Object(tiles), _) => self.add_old_tiles(parent, key, tiles, depth)?,
            (_, Json::Object(_), _) if SINGLES.contains(&key) => parent.children.push(self.element(key, value, depth)?),
            ("polygon" | "polyline", Json::List(points), _) => {
                let mut line = Element::new(key, self.place(value));
                line.set("points", self.points(points, depth)?);
                parent.children.push(line);
            }
            (_, Json::List(items), Some(name)) => {
                for item in items {
                    parent.children.push(self.element(name, item, depth)?);
                }
            }
            ("value" | "values" | "useas", Json::List(items), _) => self.add_items(parent, key, items, depth)?,
            ("wangid" | "terrain", Json::List(numbers), _) => {
                parent.set(key, numbers.iter().map(|number| number.get()).collect::<Vec<_>>().join(","));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_members(self, parent: &mut Element, members: BTreeMap<String, &'a RawValue>, depth: usize) -> Result<()> {
        for (name, value) in members {
            let mut member = Element::new("property", self.place(value));
            check_depth(depth, &member.place)?;
            member.set("name", name);
            self.add(&mut member, "value", value, depth + 1)?;
            parent.children.push(member);
        }
        Ok(())
    }

    /// The items of a list property have types of their own, and those of a project's lists are bare words.
    fn add_items(self, parent: &mut Element, key: &str, items: Vec<&'a RawValue>, depth: usize) -> Result<()> {
        let name = if key == "value" { "item" } else { key };
        for value in items {
            parent.children.push(match self.open(value)? {
                Json::Object(_) => self.element(name, value, depth)?,
                Json::Scalar(text) => {
                    let mut item = Element::new(name, self.place(value));
                    item.set("value", text);
                    item
                }
                _ => continue,
            });
        }
        Ok(())
    }

    /// Before Tiled 1.2, tiles and their properties were two objects with ids for keys.
    fn add_old_tiles(
        self,
        tileset: &mut Element,
        key: &str,
        tiles: BTreeMap<String, &'a RawValue>,
        depth: usize,
    ) -> Result<()> {
        for (id, value) in tiles {
            let mut tile = Element::new("tile", self.place(value));
            match key {
                "tiles" => tile = self.element("tile", value, depth)?,
                _ => self.add(&mut tile, "properties", value, depth)?,
            }
            tile.set("id", id);
            tileset.children.push(tile);
        }
        Ok(())
    }

    fn points(self, points: Vec<&'a RawValue>, depth: usize) -> Result<String> {
        let pair = |point| self.element("point", point, depth).map(|at| format!("{},{} ", at.word("x"), at.word("y")));
        points.into_iter().map(pair).collect()
    }
}

/// Moves what the XML keeps in elements of their own, and names a layer by its type.
fn as_in_xml(mut element: Element) -> Element {
    let part = |name, keys: &[(&str, &str)]| {
        let mut part = Element::new(name, element.place.clone());
        keys.iter()
            .filter_map(|&(from, to)| element.text(from).zip(Some(to)))
            .for_each(|(text, to)| part.set(to, text));
        part
    };
    let image = part("image", &[("image", "source"), ("imagewidth", "width"), ("imageheight", "height")]);
    let mut data = part("data", &[("encoding", "encoding"), ("compression", "compression")]);
    if element.name == "layer" {
        match element.word("type") {
            "tilelayer" | "" => {
                data.content = std::mem::take(&mut element.content);
                data.children = element.children.extract_if(.., |child| child.name == "chunk").collect();
                element.children.push(data);
            }
            other => element.name = other.to_owned(),
        }
        element.attributes.retain(|(key, _)| key != "type");
    }
    element.children.extend(Some(image).filter(|image| image.text("source").is_some()));
    element
}
