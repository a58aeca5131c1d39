//! Arms, allies and the options of orders that fight.

use warpath::format::Scenario;
use warpath::{Arms, Config};

use crate::{assert_refused, edited, line_with, parse, play_to, saved_at};

const SKIRMISH: &str = r#"
allies = [[0, 1, 2]]
map.tiles = "...................."
class.robot = { radius = 0.3, speed = 4 }
group = [
    { name = "red", class = "robot", at = [[0.5, 0.5]] },
    { name = "blue", class = "robot", team = 2, at = [[12.5, 0.5]] },
]
command = [
    { action = "arm", group = ["red", "blue"], sight = 5, within = 2, hits = ["ground", "air"], clear_shot = true },
    { action = "move", group = "red", to = [19.5, 0.5], fight = true, breach = true, persist = true },
    { action = "priority", group = "blue", priority = -2 },
    { action = "priority", class = "robot", priority = 5 },
    { action = "hold_fire", group = "blue" },
    { tick = 10, action = "ally", teams = [2, 0], on = false },
    { tick = 10, action = "disarm", group = "blue" },
]"#;

#[test]
fn a_scenario_arms_allies_and_ranks_and_resumes() {
    let scenario = parse(SKIRMISH);
    let mut whole = scenario.start(Config::default()).unwrap();
    assert_eq!(whole.sim().alliances(), [[0, 1], [0, 2], [1, 2]]);
    play_to(&mut whole, 100);
    let (sim, mut units) = (whole.sim(), whole.sim().units().ids().to_vec());
    units.sort();
    let [red, blue] = units[..] else { panic!("{units:?}") };
    assert_eq!(
        (sim.arms(red), sim.arms(blue)),
        (Ok(Some(Arms::new(5.0, 2.0).with_hits_air(true).with_clear_shot(true))), Ok(None))
    );
    assert_eq!(
        (sim.priority(blue), sim.class_priority(sim.units().classes()[0]), sim.holds_fire(blue)),
        (Ok(-2), Ok(5), Ok(true))
    );
    let order = sim.order_of(red).unwrap().unwrap();
    assert!(order.fight && order.breach && order.persist && !order.clear_shot);
    assert_eq!((sim.are_friends(0, 2), sim.target(red)), (false, Ok(Some(blue))));

    for pause in [5, 50] {
        let mut rest = scenario.resume(saved_at(&scenario, pause)).unwrap();
        play_to(&mut rest, 100);
        assert_eq!(rest.sim().checksum(), sim.checksum());
    }
}

#[test]
fn a_mistake_with_them_names_its_line() {
    for (from, to, cause) in [
        ("[[0, 1, 2]]", "[0, 1]", "lists of teams, as [[0, 1]]"),
        ("\"air\"", "\"sea\"", "unknown layer `sea`"),
        ("sight = 5, ", "", "the key `sight` is missing"),
        ("priority = -2", "priority = 1.5", "a whole number"),
    ] {
        assert_refused(Scenario::parse(edited(SKIRMISH, from, to).as_bytes()), line_with(SKIRMISH, from), cause);
    }
}
