//! Names for the TypeScript types that calls take and give. Their values are checked as they are read.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

macro_rules! name_types {
    ($($name:ident = $text:literal,)*) => {
        #[wasm_bindgen]
        extern "C" {$(
            #[wasm_bindgen(typescript_type = $text)]
            pub type $name;
        )*}
    };
}

name_types! {
    JsArea = "Area",
    JsAxis = "Axis",
    JsBridges = "Bridge[]",
    JsClass = "ClassOptions",
    JsConfig = "Config",
    JsCrossing = "Crossing | undefined",
    JsEvents = "UnitEvent[]",
    JsFilter = "TeamFilter",
    JsIds = "Ids",
    JsLink = "LinkOptions",
    JsLinks = "Link[]",
    JsMaybePlace = "Place | undefined",
    JsNumbers = "readonly number[]",
    JsObstacles = "Obstacle[]",
    JsOrder = "Order",
    JsPair = "Pair",
    JsPath = "Path",
    JsPathOptions = "PathOptions",
    JsPlace = "Place",
    JsPlaces = "Place[]",
    JsPoint = "Point",
    JsShape = "Shape",
    JsSite = "Site",
    JsStates = "UnitState[]",
    JsStats = "Stats",
    JsTerrain = "Terrain",
    JsUnitOrder = "UnitOrder | undefined",
}
