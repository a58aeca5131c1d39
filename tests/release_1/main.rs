//! A program written against release 1, which uses all of its public API. It is never edited: if it stops compiling
//! or passing, so do the programs of users. It asserts only what that release's documentation promises.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::time::Duration;

use warpath::{
    Axis, Bridge, BridgeId, Class, ClassId, Config, DebugNode, DebugPortal, Error, ErrorKind, Event, EventKind, Map,
    MapBuilder, ObstacleId, Order, OrderId, OrderSender, Path, Paths, Planner, Point, Query, Result, Shape, Sim,
    Standing, Status, Terrain, TickStats, UnitId, UnitState, Units, limits,
};

fn one_thread() -> Config {
    Config::default().with_threads(1)
}

/// Open ground of 40 × 20 cells, with a river at x = 20 to 22 and one bridge over it.
fn river() -> Result<(MapBuilder, ClassId, BridgeId)> {
    let mut level = Map::builder(40, 20)?;
    let class = level.add_class(Class::new(0.4, 4.0))?;
    level.set_terrain([20, 0, 2, 20], Terrain::WATER)?;
    let bridge = level.add_bridge([20, 8, 2, 4], 0.25)?;
    Ok((level, class, bridge))
}

fn river_sim() -> Result<(Sim, ClassId, BridgeId)> {
    let (level, class, bridge) = river()?;
    Ok((Sim::new(level.build()?, one_thread())?, class, bridge))
}

/// The events of so many ticks.
fn play(sim: &mut Sim, ticks: u32) -> Vec<(UnitId, EventKind, Option<OrderId>)> {
    let read = |event: &Event| (event.unit(), event.kind(), event.order());
    (0..ticks).flat_map(|_| sim.tick().iter().map(read).collect::<Vec<_>>()).collect()
}

fn distance([x, y, _]: [f32; 3], to: [f32; 2]) -> f32 {
    (x - to[0]).hypot(y - to[1])
}

fn refusal<T: Debug>(result: Result<T>) -> ErrorKind {
    result.unwrap_err().kind()
}

#[test]
fn types_keep_their_traits() {
    fn owned<T: Clone + Debug + Send + Sync + Unpin>() {}
    fn comparable<T: Clone + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn value<T: Copy + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn key<T: Copy + Debug + Eq + Hash + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn ordered<T: Copy + Debug + Ord + Hash + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    fn default<T: Default>() {}
    fn view<T: Copy + Debug + Send + Sync>() {}
    fn error<T: std::error::Error + Display + Clone + Eq + Send + Sync + 'static>() {}

    let checks: &[fn()] = &[
        owned::<Map>,
        owned::<MapBuilder>,
        owned::<Config>,
        owned::<Planner>,
        owned::<Sim>,
        owned::<OrderSender>,
        owned::<TickStats>,
        comparable::<Bridge>,
        comparable::<Class>,
        comparable::<Paths>,
        value::<Point>,
        value::<Shape>,
        value::<Query>,
        value::<Standing>,
        value::<Order>,
        value::<Path<'static>>,
        value::<DebugNode>,
        value::<DebugPortal>,
        key::<Axis>,
        key::<ErrorKind>,
        key::<Event>,
        key::<EventKind>,
        key::<Status>,
        key::<UnitState>,
        ordered::<Terrain>,
        ordered::<BridgeId>,
        ordered::<ClassId>,
        ordered::<ObstacleId>,
        ordered::<OrderId>,
        ordered::<UnitId>,
        default::<Config>,
        default::<Paths>,
        default::<Terrain>,
        default::<OrderId>,
        default::<TickStats>,
        view::<Units<'static>>,
        error::<Error>,
    ];
    checks.iter().for_each(|check| check());
    let other_error: Result<u8, String> = Ok(1);
    assert_eq!(other_error, Ok(1));
}

