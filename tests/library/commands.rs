//! Commands as values and as bytes.

use warpath::{
    Applied, Arms, Axis, Class, Command, ErrorKind, Formation, Link, Map, Obstacle, Order, Point, Shape, Sim, Target,
    Terrain, UnitId,
};

use crate::common::one_thread;

/// A field with a bridge and twelve units.
pub fn field() -> Sim {
    let mut level = Map::builder(32, 32).unwrap();
    let soldier = level.add_class(Class::new(0.4, 4.0)).unwrap();
    level.add_bridge([20, 2, 4, 2], 3.0).unwrap();
    let mut sim = Sim::new(level.build().unwrap(), one_thread()).unwrap();
    sim.spawn_near(soldier, 0, [5.0, 5.0], 12).unwrap();
    sim
}

/// Makes every call that changes a [`field`], and hands `after` the command that should do the same.
pub fn make_every_call(sim: &mut Sim, mut after: impl FnMut(&mut Sim, Command)) {
    macro_rules! call {
        ($call:ident($($argument:expr),*) => $variant:ident { $($fields:tt)* }) => {{
            let result = sim.$call($($argument),*).unwrap();
            after(sim, Command::$variant { $($fields)* });
            result
        }};
    }
    let mut units = sim.units().ids().to_vec();
    units.sort();
    let (unit, bridge, at) = (units[0], sim.map().bridges().next().unwrap().0, Point::at_height([9.0, 9.0], 0.0));
    let (shape, disc, rect) =
        (Shape::rectangle([15.0, 15.0], [2.0, 1.0], 30.0), Shape::circle([25.0, 25.0], 1.0), [1, 20, 3, 2]);
    let tank =
        Class::new(0.6, 2.0).with_max_step(1.0).with_height(1.5).with_speed_on(Terrain::WATER, 0.5).with_mass(9.0);
    let tank = tank
        .with_acceleration(3.0)
        .with_turn_rate(90.0)
        .with_turn_radius(2.0)
        .with_reverse_speed(1.0)
        .with_wall_radius(0.5)
        .with_max_slope(30.0);

    let class = call!(add_class(tank.clone()) => AddClass { class: tank.into() });
    call!(destroy_bridge(bridge) => DestroyBridge { bridge });
    call!(repair_bridge(bridge) => RepairBridge { bridge });
    let obstacle = call!(place_obstacle(shape) => PlaceObstacle { obstacle: shape.into() });
    call!(set_breach(obstacle, Some(9.0)) => SetBreach { obstacle, seconds: Some(9.0) });
    call!(hide_obstacle(obstacle, 1) => HideObstacle { obstacle, team: 1 });
    call!(reveal_obstacle(obstacle, 1) => RevealObstacle { obstacle, team: 1 });
    call!(set_obstacle_low(obstacle, true) => SetObstacleLow { obstacle, low: true });
    let deck = call!(add_bridge([24, 24, 3, 3], 4.0) => AddBridge { rect: [24, 24, 3, 3], height: 4.0 });
    let toll = Obstacle::new(disc).on_bridge(deck).with_open_to(&[2]).with_hidden_from(&[]).with_breach(3.0);
    for obstacle in [toll.with_low(true), Obstacle::new(disc).with_walkable(true)] {
        call!(place_obstacle(obstacle.clone()) => PlaceObstacle { obstacle });
    }
    let gate = call!(place_gate(disc, &[1, 300]) => PlaceGate { shape: disc, open_to: vec![1, 300] });
    call!(set_gate(gate, &[]) => SetGate { gate, open_to: vec![] });
    call!(remove_obstacle(gate) => RemoveObstacle { obstacle: gate });
    call!(set_terrain(rect, Terrain::ROAD) => SetTerrain { rect, terrain: Terrain::ROAD });
    call!(set_height(rect, 2.0) => SetHeight { rect, height: 2.0 });
    call!(add_ramp([4, 20, 4, 2], Axis::X) => AddRamp { rect: [4, 20, 4, 2], axis: Axis::X });
    call!(set_solid(rect, true) => SetSolid { rect, solid: true });
    call!(set_low(rect, true) => SetLow { rect, low: true });
    let ladder = Link::new(at, [28.0, 9.0], 1.5).both_ways(true).for_classes(&[class]).with_capacity(2);
    let link = call!(add_link(ladder.clone()) => AddLink { link: ladder });
    call!(close_link(link) => CloseLink { link });
    call!(open_link(link) => OpenLink { link });
    call!(remove_link(link) => RemoveLink { link });
    let area = call!(add_avoidance(1, disc, 4.0) => AddAvoidance { team: 1, shape: disc, extra_cost: 4.0 });
    call!(remove_avoidance(area) => RemoveAvoidance { area });

    let enemy = call!(spawn(class, 1, at) => Spawn { class, team: 1, at });
    call!(spawn_near(class, 2, at, 2) => SpawnNear { class, team: 2, at, count: 2 });
    call!(spawn_beside(class, 2, obstacle, at, 1) => SpawnBeside { class, team: 2, obstacle, towards: at, count: 1 });
    let area = [20.0, 20.0, 8.0, 4.0];
    let guests = call!(spawn_in(class, 3, area, 3) => SpawnIn { class, team: 3, area, count: 3 });
    call!(stow(&guests) => Stow { units: guests.clone() });
    call!(unstow(&guests, at) => Unstow { units: guests.clone(), at });
    call!(remove(&guests) => Remove { units: guests });
    call!(teleport(unit, [2.0, 12.0]) => Teleport { unit, to: [2.0, 12.0].into() });
    call!(set_speed_factor(unit, 0.5) => SetSpeedFactor { unit, factor: 0.5 });
    call!(set_class(unit, class) => SetClass { unit, class });
    call!(set_team(unit, 7) => SetTeam { unit, team: 7 });
    call!(set_heading(unit, 45.0) => SetHeading { unit, degrees: 45.0 });
    call!(knock_back(unit, [1.0, -1.0], 0.2) => KnockBack { unit, offset: [1.0, -1.0], seconds: 0.2 });
    call!(set_passes_friends(unit, true) => SetPassesFriends { unit, passes: true });
    call!(set_user_data(unit, u64::MAX) => SetUserData { unit, data: u64::MAX });
    call!(set_unseen(unit, 1, true) => SetUnseen { unit, team: 1, unseen: true });

    call!(set_allied(0, 2, true) => SetAllied { team: 0, other: 2, allied: true });
    call!(set_priority(enemy, -3) => SetPriority { unit: enemy, priority: -3 });
    call!(set_class_priority(class, i32::MAX) => SetClassPriority { class, priority: i32::MAX });
    let arms = Arms::new(6.0, 2.0).with_hits_ground(false).with_hits_air(true).with_clear_shot(true);
    call!(arm(&units, arms) => Arm { units: units.clone(), arms });
    call!(set_holds_fire(unit, true) => SetHoldsFire { unit, holds: true });
    call!(disarm(&units) => Disarm { units: units.clone() });

    call!(drive(unit, [0.0, 1.0]) => Drive { unit, direction: [0.0, 1.0] });
    for order in [
        Order::follow(enemy).within(3.0).beyond(1.0).clear_shot(true),
        Order::move_to_obstacle(obstacle).keep_together(true).queued(true).fight(true).breach(true).persist(true),
        Order::flee([4.0, 4.0], 9.0).facing(90.0),
    ] {
        call!(order(&units, order) => Order { units: units.clone(), order });
    }
    let (order, targets) = (Order::move_to_nearest(), vec![Target::from(obstacle), Target::from([9.0, 2.0])]);
    call!(order_with_targets(&units, order, &targets) => OrderWithTargets { units: units.clone(), order, targets });
    call!(hold(&units) => Hold { units: units.clone() });
    call!(stop(&units) => Stop { units: units.clone() });
    let (order, offsets) = (Order::move_to([20.0, 12.0]), (0..12).map(|file| [0.0, file as f32]));
    for formation in [Formation::line(2).spacing(1.5).in_front(&[class]), Formation::offsets(offsets).behind(&[class])]
    {
        call!(order_in_formation(&units, order, &formation) => OrderInFormation { units: units.clone(), order, formation });
    }
}

