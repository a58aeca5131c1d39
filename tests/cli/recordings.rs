//! `play` and `diff`.

use serde_json::{Value, json};

use crate::Desk;

const YARD: &str = r#"ticks = 40
    map.tiles = "............"
    class.robot = { radius = 0.3, speed = 4 }
    group = [{ name = "a", class = "robot", at = [[0.5, 0.5]] }, { name = "b", class = "robot", at = [[11.5, 0.5]] }]
    command = [{ action = "move", group = "a", to = [5.5, 0.5] }, { tick = 10, action = "move", group = "b", to = [8.5, 0.5] }]"#;

/// The summary of a `diff` that must find a difference.
#[track_caller]
fn difference(desk: &Desk, files: &str) -> Value {
    let output = desk.command(&format!("diff {files} --json")).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_bare_snapshot_plays_without_its_scenario() {
    let desk = Desk::new();
    desk.write("yard.toml", YARD);
    let (whole, saved) = (desk.summary("run yard.toml"), desk.summary("run yard.toml --ticks 12 --save paused"));
    assert_eq!(desk.summary("play paused --picture still.png")["checksum"], saved["checksum"]);
    let played = desk.summary("play paused --ticks 40 --replay page.html --trace trace.csv");
    assert_eq!([&played["checksum"], &played["outcomes"]], [&whole["checksum"], &whole["outcomes"]]);
    assert_eq!(desk.rows("trace.csv").len(), 2 * 29);
    desk.refuse("play paused --trace paused", "both an input and --trace");
    desk.refuse("play yard.toml", "yard.toml: this is neither a warpath recording nor a snapshot");
}

#[test]
fn diff_compares_two_snapshots() {
    let desk = Desk::new();
    desk.write("one.toml", YARD);
    desk.write("other.toml", YARD.replace("tick = 10", "tick = 11"));
    for (name, threads) in [("one", 1), ("other", 1), ("one", 2)] {
        desk.succeed(&format!("run {name}.toml --ticks 14 --threads {threads} --save {name}{threads}"));
    }
    assert_eq!(desk.summary("diff one1 one2")["same"], true);
    let found = difference(&desk, "one1 other1");
    assert_eq!([&found["same"], &found["tick"], &found["units"]], [&json!(false), &json!(14), &json!([1])]);
    assert_eq!(found["unit_fields"][0][0], "position");
    desk.refuse("diff one1 one.toml", "the second of the two: this is neither");
}

#[test]
fn a_recorded_run_plays_to_the_same_rows_events_and_checksum() {
    let desk = Desk::new();
    for game in ["run siege.toml", "demo --battle --units 100"] {
        let run = desk.summary(&format!("{game} --ticks 150 --record match --trace a --detail --events b"));
        let played = desk.summary("play match --trace c --detail --events d --record again");
        assert!(desk.read("a") == desk.read("c") && desk.read("b") == desk.read("d"));
        for key in ["checksum", "ticks", "units", "outcomes"] {
            assert_eq!(played[key], run[key], "{key}");
        }
        assert_eq!(desk.summary("diff match again")["same"], true);
        desk.assert_resumes("play match", 70, 150);
    }
}

#[test]
fn diff_names_the_first_tick_whose_rows_differ() {
    let desk = Desk::new();
    desk.write("one.toml", YARD);
    desk.write("other.toml", YARD.replace("tick = 10", "tick = 20"));
    ["one", "other"]
        .iter()
        .for_each(|name| _ = desk.succeed(&format!("run {name}.toml --record {name} --trace {name}.csv")));
    let (one, other) = (desk.rows("one.csv"), desk.rows("other.csv"));
    let (row, _) = one.iter().zip(&other).find(|(one, other)| one != other).unwrap();
    let found = difference(&desk, "one other");
    assert_eq!((found["tick"].to_string(), &found["units"]), (row[0].clone(), &json!([1])));
}

#[test]
fn a_recording_of_another_version_plays_with_a_warning() {
    let desk = Desk::new();
    desk.write("old", include_bytes!("../fixtures/recordings/every_call.recording"));
    let output = desk.command("play old --picture old.png --replay old.html").output().unwrap();
    assert!(output.status.success());
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("0.3.0-fixture made this recording; it plays by the rules of")
    );
}
