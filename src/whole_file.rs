//! Writing a file so that it appears whole or not at all. [`Sim::save_to`](crate::Sim::save_to) and the `warpath`
//! command share this module, which is no part of the library's stable interface.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// These stand for files that are open already, which must be written where they are.
const DESCRIPTOR_NAMES: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// A file being written. It is drafted beside its target, and leaves nothing behind unless it is
/// [committed](Self::commit). Pipes and devices are written directly.
#[derive(Debug)]
pub struct WholeFile {
    file: File,
    draft: Option<Draft>,
}

#[derive(Debug)]
struct Draft {
    path: TempPath,
    target: PathBuf,
}

impl WholeFile {
    /// Begins the file that `path` leads to through any links. If it exists, it will keep its permissions.
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.is_some() {
            // This also refuses a folder or a read-only file, which a rename would not respect.
            let file = File::options().append(true).open(path)?;
            if !file.metadata()?.is_file() || DESCRIPTOR_NAMES.iter().any(|name| path.starts_with(name)) {
                return Ok(Self { file, draft: None });
            }
        }
        let target = resolve(path)?;
        let folder = target.parent().unwrap_or(&target);
        // A file of tempfile's own making would be private to its owner.
        let draft = tempfile::Builder::new().prefix(".warpath-").make_in(folder, |path| File::create_new(path))?;
        let (file, path) = draft.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        Ok(Self { file, draft: Some(Draft { path, target }) })
    }

    /// Where to write the contents.
    pub fn file(&self) -> &File {
        &self.file
    }

    /// The full path that the draft will take, unless the file is written directly.
    pub fn target(&self) -> Option<&Path> {
        self.draft.as_ref().map(|draft| draft.target.as_path())
    }

    /// Where the draft is, unless the file is written directly.
    pub fn draft(&self) -> Option<&Path> {
        self.draft.as_ref().map(|draft| &*draft.path)
    }

    /// Waits until the draft is on the disk, which is when a full one may first show.
    pub fn sync(&self) -> io::Result<()> {
        if self.draft.is_some() { self.file.sync_all() } else { Ok(()) }
    }

    /// Puts the file in its place.
    pub fn commit(self) -> io::Result<()> {
        self.sync()?;
        drop(self.file);
        self.draft.map_or(Ok(()), |Draft { path, target }| Ok(path.persist(target)?))
    }
}

/// The file that `path` leads to through any links, whether or not it exists yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            let path = std::path::absolute(path)?;
            let (folder, name) = path.parent().zip(path.file_name()).filter(|_| !is_folder).ok_or(error)?;
            match path.read_link() {
                Ok(link) => resolve(&folder.join(link)),
                Err(_) => Ok(folder.canonicalize()?.join(name)),
            }
        }
        resolved => resolved,
    }
}
