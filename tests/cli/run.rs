use serde_json::json;
use warpath::{Config, Sim};

use crate::Desk;

#[test]
fn the_trace_holds_every_unit_at_every_tick_exactly() {
    let desk = Desk::new();
    let summary = desk.summary("run river.toml --ticks 30 --trace trace.csv --save end");
    assert_eq!([&summary["ticks"], &summary["units"]], [30, 24]);
    assert!(desk.read("trace.csv").starts_with("tick,unit,x,y,height\n0,0,1.5,4.5,0\n"));

    let numbers = |row: Vec<String>| row.iter().map(|field| field.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = desk.rows("trace.csv").into_iter().map(numbers).collect();
    let expected = (0..=30).flat_map(|tick| (0..24).map(move |unit| [tick, unit]));
    assert!(rows.iter().map(|row| [row[0] as u32, row[1] as u32]).eq(expected));

    let sim = Sim::restore(&std::fs::read(desk.path("end")).unwrap(), Config::default()).unwrap();
    assert_eq!(summary["checksum"], format!("{:016x}", sim.checksum()));
    for (id, position) in sim.units().ids().iter().zip(sim.units().positions()) {
        assert_eq!(rows[30 * 24 + id.index()][2..4], position.map(f64::from));
    }
}

#[test]
fn events_and_summary_agree() {
    let desk = Desk::new();
    let summary = desk.summary("run river.toml --events events.csv");
    assert!(desk.read("events.csv").starts_with("tick,unit,kind\n"));
    assert_eq!(desk.rows("events.csv").iter().filter(|row| row[2] == "arrived").count(), 24);
    assert_eq!(
        summary["outcomes"],
        json!({"arrived": 24, "nearest": 0, "cancelled": 0, "failed": 0, "lost_ground": 0, "target_lost": 0})
    );
    assert_eq!(summary["ticks"], 700);
    assert!(summary["searches"].as_u64() > Some(0));
    let [mean, p50, p99, max] = ["mean", "p50", "p99", "max"].map(|key| summary["tick_ms"][key].as_f64().unwrap());
    assert!(0.0 < mean && mean <= max && p50 <= p99 && p99 <= max);
    assert!(desk.succeed("run river.toml").contains("24 arrived"));
}

#[test]
fn an_event_has_the_tick_after_its_command() {
    let desk = Desk::new();
    desk.write("halt.toml", desk.read("river.toml") + "[[command]]\ntick = 7\naction = 'stop'\ngroup = 'convoy'");
    desk.succeed("run halt.toml --ticks 10 --events events.csv");
    assert_eq!(desk.rows("events.csv"), ["0", "1", "2", "3"].map(|unit| ["8", unit, "cancelled"]));
}

#[test]
fn the_checksum_does_not_depend_on_the_thread_count() {
    let desk = Desk::new();
    let checksum = |flags: &str| desk.summary(&format!("run siege.toml {flags}"))["checksum"].clone();
    let first = checksum("--ticks 260 --threads 1");
    for threads in [2, 5, 16] {
        assert_eq!(checksum(&format!("--ticks 260 --threads {threads}")), first);
    }
    assert_ne!(checksum("--ticks 259"), first);
}

#[test]
fn a_resumed_run_matches_the_unbroken_one() {
    let desk = Desk::new();
    for pause in [0, 77, 200, 201, 260] {
        desk.assert_resumes("run siege.toml", pause, 260);
    }
    desk.assert_resumes("run river.toml", 21, 420);
}

#[test]
fn a_run_may_save_over_the_snapshot_that_it_resumed() {
    let desk = Desk::new();
    desk.succeed("run siege.toml --ticks 10 --save game");
    desk.succeed("run siege.toml --ticks 20 --resume game --save game");
    let [resumed, unbroken] =
        ["--resume game", ""].map(|flag| desk.summary(&format!("run siege.toml --ticks 20 {flag}")));
    assert_eq!(resumed["checksum"], unbroken["checksum"]);
    desk.refuse("run siege.toml --ticks 19 --resume game", "the snapshot is of tick 20");
}

#[test]
fn detail_adds_the_heading_and_the_state() {
    let desk = Desk::new();
    let scenario = r#"map.tiles = ".\n.\n.\n.\n.\n.\n."
        class.robot = { radius = 0.3, speed = 2 }
        group = [{ name = "scout", class = "robot", at = [[0.5, 0.5]] }]
        command = [{ action = "move", group = "scout", to = [0.5, 6.5] }, { tick = 30, action = "hold", group = "scout" }]"#;
    desk.write("south.toml", scenario);
    desk.succeed("run south.toml --ticks 31 --detail --trace trace.csv");
    assert!(
        desk.read("trace.csv").starts_with("tick,unit,x,y,height,heading,state,waits_for\n0,0,0.5,0.5,0,0,idle,\n")
    );
    let rows = desk.rows("trace.csv");
    assert!((rows[30][5].parse::<f64>().unwrap() - 90.0).abs() < 1.0);
    assert_eq!([&rows[30][6], &rows[31][6]], ["moving", "holding"]);
}

#[test]
fn detail_says_whom_a_unit_waits_for() {
    let desk = Desk::new();
    let scenario = r#"map.tiles = "........"
        class.robot = { radius = 0.45, speed = 4 }
        link = [{ name = "rope", from = [4.5, 0.5], to = [6.5, 0.5], seconds = 9, capacity = 1 }]
        obstacle = [{ name = "rock", at = [5.5, 0.5], size = [1, 1] }]
        group = [{ name = "file", class = "robot", at = [[0.5, 0.5], [1.5, 0.5], [2.5, 0.5]] }]
        command = [{ action = "move", group = "file", to = [7.5, 0.5] }]"#;
    desk.write("rope.toml", scenario);
    desk.succeed("run rope.toml --ticks 80 --detail --trace trace.csv");
    let rows = desk.rows("trace.csv");
    assert!(rows[3 * 80..].iter().map(|row| &row[7]).eq(["1", "2", ""]));
}
