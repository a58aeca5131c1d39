//! What a Tiled map inherits from its project, its terrain sets and its groups.

use warpath::format::{MapFile, ReadError, Scenario};

use crate::{assert_refused, edited, load_beside, tiles};

const PROJECT: &str = include_str!("../data/twins/game.tiled-project");

fn properties(inside: &str) -> String {
    format!("<properties>{inside}</properties>")
}

fn solid(value: bool) -> String {
    properties(&format!(r#"<property name="solid" type="bool" value="{value}"/>"#))
}

fn of_class(name: &str, class: &str, members: &str) -> String {
    format!(r#"<property name="{name}" type="class" propertytype="{class}">{members}</property>"#)
}

fn layer(attributes: &str, gids: &str) -> String {
    format!(r#"<layer {attributes}><data encoding="csv">{gids}</data></layer>"#)
}

/// A map of three cells in a row.
fn map(tileset: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.png"/>{tileset}</tileset>{layers}</map>"#
    )
}

/// Its middle cell has a tile of its own.
fn with_tile(attributes: &str, inside: &str) -> String {
    map(&format!(r#"<tile id="1" {attributes}>{inside}</tile>"#), &layer("", "1,2,1"))
}

fn with_object(attributes: &str, inside: &str) -> String {
    let object = format!(r#"<objectgroup><object width="4" height="4" {attributes}>{inside}</object></objectgroup>"#);
    map(&format!(r#"<tile id="1">{}</tile>"#, solid(true)), &(layer("", "1,1,1") + &object))
}

fn load(tmx: &str) -> Result<Scenario, ReadError> {
    let files = [("maps/map.tmx", tmx.as_bytes()), ("game.tiled-project", PROJECT.as_bytes())];
    load_beside(r"file = 'maps\map.tmx'", &files)
}

fn row(tmx: &str) -> String {
    tiles(load(tmx).unwrap().map()).concat()
}

#[test]
fn a_tile_takes_what_its_class_and_its_class_properties_give() {
    let (stone, soft) = (of_class("stone", "Wall", ""), of_class("stone", "Wall", &solid(false)));
    for (attributes, inside, expected) in [
        ("type='Wall'", String::new(), ".#."),
        ("type='Wall'", solid(false), "..."),
        ("type='Surface'", String::new(), "..."),
        ("type='Rampart'", String::new(), ".#."),
        ("type='Rampart'", properties(&soft), "..."),
        ("", properties(&stone), ".#."),
        ("", properties(&stone) + &solid(false), "..."),
        ("", properties(&(soft.clone() + &of_class("core", "Wall", ""))), "..."),
        ("", properties(&of_class("top", "Surface", "")), ".:."),
        ("", properties("<property name='terrain' type='int' propertytype='Terrain' value='2'/>"), ".=."),
    ] {
        assert_eq!(row(&with_tile(attributes, &inside)), expected, "{attributes} {inside}");
    }
    for (inside, cause) in [
        (soft + &of_class("core", "Wall", &solid(true)), "two of its properties give `solid`"),
        (of_class("rope", "Knot", ""), "the class `Knot` holds itself"),
        ("<property name='terrain' type='int' propertytype='Terrain' value='3'/>".into(), "value 3 of the enum"),
        ("<property name='terrain' type='int' propertytype='Soil' value='1'/>".into(), "no Tiled project was found"),
    ] {
        assert_refused(load(&with_tile("", &properties(&inside))), Some(2), cause);
    }
    let orphan = load(&with_tile("", &properties(&of_class("stone", "Granite", "")))).unwrap();
    assert!(orphan.report().warnings()[0].contains("the class `Granite`"));
}

#[test]
fn layers_tilesets_and_objects_take_their_classes_defaults() {
    let walls = format!("<group class='Wall'>{}</group>", layer("", "0,1,0"));
    assert_eq!(row(&map("", &(layer("", "1,1,1") + &walls))), ".#.");
    assert_eq!(row(&edited(&with_tile("", &solid(false)), "<tileset", "<tileset class='Wall'")), "#.#");
    for (attributes, inside, obstacles) in [
        ("type='Wall'", String::new(), 1),
        ("type='Wall'", solid(false), 0),
        ("type='Chest'", String::new(), 0),
        ("type='Chest'", solid(true), 1),
        ("type='Chest' gid='2'", String::new(), 0),
    ] {
        assert_eq!(
            load(&with_object(attributes, &inside)).unwrap().map().obstacles().count(),
            obstacles,
            "{attributes}"
        );
    }
}

#[test]
fn an_enum_opens_a_gate_to_the_teams_that_the_editor_shows() {
    for (value, teams) in [
        ("type='int' propertytype='Teams' value='5'", &[0, 2][..]),
        ("type='int' propertytype='Teams' value='0'", &[]),
        ("type='int' value='5'", &[5]),
        ("propertytype='Teams' value='Team0,Team2'", &[0, 2]),
        ("propertytype='Sides' value='Blue'", &[1]),
        ("propertytype='Sides' value=''", &[]),
        ("type='int' propertytype='Owner' value='1'", &[7]),
        ("type='int' propertytype='Owner' value='0'", &[]),
    ] {
        let scenario =
            load(&with_object("type='obstacle'", &properties(&format!("<property name='open_to' {value}/>"))));
        let map = scenario.unwrap().map().clone();
        assert_eq!(map.open_to(map.obstacles().next().unwrap().0), Ok(Some(teams)), "{value}");
    }
}

#[test]
fn projects_in_one_folder_must_agree_about_the_map_unless_one_is_named() {
    let tmx = with_tile("type='Wall'", "");
    let load_with = |keys: &str, other: &str| {
        let files = [("a.tiled-project", PROJECT), ("b.tiled-project", other), ("map.tmx", &tmx)];
        load_beside(&format!("file = 'map.tmx'\n{keys}"), &files.map(|(name, text)| (name, text.as_bytes())))
    };
    let (tougher, open) = (edited(PROJECT, "200", "900"), edited(PROJECT, "true", "false"));
    assert_eq!(tiles(load_with("", &tougher).unwrap().map()), [".#."]);
    let error = assert_refused(load_with("", &open), None, "b.tiled-project disagree about this map");
    assert!(error.to_string().contains("a.tiled-project"));
    let named = load_with("project = 'b.tiled-project'", &open).unwrap();
    assert_eq!(tiles(named.map()), ["..."]);
    assert!(named.report().files().any(|file| file.ends_with("b.tiled-project")));
    assert_refused(load_with("project = 'c.tiled-project'", &open), Some(4), "cannot read");

    let folder = tempfile::tempdir().unwrap();
    let (path, project) = (folder.path().join("map.tmx"), folder.path().join("types.json"));
    std::fs::write(&path, &tmx).and_then(|()| std::fs::write(&project, PROJECT)).unwrap();
    let file = MapFile::load_in_project(path, project, &[("robot", warpath::Class::new(0.3, 1.0))]).unwrap();
    assert_eq!(tiles(&file.builder().build().unwrap()), [".#."]);
}

#[test]
fn scenery_and_hidden_sketches_make_no_ground_unless_they_are_all_there_is() {
    let road = format!("<tile id='1'>{}</tile>", properties("<property name='terrain' value='road'/>"));
    let grouped = |group: &str, own: &str| format!("<group {group}>{}</group>", layer(own, "0,1,2"));
    for (group, own, expected) in [
        ("", "", "..="),
        ("visible='0'", "", ".#="),
        ("parallaxy='0.5'", "", ".##"),
        ("parallaxx='0.5'", "parallaxx='2'", "..="),
    ] {
        assert_eq!(row(&map(&road, &(layer("", "1,0,0") + &grouped(group, own)))), expected, "{group} {own}");
        assert_eq!(row(&map(&road, &(layer("", "0,0,0") + &grouped(group, own)))), "#.=", "{group} {own}");
    }
}

#[test]
fn a_tile_has_the_terrain_of_the_colour_that_it_mostly_has() {
    let water = properties("<property name='terrain' value='water'/>");
    let marked = |marks: &str| {
        let set = format!("<wangcolor/><wangcolor>{water}</wangcolor><wangtile tileid='1' wangid='{marks}'/>");
        map(&format!("<wangsets><wangset>{set}</wangset></wangsets>"), &layer("", "1,2,1"))
    };
    for (marks, expected) in [
        ("0,2,0,2,0,2,0,1", ".~."),
        ("0,2,0,2,0,1,0,1", "..."),
        ("0,2,0,0,0,0,0,0", "..."),
        ("2,0,0,0,0,0,0,0", ".~."),
        ("0x20202020", "..."),
    ] {
        assert_eq!(row(&marked(marks)), expected, "{marks}");
    }
    let own = format!("<tile id='1'>{}</tile><wangsets>", water.replace("water", "road"));
    assert_eq!(row(&edited(&marked("2,2,2,2,2,2,2,2"), "<wangsets>", &own)), ".=.");
    let old = format!("<terraintypes><terrain>{water}</terrain></terraintypes><tile id='1' terrain='0,0,,0'/>");
    assert_eq!(row(&map(&old, &layer("", "1,2,1"))), ".~.");
}

#[test]
fn the_object_types_of_an_older_project_are_classes() {
    let tmx = with_tile("type='Wall'", "");
    for types in [
        "<objecttypes><objecttype name='Wall'><property name='solid' type='bool' default='true'/></objecttype></objecttypes>",
        r#"[{"name": "Wall", "properties": [{"name": "solid", "type": "bool", "value": true}]}]"#,
    ] {
        let files = [("map.tmx", &*tmx), ("old.tiled-project", r#"{"objectTypesFile": "types"}"#), ("types", types)];
        let scenario = load_beside("file = 'map.tmx'", &files.map(|(name, text)| (name, text.as_bytes()))).unwrap();
        assert_eq!(tiles(scenario.map()), [".#."]);
    }
}
