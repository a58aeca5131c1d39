//! Recording a game, playing it back, and finding where two part.

use warpath::{Command, Difference, ErrorKind, Order, Player, Recording, Shape, Sim, UnitId};

use crate::commands::{field, make_every_call};
use crate::common::one_thread;

/// The header of a recording, before its body.
const HEADER: usize = 28;

fn player_of(bytes: &[u8]) -> Player {
    Recording::read(bytes).unwrap().play(one_thread()).unwrap()
}

/// A recording of 30 ticks in which the first unit marches, and `meddle` is called before tick 10.
fn game(meddle: impl FnOnce(&mut Sim, UnitId)) -> Vec<u8> {
    let mut sim = field();
    let [first, second] = [0, 1].map(|index| *sim.units().ids().iter().find(|unit| unit.index() == index).unwrap());
    sim.teleport(first, [20.0, 20.0]).and(sim.teleport(second, [20.0, 28.0])).unwrap();
    sim.start_recording(1);
    sim.order(&[first], Order::move_to([30.0, 20.0])).unwrap();
    (0..10).for_each(|_| _ = sim.tick());
    meddle(&mut sim, second);
    (0..20).for_each(|_| _ = sim.tick());
    sim.stop_recording().unwrap()
}

fn diff(first: &[u8], second: &[u8]) -> Option<Difference> {
    warpath::diff(first, second, one_thread()).unwrap()
}

/// A recording with some bytes of its body changed, under a header that fits.
fn forged(recording: &[u8], change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut body = recording[HEADER..].to_vec();
    change(&mut body);
    [&recording[..HEADER - 8], &crate::snapshots::forgery::hash(&body), &body].concat()
}

#[test]
fn every_call_is_recorded_once_and_plays_back_tick_for_tick() {
    let (mut sim, mut course) = (field(), Vec::new());
    sim.start_recording(3);
    make_every_call(&mut sim, |sim, _| course.push((sim.tick().to_vec(), sim.checksum())));
    let unit = sim.units().ids()[0];
    sim.teleport(unit, [f32::NAN, 0.0]).unwrap_err();
    sim.set_speed_factor(unit, -1.0).unwrap_err();
    sim.remove(&[unit]).unwrap();

    let mut player = player_of(&sim.recording().unwrap());
    assert_eq!(player.last_tick(), sim.ticks());
    for step in course {
        assert_eq!((player.tick().to_vec(), player.sim().checksum()), step);
    }
    player.finish();
    assert_eq!((player.sim().checksum(), player.parted_at()), (sim.checksum(), None));
}

#[test]
fn posted_commands_apply_in_order_and_are_saved_and_recorded() {
    let mut sim = field();
    let (units, sender) = (sim.units().ids().to_vec(), sim.sender());
    let team = |team| Command::SetTeam { unit: units[0], team };
    sender.post(1, 0, team(5)).and(sender.post(0, 9, team(4))).unwrap();
    sender.post(0, 0, Command::PlaceObstacle { obstacle: Shape::circle([20.0, 20.0], 1.0).into() }).unwrap();
    sender.send(0, 1, &units, Order::move_to([25.0, 25.0])).unwrap();
    let endless = Command::SetHeading { unit: units[0], degrees: f32::INFINITY };
    assert_eq!(sender.post(0, 2, endless).unwrap_err().kind(), ErrorKind::InvalidValue);

    let mut restored = Sim::restore(&sim.save(), one_thread()).unwrap();
    sim.start_recording(1);
    assert_eq!(sim.tick(), restored.tick());
    assert_eq!((sim.units().teams()[sim.units().row_of(units[0]).unwrap()], sim.map().obstacles().count()), (5, 1));
    let mut player = player_of(&sim.recording().unwrap());
    player.finish();
    assert_eq!([restored.checksum(), player.sim().checksum()], [sim.checksum(); 2]);
}

#[test]
fn a_rollback_takes_its_ticks_out_of_the_recording() {
    let rolled_back = game(|sim, unit| {
        let earlier = sim.clone();
        for tick in 0..2000 {
            sim.set_user_data(unit, tick).unwrap();
        }
        sim.tick();
        sim.clone_from(&earlier);
    });
    assert_eq!(rolled_back, game(|_, _| ()));
}