fn every_command() -> Vec<Command> {
    let mut commands = Vec::new();
    make_every_call(&mut field(), |_, command| commands.push(command));
    commands
}

#[test]
fn each_command_does_what_its_call_does_after_a_trip_through_bytes() {
    let mut peer = field();
    make_every_call(&mut field(), |sim, command| {
        let received = Command::decode(&Command::encode(std::slice::from_ref(&command))).unwrap();
        assert_eq!(received, std::slice::from_ref(&command));
        peer.apply_command(&received[0]).unwrap();
        assert_eq!(peer.checksum(), sim.checksum(), "{command:?}");
        assert_eq!(peer.tick(), sim.tick());
    });
}

#[test]
fn every_call_that_changes_a_simulation_has_a_command_that_is_tested() {
    const NOT_COMMANDS: [&str; 4] = ["tick", "apply_command", "apply_delayed", "apply_batch"];
    let (tested, root) = (every_command(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")));
    let api = std::fs::read_dir(root.join("src/sim/api")).unwrap().map(|entry| entry.unwrap().path());
    let mut found = 0;
    for source in api.chain([root.join("src/map/edit_methods.rs")]).map(|path| std::fs::read_to_string(path).unwrap()) {
        for (name, arguments) in source.split("pub fn ").skip(1).filter_map(|rest| rest.split_once('(')) {
            if arguments.trim_start().starts_with("&mut self") && !NOT_COMMANDS.contains(&name) {
                assert!(tested.iter().any(|command| command.name() == name), "`{name}` has no command");
                found += 1;
            }
        }
    }
    assert!(found > 30);
}

#[test]
fn packets_join_and_an_army_takes_two_bytes_a_unit() {
    let commands = every_command();
    let joined: Vec<u8> = commands.chunks(5).flat_map(Command::encode).collect();
    assert_eq!(Command::decode(&joined).unwrap(), commands);
    let units: Vec<UnitId> =
        (0..1000).map(|index| UnitId::from_bits((0xABCD_1234 + index % 3) << 32 | (3 * index))).collect();
    assert!(Command::encode(&[Command::Order { units, order: Order::move_to([5.0, 5.0]) }]).len() < 2030);
}

#[test]
fn cut_or_damaged_bytes_are_refused_whole() {
    let packet = Command::encode(&every_command());
    let refusal = |bytes: &[u8]| Command::decode(bytes).unwrap_err();
    for index in 0..packet.len() {
        let mut damaged = packet.clone();
        damaged[index] ^= 1 << (index % 8);
        assert_eq!([refusal(&damaged).kind(), refusal(&packet[..index.max(1)]).kind()], [ErrorKind::BadCommand; 2]);
    }
    let endless = Command::Drive { unit: UnitId::from_bits(0), direction: [f32::INFINITY, 0.0] };
    let message = refusal(&[packet.clone(), Command::encode(&[endless])].concat()).to_string();
    assert!(message.contains(&format!("at byte {} is refused: a number is not finite", packet.len())), "{message}");
}

#[test]
fn a_delayed_command_leaves_out_what_has_gone() {
    let mut sim = field();
    let (units, order) = (sim.units().ids()[..3].to_vec(), Order::move_to_nearest());
    let trees = [10.0, 20.0].map(|x| sim.place_obstacle(Shape::circle([x, 20.0], 0.5)).unwrap());
    let march = Command::OrderWithTargets { units: units.clone(), order, targets: trees.map(Target::from).into() };
    sim.remove(&units[..1]).and(sim.remove_obstacle(trees[0])).unwrap();
    assert_eq!(sim.apply_command(&march).unwrap_err().kind(), ErrorKind::UnknownId);

    assert_eq!([0, 1].map(|team| sim.is_order_of(&march, team)), [true, false]);
    assert!(!sim.is_order_of(&Command::Remove { units: units.clone() }, 0));

    let (dead, refused) =
        (Command::SetTeam { unit: units[0], team: 1 }, Command::RemoveObstacle { obstacle: trees[0] });
    let results = sim.apply_batch(&[dead, refused, march]);
    let [Ok(Applied::Skipped), Err(_), Ok(Applied::Order(id))] = results[..] else { panic!("{results:?}") };
    assert!(units[1..].iter().all(|&unit| sim.order_of(unit).unwrap().unwrap().id == id));
}
