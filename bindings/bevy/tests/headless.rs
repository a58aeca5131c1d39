//! The plugin in an app without a window, whose clock the tests turn.

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_reflect::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_warpath::warpath::{self, Class, ClassId, Config, ErrorKind, EventKind, Formation, Map, Sim, UnitState};
use bevy_warpath::{Armed, Battlefield, Obstacle, Order, OrderCommands, Refused, Unit, UnitEvent, WarpathPlugin};

const TICK: Duration = Duration::from_millis(50);
const MOST_TICKS: u32 = 1000;
const METRES_A_CELL: f32 = 2.0;

struct Game {
    app: App,
    soldier: ClassId,
}

impl Game {
    /// 64 metres square and 2 up, with a hole in the south-east that a bridge covers.
    fn new(lay_out: fn(Sim, f32) -> warpath::Result<Battlefield>) -> Result<Self> {
        let mut level = Map::builder(32, 32)?;
        level.set_height([0, 0, 32, 32], 1.0)?;
        level.set_solid([28, 28, 4, 4], true)?;
        level.add_bridge([28, 28, 4, 4], 1.0)?;
        let soldier = level.add_class(Class::new(0.4, 4.0))?;
        let field = lay_out(Sim::new(level.build()?, Config::default())?, METRES_A_CELL)?;
        let mut app = App::new();
        app.add_plugins((TimePlugin, TransformPlugin, WarpathPlugin)).insert_resource(field);
        let mut game = Self { app, soldier };
        // Bevy's first frame takes no time.
        game.frame(TICK);
        Ok(game)
    }

    fn frame(&mut self, length: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
    }

    fn run(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.frame(TICK));
    }

    fn spawn(&mut self, what: impl Bundle, x: f32, z: f32) -> Entity {
        self.app.world_mut().spawn((what, Transform::from_xyz(x, 0.0, z))).id()
    }

    fn soldier(&mut self, x: f32, z: f32) -> Entity {
        self.spawn(Unit { class: self.soldier, team: 0 }, x, z)
    }

    fn order(&mut self, units: &[Entity], order: Order) {
        self.app.world_mut().commands().order(units.iter().copied(), order);
        self.app.world_mut().flush();
    }

    fn field(&mut self) -> Mut<'_, Battlefield> {
        self.app.world_mut().resource_mut()
    }

    fn transform(&self, entity: Entity) -> Transform {
        *self.app.world().get(entity).expect("a transform")
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    fn shape(&mut self, obstacle: Entity) -> Option<warpath::Shape> {
        let field = self.field();
        field.map().obstacle(field.obstacle(obstacle)?).ok().copied()
    }

    fn next<M: Message>(&mut self) -> M {
        let found = (0..MOST_TICKS).find_map(|_| {
            self.run(1);
            self.app.world_mut().resource_mut::<Messages<M>>().drain().next()
        });
        found.expect("a message")
    }

    fn finish(&mut self, unit: Entity, order: Order) -> EventKind {
        self.order(&[unit], order);
        let UnitEvent { entity, event } = self.next();
        assert_eq!(entity, unit);
        event.kind()
    }
}

#[test]
fn in_3d_a_unit_walks_on_the_ground_and_faces_forward() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let unit = game.soldier(-10.0, -10.0);
    game.run(1);
    assert!(game.transform(unit).forward().abs_diff_eq(Vec3::NEG_Z, 1e-3), "it starts as it was turned");
    assert_eq!(game.finish(unit, Order::move_to(Vec3::new(10.0, 0.0, 6.0)).facing(Vec3::Z)), EventKind::Arrived);
    game.run(40);
    let transform = game.transform(unit);
    assert!(transform.translation.abs_diff_eq(Vec3::new(10.0, 2.0, 6.0), 0.5), "{transform:?}");
    assert!(transform.forward().abs_diff_eq(Vec3::Z, 0.05), "{transform:?}");
    Ok(())
}

#[test]
fn in_2d_north_is_up_and_z_is_left_alone() -> Result {
    let mut game = Game::new(Battlefield::in_2d)?;
    let unit = game.soldier(0.0, 7.0);
    assert_eq!(game.finish(unit, Order::move_to(Vec3::Y * 20.0).within(4.0)), EventKind::Arrived);
    let transform = game.transform(unit);
    assert!(transform.translation.abs_diff_eq(Vec3::new(0.0, 16.5, 7.0), 1.0), "{transform:?}");
    assert!(transform.right().abs_diff_eq(Vec3::Y, 0.1), "{transform:?}");
    assert!(game.field().units().positions()[0][1] < 9.0);
    Ok(())
}

