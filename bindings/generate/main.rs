//! Writes the C and C++ headers, and the C# imports and methods, from the source of the C interface.
//!
//! With `--check` it writes nothing, and fails if any is out of date.

mod cpp;
mod csharp;
mod header;
mod methods;
mod signatures;
mod source;

use std::error::Error;
use std::fs;
use std::path::Path;

use signatures::Interface;
use source::Source;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let only_check = match std::env::args().nth(1).as_deref() {
        None => false,
        Some("--check") => true,
        Some(_) => return Err("usage: generate [--check]".into()),
    };
    let bindings = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let scratch = tempfile::tempdir()?;
    let (source, plain) = (Source::read(&bindings.join("c/src"))?, scratch.path().join("interface.rs"));
    fs::write(&plain, source.with_plain_pointers()?)?;
    let (interface, by_hand) = (Interface::read(&source.text)?, by_hand(&bindings.join("csharp/Warpath"))?);

    let files = [
        ("c/include/warpath.h", header::text(&plain)?),
        ("c/include/warpath.hpp", cpp::text(&interface)),
        ("csharp/Warpath/Native.g.cs", csharp::text(&plain)?),
        ("csharp/Warpath/Methods.g.cs", methods::text(&interface, &source.options, &by_hand)),
    ];
    for (name, text) in files {
        let path = bindings.join(name);
        if !only_check {
            fs::write(path, text)?;
        } else if fs::read_to_string(path)?.lines().ne(text.lines()) {
            return Err(format!("{name} is out of date: run bindings/generate/run").into());
        }
    }
    Ok(())
}

/// The text of the C# wrapper's hand-written files.
fn by_hand(folder: &Path) -> Result<String> {
    let mut text = String::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.to_str().is_some_and(|name| name.ends_with(".cs") && !name.ends_with(".g.cs")) {
            text += &fs::read_to_string(path)?;
        }
    }
    Ok(text)
}
