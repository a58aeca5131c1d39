//! A Tiled map, then a form feed, then the file `other.xml`, which it may use as a tileset or a template.

#![no_main]

use libfuzzer_sys::Corpus;
use warpath::format::MapFile;
use warpath::{Class, Config, Planner};

/// Planning on more cells would only slow the fuzzer down.
const MOST_CELLS: u32 = 4096;

libfuzzer_sys::fuzz_target!(|text: &str| -> Corpus {
    // A made-up path must not lead the reader out of the folder.
    let others = text.replace("source=\"other.xml\"", " ").replace("template=\"other.xml\"", " ");
    let others = others.replace("<template>", " ").replace("</template>", " ");
    if others.contains("source") || others.contains("template") {
        return Corpus::Reject;
    }
    let (map, other) = text.split_once('\x0C').unwrap_or((text, ""));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("map.tmx"), map).unwrap();
    std::fs::write(folder.path().join("other.xml"), other).unwrap();
    if let Ok(file) = MapFile::load(folder.path().join("map.tmx"), &[("soldier", Class::new(0.4, 4.0))]) {
        let map = file.builder().build().expect("the map has a class");
        if map.size().iter().product::<u32>() <= MOST_CELLS {
            Planner::new(map, Config::default().with_threads(1)).unwrap();
        }
    }
    Corpus::Keep
});
