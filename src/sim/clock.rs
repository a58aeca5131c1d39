//! The durations that steering uses, in ticks.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub hz: f32,
    /// Seconds in a tick.
    pub dt: f32,
    /// A quarter of a second, and at least one tick.
    pub moment: u32,
    pub second: u32,
    /// The share of a change of velocity that one tick makes.
    pub agility: f32,
}

impl Clock {
    pub fn new(hz: f32) -> Self {
        let ticks = |seconds: f32| (seconds * hz).ceil() as u32;
        Self { hz, dt: 1.0 / hz, moment: ticks(0.25), second: ticks(1.0), agility: (10.0 / hz).min(1.0) }
    }

    /// How long a unit waits for standing units to leave.
    pub fn patience(&self) -> u32 {
        (10.0 * self.hz).ceil() as u32
    }
}
