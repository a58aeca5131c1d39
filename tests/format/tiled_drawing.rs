//! A Tiled map blocks where the editor draws its tiles and objects.

use warpath::format::Scenario;
use warpath::{Config, Planner, Shape};

use crate::{assert_refused, edited, load_beside, tiles};

const SOLID: &str = r#"<properties><property name="solid" type="bool" value="true"/></properties>"#;
/// The first tile of the tileset that [`props`] makes.
const PROP: u32 = 11;
const FLIPPED_X: u32 = 1 << 31;
const FLIPPED_Y: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

fn layer(attributes: &str, tile_at: impl Fn(u32, u32) -> u32) -> String {
    let numbers: Vec<String> = (0..24).map(|cell| tile_at(cell % 6, cell / 6).to_string()).collect();
    format!(r#"<layer width="6" height="4" {attributes}><data encoding="csv">{}</data></layer>"#, numbers.join(","))
}

/// A layer with one tile, in cell (2, 2).
fn one_tile(attributes: &str, gid: u32) -> String {
    layer(attributes, |x, y| if (x, y) == (2, 2) { gid } else { 0 })
}

/// A tileset of two tiles of `size` pixels.
fn props([width, height]: [u32; 2], attributes: &str, inside: &str) -> String {
    format!(
        r#"<tileset firstgid="{PROP}" tilewidth="{width}" tileheight="{height}" tilecount="2" {attributes}>
        <image source="props.png"/>{inside}</tileset>"#
    )
}

fn solid_prop(size: [u32; 2], attributes: &str, inside: &str) -> String {
    props(size, attributes, &format!(r#"{inside}<tile id="0">{SOLID}</tile>"#))
}

fn prop_with_collision(size: [u32; 2], inside: &str, object: &str) -> String {
    props(size, "", &format!(r#"{inside}<tile id="0"><objectgroup>{object}</objectgroup></tile>"#))
}

fn objects(inside: &str) -> String {
    format!("<objectgroup>{inside}</objectgroup>")
}

/// Open ground of 6 × 4 cells of 16 pixels, under `layers`.
fn square(tileset: &str, layers: &str) -> String {
    let ground = layer("", |_, _| 1);
    format!(
        r#"<map orientation="orthogonal" width="6" height="4" tilewidth="16" tileheight="16">
        <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="land.png"/></tileset>
        {tileset}{ground}{layers}</map>"#
    )
}

fn isometric(tileset: &str, layers: &str) -> String {
    edited(&edited(&square(tileset, layers), "orthogonal", "isometric"), r#"tilewidth="16""#, r#"tilewidth="32""#)
}

fn load(tmx: &str) -> Scenario {
    load_beside("file = 'map.tmx'", &[("map.tmx", tmx.as_bytes())]).unwrap()
}

fn rows(tmx: &str) -> String {
    tiles(load(tmx).map()).join(" ")
}

fn shapes(tmx: &str) -> Vec<Shape> {
    load(tmx).map().obstacles().map(|(_, shape)| *shape).collect()
}

fn upright(centre: [f32; 2], size: [f32; 2]) -> [Shape; 1] {
    [Shape::rectangle(centre, size, 0.0)]
}

/// The cells on whose centres a unit of radius 0.3 does not fit.
fn blocked(tmx: &str) -> String {
    let planner = Planner::new(load(tmx).map().clone(), Config::default().with_threads(1)).unwrap();
    let class = planner.map().classes().next().unwrap().0;
    let free: Vec<[u32; 2]> = planner.debug_nodes(class).unwrap().iter().map(|node| node.cell).collect();
    let row = |y| (0..6).map(|x| if free.contains(&[x, y]) { '.' } else { '#' }).collect::<String>();
    [0, 1, 2, 3].map(row).join(" ")
}

#[test]
fn a_tile_is_solid_by_its_property_its_class_its_layer_or_its_tileset() {
    let (wall, open) = ("...... ...... ..#... ......", "...... ...... ...... ......");
    let not_solid = SOLID.replace("true", "false");
    for (inside, layers, expected) in [
        (format!(r#"<tile id="0">{}</tile>"#, SOLID.replace("true", "1")), one_tile("", PROP), wall),
        (r#"<tile id="0" class="Obstacle"/>"#.to_owned(), one_tile("", PROP), wall),
        (SOLID.to_owned(), one_tile("", PROP + 1), wall),
        (format!(r#"{SOLID}<tile id="0">{not_solid}</tile>"#), one_tile("", PROP), open),
        (String::new(), format!("<group>{SOLID}{}</group>", one_tile("", PROP)), wall),
        (String::new(), one_tile("", PROP), open),
    ] {
        assert_eq!(rows(&square(&props([16, 16], "", &inside), &layers)), expected, "{inside}");
    }
}

#[test]
fn a_solid_tile_blocks_the_cells_that_it_covers() {
    for (size, attributes, inside, flips, expected) in [
        ([48, 32], "", "", 0, "...... ..###. ..###. ......"),
        ([48, 32], "", "", FLIPPED_DIAGONALLY, "..##.. ..##.. ..##.. ......"),
        ([48, 32], r#"tilerendersize="grid""#, "", 0, "...... ...... ..#... ......"),
        ([48, 32], "", r#"<tileoffset x="-16" y="16"/>"#, 0, "...... ...... .###.. .###.."),
        ([160, 160], "", "", 0, "..#### ..#### ..#### ......"),
        ([18, 24], "", "", 0, "...... ..#... ..#... ......"),
        ([4, 4], "", "", 0, "...... ...... ..#... ......"),
        ([16, 16], "", r#"<tileoffset x="8" y="-30"/>"#, 0, "..#... ...... ...... ......"),
    ] {
        let tmx = square(&solid_prop(size, attributes, inside), &one_tile("", PROP | flips));
        assert_eq!(rows(&tmx), expected, "{size:?} {attributes} {inside}");
    }
    let among_roads = layer("", |x, y| if (x, y) == (2, 2) { PROP } else { PROP + 1 });
    let road = r#"<tile id="1"><properties><property name="terrain" value="Road"/></properties></tile>"#;
    assert_eq!(rows(&square(&solid_prop([32, 32], "", road), &among_roads)), "====== ==##== ==##== ======");
}

#[test]
fn offsets_add_up_before_a_tile_layer_is_rounded_to_cells() {
    let grouped = format!(r#"<group offsetx="5" offsety="-20">{}</group>"#, one_tile(r#"offsetx="5""#, PROP));
    assert_eq!(rows(&square(&solid_prop([16, 16], "", ""), &grouped)), "...... ...#.. ...... ......");
    let off_the_map = one_tile(r#"offsetx="1e30""#, PROP);
    assert!(!rows(&square(&solid_prop([16, 16], "", ""), &off_the_map)).contains('#'));
}

#[test]
fn collision_shapes_follow_flips_and_turns() {
    let tileset = prop_with_collision([16, 16], "", r#"<object x="0" y="0" width="8" height="4"/>"#);
    for (flips, centre, degrees) in [
        (0, [2.25, 2.125], 0.0),
        (FLIPPED_X, [2.75, 2.125], 0.0),
        (FLIPPED_Y, [2.25, 2.875], 0.0),
        (FLIPPED_DIAGONALLY, [2.125, 2.25], 90.0),
        (FLIPPED_DIAGONALLY | FLIPPED_X, [2.875, 2.25], 90.0),
        (FLIPPED_DIAGONALLY | FLIPPED_Y, [2.125, 2.75], -90.0),
    ] {
        let found = shapes(&square(&tileset, &one_tile("", PROP | flips)));
        assert_eq!(found, [Shape::rectangle(centre, [0.5, 0.25], degrees)], "{flips:x}");
    }
    let object = format!(r#"<object gid="{}" x="32" y="16" width="32" height="32" rotation="90"/>"#, PROP | FLIPPED_X);
    assert_eq!(shapes(&square(&tileset, &objects(&object))), [Shape::rectangle([3.75, 2.5], [1.0, 0.5], 90.0)]);
}

#[test]
fn a_collision_shape_that_is_its_cell_needs_no_obstacle() {
    let tileset = prop_with_collision([16, 16], "", r#"<object width="16" height="16"/>"#);
    let tmx = square(&tileset, &one_tile("", PROP));
    assert_eq!((rows(&tmx).as_str(), shapes(&tmx)), ("...... ...... ..#... ......", vec![]));
    let opened = edited(&tmx, "</objectgroup>", &format!("</objectgroup>{}", SOLID.replace("true", "false")));
    assert!(!blocked(&opened).contains('#'));
}

#[test]
fn a_tile_object_blocks_where_it_is_drawn() {
    let names = ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];
    let object = objects(&format!(r#"<object gid="{PROP}" x="48" y="32" width="32" height="16"/>"#));
    for (index, name) in (0_u8..).zip(names) {
        let tileset = solid_prop([16, 16], &format!(r#"objectalignment="{name}""#), "");
        let centre = [4.0 - f32::from(index % 3), 2.5 - f32::from(index / 3) / 2.0];
        assert_eq!(shapes(&square(&tileset, &object)), upright(centre, [2.0, 1.0]), "{name}");
    }
    // The offset is stretched with the tile.
    let shifted = solid_prop([16, 16], "", r#"<tileoffset x="-8" y="8"/>"#);
    assert_eq!(shapes(&square(&shifted, &object)), upright([3.0, 2.0], [2.0, 1.0]));
    let sizeless = edited(&object, r#"width="32" height="16""#, "");
    assert_eq!(shapes(&square(&solid_prop([16, 32], "", ""), &sizeless)), upright([3.5, 1.0], [1.0, 2.0]));
}

#[test]
fn a_tile_object_inherits_through_a_template_and_its_own_values_win() {
    let unplaced = r#"<properties><property name="placed" value="false"/></properties>"#;
    let tileset = props([16, 16], "", &format!(r#"<tile id="0" type="obstacle">{unplaced}</tile>"#));
    let template = r#"<template><tileset firstgid="1" source="props.tsx"></tileset><object gid="1"/></template>"#;
    let placed = unplaced.replace("false", "true");
    let tmx = square(
        "",
        &objects(&format!(
            r#"<object template="prop.tx" x="0" y="16"/><object template="prop.tx" x="16" y="16">{placed}</object>
            <object template="prop.tx" class="scenery" x="32" y="16">{placed}</object>"#
        )),
    );
    let files = [("map.tmx", tmx.as_bytes()), ("prop.tx", template.as_bytes()), ("props.tsx", tileset.as_bytes())];
    let scenario = load_beside("file = 'map.tmx'", &files).unwrap();
    assert!(scenario.map().obstacles().map(|(_, shape)| *shape).eq(upright([1.5, 0.5], [1.0, 1.0])));
    let read = scenario.report().files().map(|file| file.file_name().unwrap());
    assert!(read.eq(["land.png", "map.tmx", "prop.tx", "props.png", "props.tsx", "scenario.toml"]));
}

#[test]
fn objects_of_the_game_are_skipped_and_counted() {
    let classes = ["", "spawn", "ram", "camp", "lamp", "fridge", "badge", "gate", "link"];
    let things = classes.map(|class| format!(r#"<object type="{class}" width="16" height="16"/>"#)).concat();
    let scenario =
        load(&square("", &objects(&format!("{things}<object><text>Hi</text></object><object><star/></object>"))));
    assert_eq!((scenario.map().obstacles().count(), scenario.report().skipped_objects()), (0, 11));
    assert_eq!(shapes(&square("", &objects(&format!("{SOLID}{things}")))), upright([0.5, 0.5], [1.0, 1.0]));

    let axis = r#"<properties><property name="axis" value="x"/></properties>"#;
    for (class, inside, meant) in [("Obstacles", "", "obstacle"), ("brigde", "", "bridge"), ("rmp", axis, "ramp")] {
        let tmx = square("", &objects(&format!(r#"<object type="{class}">{inside}</object>"#)));
        let result = load_beside("file = 'map.tmx'", &[("map.tmx", tmx.as_bytes())]);
        assert_refused(result, Some(3), &format!("did you mean `{meant}`?"));
    }
}

#[test]
fn outlines_are_widened_a_little_or_traced() {
    let obstacle = |attributes: &str, shape: &str| {
        square("", &objects(&format!(r#"<object type="obstacle" {attributes}>{shape}</object>"#)))
    };
    let half_a_cell = obstacle(r#"x="16" y="16""#, r#"<polygon points="0,0 16,0 0,16"/>"#);
    assert_eq!(shapes(&half_a_cell), upright([1.5, 1.5], [1.0, 1.0]));
    assert_eq!(shapes(&obstacle(r#"width="16" height="14""#, "<ellipse/>")), [Shape::circle([0.5, 0.4375], 0.5)]);
    for (attributes, shape, expected) in [
        ("", r#"<polygon points="0,0 96,0 96,16 32,16 32,64 0,64"/>"#, "###### ##.... ##.... ##...."),
        ("", r#"<polygon points="0,0 64,0 0,64"/>"#, "####.. ###... ##.... #....."),
        (r#"x="8" y="8""#, r#"<polyline points="0,0 64,0 64,32"/>"#, "#####. ....#. ....#. ......"),
        (r#"x="-16" width="128" height="48""#, "<ellipse/>", "###### ###### ###### ......"),
        (r#"x="16" y="16" width="64" height="16""#, "<capsule/>", "...... .####. ...... ......"),
    ] {
        assert_eq!(blocked(&obstacle(attributes, shape)), expected, "{shape}");
    }
}

#[test]
fn an_isometric_map_is_the_same_square_grid() {
    let cart = r#"<object type="obstacle" x="16" y="32" width="32" height="16"/>"#;
    assert_eq!(shapes(&isometric("", &objects(cart))), upright([2.0, 2.5], [2.0, 1.0]));
    // On the screen, one cell along x is half a tile to the right and half a tile down.
    let shifted = format!(r#"<group offsetx="16" offsety="8">{}{}</group>"#, objects(cart), one_tile("", PROP));
    let tall = solid_prop([32, 64], "", r#"<tileoffset x="0" y="16"/>"#);
    assert_eq!(shapes(&isometric(&tall, &shifted)), upright([3.0, 2.5], [2.0, 1.0]));
    assert_eq!(rows(&isometric(&tall, &shifted)), "...... ...... ...#.. ......");

    let wide = solid_prop([64, 96], "", r#"<tileoffset x="-16" y="0"/>"#);
    assert_eq!(rows(&isometric(&wide, &one_tile("", PROP))), "...... .##... .##... ......");
    let house = objects(&format!(r#"<object gid="{PROP}" x="48" y="48" width="64" height="96"/>"#));
    assert_eq!(shapes(&isometric(&solid_prop([64, 96], "", ""), &house)), upright([2.0, 2.0], [2.0, 2.0]));

    let grid = r#"<grid orientation="isometric" width="32" height="16"/>"#;
    let fence = prop_with_collision([32, 48], grid, r#"<object width="16" height="4"/>"#);
    assert_eq!(shapes(&isometric(&fence, &one_tile("", PROP))), upright([2.5, 2.125], [1.0, 0.25]));
}

#[test]
fn an_infinite_map_shifts_only_where_it_has_tiles_below_zero() {
    let painted_at = |x: i32, y: i32| {
        format!(
            r#"<map orientation="orthogonal" infinite="1" width="0" height="99999" tilewidth="8" tileheight="16">
            <tileset firstgid="1" tilewidth="8" tileheight="16"><image source="land.png"/></tileset>
            <layer><data><chunk x="{x}" y="{y}" width="4" height="1"><tile/><tile gid="1"/><tile gid="1"/><tile/></chunk>
            </data></layer><objectgroup><object type="obstacle" width="8" height="16"/></objectgroup></map>"#
        )
    };
    assert_eq!(rows(&painted_at(1, 1)), "#### ##..");
    assert_eq!(rows(&painted_at(-18, 1)), "## ..");
    assert_eq!(shapes(&painted_at(-18, -3)), upright([17.5, 3.5], [1.0, 1.0]));
    let far = painted_at(5000, 0);
    assert_refused(load_beside("file = 'map.tmx'", &[("map.tmx", far.as_bytes())]), Some(1), "past the limit");
}

#[test]
fn an_obstacle_that_is_open_to_teams_is_a_gate() {
    let list = r#"type="list"><item type="int" value="1"/><item type="int" value="3"/></property>"#;
    for (value, teams) in [(r#"value="1, 3"/>"#, &[1, 3][..]), (list, &[1, 3]), (r#"value="none"/>"#, &[])] {
        let property = format!(r#"<properties><property name="open_to" {value}</properties>"#);
        let gate = format!(r#"<object type="obstacle" width="8" height="8">{property}</object>"#);
        let scenario = load(&square("", &objects(&gate)));
        assert_eq!(scenario.map().open_to(scenario.map().obstacles().next().unwrap().0), Ok(Some(teams)));
    }
}
