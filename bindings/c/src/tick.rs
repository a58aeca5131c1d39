//! Ticks, and what comes of them.

use crate::growable::Growable;
use crate::ids::UnitId;
use crate::orders::OrderId;
use crate::pointers::{Mut, Out, Ref};
use crate::status::Status;
use crate::world::{World, change, read};

/// How an order ended for one unit, or that the unit lost its ground.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum EventKind {
    /// It stands at its goal, or in range, or as near as other units leave room.
    Arrived = 0,
    /// The target cannot be reached, and it stands as near as it could get.
    Nearest = 1,
    /// A later call replaced the order, or removed the unit.
    Cancelled = 2,
    /// An edit left its class no place on the map, and it has left the simulation.
    Failed = 3,
    /// Its deck was destroyed. It dropped to the ground, or else left the simulation.
    LostGround = 4,
    /// The unit or the obstacle that it was sent to is gone.
    TargetLost = 5,
}

/// Why a unit came no nearer to its target.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Reason {
    /// The event is of another kind.
    None = 0,
    /// The map has no way to the target.
    NoWay = 1,
    /// Standing units bar every way.
    Barred = 2,
    /// No place in range is left.
    NoRoom = 3,
}

/// Something that happened to a unit. Every order ends in exactly one for each of its units.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct UnitEvent {
    /// The unit, which may have left the simulation.
    pub unit: UnitId,
    /// The order that it ends, if it has one.
    pub order: OrderId,
    /// What happened.
    pub kind: EventKind,
    /// Why it came no nearer.
    pub reason: Reason,
    /// The nearest of the units that barred its way, if it has one.
    pub blocker: UnitId,
    /// The index of the order's target that it was going to, or -1.
    pub target: i32,
    /// Whether it ends an order.
    pub has_order: bool,
    /// Whether it names a blocker.
    pub has_blocker: bool,
}

impl From<&warpath::Event> for UnitEvent {
    fn from(event: &warpath::Event) -> Self {
        Self {
            unit: event.unit().into(),
            order: event.order().map(OrderId::from).unwrap_or_default(),
            kind: match event.kind() {
                warpath::EventKind::Arrived => EventKind::Arrived,
                warpath::EventKind::Nearest => EventKind::Nearest,
                warpath::EventKind::Cancelled => EventKind::Cancelled,
                warpath::EventKind::LostGround => EventKind::LostGround,
                warpath::EventKind::TargetLost => EventKind::TargetLost,
                _ => EventKind::Failed,
            },
            reason: match event.reason() {
                Some(warpath::Reason::NoWay) => Reason::NoWay,
                Some(warpath::Reason::Barred) => Reason::Barred,
                Some(warpath::Reason::NoRoom) => Reason::NoRoom,
                _ => Reason::None,
            },
            blocker: event.blocker().map(UnitId::from).unwrap_or_default(),
            target: event.target().map_or(-1, |target| target as i32),
            has_blocker: event.blocker().is_some(),
            has_order: event.order().is_some(),
        }
    }
}

/// The simulation's clock, and what its last tick did.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Stats {
    /// Set by `warpath_stats`.
    pub size: u32,
    /// The ticks in a second of game time.
    pub tick_hz: f32,
    /// The number of ticks so far.
    pub ticks: u64,
    /// The planning work of the last tick, in the units of the plan budget.
    pub work: u64,
    /// The paths that it solved.
    pub searches: u64,
    /// The units whose position it changed.
    pub moving: u32,
    /// The units that still wait for a path.
    pub waiting: u32,
}

// SAFETY: it is `repr(C)`, and begins with its size.
unsafe impl Growable for Stats {
    const NAME: &str = "stats";
    const DEFAULT: Self = Self { size: 0, tick_hz: 0.0, ticks: 0, work: 0, searches: 0, moving: 0, waiting: 0 };
}

/// Advances a simulation by one tick, and gives the events since the last, which last until the next. Either of
/// `events` and `count` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_tick(sim: Mut<World>, events: Out<*const UnitEvent>, count: Out<usize>) -> Status {
    change(sim, |world| {
        let mut list = std::mem::take(&mut world.events);
        list.clear();
        list.extend(world.sim_mut()?.tick().iter().map(UnitEvent::from));
        world.events = list;
        events.offer(world.events.as_ptr());
        count.offer(world.events.len());
        Ok(())
    })
}

/// Gives the clock and the last tick's counts. `size` is `sizeof *stats`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_stats(sim: Ref<World>, stats: Out<Stats>, size: usize) -> Status {
    read(sim, |sim| {
        let sim = sim.sim()?;
        let last = sim.stats();
        let all = Stats {
            size: 0,
            tick_hz: sim.tick_hz(),
            ticks: sim.ticks(),
            work: last.work,
            searches: last.searches as u64,
            moving: last.moving as u32,
            waiting: last.waiting as u32,
        };
        // SAFETY: the size is this struct's.
        unsafe { all.write(stats, size) }
    })
}
