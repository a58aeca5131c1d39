//! The commands that give orders and change units.

use warpath::format::{Playback, Scenario};
use warpath::{Aim, Config, EventKind, Sim, UnitId, UnitState};

use crate::{assert_refused, line_with, parse, play_to, saved_at};

const SQUAD: [usize; 4] = [0, 1, 2, 3];
const CHIEF: usize = 4;
const FOES: [usize; 2] = [5, 6];

/// Open ground with two wells, and the given commands.
fn field(commands: &str) -> String {
    let tiles = format!("{}\n", ".".repeat(40)).repeat(24);
    format!(
        r#"
map.tiles = """
{tiles}"""
class.robot = {{ radius = 0.4, speed = 5 }}
class.giant = {{ radius = 0.6, speed = 5 }}
obstacle = [{{ name = "near", at = [9, 20], radius = 1 }}, {{ name = "far", at = [36, 20], radius = 1 }}]
group = [
    {{ name = "squad", class = "robot", at = [[2.5, 10.5], [3.5, 11.5], [2.5, 12.5], [4.5, 13.5]] }},
    {{ name = "chief", class = "giant", at = [[7.5, 8.5]], heading = 90 }},
    {{ name = "foes", class = "robot", team = 1, at = [[37.5, 2.5], [15.5, 2.5]] }},
]
command = [
{commands}
]
"#
    )
}

fn start(commands: &str) -> Playback {
    parse(&field(commands)).start(Config::default().with_threads(1)).unwrap()
}

fn played(commands: &str, ticks: u64) -> Sim {
    let mut playback = start(commands);
    play_to(&mut playback, ticks);
    playback.sim().clone()
}

fn id(sim: &Sim, number: usize) -> UnitId {
    *sim.units().ids().iter().find(|id| id.index() == number).unwrap()
}

