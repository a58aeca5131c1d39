//! Tiled's JSON reads like its XML twin.

use warpath::format::{ReadError, Scenario};

use crate::{as_people_save, assert_refused, contents, edited, line_with, load_beside, tiles};

const TMX: &str = include_str!("../data/twins/map.tmx");
const TMJ: &str = include_str!("../data/twins/map.tmj");
const OTHERS: [(&str, &str); 5] = [
    ("parts/props.tsx", include_str!("../data/twins/parts/props.tsx")),
    ("parts/props.tsj", include_str!("../data/twins/parts/props.tsj")),
    ("parts/hut.tx", include_str!("../data/twins/parts/hut.tx")),
    ("parts/hut.tj", include_str!("../data/twins/parts/hut.tj")),
    ("game.tiled-project", include_str!("../data/twins/game.tiled-project")),
];

fn load(name: &str, map: impl AsRef<[u8]>) -> Result<Scenario, ReadError> {
    let mut files = OTHERS.map(|(name, text)| (name, text.as_bytes())).to_vec();
    files.push((name, map.as_ref()));
    load_beside(&format!("file = '{name}'"), &files)
}

#[test]
fn both_syntaxes_give_one_map_in_any_mix() {
    let scenario = load("map.tmx", TMX).unwrap();
    assert_eq!(tiles(scenario.map()), [".#~~", "..=#", "#..."]);
    let map = scenario.map();
    assert_eq!((map.obstacles().count(), map.links().count(), scenario.report().skipped_objects()), (5, 1, 2));
    assert_eq!(map.open_to(map.obstacles().last().unwrap().0), Ok(Some(&[1, 3][..])));

    let expected = contents(map);
    let mixed = TMX.replace(".tsx", ".tsj").replace(".tx", ".tj");
    assert_eq!(contents(load("map.tmx", mixed).unwrap().map()), expected);
    let others = [
        TMJ.replace(".tsj", ".tsx").replace(".tj", ".tx"),
        TMJ.replace('\n', ""),
        TMJ.replace(r"parts\/", r"parts\\"),
        edited(TMJ, "[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]", &format!(r#""{}", "encoding": "base64""#, "A".repeat(64))),
    ];
    for tmj in as_people_save(TMJ).into_iter().chain(others.map(String::into_bytes)) {
        assert_eq!(contents(load("map.tmj", tmj).unwrap().map()), expected);
    }
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_properties() {
    let old = r#"{"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "version": 1,
        "tilesets": [{"firstgid": 1, "image": "a.png", "tilewidth": 8, "tileheight": 8,
            "tiles": {"1": {"type": "obstacle"}}, "tileproperties": {"1": {"note": "x"}, "2": {"terrain": "road"}}}],
        "layers": [{"type": "tilelayer", "data": [1, 2, 3]},
            {"type": "tilelayer", "data": [2, 2, 2], "properties": {"ignore": true}, "propertytypes": {"ignore": "bool"}}]}"#;
    assert_eq!(tiles(load("map.json", old).unwrap().map()), [".#="]);
}

#[test]
fn chunks_of_an_infinite_map_shift_together() {
    let infinite = r#"{"orientation": "orthogonal", "infinite": true, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "image": "a.png", "tilewidth": 8, "tileheight": 8}],
        "layers": [{"type": "tilelayer", "encoding": "base64", "chunks": [
            {"x": 1, "y": 0, "width": 1, "height": 1, "data": "AQAAAA=="},
            {"x": -2, "y": 0, "width": 1, "height": 1, "data": "AQAAAA=="}]}]}"#;
    assert_eq!(tiles(load("map.tmj", infinite).unwrap().map()), [".##."]);
}

#[test]
fn a_fault_in_json_names_its_line() {
    for (from, to, marker, cause) in [
        (r#""name": "well""#, r#""name" "well""#, "well", "invalid JSON"),
        (r#""x": 20"#, r#""x": "east""#, "well", "`x` must be a finite number, not `east`"),
        ("[1, 2, 3,", "[2, 3,", "\"ground\"", "holds 11 tiles, but has 12 cells"),
        ("props.tsj", "lost.tsj", "props.tsj", "cannot read"),
    ] {
        assert_refused(load("map.tmj", edited(TMJ, from, to)), line_with(TMJ, marker), cause);
    }
    assert_refused(load("map.json", OTHERS[1].1), Some(1), "this is a `tileset`, not a Tiled map");
    let nested = format!("{}{}", r#"{"layers": ["#.repeat(50_000), "]}".repeat(50_000));
    assert_refused(load("map.tmj", nested), Some(1), "nested more than 64 deep");
}
