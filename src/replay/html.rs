//! Puts the page, its scripts and its data together as one file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, json};

use super::blobs::Blobs;

macro_rules! modules {
    ($($folder:literal: $($name:literal)*;)*) => {
        [$($((concat!($folder, "/", $name, ".js"), include_str!(concat!($folder, "/", $name, ".js"))),)*)*]
    };
}

/// Each script, under the name by which the others import it.
const MODULES: &[(&str, &str)] = &modules! {
    "draw": "camera" "dom" "gestures" "ground" "layers" "marks" "palette" "relief" "sprites" "structures" "units";
    "page": "address" "blobs" "colouring" "controls" "events" "highlights" "inspector" "jams" "legend" "level" "lives"
        "main" "motion" "navigation" "overlay" "panels" "playback" "pointer" "readout" "routes" "scene" "timeline";
};
const STYLE: &str = concat!(include_str!("draw/controls.css"), include_str!("page/style.css"));

/// The page takes the last blob as its manifest. All of a game's text travels in the blobs, as
/// base64, so none of it is ever read as markup.
pub fn page(blobs: &Blobs) -> String {
    let import = |&(name, source): &(&str, &str)| {
        let source = STANDARD.encode(format!("{source}//# sourceURL={name}"));
        (name.to_owned(), format!("data:text/javascript;base64,{source}").into())
    };
    let imports = json!({ "imports": Map::from_iter(MODULES.iter().map(import)) }).to_string();
    let mut parts = vec![include_str!("page/index.html"), "<style>\n", STYLE, "</style>\n"];
    for blob in blobs.texts() {
        parts.extend([r#"<script type="application/octet-stream">"#, blob, "</script>\n"]);
    }
    parts.extend([r#"<script type="importmap">"#, &imports, "</script>\n"]);
    parts.push("<script type=\"module\">import \"page/main.js\";</script>\n");
    parts.concat()
}