#[test]
fn limits_only_widen() {
    let counts: [(usize, usize); 8] = [
        (limits::MAX_UNITS, 1_000_000),
        (limits::MAX_CLASSES, 64),
        (limits::MAX_BRIDGES, 4096),
        (limits::MAX_DECK_CELLS, 1 << 22),
        (limits::MAX_OBSTACLES, 1 << 18),
        (limits::MAX_OBSTACLE_CELLS, 1 << 28),
        (limits::MAX_QUEUED_ORDERS, 256),
        (limits::MAX_THREADS, 256),
    ];
    let most: [(f32, f32); 5] = [
        (limits::MAX_RADIUS, 8.0),
        (limits::MAX_SPEED, 1000.0),
        (limits::MAX_FACTOR, 100.0),
        (limits::MAX_COORDINATE, 1e9),
        (limits::MAX_TICK_HZ, 1000.0),
    ];
    let least: [(f32, f32); 4] =
        [(limits::MIN_RADIUS, 0.01), (limits::MIN_SPEED, 0.01), (limits::MIN_FACTOR, 0.01), (limits::MIN_TICK_HZ, 1.0)];
    let (side, terrains): (u32, u8) = (limits::MAX_SIDE, limits::MAX_CUSTOM_TERRAINS);
    assert!(counts.iter().all(|(now, then)| now >= then) && most.iter().all(|(now, then)| now >= then));
    assert!(least.iter().all(|(now, then)| now <= then) && side >= 4096 && terrains >= 28);
    assert!(Map::builder(side + 1, 1).is_err() && Map::builder(0, 1).is_err() && Terrain::custom(terrains).is_err());
}

#[test]
fn enums_keep_their_variants_and_names() {
    use {ErrorKind::*, EventKind::*, UnitState::*};
    let statuses = [Status::Found, Status::Nearest, Status::Failed, Status::Blocked];
    assert_eq!(statuses.map(Status::name), ["found", "nearest", "failed", "blocked"]);
    let kinds = [Arrived, Nearest, Cancelled, Failed, LostGround];
    assert_eq!(kinds.map(EventKind::name), ["arrived", "nearest", "cancelled", "failed", "lost_ground"]);
    let states = [Idle, Holding, Planning, Moving, Queued, Blocked, Driven];
    assert_eq!(states.map(UnitState::name), ["idle", "holding", "planning", "moving", "queued", "blocked", "driven"]);
    let calls = [InvalidValue, LimitExceeded, UnknownId, OffMap, NoRoom, BadUnitList, Threads];
    let snapshots = [NotASnapshot, SnapshotCut, SnapshotDamaged, SnapshotTooNew];

    // A game may have cast them to numbers, to index its own tables.
    assert_eq!(statuses.map(|status| status as usize), [0, 1, 2, 3]);
    assert_eq!(kinds.map(|kind| kind as usize), [0, 1, 2, 3, 4]);
    assert_eq!(states.map(|state| state as usize), [0, 1, 2, 3, 4, 5, 6]);
    assert!(calls.into_iter().chain(snapshots).map(|kind| kind as usize).eq(0..11));
    let letter = |axis| match axis {
        Axis::X => 'x',
        Axis::Y => 'y',
    };
    assert_eq!([Axis::X, Axis::Y].map(letter), ['x', 'y']);
}

#[test]
fn values_give_back_what_they_were_made_of() -> Result<()> {
    let mud = Terrain::custom(0)?;
    let terrains = [Terrain::GROUND, Terrain::WATER, Terrain::ROUGH, Terrain::ROAD, mud];
    assert_eq!((terrains.map(Terrain::index), Terrain::default()), ([0, 1, 2, 3, 4], Terrain::GROUND));

    let class = Class::new(0.5, 3.0);
    assert_eq!([class.radius(), class.speed(), class.max_step(), class.height()], [0.5, 3.0, 0.5, 2.0]);
    assert_eq!(terrains.map(|terrain| class.speed_on(terrain)), [1.0, 0.0, 1.0, 1.0, 1.0]);
    let class = class.with_max_step(1.0).with_height(4.0).with_speed_on(Terrain::GROUND, 0.5);
    assert_eq!([class.max_step(), class.height(), class.speed_on(mud)], [1.0, 4.0, 0.5]);

    let outline = |shape: Shape| (shape.centre(), shape.size(), shape.degrees(), shape.radius());
    assert_eq!(outline(Shape::rectangle([1.0, 2.0], (3.0, 4.0), 30.0)), ([1.0, 2.0], [3.0, 4.0], 30.0, None));
    assert_eq!(outline(Shape::circle(glam::vec2(1.0, 2.0), 3.0)), ([1.0, 2.0], [6.0, 6.0], 0.0, Some(3.0)));

    let parts = |point: Point| (point.position(), point.height());
    let flat: [Point; 3] = [[1.0, 2.0].into(), (1.0, 2.0).into(), glam::vec2(1.0, 2.0).into()];
    assert_eq!(flat.map(parts), [([1.0, 2.0], None); 3]);
    let raised = [Point::at_height([1.0, 2.0], 3.0), Point::from_xyz([1.0, 2.0, 3.0])];
    assert_eq!(raised.map(parts), [([1.0, 2.0], Some(3.0)); 2]);
    Ok(())
}

