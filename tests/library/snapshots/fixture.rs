//! A file of format version 1, which every later release must open whole. It is never written anew.

use warpath::{Class, EventKind, Map, Order, Point, Shape, Sim, Terrain, UnitState};

use crate::common::one_thread;

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version1.snapshot");

fn classes() -> [Class; 2] {
    let swimmer = Class::new(0.3, 4.0).with_speed_on(Terrain::WATER, 0.5);
    [swimmer, Class::new(0.8, 2.0).with_max_step(1.0).with_height(1.5)]
}

fn shapes() -> [Shape; 2] {
    [Shape::rectangle([8.0, 4.5], [2.0, 1.0], 30.0), Shape::circle([19.0, 10.0], 0.75)]
}

/// A little of everything that a snapshot holds, with an edit, an event and an order still pending.
pub fn scene() -> Sim {
    let build = || -> warpath::Result<Sim> {
        let mut level = Map::builder(20, 12)?;
        let [swimmer, cart] = [level.add_class(classes()[0].clone())?, level.add_class(classes()[1].clone())?];
        level.set_terrain([10, 0, 1, 6], Terrain::WATER)?;
        level.set_height([19, 0, 1, 1], 1.25)?;
        level.set_solid([0, 11, 1, 1], true)?;
        level.add_bridge([12, 9, 3, 2], 3.0)?;
        let fallen = level.add_bridge([10, 2, 1, 2], 0.25)?;
        level.place_obstacle(shapes()[0])?;

        let mut sim = Sim::new(level.build()?, one_thread().with_tick_hz(10.0))?;
        let marchers = [sim.spawn(swimmer, 0, [1.5, 3.5])?, sim.spawn(swimmer, 0, [1.5, 5.5])?];
        let guard = sim.spawn(swimmer, 1, Point::at_height([13.5, 9.5], 3.0))?;
        let driven = sim.spawn(cart, 2, [3.0, 9.0])?;
        let gone = sim.spawn(swimmer, 0, [5.5, 0.5])?;
        sim.order(&marchers, Order::move_to([16.5, 4.5]))?;
        sim.order(&marchers, Order::move_to([1.5, 1.5]).within(1.0).queued(true))?;
        sim.order(&[gone], Order::move_to([18.5, 2.5]))?;
        sim.hold(&[guard])?;
        sim.drive(driven, [1.0, 0.0])?;
        (0..5).for_each(|_| _ = sim.tick());

        sim.destroy_bridge(fallen)?;
        sim.place_obstacle(shapes()[1])?;
        sim.remove(&[gone])?;
        sim.sender().send(1, 7, &[driven], Order::move_to([3.0, 7.0]))?;
        Ok(sim)
    };
    build().unwrap()
}

fn restored() -> Sim {
    Sim::restore(&std::fs::read(PATH).unwrap(), one_thread()).unwrap()
}

#[test]
fn version_1_keeps_its_map() {
    let sim = restored();
    let map = sim.map();
    assert_eq!(map.size(), [20, 12]);
    assert_eq!((map.terrain_at(10, 5), map.terrain_at(0, 11)), (Some(Terrain::WATER), None));
    assert_eq!(map.height_at(19, 0), Some(1.25));
    assert!(map.classes().map(|(_, class)| class).eq(&classes()));
    assert!(map.obstacles().map(|(_, shape)| shape).eq(&shapes()));
    let bridges = map.bridges().map(|(_, bridge)| (bridge.rect(), bridge.height(), bridge.is_intact()));
    assert!(bridges.eq([([12, 9, 3, 2], 3.0, true), ([10, 2, 1, 2], 0.25, false)]));
}

#[test]
fn version_1_keeps_its_units() {
    let sim = restored();
    let (units, now) = (sim.units(), scene());
    assert_eq!((sim.ticks(), sim.tick_hz()), (5, 10.0));
    assert_eq!((units.ids(), units.classes()), (now.units().ids(), now.units().classes()));
    assert_eq!(units.teams(), [0, 0, 1, 2]);
    assert_eq!(units.states(), [UnitState::Moving, UnitState::Moving, UnitState::Holding, UnitState::Driven]);
    assert_eq!((units.positions()[2], units.heights()[2]), ([13.5, 9.5], 3.0));
    assert_eq!(sim.deck(units.ids()[2]), Ok(sim.map().bridges().next().map(|(id, _)| id)));
    for row in 0..2 {
        let (path, goal) = (sim.path(units.ids()[row]).unwrap(), sim.goal(units.ids()[row]).unwrap().unwrap());
        assert!(units.positions()[row][0] > 2.0 && units.velocities()[row][0] > 1.0);
        assert!(path.last() == Some(&goal) && (15.0..18.0).contains(&goal[0]), "{path:?}");
    }
}

#[test]
fn version_1_keeps_its_pending_events_and_orders() {
    let mut sim = restored();
    let everyone = sim.units().ids().to_vec();
    let cancelled = |sim: &mut Sim| {
        let events = sim.tick().iter().inspect(|event| assert_eq!(event.kind(), EventKind::Cancelled));
        events.map(|event| (event.unit().index(), event.order().unwrap().to_bits())).collect::<Vec<_>>()
    };
    assert_eq!(cancelled(&mut sim), [(4, 2)]);
    sim.stop(&everyone).unwrap();
    assert_eq!(cancelled(&mut sim), [(0, 0), (0, 1), (1, 0), (1, 1), (3, 3)]);
}
