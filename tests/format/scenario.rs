use warpath::format::Scenario;
use warpath::{Class, Shape, Terrain};

use crate::{CLASS, as_people_save, assert_refused, contents, edited, heights, line_with, tiles};

const EVERY_KEY: &str = include_str!("../data/every_key.toml");

fn meaning(bytes: &[u8]) -> String {
    let scenario = Scenario::parse(bytes).unwrap();
    format!("{} {:?}", contents(scenario.map()), (scenario.queries(), scenario.ticks(), scenario.unit_count()))
}

#[test]
fn every_key_reaches_the_map() {
    let scenario = Scenario::parse(EVERY_KEY.as_bytes()).unwrap();
    let map = scenario.map();
    assert_eq!(tiles(map), ["....~~..==", ".##.~~..::", "....~~...."]);
    assert_eq!(heights(map, 0)[5..], [0.0, 1.0, 2.0, 3.0, 3.0]);
    assert_eq!(heights(map, 1)[8..], [5.0, 17.5]);

    assert_eq!(scenario.class_names(), ["robot", "cart"]);
    let robot = Class::new(0.2, 3.0).with_max_step(1.0).with_height(1.5).with_speed_on(Terrain::WATER, 0.4);
    assert!(map.classes().map(|(_, class)| class).eq([&robot, &Class::new(0.45, 2.0)]));
    assert!(map.bridges().map(|(_, bridge)| (bridge.rect(), bridge.height())).eq([([4, 2, 2, 1], 0.25)]));
    assert!(map.obstacles().map(|(_, shape)| *shape).eq([Shape::rectangle([7.0, 1.5], [1.0, 0.5], 30.0)]));
    assert_eq!((scenario.ticks(), scenario.unit_count(), scenario.queries().len()), (Some(200), 3, 1));
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let retyped = [EVERY_KEY.replace(".0", ""), edited(EVERY_KEY, "ticks = 200", "ticks = 200.0")];
    for bytes in as_people_save(EVERY_KEY).into_iter().chain(retyped.map(String::into_bytes)) {
        assert_eq!(meaning(&bytes), meaning(EVERY_KEY.as_bytes()));
    }
}

#[test]
fn a_later_ramp_builds_on_an_earlier_one() {
    let ramps = "ramp = [{ rect = [1, 0, 1, 1], axis = 'x' }, { rect = [0, 0, 1, 1], axis = 'x' }]";
    let text = format!("{CLASS}map = {{ tiles = '...', heights = '008' }}\n{ramps}");
    assert_eq!(heights(Scenario::parse(text.as_bytes()).unwrap().map(), 0), [2.0, 4.0, 8.0]);
}