#[test]
fn diff_gives_the_first_tick_with_its_units_and_fields() {
    let plain = game(|_, _| ());
    assert_eq!(diff(&plain, &plain), None);

    let killed = diff(&plain, &game(|sim, unit| sim.remove(&[unit]).unwrap())).unwrap();
    assert_eq!((killed.to_string().as_str(), killed.cause()), ("at tick 11:\n  unit 1: presence", None));
    let marked = diff(&plain, &game(|sim, unit| sim.set_user_data(unit, 7).unwrap())).unwrap();
    assert_eq!(marked.to_string(), "at tick 11:\n  unit 1: user_data");

    let late = game(|sim, unit| {
        sim.set_solid([0, 30, 1, 1], true).unwrap();
        (0..5).for_each(|_| _ = sim.tick());
        sim.teleport(unit, [25.0, 28.0]).unwrap();
    });
    let moved = diff(&late, &plain).unwrap();
    assert_eq!((moved.tick(), moved.units()[0].index(), moved.units()[0].fields()[0]), (16, 1, "position"));
    assert_eq!(moved.cause().unwrap().to_string(), "at tick 11:\n  map");
}

#[test]
fn a_snapshot_is_compared_with_a_recording_at_its_own_tick_and_resumes_it() {
    let mut paused = Vec::new();
    let recording = game(|sim, unit| {
        paused = sim.save();
        sim.drive(unit, [1.0, 0.0]).unwrap();
    });
    assert_eq!(diff(&recording, &paused), None);
    let resume = |snapshot: &[u8]| player_of(&recording).resume(Sim::restore(snapshot, one_thread()).unwrap());
    let mut rest = resume(&paused).unwrap();
    rest.finish();
    assert_eq!((rest.sim().ticks(), rest.parted_at()), (30, None));

    let mut other = field();
    (0..10).for_each(|_| _ = other.tick());
    assert_eq!(diff(&other.save(), &recording).unwrap().tick(), 10);
    assert!(resume(&other.save()).unwrap_err().to_string().contains("another game"));
}

#[test]
fn a_machine_that_computed_otherwise_shows_in_the_recorded_checksums() {
    let mut checksum = [0; 8];
    let sound = game(|sim, _| checksum = sim.checksum().to_le_bytes());
    let faulty = forged(&sound, |body| body[body.windows(8).position(|bytes| bytes == checksum).unwrap()] ^= 1);
    assert_eq!(diff(&sound, &faulty).unwrap().to_string(), "at tick 10:\n  recorded_checksum");
    let mut player = player_of(&faulty);
    player.finish();
    assert_eq!(player.parted_at(), Some(10));
}

#[test]
fn a_cut_damaged_or_newer_recording_is_refused_as_that() {
    let recording = game(|_, _| ());
    let refusal = |bytes: &[u8]| Recording::read(bytes).unwrap_err().kind();
    for length in [8, 20, 100, recording.len() - 1] {
        assert_eq!(refusal(&recording[..length]), ErrorKind::SnapshotCut);
    }
    let changed = |index: usize| [&recording[..index], &[recording[index] + 1], &recording[index + 1..]].concat();
    assert_eq!(
        [refusal(&changed(8)), refusal(&changed(HEADER))],
        [ErrorKind::SnapshotTooNew, ErrorKind::SnapshotDamaged]
    );
    assert_eq!(refusal(&forged(&recording, |body| body[body.len() - 9] = 200)), ErrorKind::SnapshotDamaged);
}

/// It holds a snapshot of version 2, and every command of format 1 with a tick after each.
#[test]
fn a_recording_of_the_first_format_opens_and_says_that_it_is_of_another_version() {
    let recording = Recording::read(include_bytes!("../fixtures/recordings/every_call.recording")).unwrap();
    assert_eq!((recording.version(), recording.is_of_another_version()), (Some("0.3.0-fixture"), true));
    let mut player = recording.play(one_thread()).unwrap();
    player.finish();
    let (sim, map) = (player.sim(), player.sim().map());
    assert_eq!((sim.ticks(), sim.units().len(), player.parted_at()), (recording.ticks(), 16, None));
    assert_eq!((map.classes().count(), map.bridges().count(), map.obstacles().count()), (2, 2, 3));
    assert!(sim.units().user_data().contains(&u64::MAX) && sim.units().teams().contains(&7));
}
