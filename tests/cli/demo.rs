use crate::Desk;

const SQUAD_SIZE: u32 = 25;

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
fn a_resumed_march_matches_the_unbroken_one() {
    let desk = Desk::new();
    for pause in [30, 120, 290] {
        desk.assert_resumes("demo --units 200", pause, 400);
    }
    for other in ["--units 199", "--units 200 --seed 2"] {
        desk.refuse(&format!("demo {other} --resume paused"), "not of a demo with these --units and --seed");
    }
}

#[test]
fn in_a_battle_both_sides_fight_and_lose_units() {
    let desk = Desk::new();
    let summary = desk.summary("demo --battle --units 100 --ticks 700 --trace trace --detail");
    assert!(summary["remaining"].as_u64() < Some(80), "{summary}");
    let rows = desk.rows("trace");
    for team in 0..2 {
        let own = || rows.iter().filter(|row| row[1].parse::<u32>().unwrap() / SQUAD_SIZE % 2 == team);
        assert!(own().any(|row| row[6] == "in_range"), "team {team} never fought");
        assert!(own().filter(|row| row[0] == "700").count() < 45, "team {team} lost too few");
    }
}

#[test]
fn tanks_turn_at_their_rate_in_a_battle_and_freely_on_the_march() {
    const DEGREES_A_TICK: f64 = 6.0;
    let desk = Desk::new();
    let sharpest_turn = |flag: &str| {
        desk.summary(&format!("demo {flag} --units 100 --ticks 500 --trace trace --detail"));
        let rows = desk.rows("trace");
        let turns = ["20", "24", "45", "49"].into_iter().flat_map(|tank| {
            let headings: Vec<f64> =
                rows.iter().filter(|row| row[1] == tank).map(|row| row[5].parse().unwrap()).collect();
            headings.windows(2).map(|pair| ((pair[1] - pair[0] + 540.0) % 360.0 - 180.0).abs()).collect::<Vec<_>>()
        });
        turns.fold(0.0, f64::max)
    };
    assert!((1.0..DEGREES_A_TICK + 0.01).contains(&sharpest_turn("--battle")));
    assert!(sharpest_turn("") > DEGREES_A_TICK + 1.0);
}

#[test]
fn a_resumed_battle_matches_the_unbroken_one() {
    let desk = Desk::new();
    for pause in [30, 333, 480] {
        desk.assert_resumes("demo --battle --units 200", pause, 560);
    }
    for other in ["--battle --units 199", "--battle --units 200 --seed 2", "--units 200"] {
        desk.refuse(&format!("demo {other} --resume paused"), "not of a demo with these --units and --seed");
    }
    desk.summary("demo --units 200 --ticks 5 --save march");
    desk.refuse("demo --battle --units 200 --resume march", "only one of the two has --battle");
}

#[test]
fn a_battle_with_no_enemy_stands_still() {
    let summary = Desk::new().summary("demo --battle --units 25 --ticks 120");
    assert_eq!([&summary["remaining"], &summary["searches"]], [25, 0]);
}
