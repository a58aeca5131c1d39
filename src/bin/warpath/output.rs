//! Output files, which appear whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use warpath::whole_file::WholeFile;

use crate::{Result, interruption};

const STDOUT_NAMES: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
const BUFFER_BYTES: usize = 1 << 16;

/// All that one command writes. No file is replaced before [`commit`](Self::commit).
#[derive(Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    /// The files that are outputs already, each with its flag.
    taken: Vec<(PathBuf, &'static str)>,
    files: Vec<(PathBuf, WholeFile)>,
    uses_stdout: bool,
}

pub struct Output {
    name: PathBuf,
    writer: BufWriter<Box<dyn Write>>,
}

impl Outputs {
    /// Keeps later outputs from replacing an input.
    pub fn protect(&mut self, input: &Path) {
        self.inputs.push(input.to_owned());
    }

    /// Opens the output of a flag, if it was given. Call it before the work, to fail early.
    pub fn open(&mut self, flag: &'static str, path: Option<&Path>) -> Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        let sink = self.sink(flag, path).map_err(|error| cannot_write(path, &error))?;
        Ok(Some(Output { name: path.to_owned(), writer: BufWriter::with_capacity(BUFFER_BYTES, sink) }))
    }

    /// Prints the summary, and then puts every file in its place.
    pub fn commit(self, summary: &str) -> Result<()> {
        for (name, file) in &self.files {
            file.sync().map_err(|error| cannot_write(name, &error))?;
        }
        let mut stream: Box<dyn Write> = if self.uses_stdout { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        let printed = writeln!(stream, "{summary}").and_then(|()| stream.flush());
        printed.map_err(|error| format!("cannot write the summary: {error}"))?;
        let _all_or_none = interruption::drafts();
        for (name, file) in self.files {
            file.commit().map_err(|error| cannot_write(&name, &error))?;
        }
        Ok(())
    }

    fn sink(&mut self, flag: &'static str, path: &Path) -> io::Result<Box<dyn Write>> {
        if STDOUT_NAMES.iter().any(|name| path == Path::new(name)) {
            self.take(STDOUT_NAMES[0].into(), flag)?;
            self.uses_stdout = true;
            return Ok(Box::new(io::stdout()));
        }
        if self.inputs.iter().any(|input| is_same_file(input, path)) {
            return Err(io::Error::other(format!("it is both an input and {flag}")));
        }
        let whole = self.draft(path)?;
        if let Some(target) = whole.target() {
            self.take(target.to_owned(), flag)?;
        }
        let file = whole.file().try_clone()?;
        self.files.push((path.to_owned(), whole));
        Ok(Box::new(file))
    }

    fn draft(&self, path: &Path) -> io::Result<WholeFile> {
        if self.files.is_empty() {
            interruption::watch()?;
        }
        // Opening a pipe waits for its reader, and must stay interruptible meanwhile.
        let drafts = (path.is_file() || !path.exists()).then(interruption::drafts);
        let whole = WholeFile::create(path)?;
        drafts.into_iter().for_each(|mut drafts| drafts.extend(whole.draft().map(Path::to_owned)));
        Ok(whole)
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

/// Whether two names lead to one file, through links, mounts or open descriptors.
fn is_same_file(first: &Path, second: &Path) -> bool {
    // Comparing opens both, which a pipe would wait for.
    first.is_file() && second.is_file() && same_file::is_same_file(first, second).unwrap_or(false)
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}