#[test]
fn frames_between_ticks_move_evenly_and_a_teleport_does_not_slide() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let unit = game.soldier(-20.0, 0.0);
    game.run(1);
    let id = game.field().unit(unit).ok_or("no unit")?;
    game.field().drive(id, [1.0, 0.0])?;
    game.run(19);
    for _ in 0..12 {
        let before = game.transform(unit).translation.x;
        game.frame(TICK / 5);
        let step = game.transform(unit).translation.x - before;
        assert!((step - 0.08).abs() < 0.005, "8 metres a second gave {step}");
    }
    assert_eq!(game.field().ticks(), 22);

    game.field().teleport(id, [16.0, 4.0])?;
    game.frame(TICK / 5);
    assert_eq!(game.transform(unit).translation, Vec3::new(0.0, 2.0, -24.0));
    Ok(())
}

#[test]
fn despawning_removes_the_unit_and_its_follower_hears_of_it() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let (hunter, prey) = (game.soldier(-10.0, 0.0), game.soldier(10.0, 0.0));
    game.entity(prey).insert(Unit { team: 1, ..Unit::default() });
    game.order(&[hunter], Order::follow(prey).within(4.0));
    game.run(100);
    assert!(game.field().units().states().contains(&UnitState::InRange));

    game.app.world_mut().despawn(prey);
    let UnitEvent { entity, event } = game.next();
    assert_eq!((entity, event.kind(), game.field().units().len()), (hunter, EventKind::TargetLost, 1));
    game.order(&[hunter, prey], Order::follow(prey));
    assert_eq!(game.next::<Refused>().error.kind(), ErrorKind::UnknownId);
    Ok(())
}

#[test]
fn a_gate_follows_its_component() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let wall = Obstacle::rectangle(70.0, 2.0);
    let across = Transform::from_rotation(Quat::from_rotation_y(90f32.to_radians()));
    let gate = game.app.world_mut().spawn((wall.clone().open_to([1]), across)).id();
    let unit = game.soldier(-10.0, 0.0);
    let [west, east] = [-10.0, 10.0].map(|x| Order::move_to(Vec3::X * x));
    assert_eq!(game.finish(unit, east.clone()), EventKind::Nearest);

    game.entity(unit).insert(Unit { team: 1, ..Unit::default() });
    assert_eq!(game.finish(unit, east), EventKind::Arrived);

    let id = game.field().obstacle(gate);
    game.entity(gate).insert(wall.open_to([]));
    assert_eq!((game.finish(unit, west.clone()), game.field().obstacle(gate)), (EventKind::Nearest, id));

    game.app.world_mut().despawn(gate);
    assert_eq!(game.finish(unit, west), EventKind::Arrived);
    Ok(())
}

#[test]
fn orders_measure_in_metres() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let unit = game.soldier(0.0, 0.0);
    let mines = [-25.0, 12.0].map(|x| game.spawn(Obstacle::circle(3.0), x, 0.0));
    assert_eq!(game.finish(unit, Order::move_to_obstacle(mines)), EventKind::Arrived);
    assert!((6.0..9.0).contains(&game.transform(unit).translation.x));
    assert_eq!(game.finish(unit, Order::flee(Vec3::X * 12.0, 20.0)), EventKind::Arrived);
    assert!((19.0..24.0).contains(&game.transform(unit).translation.distance(Vec3::new(12.0, 2.0, 0.0))));

    game.order(&[unit], Order::patrol([Vec3::Z * 10.0, Vec3::Z * -10.0]));
    game.run(200);
    assert_eq!(game.finish(unit, Order::hold()), EventKind::Cancelled);
    assert_eq!(game.field().units().states(), [UnitState::Holding]);
    Ok(())
}

#[test]
fn a_line_forms_across_its_facing() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let squad = [0.0, 2.0, 4.0, 6.0].map(|x| game.soldier(x - 20.0, 0.0));
    game.order(&squad, Order::form_up(Vec3::X * 10.0, Formation::line(1)).facing(Vec3::X));
    game.run(300);
    for unit in squad {
        assert!((game.transform(unit).translation.x - 10.0).abs() < 0.6, "{:?}", game.transform(unit));
    }
    Ok(())
}

#[test]
fn a_unit_that_falls_loses_its_component() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let unit = game.soldier(29.0, 29.0);
    game.run(1);
    let bridge = game.field().map().bridges().next().ok_or("no bridge")?.0;
    game.field().destroy_bridge(bridge)?;
    let UnitEvent { entity, event } = game.next();
    assert_eq!((entity, event.kind()), (unit, EventKind::LostGround));
    assert!(!game.app.world().entity(unit).contains::<Unit>());
    Ok(())
}