/// Each mistake is refused at the line on which it is made.
#[test]
fn a_mistake_names_its_line_and_cause() {
    for (from, to, cause) in [
        ("tick_hz", "tickhz", "unknown key `tickhz`; did you mean `tick_hz`?"),
        ("tick_hz = 10", "tick_hz = 0", "`tick_hz` must be a number from 1 to 1000, not 0"),
        ("ticks = 200", "ticks = -1", "`ticks` must be a whole number"),
        ("ticks = 200", "ticks = 2.5", "`ticks` must be a whole number"),
        ("ticks = 200", "ticks = = 200", "invalid TOML"),
        ("[[query]]", "[[querry]]", "did you mean `query`?"),
        ("[[ramp]]", "[ramp]", "write `[[ramp]]`"),
        (".##.~~..::", ".##.~~..:", "this row of `tiles` has 9 cells, but the first has 10"),
        (".##.~~..::", ".##.~X..::", "'X' at x = 5 in `tiles`"),
        ("00000000aZ", "00000000a-", "'-' at x = 9 in `heights`"),
        ("height_unit = 0.5", "file = 'a.map'", "give `tiles` or `file`, not both"),
        ("radius = 0.2", "raduis = 0.2", "did you mean `radius`?"),
        ("radius = 0.2", "radius = -1", "radius must be between"),
        ("speed = 3.0", "speed = nan", "`speed` must be a finite number, not nan"),
        ("speed = 3.0", "speed = '3'", "`speed` must be a finite number, not '3'"),
        ("speed = 3.0", "speed = 0", "speed must be between"),
        ("max_step = 1.0", "max_step = -1", "max_step must be between"),
        ("water = 0.4", "watr = 0.4", "unknown terrain `watr`; did you mean `water`?"),
        ("water = 0.4", "water = -1", "a speed factor"),
        ("[6, 0, 2, 1]", "[6, 0, 9, 1]", "reaches past the map"),
        ("[6, 0, 2, 1]", "[6, 0, 2]", "`rect` must be [x, y, width, height], not [6, 0, 2]"),
        ("axis = \"x\"", "axis = \"z\"", "unknown axis `z`; expected one of: x, y"),
        ("angle = 30.0", "radius = 7", "give `size` or `radius`, not both"),
        ("placed = false", "placed = 0", "`placed` must be true or false"),
        ("class = \"cart\"", "class = \"Cart\"", "unknown class `Cart`; did you mean `cart`?"),
        ("[[0.5, 0.5], [1.5, 0.5, 0.0]]", "[0.25, 0.5]", "`at` must be a list of points"),
        ("[[0.5, 0.5], [1.5, 0.5, 0.0]]", "[]", "at least one unit"),
        ("name = \"carts\"", "name = 'scouts'", "the group name `scouts` is already taken"),
        ("count = 1", "count = 4000000000", "past the limit"),
        ("[8.0, 2.0, 2.0, 1.0]", "[8, 2, 0, 1]", "a width and a height above 0"),
        ("\"move\"", "\"mvoe\"", "unknown action `mvoe`; did you mean `move`?"),
        ("[\"scouts\"]", "[\"scuots\"]", "unknown group `scuots`; did you mean `scouts`?"),
        ("[\"scouts\"]", "['scouts', 'scouts']", "listed twice"),
        ("to = [9.5, 0.5]", "to = [9.5]", "`to` must be [x, y] or [x, y, height]"),
        ("to = [9.5, 0.5]", "to = [1e20, 0]", "a coordinate must be between"),
        ("within = 1.0", "within = -1", "`within` must be a number from 0"),
        ("tick = 9", "within = 9", "the action `destroy` takes no `within`"),
        ("obstacle = \"boulder\"", "obstacle = 'bolder'", "did you mean `boulder`?"),
        ("bridge = \"planks\"", "bridge = \"a\\nb\"", "unknown bridge `a b`; expected one of: planks"),
    ] {
        let text = edited(EVERY_KEY, from, to);
        for saved in [text.clone(), text.replace('\n', "\r\n")] {
            assert_refused(Scenario::parse(saved.as_bytes()), line_with(EVERY_KEY, from), cause);
        }
    }
}

#[test]
fn what_is_missing_is_blamed_on_its_table() {
    for (from, table, cause) in [
        ("speed = 2.0", "[class.cart]", "the key `speed` is missing"),
        ("height = 0.25", "[[bridge]]", "the key `height` is missing"),
        ("size = [1.0, 0.5]", "[[obstacle]]", "needs `size` or `radius`"),
        ("at = [[0.5, 0.5], [1.5, 0.5, 0.0]]", "[[group]]", "needs `at`, or `area` and `count`"),
        ("to = [9.5, 0.5]", "[[command]]", "the key `to`"),
        ("0000000000\n", "heights", "`heights` has 10 x 2 cells, but the map has 10 x 3"),
    ] {
        assert_refused(Scenario::parse(edited(EVERY_KEY, from, "").as_bytes()), line_with(EVERY_KEY, table), cause);
    }
    assert_refused(Scenario::parse(b""), None, "needs a [map] table");
    assert_refused(Scenario::parse(b"map.tiles = '.'"), None, "needs at least one class");
}

#[test]
fn bytes_alone_open_no_file_and_pass_no_limit() {
    let parse = |map: &str| Scenario::parse(format!("{CLASS}{map}").as_bytes());
    assert_refused(parse("map.file = 'Cargo.toml'"), Some(2), "only a scenario that is loaded from a file");
    assert_refused(parse(&format!("map.tiles = '{}'", ".".repeat(4098))), Some(2), "past the limit");
    assert_refused(parse("map.tiles = ''"), Some(2), "is empty");
    assert_refused(Scenario::parse(b"\n# caf\xe9\n"), Some(2), "not UTF-8");
}

#[test]
fn a_character_that_only_looks_plain_is_named() {
    for (map, cause) in [
        ("tiles\u{a0}= '..'", "a no-break space (U+00A0)"),
        ("tiles =\u{a0}'..'", "a no-break space (U+00A0)"),
        ("tiles = '.\u{a0}.'", "a no-break space (U+00A0)"),
        ("tiles = \u{201c}..\u{201d}", "a curly quote"),
    ] {
        assert_refused(Scenario::parse(format!("{CLASS}[map]\n{map}").as_bytes()), Some(3), cause);
    }
}
