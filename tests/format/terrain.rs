//! Slopes, hulls, bridges built in play and the properties of obstacles, in scenarios and in Tiled maps.

use warpath::format::Scenario;
use warpath::{Config, Map, Obstacle, Shape};

use crate::{assert_refused, edited, line_with, load_beside, parse, play_to, saved_at};

const WORKS: &str = r#"
map.tiles = """
..~~..#
..~~..#
"""
class.truck = { radius = 0.6, wall_radius = 0.4, speed = 2, max_slope = 20 }
low = [{ rect = [6, 0, 1, 1] }]
bridge = [{ name = "pontoon", rect = [2, 0, 2, 1], height = 0.2, placed = false }]
link = [{ name = "rope", from = [0.5, 1.5], to = [1.5, 1.5], seconds = 1, capacity = 2 }]
group = [{ name = "convoy", class = "truck", at = [[0.5, 0.5]] }]
obstacle = [
    { name = "toll", at = [3, 0.5], radius = 0.5, on = "pontoon", open_to = [0], placed = false },
    { name = "wall", at = [5, 1.5], radius = 0.25, breach = 30, hidden_from = [1], low = true },
    { name = "farm", at = [1, 1], radius = 1, walkable = true },
]
command = [
    { tick = 1, action = "place", bridge = "pontoon" },
    { tick = 1, action = "place", obstacle = "toll" },
    { tick = 2, action = "breach", obstacle = "wall", seconds = 5 },
    { tick = 2, action = "hide", obstacle = ["wall", "toll"], team = 0 },
    { tick = 2, action = "reveal", obstacle = "wall", team = 1 },
    { tick = 2, action = "low", obstacle = "wall", on = false },
    { tick = 2, action = "low", rect = [6, 1, 1, 1] },
    { tick = 3, action = "move", group = "convoy", to = [4.5, 0.5] },
]"#;

fn obstacles(map: &Map) -> Vec<Obstacle> {
    map.obstacles().map(|(id, _)| map.obstacle_properties(id).unwrap().clone()).collect()
}

#[test]
fn a_scenario_sets_and_changes_them_and_resumes() {
    let scenario = parse(WORKS);
    let (map, wall) = (scenario.map(), Obstacle::new(Shape::circle([5.0, 1.5], 0.25)));
    let (truck, rope) = (map.classes().next().unwrap().1, map.links().next().unwrap().1);
    assert_eq!((truck.wall_radius(), truck.max_slope(), rope.capacity()), (0.4, Some(20.0), Some(2)));
    assert_eq!((map.bridges().count(), map.is_low_at(6, 0), map.is_low_at(6, 1)), (0, true, false));
    assert_eq!(obstacles(map)[0], wall.clone().with_breach(30.0).with_hidden_from(&[1]).with_low(true));
    assert!(obstacles(map)[1].is_walkable());

    let later = saved_at(&scenario, 3);
    assert_eq!(obstacles(later.map())[0].clone().with_hidden_from(&[]), wall.with_breach(5.0).with_hidden_from(&[]));
    assert!(later.map().is_low_at(6, 1) && !obstacles(later.map())[0].hidden_from().contains(&1));
    assert_eq!(obstacles(later.map())[2].bridge(), later.map().bridges().map(|(id, _)| id).next());

    let mut whole = scenario.start(Config::default()).unwrap();
    play_to(&mut whole, 80);
    assert!(whole.sim().units().positions()[0][0] > 4.0);
    for pause in [1, 2, 3, 60] {
        let mut rest = scenario.resume(saved_at(&scenario, pause)).unwrap();
        play_to(&mut rest, 80);
        assert_eq!(rest.sim().checksum(), whole.sim().checksum());
    }
    assert_refused(parse(&edited(WORKS, "seconds = 5", "seconds = 6")).resume(later), None, "obstacles differ");
}

#[test]
fn a_mistake_with_them_names_its_line() {
    for (from, to, cause) in [
        ("on = \"pontoon\"", "on = \"pontoons\"", "did you mean `pontoon`?"),
        ("[0], placed = false", "[0]", "the bridge that it stands on is not placed"),
        ("rect = [2, 0, 2, 1]", "rect = [6, 0, 2, 1]", "reaches past the map"),
        ("capacity = 2", "capacity = 0", "capacity"),
        ("max_slope = 20", "max_slope = 200", "max_slope"),
    ] {
        assert_refused(Scenario::parse(edited(WORKS, from, to).as_bytes()), line_with(WORKS, from), cause);
    }
}

#[test]
fn a_tiled_map_has_them_as_properties() {
    let properties = |pairs: &[(&str, &str)]| {
        let list = pairs.iter().map(|(name, value)| format!("<property name='{name}' value='{value}'/>"));
        format!("<properties>{}</properties>", list.collect::<String>())
    };
    let obstacle = |pairs| format!("<object type='obstacle' width='8' height='8'>{}</object>", properties(pairs));
    let objects = [
        obstacle(&[("on", "ford"), ("breach", "9"), ("hidden_from", "1,2"), ("low", "true")]),
        obstacle(&[("on", "7"), ("breach", "0")]),
        obstacle(&[("on", "true"), ("walkable", "true")]),
        format!(
            "<object id='7' name='ford' type='bridge' width='16' height='8'>{}</object>",
            properties(&[("height", "3")])
        ),
        format!(
            "<object type='link' x='1' y='1'><polyline points='0,0 8,0'/>{}</object>",
            properties(&[("seconds", "1"), ("capacity", "4")])
        ),
    ];
    let tmx = format!(
        "<map orientation='orthogonal' width='5' height='1' tilewidth='8' tileheight='8'>
        <tileset firstgid='1' tilewidth='8' tileheight='8'><image source='a.png'/><tile id='1'>{}</tile>
        <tile id='2'>{}<objectgroup><object width='2' height='2'/></objectgroup></tile></tileset>
        <layer><data>1,3,2,2,0</data></layer><objectgroup>{}</objectgroup></map>",
        properties(&[("solid", "true"), ("low", "true")]),
        properties(&[("low", "true")]),
        objects.concat(),
    );
    let scenario = load_beside("file = 'map.tmx'", &[("map.tmx", tmx.as_bytes())]).unwrap();
    let (map, plain) = (scenario.map(), Obstacle::new(Shape::rectangle([0.5, 0.5], [1.0, 1.0], 0.0)));
    let on_ford = plain.clone().on_bridge(map.bridges().next().unwrap().0);
    let expected =
        [on_ford.clone().with_breach(9.0).with_hidden_from(&[1, 2]).with_low(true), on_ford, plain.with_walkable(true)];
    assert_eq!(obstacles(map)[1..], expected);
    assert!(obstacles(map)[0].is_low());
    assert_eq!([1, 2, 3, 4].map(|x| map.is_low_at(x, 0)), [false, true, true, false]);
    assert_eq!(map.links().next().unwrap().1.capacity(), Some(4));
}