#[test]
fn a_bad_component_is_refused_in_a_message() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let lost = game.soldier(f32::NAN, 0.0);
    assert_eq!(game.next::<Refused>().entity, lost);
    let dot = game.spawn(Obstacle::circle(0.0), 0.0, 0.0);
    assert_eq!(game.next::<Refused>().entity, dot);
    Ok(())
}

#[test]
fn entities_adopt_a_restored_game() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let (unit, house) = (game.soldier(-10.0, 0.0), game.spawn(Obstacle::circle(2.0), 0.0, 0.0));
    game.order(&[unit], Order::move_to(Vec3::X * 10.0));
    game.run(10);
    let (unit, house) = game.field().unit(unit).zip(game.field().obstacle(house)).ok_or("no ids")?;

    let mut later = Game::new(Battlefield::in_3d)?;
    let mut field = Battlefield::in_3d(Sim::restore(&game.field().save(), Config::default())?, METRES_A_CELL)?;
    let entity = later.soldier(0.0, 0.0);
    field.adopt_unit(entity, unit);
    field.adopt_obstacle(later.spawn(Obstacle::circle(2.0), 0.0, 0.0), house);
    later.app.insert_resource(field);
    game.run(10);
    later.run(10);
    assert_eq!(later.field().checksum(), game.field().checksum());
    assert_eq!(
        later.transform(entity),
        game.transform(game.app.world().resource::<Battlefield>().entity(unit).ok_or("no entity")?)
    );
    Ok(())
}

#[test]
fn an_obstacle_blocks_where_its_ancestors_put_it_and_moves_with_them() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let town = game.spawn((), 10.0, 0.0);
    let turned = Transform::from_rotation(Quat::from_rotation_y(90f32.to_radians())).with_scale(Vec3::splat(2.0));
    let street = game.app.world_mut().spawn((turned, ChildOf(town))).id();
    let house = game.spawn((Obstacle::rectangle(4.0, 2.0), ChildOf(street)), 3.0, 0.0);
    game.run(1);
    let shape = game.shape(house).ok_or("no house")?;
    let numbers = [shape.centre(), shape.size()].concat().into_iter().chain([shape.degrees().rem_euclid(360.0)]);
    assert!(numbers.zip([21.0, 13.0, 4.0, 2.0, 270.0]).all(|(found, right)| (found - right).abs() < 1e-3), "{shape:?}");

    let id = game.field().obstacle(house);
    game.run(3);
    assert_eq!(game.field().obstacle(house), id, "it is not placed again while nothing moves");
    game.entity(town).insert(Transform::from_xyz(-10.0, 0.0, 0.0));
    game.run(2);
    assert!((game.shape(house).ok_or("no house")?.centre()[0] - 11.0).abs() < 1e-3);
    assert_eq!(game.field().map().obstacles().count(), 1);
    Ok(())
}

#[test]
fn a_unit_under_a_parent_is_drawn_where_it_stands() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let moved =
        Transform::from_xyz(10.0, 0.0, 4.0).with_rotation(Quat::from_rotation_y(1.0)).with_scale(Vec3::ONE * 2.0);
    let army = game.app.world_mut().spawn(moved).id();
    let unit = game.spawn((Unit::default(), ChildOf(army)), 0.0, 0.0);
    game.run(2);
    assert_eq!(game.field().units().positions(), [[21.0, 18.0]]);
    let shown = game.entity(unit).get::<GlobalTransform>().copied().ok_or("no transform")?;
    assert!(shown.translation().abs_diff_eq(Vec3::new(10.0, 2.0, 4.0), 1e-3), "{shown:?}");
    assert!(shown.forward().abs_diff_eq(*moved.forward(), 1e-3), "{shown:?}");
    Ok(())
}

#[test]
fn disabled_entities_are_off_the_map_until_they_are_enabled() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let unit = game.spawn((Unit::default(), Disabled), 0.0, 0.0);
    let house = game.spawn((Obstacle::circle(2.0), Disabled), 10.0, 10.0);
    game.run(1);
    assert!(game.field().units().is_empty() && game.shape(house).is_none());

    [unit, house].into_iter().for_each(|entity| _ = game.entity(entity).remove::<Disabled>());
    game.order(&[unit], Order::move_to(Vec3::X * -30.0));
    game.run(3);
    let id = game.field().unit(unit);
    assert!(id.is_some() && game.shape(house).is_some());

    [unit, house].into_iter().for_each(|entity| _ = game.entity(entity).insert(Disabled));
    assert_eq!(game.next::<UnitEvent>().event.kind(), EventKind::Cancelled);
    assert!(game.field().units().states() == [UnitState::Stowed] && game.field().map().obstacles().count() == 0);

    game.entity(unit).insert(Transform::from_xyz(21.0, 0.0, -19.0)).remove::<Disabled>();
    game.frame(TICK / 5);
    game.run(1);
    assert!(game.field().unit(unit) == id && game.field().units().states() == [UnitState::Idle]);
    assert!(game.transform(unit).translation.distance(Vec3::new(21.0, 2.0, -19.0)) < 2.0);
    Ok(())
}

