//! The same through the Bevy plugin. Its questions are the library's own calls, so it has no times for those.

use bevy_app::{App, FixedUpdate, RunFixedMainLoop};
use bevy_ecs::prelude::*;
use bevy_time::TimePlugin;
use bevy_warpath::{Battlefield, Order, OrderCommands, Unit, UnitEvent, WarpathPlugin, WarpathSystems};
use warpath::{ClassId, Sim, UnitId};

use crate::{CALLS, Result, TARGET, nothing, strewn, time};

/// Whether a fixed update ticks, after it has applied the orders.
#[derive(Resource)]
struct Ticking(bool);

pub fn frame(sim: Sim, class: ClassId, army: &[UnitId]) -> Result {
    let (mut app, mut field) = (App::new(), Battlefield::in_3d(sim, 1.0)?);
    app.add_plugins((TimePlugin, WarpathPlugin)).insert_resource(Ticking(true));
    app.configure_sets(FixedUpdate, WarpathSystems::Advance.run_if(|ticking: Res<Ticking>| ticking.0));
    let world = app.world_mut();
    let entities: Vec<_> = army.iter().map(|_| world.spawn(Unit { class, team: 0 }).id()).collect();
    entities.iter().zip(army).for_each(|(&entity, &unit)| field.adopt_unit(entity, unit));
    let space = *field.space();
    world.insert_resource(field);

    let fixed_update = |world: &mut World, ticks| {
        world.insert_resource(Ticking(ticks));
        world.flush();
        world.run_schedule(FixedUpdate);
        Ok(_ = world.resource_mut::<Messages<UnitEvent>>().drain().count())
    };
    time(world, nothing, |world| fixed_update(world, true))?;
    time(world, |world| fixed_update(world, true), |world| Ok(world.try_run_schedule(RunFixedMainLoop)?))?;
    println!("-\n-\n-");
    time(
        world,
        |world| fixed_update(world, true),
        |world| {
            for (call, &entity) in entities[..CALLS].iter().enumerate() {
                let [x, y] = strewn(call);
                world.commands().order([entity], Order::move_to(space.place_to_engine([x, y, 0.0]).into()));
            }
            fixed_update(world, false)
        },
    )?;
    let cancel = |world: &mut World| {
        let mut field = world.resource_mut::<Battlefield>();
        Ok(field.order(army, warpath::Order::move_to(TARGET)).and_then(|_| field.hold(army))?)
    };
    time(world, cancel, |world| fixed_update(world, true))
}
