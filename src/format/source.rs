//! The text of a file, with its line numbers.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::error::{Place, Result};

/// Room for the largest map in every format, while an endless device is still refused.
const MAX_FILE_BYTES: u64 = 256 << 20;

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("the file is past the limit of {} MiB", MAX_FILE_BYTES >> 20));
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    match file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 {
        0..=MAX_FILE_BYTES => Ok(bytes),
        _ => Err(too_large()),
    }
}

/// Reads a file that another names at `user`, which is blamed if it cannot be read.
pub(super) fn read_file_for(user: &Place, path: &Path) -> Result<Vec<u8>> {
    read_file(path).map_err(|error| user.error(format!("cannot read {}: {error}", path.display())))
}

/// The path that `name` means in `file`. Backslashes part folders on every system, as they do where they are typed.
pub(super) fn path_beside(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(name.replace('\\', "/"))
}

/// Whether a file's name ends in one of these, in any case.
pub(super) fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// The lines of `text` that are not blank, trimmed, each with its index.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text.lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty())
}

pub(super) struct Source {
    whole: Place,
    text: String,
    line_ends: Vec<u32>,
}

impl Source {
    pub fn load(path: &Path) -> Result<Self> {
        Self::decode(&Place::file(path).blame(read_file(path))?, Some(path))
    }

    /// Loads a file that another names at `user`.
    pub fn load_for(user: &Place, path: &Path) -> Result<Self> {
        Self::decode(&read_file_for(user, path)?, Some(path))
    }

    /// Takes UTF-8, or whatever a byte-order mark announces.
    pub fn decode(bytes: &[u8], path: Option<&Path>) -> Result<Self> {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        // A file with no line feed at all ends its lines with carriage returns.
        let text = if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") };
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset as u32).collect();
        let source = Self { whole: path.map(Place::file).unwrap_or_default(), text, line_ends };
        match malformed.then(|| source.text.find(char::REPLACEMENT_CHARACTER)).flatten() {
            Some(offset) => Err(source.at_offset(offset).error("this is not UTF-8 text; save the file as UTF-8")),
            None => Ok(source),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn path(&self) -> Option<&Path> {
        self.whole.file.as_deref()
    }

    pub fn whole(&self) -> &Place {
        &self.whole
    }

    /// The index of the line that holds a byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| (end as usize) < offset)
    }

    pub fn at_line(&self, index: usize) -> Place {
        Place { line: Some(index + 1), ..self.whole.clone() }
    }

    pub fn at_offset(&self, offset: usize) -> Place {
        self.at_line(self.line_of(offset))
    }
}
