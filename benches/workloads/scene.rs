//! A simulation with a script, and the times of its ticks.

use std::time::Duration;

use warpath::{ClassId, Formation, ObstacleId, Order, Shape, Sim, UnitId};

use super::{Result, time};

/// What a game does before a tick.
#[derive(Clone)]
pub enum Call {
    Order(Vec<UnitId>, Order),
    March(Vec<UnitId>, Order, Formation),
    Hold(UnitId),
    Place(Shape),
    Remove(ObstacleId),
}

type Script = Box<dyn Fn(&Sim) -> Result<Vec<Call>>>;

pub struct Scene {
    pub sim: Sim,
    ticks: usize,
    script: Script,
}

impl Scene {
    /// The script decides on each tick's calls. Making them is timed, and deciding is not.
    pub fn new(sim: Sim, ticks: usize, script: impl Fn(&Sim) -> Result<Vec<Call>> + 'static) -> Self {
        Self { sim, ticks, script: Box::new(script) }
    }

    /// A scene whose calls all come before one tick.
    pub fn once(sim: Sim, ticks: usize, tick: u64, calls: Vec<Call>) -> Self {
        Self::new(sim, ticks, move |sim| Ok(if sim.ticks() == tick { calls.clone() } else { Vec::new() }))
    }

    /// Plays a copy to the end, and shows it to `watch` after every tick.
    pub fn play(&self, mut watch: impl FnMut(&Sim)) -> Result<Vec<Duration>> {
        let mut sim = self.sim.clone();
        let play_tick = |_| {
            let calls = (self.script)(&sim)?;
            let elapsed = time(|| {
                calls.iter().try_for_each(|call| call.make(&mut sim))?;
                Ok(sim.tick().len())
            });
            watch(&sim);
            elapsed
        };
        (0..self.ticks).map(play_tick).collect()
    }
}

impl Call {
    fn make(&self, sim: &mut Sim) -> warpath::Result<()> {
        match self {
            Self::Order(units, order) => sim.order(units, *order).map(drop),
            Self::March(units, order, formation) => sim.order_in_formation(units, *order, formation).map(drop),
            Self::Hold(unit) => sim.hold(&[*unit]),
            Self::Place(shape) => sim.place_obstacle(*shape).map(drop),
            Self::Remove(obstacle) => sim.remove_obstacle(*obstacle),
        }
    }
}

/// Places a cell apart, in rows of `width` from the north-west corner on.
pub fn rows([x, y]: [f32; 2], width: usize, count: usize) -> impl Iterator<Item = [f32; 2]> {
    (0..count).map(move |place| [x + (place % width) as f32, y + (place / width) as f32])
}

/// Places a cell apart, in a square.
pub fn block([x, y]: [f32; 2], count: usize) -> impl Iterator<Item = [f32; 2]> {
    let width = count.saturating_sub(1).isqrt() + 1;
    rows([x, y].map(|middle| (middle - width as f32 / 2.0).floor() + 0.5), width, count)
}

pub fn spawn_all(
    sim: &mut Sim,
    class: ClassId,
    team: u32,
    places: impl IntoIterator<Item = [f32; 2]>,
) -> Result<Vec<UnitId>> {
    places.into_iter().map(|place| Ok(sim.spawn(class, team, place)?)).collect()
}
