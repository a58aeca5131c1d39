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
