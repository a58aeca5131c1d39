use crate::Desk;

#[test]
fn the_armies_keep_marching_and_keep_their_size() {
    let summary = Desk::new().summary("demo --units 300 --ticks 900");
    assert_eq!([&summary["units"], &summary["remaining"], &summary["outcomes"]["failed"]], [300, 300, 0]);
    assert!(summary["mean_moving"].as_u64() > Some(200), "{summary}");
    assert!(summary["outcomes"]["arrived"].as_u64() > Some(300), "{summary}");
}

#[test]
fn any_number_of_units_is_fielded() {
    let desk = Desk::new();
    for units in [1, 26, 101, 1234] {
        assert_eq!(desk.summary(&format!("demo --units {units} --ticks 70"))["remaining"], units);
    }
    let summary = desk.summary("demo --ticks 0");
    assert_eq!([&summary["units"], &summary["ticks"]], [10_000, 0]);
}

#[test]
fn a_resumed_battle_matches_the_unbroken_one() {
    let desk = Desk::new();
    for pause in [30, 120, 290] {
        desk.assert_resumes("demo --units 200", pause, 400);
    }
    for other in ["--units 199", "--units 200 --seed 2"] {
        desk.refuse(&format!("demo {other} --resume paused"), "not of a demo with these --units and --seed");
    }
}