#[test]
fn a_map_is_built_and_read() -> Result<()> {
    let (heights, terrains) = ([0.0, 1.0, 2.0, 3.0], [Terrain::ROAD; 4]);
    let mut level = Map::builder(2, 2)?.heights(&heights)?.terrains(&terrains)?.solids(&[false, false, false, true])?;
    assert_eq!(refusal(level.clone().heights(&[0.0])), ErrorKind::InvalidValue);
    assert!(level.clone().build().is_err());
    assert_eq!(refusal(level.add_class(Class::new(f32::NAN, 1.0))), ErrorKind::InvalidValue);
    let class: ClassId = level.add_class(Class::new(0.4, 4.0))?;
    let bridge: BridgeId = level.add_bridge([0, 0, 2, 1], 5.0)?;
    let obstacle: ObstacleId = level.place_obstacle(Shape::circle([0.5, 0.5], 0.25))?;
    let map: Map = level.build()?;

    assert_eq!(map.size(), [2_u32, 2]);
    assert_eq!([map.terrain_at(0, 1), map.terrain_at(1, 1), map.terrain_at(2, 0)], [Some(Terrain::ROAD), None, None]);
    assert_eq!([map.height_at(1, 1), map.height_at(0, 2)], [Some(3.0), None]);
    assert_eq!((map.classes().len(), map.bridges().len()), (1, 1));
    assert_eq!(map.classes().next(), Some((class, map.class(class)?)));
    assert_eq!(map.bridges().next(), Some((bridge, map.bridge(bridge)?)));
    let deck: &Bridge = map.bridge(bridge)?;
    assert_eq!((deck.rect(), deck.height(), deck.is_intact()), ([0_u32, 0, 2, 1], 5.0, true));
    assert!(map.obstacles().eq([(obstacle, &Shape::circle([0.5, 0.5], 0.25))]));

    let bits: [u64; 3] = [class.to_bits(), bridge.to_bits(), obstacle.to_bits()];
    let ids = (ClassId::from_bits(bits[0]), BridgeId::from_bits(bits[1]), ObstacleId::from_bits(bits[2]));
    assert_eq!((ids, [class.index(), bridge.index(), obstacle.index()]), ((class, bridge, obstacle), [0_usize; 3]));
    assert_eq!(refusal(map.class(ClassId::from_bits(u64::MAX))), ErrorKind::UnknownId);
    Ok(())
}

#[test]
fn builder_planner_and_sim_take_the_same_edits() -> Result<()> {
    let (mut level, _, bridge) = river()?;
    macro_rules! edit {
        ($target:ident) => {
            let hut: ObstacleId = $target.place_obstacle(Shape::rectangle([5.0, 5.0], [2.0, 1.0], 10.0))?;
            let () = $target.remove_obstacle(hut)?;
            assert_eq!(refusal($target.remove_obstacle(hut)), ErrorKind::UnknownId);
            let () = $target.repair_bridge(bridge)?;
            let () = $target.destroy_bridge(bridge)?;
            let () = $target.set_terrain([0, 0, 1, 1], Terrain::ROUGH)?;
            let () = $target.set_solid([1, 0, 1, 1], true)?;
            let () = $target.set_height([3, 1, 1, 1], 2.0)?;
            let () = $target.add_ramp([2, 1, 1, 1], Axis::X)?;
            assert_eq!(refusal($target.set_solid([39, 0, 2, 1], true)), ErrorKind::OffMap);
        };
    }
    let mut planner = Planner::new(level.clone().build()?, one_thread())?;
    let mut sim = Sim::new(level.clone().build()?, one_thread())?;
    edit!(level);
    edit!(planner);
    edit!(sim);
    for map in [&level.build()?, planner.map(), sim.map()] {
        assert_eq!((map.terrain_at(0, 0), map.terrain_at(1, 0)), (Some(Terrain::ROUGH), None));
        assert_eq!((map.height_at(2, 1), map.obstacles().count()), (Some(1.0), 0));
        assert!(!map.bridge(bridge)?.is_intact());
    }
    Ok(())
}

