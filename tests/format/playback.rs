use warpath::format::Scenario;
use warpath::{Config, EventKind, UnitState};

use crate::{assert_refused, edited, example, line_with, parse, play_to, saved_at};

/// The sentry stands on a deck over a hole, so it leaves the simulation when the bridge falls.
const CHASM: &str = r#"
map.tiles = """
.....#......
.....#......
"""
class.robot = { radius = 0.3, speed = 4 }
bridge = [{ name = "span", rect = [5, 0, 1, 2], height = 0 }]
obstacle = [
    { name = "crate", at = [10.5, 0.5], radius = 0.3, placed = false },
    { name = "barrel", at = [8.5, 0.5], radius = 0.3 },
]
group = [
    { name = "sentry", class = "robot", at = [[5.5, 0.5]], hold = true },
    { name = "runner", class = "robot", area = [0, 0, 2, 2], count = 1 },
]
command = [
    { tick = 8, action = "move", group = ["sentry", "runner"], to = [3.5, 1.5] },
    { tick = 1, action = "place", obstacle = "crate" },
    { tick = 1, action = "place", obstacle = "crate" },
    { tick = 2, action = "remove", obstacle = "barrel" },
    { tick = 2, action = "remove", obstacle = "barrel" },
    { tick = 3, action = "remove", obstacle = "crate" },
    { tick = 3, action = "place", obstacle = "crate" },
    { tick = 4, action = "destroy", bridge = "span" },
    { tick = 6, action = "stop", group = "sentry" },
    { tick = 9, action = "remove", obstacle = "crate" },
]
"#;

#[test]
fn groups_start_as_written() {
    let playback = parse(include_str!("../data/every_key.toml")).start(Config::default()).unwrap();
    let units = playback.sim().units();
    let row = |number| units.ids().iter().position(|id| id.index() == number).unwrap();
    assert_eq!([0, 1].map(|number| units.positions()[row(number)]), [[0.5, 0.5], [1.5, 0.5]]);
    assert!(units.positions()[row(2)][0] >= 8.0 && units.positions()[row(2)][1] >= 2.0);
    assert_eq!([0, 2].map(|number| units.teams()[row(number)]), [0, 1]);
    assert_eq!([0, 2].map(|number| units.states()[row(number)]), [UnitState::Idle, UnitState::Holding]);
    assert_eq!(playback.sim().tick_hz(), 10.0);
}

#[test]
fn edits_apply_by_tick_and_then_in_file_order() {
    let mut playback = parse(CHASM).start(Config::default()).unwrap();
    let standing = [1, 2, 3, 4, 10].map(|tick| {
        play_to(&mut playback, tick);
        playback.sim().map().obstacles().count()
    });
    assert_eq!(standing, [1, 2, 1, 1, 0]);
}

#[test]
fn commands_skip_units_that_have_left() {
    let log = play_to(&mut parse(CHASM).start(Config::default()).unwrap(), 60);
    assert!(matches!(log[..], [(5, 0, EventKind::LostGround), (_, 1, EventKind::Arrived)]), "{log:?}");
}

#[test]
fn resuming_at_any_tick_ends_in_the_same_state() {
    let scenario = parse(CHASM);
    let checksum = saved_at(&scenario, 15).checksum();
    for tick in 0..=15 {
        let mut playback = scenario.resume(saved_at(&scenario, tick)).unwrap();
        play_to(&mut playback, 15);
        assert_eq!(playback.sim().checksum(), checksum, "from tick {tick}");
    }
}

#[test]
fn a_snapshot_of_another_scenario_is_refused() {
    for (from, to, cause) in [
        (".....#......", ".....#.....:", "its map differs"),
        ("speed = 4", "speed = 5", "its classes differ"),
        ("height = 0", "height = 0.1", "its bridges differ"),
        ("[10.5, 0.5]", "[10.5, 1.5]", "its obstacles differ"),
        ("map.tiles", "tick_hz = 30\nmap.tiles", "its tick rate differs"),
        ("hold = true", "team = 1", "its units differ"),
        ("count = 1", "count = 2", "its units differ"),
    ] {
        let (this, other) = (parse(CHASM), parse(&edited(CHASM, from, to)));
        assert_refused(this.resume(saved_at(&other, 2)), None, cause);
        assert_refused(other.resume(saved_at(&this, 2)), None, cause);
    }
}

#[test]
fn a_group_without_room_names_its_line() {
    let crowded = parse(&edited(CHASM, "count = 1", "count = 500")).start(Config::default());
    assert_eq!(crowded.unwrap_err().line(), line_with(CHASM, "count = 1"));
}

#[test]
fn in_every_example_each_unit_arrives() {
    for name in ["hills.toml", "outpost.toml", "river_crossing.toml", "siege.toml"] {
        let scenario = Scenario::load(example(name)).unwrap();
        let mut last_events = vec![None; scenario.unit_count()];
        for (_, unit, kind) in play_to(&mut scenario.start(Config::default()).unwrap(), scenario.ticks().unwrap()) {
            last_events[unit] = Some(kind);
        }
        assert_eq!(last_events, vec![Some(EventKind::Arrived); scenario.unit_count()], "{name}");
    }
}
