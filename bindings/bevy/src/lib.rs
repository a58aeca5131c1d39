#![doc = include_str!("../README.md")]

mod ancestry;
mod armed;
mod battlefield;
mod changes;
mod components;
mod orders;
mod reflection;
mod tick;
mod transforms;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub use warpath;

pub use armed::Armed;
pub use battlefield::Battlefield;
pub use changes::Refused;
pub use components::{Obstacle, Unit};
pub use orders::{Order, OrderCommands};
pub use tick::UnitEvent;

/// Runs the [`Battlefield`], while there is one. It needs Bevy's `TimePlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct WarpathPlugin;

/// The plugin's systems, for a game's own to run before or after.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarpathSystems {
    /// In `FixedUpdate`: applies new components and orders, ticks, and writes messages.
    Tick,
    /// The part of `Tick` after components and orders have applied. A lockstep game applies its packets before it.
    Advance,
    /// After the frame's fixed updates and before `Update`: writes the units' transforms.
    Interpolate,
}

impl Plugin for WarpathPlugin {
    fn build(&self, app: &mut App) {
        let running = resource_exists::<Battlefield>;
        let ticks = (changes::follow_parents, changes::apply, tick::advance.in_set(WarpathSystems::Advance))
            .chain()
            .in_set(WarpathSystems::Tick);
        let frames = transforms::interpolate.in_set(WarpathSystems::Interpolate);
        app.init_resource::<changes::Changes>()
            .register_type::<Unit>()
            .register_type::<Armed>()
            .register_type::<Obstacle>()
            .add_observer(changes::switched::<Add>)
            .add_observer(changes::switched::<Remove>)
            .add_message::<UnitEvent>()
            .add_message::<Refused>()
            .add_systems(FixedUpdate, ticks.run_if(running))
            .add_systems(
                RunFixedMainLoop,
                (
                    tick::match_rate.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
                    frames.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
                )
                    .run_if(running),
            );
    }
}
