//! Files that releases wrote, which every later release must open whole. They are never written anew.
//!
//! Beside each snapshot in `tests/fixtures` is what its release made of it: its [`readout`], the events of its
//! [`play_out`], and where its units then stood.

mod readout;

use readout::{play_out, readout, readout_since_release_2, readout_since_release_3};
use warpath::{Config, EventKind, Sim, UnitState};

/// How far from its recorded place a unit may come to rest: so many cells, or radii if that is more. The units of a
/// group may trade places.
const SLACK: f32 = 6.0;
const SLACK_IN_RADII: f32 = 12.0;

fn path(file: &str) -> String {
    format!("{}/tests/fixtures/{file}", env!("CARGO_MANIFEST_DIR"))
}

fn restore(bytes: &[u8]) -> Sim {
    Sim::restore(bytes, Config::default().with_threads(1)).unwrap()
}

fn open(name: &str) -> Sim {
    restore(&std::fs::read(path(&format!("{name}.snapshot"))).unwrap())
}

/// The recorded lines which begin with one of `words`.
fn recorded(name: &str, words: &[&str]) -> Vec<String> {
    let record = std::fs::read_to_string(path(&format!("{name}.txt"))).unwrap();
    record.lines().filter(|line| words.iter().any(|word| line.starts_with(word))).map(str::to_owned).collect()
}

fn assert_whole(name: &str, sim: &Sim) {
    let expected = recorded(name, &["tick", "row", "class", "bridge", "obstacle", "unit", "more", "third"]);
    let more = if name.starts_with("version1") { Vec::new() } else { readout_since_release_2(sim) };
    let third = if name.starts_with("version3") { readout_since_release_3(sim) } else { Vec::new() };
    let found = [readout(sim), more, third].concat();
    for (found, expected) in found.iter().zip(&expected) {
        // Release 2 gave no path for a unit that walks out of a pile.
        let pathless = expected.strip_suffix(']').filter(|line| line.ends_with("goal None path ["));
        if !(name == "version2/knock_back" && pathless.is_some_and(|line| found.starts_with(line))) {
            assert_eq!(found, expected);
        }
    }
    assert_eq!(found.len(), expected.len());
}

fn assert_ends_alike(name: &str, events: &[String], sim: &Sim) {
    assert_eq!(events, recorded(name, &["event"]));
    let ends = recorded(name, &["end"]);
    assert_eq!(sim.units().len(), ends.len());
    for end in ends {
        let numbers: Vec<f32> = end.split(' ').skip(1).map(|number| number.parse().unwrap()).collect();
        let row = sim.units().ids().iter().position(|id| id.index() == numbers[0] as usize).unwrap();
        let [x, y, height] = sim.position(sim.units().ids()[row]).unwrap();
        let slack = SLACK.max(SLACK_IN_RADII * sim.map().class(sim.units().classes()[row]).unwrap().radius());
        let is_near = (x - numbers[1]).hypot(y - numbers[2]) <= slack && (height - numbers[3]).abs() <= 0.5;
        assert!(is_near, "the unit ends at {x} {y} {height}, but its release had: {end}");
    }
}

fn assert_resumes_alike(mut unbroken: Sim) {
    for tick in 0..200 {
        let mut resumed = restore(&unbroken.save());
        assert_eq!(resumed.events(), unbroken.events(), "tick {tick}");
        assert_eq!(resumed.tick(), unbroken.tick(), "tick {tick}");
        assert!(resumed.save() == unbroken.save(), "the snapshots differ after tick {tick}");
    }
}

macro_rules! fixtures {
    ($version:ident: $($name:ident),*) => { mod $version {$(
        mod $name {
            use crate::*;

            const NAME: &str = concat!(stringify!($version), "/", stringify!($name));

            #[test]
            fn opens_whole() {
                assert_whole(NAME, &open(NAME));
            }

            #[test]
            fn ends_every_order_once() {
                let mut sim = open(NAME);
                assert_ends_alike(NAME, &play_out(|| sim.tick().to_vec()), &sim);
            }

            #[test]
            fn loses_nothing_when_it_is_saved_again() {
                let mut first = open(NAME);
                let mut second = restore(&first.save());
                assert_whole(NAME, &second);
                assert_eq!(play_out(|| first.tick().to_vec()), play_out(|| second.tick().to_vec()));
                assert_eq!(first.checksum(), second.checksum());
            }

            #[test]
            fn goes_on_alike_from_a_save_of_any_later_tick() {
                assert_resumes_alike(open(NAME));
            }
        }
    )*}};
}

fixtures!(
    version1:
    blocked,
    group_without_places,
    making_way,
    pending_edit,
    queue_at_a_gate,
    queued_and_posted,
    waiting_for_paths,
    walking_home
);

fixtures!(
    version2:
    barred,
    fog,
    followers,
    knock_back,
    making_way,
    marching_formation,
    on_a_link,
    paused_allotment,
    queue_at_a_gate,
    queued_and_posted,
    vehicles
);

fixtures!(
    version3:
    battle,
    decks_and_slopes,
    full_ladder,
    making_way,
    manoeuvres,
    marching_formation,
    paused_allotment,
    siege,
    taking_turns
);

#[test]
fn a_unit_that_was_walking_home_goes_on() {
    const HOME_X: f32 = 10.5;
    let mut sim = open("version1/walking_home");
    assert!(sim.units().positions()[0][0] > HOME_X + 7.0);
    play_out(|| sim.tick().to_vec());
    assert!(sim.units().positions()[0][0] < HOME_X + 5.0);
}

#[cfg(feature = "scenario")]
#[test]
fn a_scenario_resumes_from_its_old_snapshot() {
    let scenario = warpath::format::Scenario::load(path("version1/ford.toml")).unwrap();
    let mut playback = scenario.resume(open("version1/ford")).unwrap();
    assert_whole("version1/ford", playback.sim());
    assert_ends_alike("version1/ford", &play_out(|| playback.tick().unwrap().to_vec()), playback.sim());
}

#[test]
fn a_snapshot_of_version_2_opens_whole_and_its_orders_go_on() {
    use UnitState::{Crossing, Moving, Stowed};
    let bytes = include_bytes!("../fixtures/version2/everything.snapshot");
    let mut sim = restore(bytes);
    assert_eq!(restore(&sim.save()).checksum(), sim.checksum());
    let [.., climber, car, kite, passenger] = *sim.units().ids() else { panic!("units are missing") };
    assert_eq!([climber, car, passenger].map(|unit| sim.state(unit).unwrap()), [Crossing, Moving, Stowed]);
    assert!(sim.is_unseen(climber, 0).unwrap());
    let ends: Vec<_> = (0..900).flat_map(|_| sim.tick().to_vec()).map(|event| event.kind()).collect();
    assert_eq!(ends, [EventKind::Arrived; 4]);
    assert!(sim.state(kite) == Ok(UnitState::InRange) && sim.order_of(car).unwrap().is_some());
}
