//! Loads a map with its tilesets and templates.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use tiled::{Loader, ResourceReader};

use super::digest::digest;
use super::ledger::Ledger;
use crate::format::error::{Place, ReadError, Result};
use crate::format::source::Source;

/// A map, its template, that one's tileset and a collision shape's template make four.
const MAX_OPEN_FILES: usize = 6;
const MAX_FILES_READ: usize = 1 << 14;

pub(super) fn load(source: &Source, path: &Path) -> Result<(tiled::Map, Ledger)> {
    let mut ledger = Ledger::default();
    let map = Some(digest(source, &mut ledger)?);
    let files = Files { map, ledger: &mut ledger, open: Rc::default(), read: 0 };
    let map = Loader::with_reader(files).load_tmx_map(path).map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => source.whole().error(format!("cannot use {err}")),
        _ => source.whole().error(format!("not a readable Tiled map: {error}")),
    })?;
    Ok((map, ledger))
}

/// Hands the `tiled` crate the digest of each file that it asks for.
struct Files<'a> {
    /// It is asked for first.
    map: Option<String>,
    ledger: &'a mut Ledger,
    /// Shared with each file that is being read, to count them.
    open: Rc<()>,
    read: usize,
}

struct OpenFile {
    digest: Cursor<String>,
    _counted: Rc<()>,
}

impl ResourceReader for Files<'_> {
    type Resource = OpenFile;
    type Error = ReadError;

    fn read_from(&mut self, path: &Path) -> Result<OpenFile> {
        self.read += 1;
        let digest = match self.map.take() {
            Some(map) => map,
            None if Rc::strong_count(&self.open) > MAX_OPEN_FILES => {
                return Err(Place::file(path).error("tilesets and templates name each other without end"));
            }
            None if self.read > MAX_FILES_READ => {
                return Err(Place::file(path).error(format!("a map cannot use more than {MAX_FILES_READ} files")));
            }
            None => {
                self.ledger.files.push(path.to_owned());
                digest(&Source::load(path)?, self.ledger)?
            }
        };
        Ok(OpenFile { digest: Cursor::new(digest), _counted: Rc::clone(&self.open) })
    }
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.digest.read(buffer)
    }
}
