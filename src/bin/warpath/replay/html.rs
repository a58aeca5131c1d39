//! Puts the page, its scripts and its data together as one file.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, json};

use super::blobs::Blobs;

macro_rules! modules {
    ($($name:literal),*) => {
        [$((concat!("replay/", $name, ".js"), include_str!(concat!("page/", $name, ".js")))),*]
    };
}

/// Each script, under the name by which the others import it.
const MODULES: &[(&str, &str)] = &modules![
    "blobs",
    "camera",
    "controls",
    "dom",
    "ground",
    "inspector",
    "main",
    "motion",
    "navigation",
    "overlay",
    "panels",
    "playback",
    "pointer",
    "routes",
    "scene",
    "structures",
    "units"
];

/// The page takes the last blob as its manifest. Everything from a scenario travels in the blobs, as
/// base64, so none of it is ever read as markup.
pub fn write(blobs: &Blobs, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(include_bytes!("page/index.html"))?;
    writeln!(out, "<style>\n{}</style>", include_str!("page/style.css"))?;
    for blob in blobs.packed() {
        writeln!(out, r#"<script type="application/octet-stream">{}</script>"#, STANDARD.encode(blob))?;
    }
    let import = |&(name, source): &(&str, &str)| {
        let source = STANDARD.encode(format!("{source}//# sourceURL={name}"));
        (name.to_owned(), format!("data:text/javascript;base64,{source}").into())
    };
    let imports = Map::from_iter(MODULES.iter().map(import));
    writeln!(out, r#"<script type="importmap">{}</script>"#, json!({ "imports": imports }))?;
    writeln!(out, r#"<script type="module">import "replay/main.js";</script>"#)
}