#[test]
fn a_unit_that_is_removed_and_inserted_between_two_ticks_enters_at_its_new_place() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let unit = game.soldier(0.0, 0.0);
    game.run(1);
    game.entity(unit).remove::<Unit>().insert((Unit::default(), Transform::from_xyz(20.0, 0.0, -20.0)));
    game.frame(TICK / 5);
    game.run(1);
    assert_eq!(game.field().units().positions(), [[26.0, 6.0]]);
    Ok(())
}

#[test]
fn components_are_made_and_changed_by_reflection() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let registry = game.app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let mut insert = |name, change: &dyn Fn(&mut dyn Reflect)| -> Result {
        let kind = registry.get_with_short_type_path(name).ok_or("not registered")?;
        let mut value = kind.data::<ReflectDefault>().ok_or("no default")?.default();
        change(&mut *value);
        let component = kind.data::<ReflectComponent>().ok_or("no component")?;
        component.insert(&mut game.app.world_mut().spawn_empty(), value.as_partial_reflect(), &registry);
        Ok(())
    };
    insert("Unit", &|unit| *unit.path_mut::<u32>("team").expect("a team") = 3)?;
    insert("Obstacle", &|_| {})?;
    game.run(1);
    let soldier = game.soldier;
    assert!(game.field().units().teams() == [3] && game.field().units().classes() == [soldier]);
    assert_eq!(game.field().map().obstacles().count(), 1);
    Ok(())
}

#[test]
fn a_wall_that_is_damaged_keeps_its_id() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let bridge = game.field().map().bridges().next().ok_or("no bridge")?.0;
    let wall = Obstacle::rectangle(2.0, 2.0).on_bridge(bridge).hidden_from([1]);
    let entity = game.spawn(wall.clone().breach(30.0), 28.0, 28.0);
    game.run(1);
    let id = game.field().obstacle(entity).ok_or("no wall")?;
    game.entity(entity).insert(wall.breach(10.0).low(true));
    game.run(1);
    let now = game.field().map().obstacle_properties(id)?.clone();
    assert_eq!(
        (now.breach(), now.is_low(), now.bridge(), now.hidden_from()),
        (Some(10.0), true, Some(bridge), &[1][..])
    );
    Ok(())
}

#[test]
fn an_order_that_travels_as_a_packet_does_the_same() -> Result {
    let (mut game, mut peer) = (Game::new(Battlefield::in_3d)?, Game::new(Battlefield::in_3d)?);
    let (unit, _) = (game.soldier(0.0, 0.0), peer.soldier(0.0, 0.0));
    [&mut game, &mut peer].into_iter().for_each(|each| each.run(1));
    let order = Order::move_to(Vec3::X * 20.0).within(4.0);
    let packet = warpath::Command::encode(order.command(&game.field(), &[unit]).as_slice());
    game.order(&[unit], order);
    peer.field().apply_batch(&warpath::Command::decode(&packet)?);
    [&mut game, &mut peer].into_iter().for_each(|each| each.run(5));
    assert_eq!(game.field().checksum(), peer.field().checksum());
    Ok(())
}

#[test]
fn an_armed_unit_breaches_a_wall_and_engages_what_is_behind() -> Result {
    let mut game = Game::new(Battlefield::in_3d)?;
    let wall = game.spawn(Obstacle::rectangle(2.0, 70.0).breach(5.0), 0.0, 0.0);
    let knight = game.spawn((Armed::new(8.0, 2.0), Unit::default()), -10.0, 0.0);
    let enemy = game.spawn(Unit { team: 1, ..Unit::default() }, 20.0, 2.0);
    game.order(&[knight], Order::move_to(Vec3::X * 30.0).fight(true).breach(true));
    game.run(100);
    assert_eq!(game.field().breach_target_of(knight), Some(wall));
    game.app.world_mut().despawn(wall);
    game.run(200);
    let id = game.field().unit(knight).ok_or("no unit")?;
    assert_eq!(game.field().target_of(knight), Some(enemy));
    assert_eq!(game.field().arms(id)?.map(|arms| arms.sight()), Some(4.0));

    game.entity(knight).remove::<Armed>();
    assert_eq!(game.next::<UnitEvent>().event.kind(), EventKind::Arrived);
    Ok(())
}
