//! Up to three files of Tiled, in XML or JSON, with form feeds between them: a map, the file `other`, which it may use
//! as a tileset or a template, and a project.

#![no_main]

use libfuzzer_sys::Corpus;
use warpath::format::MapFile;
use warpath::{Class, Config, Planner};

/// Planning on more cells would only slow the fuzzer down.
const MOST_CELLS: u32 = 4096;

libfuzzer_sys::fuzz_target!(|text: &str| -> Corpus {
    // A made-up path must not lead the reader out of the folder.
    let (escapes, text) = (["..", "\"/", "'/", "\\", "&#"], text.replace("/>", " />"));
    if escapes.iter().any(|escape| text.contains(escape)) {
        return Corpus::Reject;
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in ["map.tmx", "other", "game.tiled-project"].into_iter().zip(text.split('\x0C')) {
        std::fs::write(folder.path().join(name), contents).unwrap();
    }
    if let Ok(file) = MapFile::load(folder.path().join("map.tmx"), &[("soldier", Class::new(0.4, 4.0))]) {
        let map = file.builder().build().expect("the map has a class");
        if map.size().iter().product::<u32>() <= MOST_CELLS {
            Planner::new(map, Config::default().with_threads(1)).unwrap();
        }
    }
    Corpus::Keep
});
