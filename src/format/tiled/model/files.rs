//! The tilesets and templates that a map names, each read once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Object, Tileset, Tilesets};
use crate::format::error::Result;
use crate::format::source::{Source, path_beside};
use crate::format::tiled::syntax::{Element, parse};

/// A map's template, that one's tileset and a collision shape's template make three.
const MAX_OPEN_FILES: usize = 6;
const MAX_FILES_READ: usize = 1 << 14;
/// How the names of files begin that are part of the editor.
const BUILT_IN: [&str; 2] = [":/", "qrc:"];

#[derive(Default)]
pub struct Files {
    /// All that were read, and the images that they show.
    pub named: Vec<PathBuf>,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Rc<Object>>,
    open: usize,
}

impl Files {
    /// The tileset that an element holds or names.
    pub fn tileset(&mut self, element: &Element) -> Result<Rc<Tileset>> {
        let Some(name) = element.text("source") else { return Tileset::read(element, self).map(Rc::new) };
        if BUILT_IN.iter().any(|start| name.starts_with(start)) {
            return Ok(Rc::new(Tileset::built_in()));
        }
        let path = path_from(element, name);
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(Rc::clone(known));
        }
        let tileset = Rc::new(self.read(element, &path, "tileset", Tileset::read)?);
        Ok(Rc::clone(self.tilesets.entry(path).or_insert(tileset)))
    }

    /// The template of an object, if it has one.
    pub fn template(&mut self, object: &Element) -> Result<Option<Rc<Object>>> {
        let Some(name) = object.text("template").filter(|name| !name.is_empty()) else { return Ok(None) };
        let path = path_from(object, name);
        if let Some(known) = self.templates.get(&path) {
            return Ok(Some(Rc::clone(known)));
        }
        let template = self.read(object, &path, "template", |root, files| {
            let object = root.child("object").ok_or_else(|| root.place.error("this template has no object"))?;
            Object::read(object, &Tilesets::read(root, files)?, files)
        })?;
        Ok(Some(Rc::clone(self.templates.entry(path).or_insert(Rc::new(template)))))
    }

    pub fn note_image(&mut self, owner: &Element) {
        let name = owner.child("image").and_then(|image| image.text("source"));
        self.named.extend(name.filter(|name| !name.is_empty()).map(|name| path_from(owner, name)));
    }

    fn read<T>(
        &mut self,
        user: &Element,
        path: &Path,
        kind: &str,
        read: impl FnOnce(&Element, &mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.open >= MAX_OPEN_FILES {
            return Err(user.place.error("tilesets and templates name each other without end"));
        }
        if self.tilesets.len() + self.templates.len() >= MAX_FILES_READ {
            return Err(user.place.error(format!("a map cannot use more than {MAX_FILES_READ} files")));
        }
        let root = parse(&Source::load_for(&user.place, path)?, kind)?;
        self.named.push(path.to_owned());
        self.open += 1;
        let contents = read(&root, self);
        self.open -= 1;
        contents
    }
}

fn path_from(element: &Element, name: &str) -> PathBuf {
    path_beside(element.place.file.as_deref().unwrap_or(Path::new("")), name)
}
