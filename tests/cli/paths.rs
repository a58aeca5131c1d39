use serde_json::{Value, json};

use crate::Desk;

fn results(desk: &Desk, arguments: &str) -> Vec<Value> {
    desk.succeed(&format!("paths {arguments} --out paths.jsonl"));
    desk.read("paths.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_benchmark_gives_a_line_for_each_row() {
    let desk = Desk::new();
    let [smooth, exact] = ["", "--exact"].map(|flag| results(&desk, &format!("yard.map yard.scen {flag}")));
    assert_eq!([smooth.len(), exact.len()], [2, 2]);
    assert_eq!(smooth[1]["status"], "found");
    let points = smooth[1]["points"].as_array().unwrap();
    assert_eq!([&points[0], &points[points.len() - 1]], [&json!([3.5, 3.5, 0.0]), &json!([5.5, 3.5, 0.0])]);
    let cost = |result: &Value| result["cost"].as_f64().unwrap();
    assert!((cost(&exact[0]) - 8.414).abs() < 1e-3);
    assert!(cost(&smooth[0]) < cost(&exact[0]));
}

#[test]
fn the_summary_counts_and_times_the_batch() {
    let desk = Desk::new();
    let summary = desk.summary("paths river.toml --threads 3");
    assert_eq!([&summary["queries"], &summary["threads"], &summary["results"]["found"]], [2, 3, 2]);
    assert!(summary["build_ms"].as_f64() > Some(0.0) && summary["solve_ms"].as_f64() > Some(0.0));
    assert!(desk.succeed("paths river.toml").contains("2 found"));
    assert_eq!(desk.summary("paths siege.toml")["queries"], 0);
}

#[test]
fn results_do_not_depend_on_the_thread_count() {
    let desk = Desk::new();
    assert_eq!(results(&desk, "river.toml --threads 1"), results(&desk, "river.toml --threads 4"));
}

#[test]
fn a_path_says_where_it_takes_which_link() {
    let desk = Desk::new();
    let scenario = r#"map.tiles = "..#.."
        class.robot = { radius = 0.3, speed = 1 }
        link = [{ name = 'the "old" ladder', from = [1.5, 0.5], to = [3.5, 0.5], seconds = 5 }]
        query = [{ class = "robot", from = [0.5, 0.5], to = [4.5, 0.5] }]"#;
    desk.write("ladder.toml", scenario);
    let path = &results(&desk, "ladder.toml")[0];
    assert_eq!(path["links"], json!([{"name": "the \"old\" ladder", "point": 1}]));
    assert_eq!([&path["cost"], &path["points"][1]], [&json!(7.0), &json!([1.5, 0.5, 0.0])]);
}

#[test]
fn a_dynamic_run_lays_its_patches_between_its_queries() {
    let (desk, scen, patches) = (Desk::new(), include_str!("../data/door.scen"), include_str!("../data/door.patch"));
    desk.write("door.scen", scen);
    desk.write("door.patch", patches);
    let paths = results(&desk, "door.scen --exact");
    assert!(paths.iter().map(|path| &path["status"]).eq(&["found", "nearest", "found", "found"].map(Value::from)));
    assert!((paths[0]["cost"].as_f64().unwrap() - 6.8284).abs() < 1e-3);
    assert_eq!([&paths[3]["cost"], &desk.summary("paths door.scen")["batches"]], [&json!(4.0), &json!(3)]);

    for (from, to, cause) in [
        ("P 2 1 1 0", "P 2 2 1 0", "bad.scen:12: there is no patch 2"),
        ("P 2 1 1 0", "P 2 1 4 0", "bad.scen:12: patch 1 reaches past the map"),
        ("4 0 -1", "4 0", "bad.scen:10: expected `P"),
        ("width 5", "depth 5", "bad.scen:3: expected `width`"),
        ("door.patch", "lost.patch", "bad.scen:5: cannot read lost.patch"),
    ] {
        desk.write("bad.scen", scen.replace(from, to));
        desk.refuse("paths bad.scen", cause);
    }
    desk.write("door.patch", patches.replace("patches 2", "patches 3"));
    desk.refuse("paths door.scen", "door.patch: the file ends before `patch`");
}

#[test]
fn a_path_says_what_it_breaks_and_where_it_reverses() {
    let desk = Desk::new();
    let scenario = r#"map.tiles = "........"
        class.car = { radius = 0.3, speed = 1, turn_rate = 90, turn_radius = 2, reverse_speed = 1 }
        obstacle = [{ name = "fence", at = [5.5, 0.5], size = [1, 1], breach = 10 }]
        query = [
            { class = "car", from = [0.5, 0.5], to = [7.5, 0.5], breach = true },
            { class = "car", from = [3.5, 0.5], to = [1.5, 0.5], heading = 0, facing = 0 },
            { class = "car", from = [3.5, 0.5], to = [7.5, 0.5], within = 5 },
            { class = "car", from = [3.5, 0.5], to = [7.5, 0.5], within = 5, clear_shot = true },
        ]"#;
    desk.write("lane.toml", scenario);
    let paths = results(&desk, "lane.toml");
    assert_eq!([&paths[0]["breaches"][0]["name"], &paths[1]["reversals"]], [&json!("fence"), &json!([0])]);
    assert_eq!([&paths[2]["status"], &paths[3]["status"]], ["found", "nearest"]);
}
