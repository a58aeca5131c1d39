//! Gates, links and areas to avoid, from scenario files and Tiled maps.

use tempfile::TempDir;
use warpath::format::{MapFile, Scenario, load_map};
use warpath::{Class, Config, Link, Paths, Planner, Point, Shape, Status};

use crate::{assert_refused, edited, line_with, parse, play_to, saved_at};

/// A wall with a gate, and a ladder over it.
const WALL: &str = r#"
map.tiles = """
.....#......
.....#......
............
"""
class.robot = { radius = 0.3, speed = 4 }
class.cart = { radius = 0.4, speed = 4 }
obstacle = [
    { name = "door", at = [5.5, 2.5], size = [1, 1], open_to = [1] },
    { name = "well", at = [0.5, 2.5], radius = 0.5 },
    { name = "ghost", at = [9, 1], radius = 0.5, placed = false },
]
link = [
    { name = "spare", from = [4.5, 1.5], to = [6.5, 1.5, 0], seconds = 9, both_ways = true, placed = false },
    { name = "ladder", from = [4.5, 0.5], to = [6.5, 0.5], seconds = 2, classes = ["robot"] },
]
avoid = [
    { name = "mines", team = 3, at = [9, 2], radius = 1, extra_cost = 8 },
    { name = "tower", at = [2, 1], size = [2, 1], angle = 90, extra_cost = 0.5, placed = false },
]
command = [
    { tick = 1, action = "close", link = "ladder" },
    { tick = 1, action = "close", link = "spare" },
    { tick = 2, action = "place", link = "spare" },
    { tick = 2, action = "place", avoid = "tower" },
    { tick = 2, action = "place", avoid = "tower" },
    { tick = 3, action = "open", link = "spare" },
    { tick = 3, action = "remove", link = "ladder" },
    { tick = 3, action = "remove", avoid = "mines" },
    { tick = 4, action = "gate", obstacle = "door", open_to = [0, 2] },
]
query = [
    { class = "robot", from = [4.5, 0.5], to = [6.5, 0.5] },
    { class = "cart", from = [4.5, 2.5], to = [6.5, 2.5] },
    { class = "cart", from = [4.5, 2.5], to = [6.5, 2.5], team = 1 },
    { class = "robot", from = [4.3, 2.5], obstacle = "well", within = 1 },
    { class = "robot", from = [7.5, 0.5], away_from = [6.5, 0.5], distance = 3 },
]
"#;

const TMX: &str = r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="land.png"/></tileset>
<layer><data encoding="csv">1,1,1,1,1,1,1,1</data></layer>
<objectgroup offsetx="4">
<object name="door" type="obstacle" x="28" width="16" height="16"><properties><property name="open_to" value="2"/></properties></object>
<object name="ladder" type="Link" x="4" y="8"><polyline points="0,0 9,-5 48,16"/><properties>
    <property name="seconds" value="1.5"/><property name="both_ways" value="true"/>
    <property name="to_height" value="3"/><property name="classes" value="robot, scout"/>
</properties></object>
<object name="to the cellar" type="link" width="16" height="16"/>
<object name="front" type="line"><polyline points="0,0 9,9"/></object>
</objectgroup></map>"#;

#[test]
fn links_and_areas_reach_the_map() {
    let scenario = parse(WALL);
    let (map, robot) = (scenario.map(), scenario.map().classes().next().unwrap().0);
    let ladder = Link::new([4.5, 0.5], [6.5, 0.5], 2.0).for_classes(&[robot]);
    assert!(map.links().map(|(id, link)| (scenario.link_name(id), link)).eq([(Some("ladder"), &ladder)]));
    let areas = map.avoidances().map(|(_, area)| (area.team(), *area.shape(), area.extra_cost()));
    assert!(areas.eq([(3, Shape::circle([9.0, 2.0], 1.0), 8.0)]));
}

#[test]
fn queries_have_teams_and_every_kind_of_goal() {
    let (scenario, mut paths) = (parse(WALL), Paths::new());
    Planner::new(scenario.map().clone(), Config::default()).unwrap().solve(scenario.queries(), &mut paths).unwrap();
    assert_eq!(paths.get(1).unwrap().status(), Status::Nearest);
    for (query, seconds) in [(0, 2.0), (2, 0.5), (3, 0.5), (4, 0.5)] {
        let path = paths.get(query).unwrap();
        assert!(path.status() == Status::Found && (path.cost() - seconds).abs() < 0.1, "{query}: {path:?}");
    }
}

