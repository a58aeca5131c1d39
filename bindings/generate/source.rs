//! The interface's source, in the plain Rust that the generators can read.

use std::fs;
use std::path::Path;

use crate::Result;

/// The modules that C sees, in the order of the header.
const MODULES: &[&str] = &[
    "status",
    "ids",
    "geometry",
    "config",
    "events",
    "world",
    "terrain",
    "class",
    "edits",
    "obstacles",
    "map",
    "paths",
    "questions",
    "units",
    "readings",
    "changes",
    "nearby",
    "orders",
    "formation",
    "war",
    "tick",
    "snapshot",
    "commands",
    "recording",
    "space",
];

/// The interface's wrappers round pointers, which neither generator knows, and what they stand for.
const POINTERS: [(&str, &str); 5] =
    [("Ref", "*const"), ("List", "*const"), ("Mut", "*mut"), ("Out", "*mut"), ("Buffer", "*mut")];

pub struct Source {
    /// All modules as one file, with `growable!` written out.
    pub text: String,
    pub options: Vec<Setting>,
}

/// A field of a growable struct that stands for one of a builder's methods.
pub struct Setting {
    pub owner: String,
    pub field: String,
    pub kind: String,
    pub method: String,
    pub doc: String,
}

impl Source {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut source = Self { text: String::new(), options: Vec::new() };
        for module in MODULES {
            let text = fs::read_to_string(folder.join(module).with_extension("rs"))?;
            let mut lines = text.lines().filter(|line| !line.starts_with("//!"));
            while let Some(line) = lines.next() {
                if line == "growable! {" {
                    source.add_growable(lines.by_ref().take_while(|line| *line != "}"));
                } else {
                    source.text.extend([line, "\n"]);
                }
            }
        }
        Ok(source)
    }

    fn add_growable<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        let (mut owner, mut doc) = ("", "");
        for line in lines.map(str::trim) {
            if let Some(header) = line.strip_prefix("pub struct ") {
                owner = header.split(' ').next().unwrap_or_default();
                self.text += &format!("#[repr(C)]\npub struct {owner} {{\n");
                self.text += "/// Set by the call that fills it in.\npub size: u32,\n";
            } else if let Some((declared, rest)) = line.strip_prefix("pub ").and_then(|it| it.split_once(" = ")) {
                self.text += &format!("pub {declared},\n");
                if let Some(((field, kind), (_, method))) = declared.split_once(": ").zip(rest.split_once(" => ")) {
                    let [owner, field, kind, method, doc] =
                        [owner, field, kind, method.trim_end_matches(','), doc].map(String::from);
                    self.options.push(Setting { owner, field, kind, method, doc });
                }
            } else {
                doc = line.trim_start_matches("/// ");
                self.text.extend([line, "\n"]);
            }
        }
    }

    pub fn with_plain_pointers(&self) -> Result<String> {
        let mut source = self.text.clone();
        for (wrapper, pointer) in POINTERS {
            while let Some((before, rest)) = source.split_once(&format!(": {wrapper}<")) {
                let (target, after) = rest.split_once('>').ok_or("a pointer's type does not end")?;
                source = format!("{before}: {pointer} {target}{after}");
            }
        }
        Ok(source)
    }
}
