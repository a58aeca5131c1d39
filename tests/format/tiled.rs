use std::io::Read;

use base64::Engine;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use warpath::format::{ReadError, Scenario};
use warpath::{Map, Shape};

use crate::{as_people_save, assert_refused, contents, edited, example, heights, line_with, load_beside, tiles};

const OUTPOST: &str = include_str!("../../examples/scenarios/outpost.tmx");
const BARN: &str = r#"name="barn" type="obstacle" x="208" y="144" width="48" height="24" rotation="30""#;
const GAME_PROPERTIES: &str = r#"<property name="weight" value="9"/><property name="player" type="int" value="1e99"/>
    <property name="tint" type="color" value=""/><property name="next" type="novelty" value="?"/>
    <property name="loot" type="class"><properties><property name="gold" value="true"/></properties></property>
    <property name="note">Two &amp; a half
    lines</property>"#;

fn load(tmx: impl AsRef<[u8]>) -> Result<Scenario, ReadError> {
    load_beside("file = 'map.tmx'", &[("map.tmx", tmx.as_ref())])
}

/// The part of the example from the start of `first` to the start of `next`.
fn between(first: &str, next: &str) -> &'static str {
    let rest = &OUTPOST[OUTPOST.find(first).unwrap()..];
    &rest[..rest.find(next).unwrap()]
}

fn first_obstacle(map: &Map) -> Shape {
    *map.obstacles().next().unwrap().1
}

#[test]
fn tiles_and_objects_make_the_map() {
    let scenario = Scenario::load(example("outpost.toml")).unwrap();
    let (map, rows) = (scenario.map(), tiles(scenario.map()));
    assert_eq!(rows[3], ".::::...~~~.............");
    assert_eq!(rows[7], "========~~~=============");
    assert_eq!(rows[11], "........~~~.......###...");
    assert_eq!(heights(map, 2)[12..19], [0.0, 0.4, 0.8, 1.2, 1.6, 2.0, 2.0]);
    assert!(map.bridges().map(|(_, bridge)| (bridge.rect(), bridge.height())).eq([([8, 7, 3, 2], 0.25)]));
    assert_eq!(*map.obstacles().nth(1).unwrap().1, Shape::circle([22.0, 1.5], 1.0));
}

#[test]
fn an_object_turns_about_its_anchor() {
    let upright = edited(OUTPOST, "rotation=\"30\"", "rotation=\"90\"");
    assert_eq!(first_obstacle(load(&upright).unwrap().map()), Shape::rectangle([12.25, 10.5], [3.0, 1.5], 90.0));
    let as_tile = edited(&upright, "name=\"barn\"", "gid=\"1\"");
    assert_eq!(first_obstacle(load(as_tile).unwrap().map()).centre(), [13.75, 10.5]);
    let shifted = edited(&upright, "name=\"structures\"", "offsetx=\"-16\" offsety=\"16\"");
    assert_eq!(first_obstacle(load(shifted).unwrap().map()).centre(), [11.25, 11.5]);
}

#[test]
fn upper_layers_change_only_what_they_state_and_bare_cells_are_holes() {
    let text = edited(OUTPOST, "csv\">\n1,1,1,", "csv\">\n0,4,5,");
    let scenario = load(edited(&text, "csv\">\n0,0,0,", "csv\">\n0,6,1,")).unwrap();
    assert_eq!(&tiles(scenario.map())[0][..4], "#=#.");
    assert_eq!(heights(scenario.map(), 0)[..3], [0.0, 2.0, 0.0]);
}

#[test]
fn every_way_of_saving_gives_the_same_map() {
    let expected = contents(load(OUTPOST).unwrap().map());
    let csv = between("<data", "</data>");
    let numbers = csv.split_once('>').unwrap().1.split(',').map(|number| number.trim().parse::<u32>().unwrap());
    let bytes: Vec<u8> = numbers.clone().flat_map(u32::to_le_bytes).collect();
    let packed = |compression: &str, packer: &mut dyn Read| {
        let mut packed = Vec::new();
        packer.read_to_end(&mut packed).unwrap();
        let text = base64::prelude::BASE64_STANDARD.encode(packed);
        let (first, rest) = text.split_at(8);
        edited(OUTPOST, csv, &format!("<data encoding='base64' compression='{compression}'>\n{first}\n{rest}\n"))
    };
    let others = [
        packed("", &mut &bytes[..]),
        packed("zlib", &mut ZlibEncoder::new(&bytes[..], Compression::default())),
        packed("gzip", &mut GzEncoder::new(&bytes[..], Compression::default())),
        packed("zstd", &mut &compress_to_vec(&bytes[..], CompressionLevel::Fastest)[..]),
        edited(OUTPOST, csv, &numbers.fold("<data>".to_owned(), |xml, gid| format!("{xml}<tile gid='{gid}'/>\n"))),
        edited(OUTPOST, "csv\">\n1,", &format!("csv\">\n{},", 0xF000_0001_u32)),
        OUTPOST.replace("\n</data>", ",\n</data>"),
        edited(OUTPOST, " tilecount=\"6\" columns=\"6\"", "").replace(" width=\"96\" height=\"16\"", ""),
        edited(OUTPOST, "tilecount=\"6\"", "tilecount=\"4000000000\""),
        edited(OUTPOST, "<map version=\"1.10\"", "<!DOCTYPE map SYSTEM \"map.dtd\"><map backgroundcolor=\"teal\""),
        edited(OUTPOST, "</tileset>", "<wangsets><wangset><wangcornercolor/></wangset></wangsets></tileset>"),
        edited(
            OUTPOST,
            "<objectgroup",
            "<layer><data/></layer><imagelayer><image source=''/></imagelayer><objectgroup",
        ),
        OUTPOST.replace("<properties>", &format!("<properties>{GAME_PROPERTIES}")),
        OUTPOST.replace("\"water\"", "\" Water\""),
        OUTPOST.replace(" type=\"float\"", ""),
        OUTPOST.replace("type=\"obstacle\"", "class=\"Obstacle\""),
    ];
    for tmx in as_people_save(OUTPOST).into_iter().chain(others.map(String::into_bytes)) {
        assert_eq!(contents(load(tmx).unwrap().map()), expected);
    }

    let tileset = format!("{}</tileset>", between("<tileset", "</tileset>"));
    let tmx = edited(OUTPOST, &tileset, "<tileset firstgid=\"1\" source=\"tiles.tsx\"/>");
    let files = [("map.tmx", tmx.as_bytes()), ("tiles.tsx", tileset.as_bytes())];
    assert_eq!(contents(load_beside("file = 'map.tmx'", &files).unwrap().map()), expected);
    assert_refused(load(&tmx), line_with(&tmx, "tiles.tsx"), "tiles.tsx");
    assert_refused(
        load_beside("file = 'map.tmj'", &[("map.tmj", b"map")]),
        None,
        "no Tiled map, in either XML or JSON",
    );
}

