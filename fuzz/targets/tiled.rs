//! A Tiled map, then a form feed, then the file `other.xml`, which it may use as a tileset or a template.

#![no_main]

use libfuzzer_sys::Corpus;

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
    _ = warpath::format::load_map(folder.path().join("map.tmx"));
    Corpus::Keep
});