#[test]
fn a_planner_solves_batches() -> Result<()> {
    let (level, class, bridge) = river()?;
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    let mut planner = Planner::new(level.build()?, Config::default().with_pool(pool))?;
    let () = planner.prepare();
    assert!(planner.threads() >= 1_usize);

    let (from, to) = ([2.5, 10.5], [38.5, 10.5]);
    let query = Query::new(class, from, to);
    let queries = [query, query.exact(true), query.within(6.0).for_team(1), Query::new(class, from, [-9.0, 10.5])];
    let mut paths = Paths::new();
    assert!(paths.is_empty());
    planner.solve(&queries, &mut paths)?;
    assert_eq!((paths.len(), paths.iter().len(), paths.get(4)), (4, 4, None));
    assert!(paths.iter().map(|path| path.status()).eq([Status::Found, Status::Found, Status::Found, Status::Nearest]));
    let (points, cost): (&[[f32; 3]], f32) = paths.get(1).map(|path: Path<'_>| (path.points(), path.cost())).unwrap();
    assert!((cost - 9.0).abs() < 0.01 && distance(points[0], from) < 0.01);
    assert!(distance(*points.last().unwrap(), to) < 0.01);
    assert!(distance(*paths.get(2).unwrap().points().last().unwrap(), to) <= 6.01);
    assert!(planner.is_path_clear(class, points)? && planner.reachable(class, from, to)?);

    let (before, broken) = (paths.clone(), Query::new(class, from, [f32::NAN, 0.0]));
    assert_eq!(refusal(planner.solve(&[broken], &mut paths)), ErrorKind::InvalidValue);
    assert_eq!(paths, before);
    Planner::new(planner.map().clone(), one_thread())?.solve(&queries, &mut paths)?;
    assert_eq!(paths, before);

    planner.set_standing(&[Standing::new(class, to).yielding_to(1)])?;
    planner.solve(&[query.for_team(1), query.for_team(2)], &mut paths)?;
    assert!(paths.iter().map(|path| path.status()).eq([Status::Found, Status::Blocked]));

    planner.destroy_bridge(bridge)?;
    assert!(!planner.is_path_clear(class, before.get(0).unwrap().points())? && !planner.reachable(class, from, to)?);
    Ok(())
}

#[test]
fn a_planner_finds_places_and_shows_its_data() -> Result<()> {
    let (level, class, bridge) = river()?;
    let planner = Planner::new(level.build()?, one_thread())?;
    let clear: Option<[f32; 3]> = planner.nearest_clear(class, [20.2, 2.5])?;
    assert!(clear.is_some_and(|[x, ..]| (18.0..20.0).contains(&x)));
    let group = [(class, Point::from([2.5, 2.5])), (class, Point::from([2.5, 4.5]))];
    let goals: Vec<Option<[f32; 3]>> = planner.group_goals(&group, [30.5, 5.5], 0.0)?;
    assert!(goals[0] != goals[1] && goals.iter().all(|goal| distance(goal.unwrap(), [30.5, 5.5]) < 3.0));

    let nodes: Vec<DebugNode> = planner.debug_nodes(class)?;
    let DebugNode { cell, position, sector, surface, .. } = *nodes.iter().find(|node| node.cell == [20, 9]).unwrap();
    let _: ([u32; 2], [f32; 3], u32, u32) = (cell, position, sector, surface);
    assert_eq!(nodes.iter().filter(|node| node.bridge == Some(bridge)).count(), 8);
    assert!(distance(position, [20.5, 9.5]) == 0.0 && nodes.iter().all(|node| node.surface == surface));
    let portals: Vec<DebugPortal> = planner.debug_portals(class)?;
    let DebugPortal { ends, sectors, .. } = portals[0];
    let _: ([[f32; 3]; 2], [u32; 2]) = (ends, sectors);
    assert!(ends[0] != ends[1] && sectors[0] != sectors[1]);
    Ok(())
}

#[test]
fn units_are_spawned_and_read() -> Result<()> {
    let (mut sim, class, bridge) = river_sim()?;
    assert!(sim.units().is_empty());
    let unit: UnitId = sim.spawn(class, 7, [21.0, 10.0])?;
    let near: Vec<UnitId> = sim.spawn_near(class, 0, [5.0, 5.0], 3)?;
    let spread: Vec<UnitId> = sim.spawn_in(class, 0, [30.0, 2.0, 6.0, 6.0], 4)?;
    assert_eq!(refusal(sim.spawn_in(class, 0, [0.0, 0.0, 1.0, 1.0], 50)), ErrorKind::NoRoom);
    assert_eq!((near.len(), spread.len(), UnitId::from_bits(unit.to_bits()), unit.index()), (3, 4, unit, 0));

    let units: Units<'_> = sim.units();
    let row: usize = units.row_of(unit).unwrap();
    let who: (&[UnitId], &[ClassId], &[u32], &[UnitState]) =
        (units.ids(), units.classes(), units.teams(), units.states());
    assert_eq!((units.len(), who.0[row], who.1[row], who.2[row], who.3[row]), (8, unit, class, 7, UnitState::Idle));
    let vectors: [&[[f32; 2]]; 3] = [units.positions(), units.headings(), units.velocities()];
    assert_eq!(vectors.map(|column| column[row]), [[21.0, 10.0], [1.0, 0.0], [0.0, 0.0]]);
    let heights: &[f32] = units.heights();
    assert_eq!(sim.position(unit)?, [21.0, 10.0, heights[row]]);
    assert_eq!((sim.deck(unit)?, sim.goal(unit)?, sim.path(unit)?), (Some(bridge), None, Vec::new()));

    sim.destroy_bridge(bridge)?;
    assert_eq!(play(&mut sim, 1), [(unit, EventKind::LostGround, None)]);
    assert_eq!((refusal(sim.position(unit)), sim.units().row_of(unit)), (ErrorKind::UnknownId, None));
    Ok(())
}

#[test]
fn every_order_ends_in_one_event() -> Result<()> {
    let (mut sim, class, _) = river_sim()?;
    let unit = sim.spawn(class, 0, [5.5, 10.5])?;
    let first: OrderId = sim.order(&[unit], Order::move_to([35.5, 10.5]))?;
    let second = sim.order(&[unit], Order::move_to([35.5, -20.0]).queued(true))?;
    assert_eq!((first.to_bits(), OrderId::from_bits(1)), (0, second));
    assert!(play(&mut sim, 10).is_empty());
    let (goal, path): (Option<[f32; 3]>, Vec<[f32; 3]>) = (sim.goal(unit)?, sim.path(unit)?);
    assert!(distance(goal.unwrap(), [35.5, 10.5]) < 0.01 && path[0] == sim.position(unit)?);
    assert_eq!(sim.units().states(), [UnitState::Moving]);
    let expected = [(unit, EventKind::Arrived, Some(first)), (unit, EventKind::Nearest, Some(second))];
    assert_eq!(play(&mut sim, 500), expected);

    let group = sim.spawn_near(class, 0, [5.5, 5.5], 4)?;
    sim.order(&group, Order::move_to([15.5, 15.5]).within(4.0).keep_together(true))?;
    assert!(play(&mut sim, 300).iter().map(|event| event.1).eq([EventKind::Arrived; 4]));
    assert!(group.iter().all(|&unit| distance(sim.position(unit).unwrap(), [15.5, 15.5]) <= 4.01));
    assert_eq!(refusal(sim.order(&[], Order::move_to([1.0, 1.0]))), ErrorKind::BadUnitList);
    assert_eq!(refusal(sim.stop(&[unit, unit])), ErrorKind::BadUnitList);
    Ok(())
}

#[test]
fn calls_cancel_orders() -> Result<()> {
    type Call = fn(&mut Sim, UnitId) -> Result<()>;
    let calls: [(Call, &[UnitState]); 4] = [
        (|sim, unit| sim.stop(&[unit]), &[UnitState::Idle]),
        (|sim, unit| sim.hold(&[unit]), &[UnitState::Holding]),
        (|sim, unit| sim.drive(unit, [0.0, 1.0]), &[UnitState::Driven]),
        (|sim, unit| sim.remove(&[unit]), &[]),
    ];
    for (call, states) in calls {
        let (mut sim, class, _) = river_sim()?;
        let unit = sim.spawn(class, 0, [5.5, 5.5])?;
        let order = sim.order(&[unit], Order::move_to([35.5, 5.5]))?;
        sim.teleport(unit, [10.5, 5.5])?;
        assert_eq!(sim.position(unit)?, [10.5, 5.5, 0.0]);
        call(&mut sim, unit)?;
        assert_eq!(play(&mut sim, 1), [(unit, EventKind::Cancelled, Some(order))]);
        let events: &[Event] = sim.events();
        assert_eq!((events.len(), sim.units().states()), (1, states));
    }
    Ok(())
}

#[test]
fn posted_orders_apply_by_player_and_sequence() -> Result<()> {
    let (mut sim, class, _) = river_sim()?;
    let unit = sim.spawn(class, 0, [5.5, 5.5])?;
    let sender: OrderSender = sim.sender();
    sender.send(2_u32, 0_u64, &[unit], Order::move_to([5.5, 15.5]))?;
    std::thread::spawn(move || sender.send(1, 9, &[unit], Order::move_to([15.5, 5.5]))).join().unwrap()?;
    assert!(play(&mut sim, 200).iter().map(|event| event.1).eq([EventKind::Cancelled, EventKind::Arrived]));
    assert!(distance(sim.position(unit)?, [5.5, 15.5]) < 1.0);
    Ok(())
}

#[test]
fn a_tick_is_counted_and_timed() -> Result<()> {
    let (level, class, _) = river()?;
    let config = one_thread().with_tick_hz(10.0).with_plan_budget(50_000_u32).with_timings(false);
    assert_eq!(refusal(Sim::new(level.clone().build()?, one_thread().with_tick_hz(0.0))), ErrorKind::InvalidValue);
    let mut sim = Sim::new(level.build()?, config)?;
    let unit = sim.spawn(class, 0, [5.5, 2.5])?;
    sim.order(&[unit], Order::move_to([35.5, 2.5]))?;
    sim.tick();
    let stats: &TickStats = sim.stats();
    let counts: [usize; 4] = [stats.searches, stats.replans, stats.moving, stats.waiting];
    assert!(counts[0] >= 1 && counts[1..].iter().all(|&units| units <= 1) && stats.work > 0_u64);
    assert_eq!(sim.searches(), stats.searches as u64);
    let stages: Vec<(&'static str, Duration)> = stats.stages().collect();
    assert!(!stages.is_empty() && stages.iter().all(|(_, time)| time.is_zero()));
    assert_eq!((sim.ticks(), sim.tick_hz(), sim.planner().threads()), (1_u64, 10.0_f32, 1));
    Ok(())
}

#[test]
fn a_snapshot_or_a_clone_goes_on_as_the_original() -> Result<()> {
    let (mut sim, class, _) = river_sim()?;
    let units = sim.spawn_near(class, 0, [5.5, 5.5], 20)?;
    sim.order(&units, Order::move_to([35.5, 5.5]))?;
    play(&mut sim, 30);
    let (bytes, folder): (Vec<u8>, _) = (sim.save(), tempfile::tempdir().unwrap());
    let saved: std::io::Result<()> = sim.save_to(folder.path().join("game"));
    assert!(saved.is_ok() && std::fs::read(folder.path().join("game")).unwrap() == bytes);

    let copies = [sim.clone(), Sim::restore(&bytes, Config::default().with_threads(3))?];
    let (events, checksum): (_, u64) = (play(&mut sim, 300), sim.checksum());
    for mut copy in copies {
        assert_eq!((&play(&mut copy, 300), copy.checksum()), (&events, checksum));
    }
    assert_eq!(refusal(Sim::restore(b"something else", one_thread())), ErrorKind::NotASnapshot);
    assert_eq!(refusal(Sim::restore(&bytes[..bytes.len() / 2], one_thread())), ErrorKind::SnapshotCut);
    Ok(())
}

#[cfg(feature = "scenario")]
mod files {
    use std::fs;

    use warpath::format::{MovingAi, Playback, ReadError, ScenRow, Scenario, load_map};

    use super::*;

    type Outcome = std::result::Result<(), Box<dyn std::error::Error + Send + Sync>>;

    const SCENARIO: &str = r#"ticks = 80
        map.tiles = "........"
        class.robot = { radius = 0.3, speed = 4 }
        group = [{ name = "scout", class = "robot", at = [[0.5, 0.5]] }]
        command = [{ action = "move", group = "scout", to = [7.5, 0.5] }]
        query = [{ class = "robot", from = [0.5, 0.5], to = [7.5, 0.5] }]"#;
    const MAP: &str = "type octile\nheight 1\nwidth 3\nmap\n..@\n";
    const SCEN: &str = "version 1\n0\tany.map\t3\t1\t0\t0\t1\t0\t1\n";

    #[test]
    fn types_keep_their_traits() {
        fn owned<T: Clone + Debug + Send + Sync>() {}
        fn unique<T: Debug + Send + Sync>() {}
        fn value<T: Copy + Debug + PartialEq + Send + Sync>() {}
        fn error<T: std::error::Error + Clone + Eq + Send + Sync + 'static>() {}
        let checks: [fn(); 5] =
            [owned::<Scenario>, owned::<MovingAi>, unique::<Playback>, value::<ScenRow>, error::<ReadError>];
        checks.iter().for_each(|check| check());
    }

    #[test]
    fn a_scenario_is_read_played_and_resumed() -> Outcome {
        let scenario = Scenario::parse(SCENARIO.as_bytes())?;
        let (names, queries): (&[String], &[Query]) = (scenario.class_names(), scenario.queries());
        assert_eq!((scenario.map().size(), names, queries.len()), ([8, 1], &["robot".to_owned()][..], 1));
        assert_eq!((scenario.ticks(), scenario.unit_count()), (Some(80_u64), 1_usize));
        let mut playback: Playback = scenario.start(one_thread())?;
        let events: &[Event] = playback.tick()?;
        assert!(events.is_empty());
        let mut playback = scenario.resume(playback.sim().clone())?;
        let kinds = (1..80).flat_map(|_| playback.tick().unwrap().to_vec()).map(|event| event.kind());
        assert!(kinds.eq([EventKind::Arrived]));
        Ok(())
    }

    #[test]
    fn a_fault_names_its_file_and_line() -> Outcome {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("typo.toml");
        fs::write(&path, SCENARIO.replace("radius", "raduis"))?;
        let error: ReadError = Scenario::load(&path).unwrap_err();
        assert_eq!((error.file(), error.line()), (Some(path.as_path()), Some(3_usize)));
        assert!(error.to_string().starts_with(&format!("{}:3: ", path.display())));
        Ok(())
    }

    #[test]
    fn a_benchmark_is_read() -> Outcome {
        let folder = tempfile::tempdir()?;
        let (map, scen) = (folder.path().join("yard.map"), folder.path().join("yard.scen"));
        fs::write(&map, MAP).and_then(|()| fs::write(&scen, SCEN))?;
        for benchmark in [MovingAi::load(&map, &scen)?, MovingAi::parse(MAP.as_bytes(), SCEN.as_bytes())?] {
            let (rows, queries): (&[ScenRow], Vec<Query>) = (benchmark.rows(), benchmark.queries());
            let ScenRow { start, goal, optimum, .. } = rows[0];
            assert_eq!((start, goal, optimum, queries.len()), ([0_u32, 0], [1_u32, 0], 1.0_f64, 1));
            assert_eq!(benchmark.map().terrain_at(2, 0), None);
        }
        let mut level: MapBuilder = load_map(&map)?;
        level.add_class(Class::new(0.4, 1.0))?;
        assert_eq!(level.build()?.size(), [3, 1]);
        Ok(())
    }

    #[cfg(feature = "tiled")]
    #[test]
    fn a_tiled_map_is_read() -> Outcome {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("yard.tmx");
        let text = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="ground" tilewidth="8" tileheight="8" tilecount="2" columns="2">
                <image source="ground.png" width="16" height="8"/>
                <tile id="1"><properties><property name="terrain" value="road"/></properties></tile>
            </tileset>
            <layer id="1" name="ground" width="2" height="1"><data encoding="csv">1,2</data></layer>
            <objectgroup id="2"><object id="1" type="obstacle" x="0" y="0" width="4" height="8"/></objectgroup>
        </map>"#;
        fs::write(&path, text)?;
        let mut level = load_map(&path)?;
        level.add_class(Class::new(0.4, 1.0))?;
        let map = level.build()?;
        assert_eq!([map.terrain_at(0, 0), map.terrain_at(1, 0)], [Some(Terrain::GROUND), Some(Terrain::ROAD)]);
        assert!(map.obstacles().map(|(_, shape)| *shape).eq([Shape::rectangle([0.25, 0.5], [0.5, 1.0], 0.0)]));
        Ok(())
    }
}