#[test]
fn ignored_objects_and_layers_are_left_out() {
    let ignore = r#"<properties><property name="ignore" type="bool" value="true"/></properties>"#;
    let count = |from: &str| load(edited(OUTPOST, from, &format!("{from}{ignore}"))).unwrap().map().obstacles().count();
    assert_eq!([count("<ellipse/>"), count("name=\"structures\">")], [1, 0]);
}

#[test]
fn what_cannot_be_used_names_its_line() {
    for (from, to, element, cause) in [
        ("orthogonal", "hexagonal", "<map", "is hexagonal; only orthogonal and isometric maps"),
        ("tileheight=\"16\"", "tileheight=\"0\"", "<map", "are empty"),
        ("width=\"24\"", "width=\"99999\"", "<map", "past the limit"),
        ("tilecount=\"6\"", "tilecount=\"many\"", "<tileset", "`tilecount` must be a whole number"),
        ("\"water\"", "\"watr\"", "<layer", "tile 1 of tileset `outpost`, at (8, 0): unknown terrain `watr`"),
        ("\"terrain\"", "\"terain\"", "<layer", "did you mean `terrain`?"),
        ("type=\"float\" value=\"2\"", "value=\"high\"", "\"hill\"", "`height` must be a finite number"),
        ("csv\">\n1,", "csv\">\n", "<data", "holds 287 tiles, but has 288 cells"),
        ("csv\">\n1,", "csv\">\n1,1,", "<data", "more tiles than"),
        ("csv\">\n1,", "csv\">\n77,", "<layer", "no such tile"),
        ("csv\">\n1,", "csv\">\nx,", "<data", "tile 1 of this layer is not a number"),
        ("\"csv\"", "\"hex\"", "<data", "unknown tile layer format `hex`"),
        ("type=\"obstacle\"", "type=\"obstacel\"", "barn", "did you mean `obstacle`?"),
        ("y=\"144\"", "y=\"1,5\"", "barn", "`y` must be a finite number, not `1,5`"),
        ("<ellipse/>", "<point/>", "tower", "object 4: an obstacle needs a shape that has a size"),
        ("x=\"128\"", "x=\"131\"", "crossing", "must cover whole cells"),
        ("x=\"128\"", "x=\"368\"", "crossing", "reaches past the map"),
        ("x=\"128\"", "x=\"128\" rotation=\"45\"", "crossing", "not turned"),
        ("\"axis\"", "\"height\"", "climb", "`height` has no meaning here"),
        ("</objectgroup>", "</layer>", "</objectgroup>", "invalid XML"),
    ] {
        let error = assert_refused(load(edited(OUTPOST, from, to)), line_with(OUTPOST, element), cause);
        assert!(error.file().unwrap().ends_with("map.tmx"));
    }
}

#[test]
fn a_template_serves_an_object_but_cannot_name_itself() {
    let tmx = edited(OUTPOST, BARN, "template=\"barn.tx\" x=\"208\" y=\"144\"");
    let load_with = |object: &str| {
        let template = format!("<template><object {object}/></template>");
        load_beside("file = 'map.tmx'", &[("map.tmx", tmx.as_bytes()), ("barn.tx", template.as_bytes())])
    };
    assert_eq!(contents(load_with(BARN).unwrap().map()), contents(load(OUTPOST).unwrap().map()));
    assert_refused(
        load_with("template=\"barn.tx\""),
        Some(1),
        "barn.tx:1: tilesets and templates name each other without end",
    );
}

#[test]
fn objects_may_share_a_name_that_no_command_uses() {
    let tmx = edited(OUTPOST, "\"tower\"", "\"barn\"");
    let load_with = |keys: &str| load_beside(&format!("file = 'map.tmx'\n{keys}"), &[("map.tmx", tmx.as_bytes())]);
    assert_eq!(load_with("").unwrap().map().obstacles().count(), 2);
    let command = "[[command]]\naction = 'remove'\nobstacle = 'barn'";
    assert_refused(load_with(command), Some(6), "more than one obstacle is named `barn`");
    assert_refused(load_with("height_unit = 2"), Some(4), "a map whose tiles have heights");
}
