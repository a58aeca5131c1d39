//! Output files, which appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Result;

const STDOUT_NAMES: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
/// These stand for files that are open already, which must be written where they are.
const DESCRIPTOR_NAMES: [&str; 3] = ["/dev/stderr", "/dev/fd", "/proc"];
const BUFFER_BYTES: usize = 1 << 16;

/// All that one command writes. Files are drafted beside their targets, and replace them only in
/// [`commit`](Self::commit). Pipes and devices are written directly.
#[derive(Default)]
pub struct Outputs {
    /// The files that no further output may name, each with what it is used for.
    taken: Vec<(PathBuf, &'static str)>,
    drafts: Vec<Draft>,
    uses_stdout: bool,
}

struct Draft {
    file: File,
    path: TempPath,
    target: PathBuf,
}

pub struct Output {
    name: PathBuf,
    writer: BufWriter<Box<dyn Write>>,
}

impl Outputs {
    /// Keeps later outputs from replacing an input.
    pub fn protect(&mut self, input: &Path) {
        self.taken.extend(input.canonicalize().map(|path| (path, "an input")));
    }

    /// Opens the output of a flag, if it was given. Call it before the work, to fail early.
    pub fn open(&mut self, flag: &'static str, path: Option<&Path>) -> Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        let sink = self.sink(flag, path).map_err(|error| cannot_write(path, &error))?;
        Ok(Some(Output { name: path.to_owned(), writer: BufWriter::with_capacity(BUFFER_BYTES, sink) }))
    }

    /// Prints the summary, and then puts every file in its place.
    pub fn commit(self, summary: &str) -> Result<()> {
        for draft in &self.drafts {
            draft.file.sync_all().map_err(|error| cannot_write(&draft.target, &error))?;
        }
        let mut stream: Box<dyn Write> = if self.uses_stdout { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        let printed = writeln!(stream, "{summary}").and_then(|()| stream.flush());
        printed.map_err(|error| format!("cannot write the summary: {error}"))?;
        for Draft { file, path, target } in self.drafts {
            drop(file);
            path.persist(&target).map_err(|failure| cannot_write(&target, &failure.error))?;
        }
        Ok(())
    }

    fn sink(&mut self, flag: &'static str, path: &Path) -> io::Result<Box<dyn Write>> {
        if STDOUT_NAMES.iter().any(|name| path == Path::new(name)) {
            self.take(STDOUT_NAMES[0].into(), flag)?;
            self.uses_stdout = true;
            return Ok(Box::new(io::stdout()));
        }
        let existing = fs::metadata(path).ok();
        if existing.is_some() {
            // This also refuses a folder or a read-only file, which a rename would not respect.
            let file = File::options().append(true).open(path)?;
            if !file.metadata()?.is_file() || DESCRIPTOR_NAMES.iter().any(|name| path.starts_with(name)) {
                return Ok(Box::new(file));
            }
        }
        let target = resolve(path)?;
        self.take(target.clone(), flag)?;
        let folder = target.parent().unwrap_or(&target);
        let draft = tempfile::Builder::new().prefix(".warpath-").make_in(folder, |path| File::create_new(path))?;
        let (file, path) = draft.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        self.drafts.push(Draft { file: file.try_clone()?, path, target });
        Ok(Box::new(file))
    }

    fn take(&mut self, target: PathBuf, flag: &'static str) -> io::Result<()> {
        if let Some((_, other)) = self.taken.iter().find(|(taken, _)| *taken == target) {
            return Err(io::Error::other(format!("it is both {other} and {flag}")));
        }
        self.taken.push((target, flag));
        Ok(())
    }
}

impl Output {
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        Ok(write(&mut self.writer).map_err(|error| cannot_write(&self.name, &error))?)
    }

    /// Writes the last of the contents.
    pub fn finish(mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.write(|out| write(out).and_then(|()| out.flush()))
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

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}