#[test]
fn commands_change_links_areas_and_gates() {
    let mut playback = parse(WALL).start(Config::default()).unwrap();
    let states = [1, 2, 3, 4, 5].map(|tick| {
        play_to(&mut playback, tick);
        let map = playback.sim().map();
        let links: Vec<_> = map.links().map(|(_, link)| (link.seconds() as u32, link.is_open())).collect();
        let teams: Vec<_> = map.avoidances().map(|(_, area)| area.team()).collect();
        format!("{links:?} {teams:?} {:?}", map.open_to(map.obstacles().next().unwrap().0).unwrap().unwrap())
    });
    let expected = [
        "[(2, true)] [3] [1]",
        "[(2, false)] [3] [1]",
        "[(2, false), (9, false)] [3, 0] [1]",
        "[(9, true)] [0] [1]",
        "[(9, true)] [0] [0, 2]",
    ];
    assert_eq!(states, expected);
}

#[test]
fn a_snapshot_resumes_only_with_the_same_passages() {
    let scenario = parse(WALL);
    for tick in 0..=5 {
        let mut playback = scenario.resume(saved_at(&scenario, tick)).unwrap();
        play_to(&mut playback, 6);
        assert_eq!(playback.sim().checksum(), saved_at(&scenario, 6).checksum(), "from tick {tick}");
    }
    for (from, to, cause) in [
        ("open_to = [1]", "open_to = []", "its gates differ"),
        (r#""close", link = "ladder""#, r#""open", link = "ladder""#, "its links differ"),
        ("extra_cost = 8", "extra_cost = 7", "its areas to avoid differ"),
    ] {
        assert_refused(scenario.resume(saved_at(&parse(&edited(WALL, from, to)), 2)), None, cause);
    }
}

#[test]
fn a_mistake_about_passages_names_its_line() {
    for (from, to, cause) in [
        ("seconds = 2", "seconds = -2", "`seconds` must be a number from 0 to 3600"),
        ("[6.5, 1.5, 0]", "[60, 1]", "off the map"),
        (r#"["robot"]"#, "['robt']", "unknown class `robt`; did you mean `robot`?"),
        (r#"["robot"]"#, "[]", "`classes` must be a name, or a list of them"),
        (r#"name = "ladder""#, "name = 'spare'", "the link name `spare` is already taken"),
        ("size = [2, 1]", "size = [2, 0]", "an area's size"),
        ("extra_cost = 8", "extra_cost = -8", "`extra_cost` must be a number from 0"),
        (r#"link = "ladder""#, "link = 'door'", "unknown link `door`"),
        (r#"avoid = "tower""#, "avoid = 'tower', link = 'spare'", "give `avoid` or `link`, not both"),
        (r#", avoid = "mines""#, "", "`obstacle` or `link` or `avoid` is missing"),
        (r#"obstacle = "door""#, "obstacle = 'well'", "`well` is no gate"),
        (r#"obstacle = "well""#, "obstacle = 'ghost'", "the obstacle `ghost` is not placed"),
        ("within = 1", "distance = 1", "give `obstacle` or `distance`, not both"),
        (", distance = 3", "", "the key `distance` is missing"),
    ] {
        assert_refused(Scenario::parse(edited(WALL, from, to).as_bytes()), line_with(WALL, from), cause);
    }
}

#[test]
fn a_game_finds_the_gates_and_links_of_a_tiled_map_by_name() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("map.tmx");
    let load = |tmx: &str| {
        std::fs::write(&path, tmx).unwrap();
        MapFile::load(&path, &["cart", "robot", "scout"].map(|name| (name, Class::new(0.3, 4.0))))
    };
    let file = load(TMX).unwrap();
    let map = file.builder().build().unwrap();
    let admitted = ["robot", "scout"].map(|name| file.class(name).unwrap());
    let ladder = Link::new([0.5, 0.5], Point::at_height([3.5, 1.5], 3.0), 1.5).both_ways(true).for_classes(&admitted);
    assert_eq!(map.link(file.link("ladder").unwrap()), Ok(&ladder));
    assert_eq!(map.open_to(file.obstacle("door").unwrap()[0]), Ok(Some(&[2][..])));
    assert_eq!((file.link("to the cellar"), file.report().skipped_objects()), (None, 2));

    let ladders_line = line_with(TMX, "ladder");
    assert_refused(load_map(&path), ladders_line, "unknown class `robot`; none is defined");
    for (from, to, cause) in [
        ("\"Link\"", "\"lnik\"", "did you mean `link`?"),
        ("\"seconds\"", "\"time\"", "a link needs the property `seconds`"),
        ("both_ways", "bothways", "did you mean `both_ways`?"),
        ("0,0 9,-5 48,16", "0,0", "a link needs two points"),
        ("0,0 9,-5 48,16", "0,0 480,16", "off the map"),
        ("<polyline", "<polygon", "a link must be a polyline"),
    ] {
        assert_refused(load(&edited(TMX, from, to)), ladders_line, cause);
    }
}