fn place(sim: &Sim, number: usize) -> [f32; 2] {
    let [x, y, _] = sim.position(id(sim, number)).unwrap();
    [x, y]
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[track_caller]
fn assert_near(found: [f32; 2], expected: [f32; 2]) {
    assert!(distance(found, expected) < 0.3, "{found:?} is not near {expected:?}");
}

#[test]
fn a_group_starts_with_its_heading_and_ends_with_its_facing() {
    let turn = r#"{ action = "move", group = "chief", to = [12.5, 8.5], facing = 180 }"#;
    for (ticks, heading) in [(0, [0.0, 1.0]), (80, [-1.0, 0.0])] {
        let sim = played(turn, ticks);
        assert_near(sim.heading(id(&sim, CHIEF)).unwrap(), heading);
    }
}

#[test]
fn a_follower_takes_the_nearest_of_its_targets_until_that_is_killed() {
    let mut playback = start(
        r#"{ action = "follow", group = "chief", target = "foes", within = 3, beyond = 2 },
           { tick = 80, action = "kill", group = "foes" }"#,
    );
    assert_eq!(play_to(&mut playback, 80), []);
    let (sim, chief) = (playback.sim(), id(playback.sim(), CHIEF));
    assert_eq!(sim.order_of(chief).unwrap().unwrap().aim, Some(Aim::Unit(id(sim, FOES[1]))));
    assert_eq!(sim.state(chief), Ok(UnitState::InRange));
    assert!((3.0..=4.0).contains(&distance(place(sim, CHIEF), place(sim, FOES[1]))));
    assert_eq!(play_to(&mut playback, 81), [(81, CHIEF, EventKind::TargetLost)]);
    assert_eq!(playback.sim().units().len(), 5);
}

#[test]
fn units_flee_and_go_to_the_nearest_obstacle() {
    let sim = played(
        r#"{ action = "flee", group = "chief", from = [6.5, 8.5], distance = 9 },
           { action = "move", group = "squad", obstacle = ["far", "near"], within = 0.5 }"#,
        120,
    );
    assert!((9.0..11.0).contains(&distance(place(&sim, CHIEF), [6.5, 8.5])));
    for unit in SQUAD {
        assert!(distance(place(&sim, unit), [9.0, 20.0]) <= 1.91, "unit {unit}");
    }
}

#[test]
fn a_queued_patrol_begins_after_the_move_and_never_ends() {
    let mut playback = start(
        r#"{ action = "move", group = "chief", to = [12.5, 8.5] },
           { action = "patrol", group = "chief", points = [[20.5, 8.5], [12.5, 8.5]], queued = true }"#,
    );
    let (mut events, mut far_visits, mut was_far) = (Vec::new(), 0, false);
    for tick in 1..=240 {
        events.extend(play_to(&mut playback, tick).into_iter().map(|(_, _, kind)| kind));
        let is_far = place(playback.sim(), CHIEF)[0] > 18.0;
        far_visits += usize::from(is_far && !was_far);
        was_far = is_far;
    }
    assert_eq!(events, [EventKind::Arrived]);
    assert!(far_visits >= 3, "{far_visits}");
}

#[test]
fn each_formation_has_its_shape() {
    for (keys, span) in [
        (r#"formation = "line", spacing = 2"#, [0.0, 6.0]),
        (r#"formation = "line", ranks = 2, spacing = 3"#, [3.0, 3.0]),
        (r#"formation = "column", spacing = 2"#, [6.0, 0.0]),
        (r#"formation = "box", spacing = 2"#, [2.0, 2.0]),
        (r#"formation = "wedge", spacing = 2"#, [4.0, 2.0]),
        (r#"formation = "keep""#, [2.0, 3.0]),
        ("offsets = [[0, 0], [-1, 2], [-1, -2], [-5, 0]]", [5.0, 4.0]),
    ] {
        let sim = played(&format!(r#"{{ action = "move", group = "squad", to = [26, 12], facing = 0, {keys} }}"#), 240);
        let along = |axis: usize| SQUAD.map(|unit| place(&sim, unit)[axis]).into_iter();
        let found = [0, 1].map(|axis| along(axis).fold(0.0, f32::max) - along(axis).fold(f32::MAX, f32::min));
        assert!(distance(found, span) < 0.4, "{keys}: {found:?}");
    }
}

#[test]
fn a_class_goes_in_front_or_behind() {
    for (key, x) in [("in_front", 30.0), ("behind", 22.0)] {
        let order = r#"action = "move", group = ["squad", "chief"], to = [26, 12], facing = 0, formation = "column""#;
        assert_near(
            place(&played(&format!(r#"{{ {order}, spacing = 2, {key} = ["giant"] }}"#), 300), CHIEF),
            [x, 12.0],
        );
    }
}

#[test]
fn commands_change_units_and_a_snapshot_of_them_resumes() {
    let commands = r#"
        { action = "speed", group = "squad", factor = 0.5 },
        { action = "class", group = "chief", class = "robot" },
        { action = "team", group = "chief", team = 7 },
        { action = "knock_back", group = "chief", by = [3, 0], seconds = 0.25 },
        { action = "hide", group = "foes", team = 0 },
        { tick = 10, action = "reveal", group = "foes", team = 0 },
        { action = "stow", group = "squad" },
        { tick = 10, action = "unstow", group = "squad", at = [26, 12] }"#;
    let (early, late) = (played(commands, 10), played(commands, 20));
    let (units, chief) = (early.units(), early.units().row_of(id(&early, CHIEF)).unwrap());
    assert_eq!((early.map().class(units.classes()[chief]).unwrap().radius(), units.teams()[chief]), (0.4, 7));
    assert_near(place(&early, CHIEF), [10.5, 8.5]);
    assert_eq!(early.speed_factor(id(&early, 0)), Ok(0.5));
    for (sim, state, is_unseen) in [(&early, UnitState::Stowed, true), (&late, UnitState::Idle, false)] {
        assert_eq!(sim.state(id(sim, 0)), Ok(state));
        assert_eq!(sim.is_unseen(id(sim, FOES[0]), 0), Ok(is_unseen));
    }
    assert!(distance(place(&late, 0), [26.0, 12.0]) < 2.0);

    let scenario = parse(&field(commands));
    let mut resumed = scenario.resume(saved_at(&scenario, 5)).unwrap();
    play_to(&mut resumed, 20);
    assert_eq!(resumed.sim().checksum(), late.checksum());
}

#[test]
fn a_unit_walks_through_a_friend_only_while_it_may() {
    let closest = |on: bool| {
        let mut playback = start(&format!(
            r#"{{ action = "pass_friends", group = "chief", on = {on} }},
               {{ action = "move", group = "chief", to = [1.0, 11.1] }}"#
        ));
        let gaps = (1..=80).map(|tick| {
            play_to(&mut playback, tick);
            distance(place(playback.sim(), CHIEF), place(playback.sim(), 0))
        });
        gaps.fold(f32::MAX, f32::min)
    };
    assert!(closest(true) < 0.3 && closest(false) > 0.5, "{} and {}", closest(true), closest(false));
}

#[test]
fn a_bad_command_is_refused_with_its_line() {
    const MOVE: &str = r#"action = "move", to = [9, 9]"#;
    let moving = |keys: &str| format!("{MOVE}, {keys}");
    let other = |action: &str, keys: &str| format!(r#"action = "{action}", {keys}"#);
    for (keys, cause) in [
        (moving(r#"obstacle = "near""#), "give `to` or `obstacle`, not both"),
        (moving(r#"formation = "colum""#), "did you mean `column`?"),
        (moving(r#"formation = "box", ranks = 2"#), "only the formation `line` takes `ranks`"),
        (moving(r#"formation = "line", ranks = 0"#), "`ranks` must be at least 1"),
        (moving(r#"formation = "line", spacing = 0"#), "`spacing` must be a number from"),
        (moving(r#"formation = "line", within = 2"#), "a formation takes no `within`"),
        (moving(r#"formation = "line", behind = ["gaint"]"#), "did you mean `giant`?"),
        (moving(r#"formation = "line", offsets = [[0, 0]]"#), "give `formation` or `offsets`, not both"),
        (moving("offsets = [1, 2]"), "`offsets` must be a list of points"),
        (moving("offsets = [[0, 1e6], [1, 0], [2, 0], [3, 0]]"), "`offsets` must be a number from"),
        (moving("spacing = 2"), "`spacing` needs a `formation`"),
        (moving("facing = nan"), "`facing` must be"),
        (moving(r#"queued = "yes""#), "`queued` must be"),
        (other("move", r#"obstacle = "near", formation = "box""#), "a formation goes `to` a point"),
        (other("move", r#"obstacle = ["near", "fra"]"#), "`fra`"),
        (other("follow", "within = 1"), "`target`"),
        (other("follow", r#"target = "foe", within = 1"#), "did you mean `foes`?"),
        (other("follow", r#"target = "foes", within = 1, beyond = 2"#), "`beyond` must be at most `within`"),
        (other("follow", r#"target = "foes", facing = 0"#), "the action `follow` takes no `facing`"),
        (other("flee", "from = [1, 1]"), "`distance`"),
        (other("flee", "from = [1, 1], distance = -1"), "`distance` must be a number from 0"),
        (other("patrol", "points = []"), "`points` must be a list of points"),
        (other("speed", "factor = -1"), "`factor` must be a number from 0 to 100"),
        (other("class", r#"class = "robto""#), "did you mean `robot`?"),
        (other("team", "team = 1.5"), "`team` must be a whole number"),
        (other("knock_back", "by = [1], seconds = 1"), "`by` must be [x, y]"),
        (other("knock_back", "by = [1, 0], seconds = 61"), "`seconds` must be a number from 0 to 60"),
        (other("unstow", "tick = 1"), "`at`"),
        (other("pass_friends", "on = 1"), "`on` must be"),
        (other("hide", "tick = 1"), "`team`"),
        (other("kill", "within = 1"), "the action `kill` takes no `within`"),
    ] {
        let text = field(&format!(r#"{{ group = "squad", {keys} }}"#));
        assert_refused(Scenario::parse(text.as_bytes()), line_with(&text, &keys), cause);
    }
}

#[test]
fn a_command_that_cannot_be_carried_out_names_its_line() {
    for (keys, cause) in [
        (r#"action = "unstow", at = [9, 9]"#, "unit 0 is not stowed"),
        (r#"action = "move", to = [9, 9], offsets = [[0, 0]]"#, "1 offsets for 4 units"),
        (r#"action = "move", obstacle = "far""#, "no obstacle that it names stands"),
    ] {
        let commands = format!("{{ action = \"remove\", obstacle = \"far\" }},\n{{ group = \"squad\", {keys} }}");
        assert_refused(start(&commands).tick(), line_with(&field(&commands), keys), cause);
    }
}
