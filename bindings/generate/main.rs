//! Writes the C header and the C# imports from the source of the C interface.
//!
//! With `--check` it writes nothing, and fails if either is out of date.

mod csharp;
mod header;

use std::error::Error;
use std::fs;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The modules that C sees, in the order of the header.
const MODULES: &[&str] = &[
    "status",
    "ids",
    "geometry",
    "world",
    "class",
    "edits",
    "map",
    "paths",
    "questions",
    "units",
    "readings",
    "changes",
    "nearby",
    "orders",
    "formation",
    "tick",
    "snapshot",
    "space",
];

/// The interface's wrappers round pointers, which neither generator knows, and what they stand for.
const POINTERS: [(&str, &str); 5] =
    [("Ref", "*const"), ("List", "*const"), ("Mut", "*mut"), ("Out", "*mut"), ("Buffer", "*mut")];

fn main() -> Result<()> {
    let only_check = match std::env::args().nth(1).as_deref() {
        None => false,
        Some("--check") => true,
        Some(_) => return Err("usage: generate [--check]".into()),
    };
    let bindings = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let scratch = tempfile::tempdir()?;
    let source = scratch.path().join("interface.rs");
    fs::write(&source, plain_source(&bindings.join("c/src"))?)?;

    let files =
        [("c/include/warpath.h", header::text(&source)?), ("csharp/Warpath/Native.g.cs", csharp::text(&source)?)];
    for (name, text) in files {
        let path = bindings.join(name);
        if !only_check {
            fs::write(path, text)?;
        } else if fs::read_to_string(path)?.lines().ne(text.lines()) {
            return Err(format!("{name} is out of date: run `cargo run --package warpath-generate` in bindings").into());
        }
    }
    Ok(())
}

/// All modules as one file, with plain pointers.
fn plain_source(folder: &Path) -> Result<String> {
    let mut source = String::new();
    for module in MODULES {
        let text = fs::read_to_string(folder.join(module).with_extension("rs"))?;
        source.extend(text.split_inclusive('\n').filter(|line| !line.starts_with("//!")));
    }
    for (wrapper, pointer) in POINTERS {
        while let Some((before, rest)) = source.split_once(&format!(": {wrapper}<")) {
            let (target, after) = rest.split_once('>').ok_or("a pointer's type does not end")?;
            source = format!("{before}: {pointer} {target}{after}");
        }
    }
    Ok(source)
}
