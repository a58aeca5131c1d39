//! Units on different storeys do not meet, so neither may step into the other's body height while it is right there.
//!
//! One that is refused such a step *leans*: it also meets those a step lower or higher. The two then
//! part, and it goes on.

use bytemuck::NoUninit;

use crate::geometry::{at_least, at_most};
use crate::sim::units::Gait;

/// Keeps rounding from bringing two units level.
const SLACK: f32 = 1e-3;

/// How far a unit's height may change in this step.
#[derive(Clone, Copy, Debug)]
pub struct Headroom {
    down: f32,
    up: f32,
}

impl Default for Headroom {
    fn default() -> Self {
        Self { down: f32::MAX, up: f32::MAX }
    }
}

impl Headroom {
    /// Keeps it `body_height` away from a unit that is `above` it. The other takes the other half of the room.
    pub fn keep_from(&mut self, above: f32, body_height: f32) {
        let room = if above > 0.0 { &mut self.up } else { &mut self.down };
        *room = at_most(*room, at_least((above.abs() - body_height - SLACK) * 0.5, 0.0));
    }

    /// The flag of the way to lean if a step rises by too much, or else 0.
    #[inline(always)]
    pub fn refusal(&self, rise: f32) -> u16 {
        (Gait::LEANS_UP * u16::from(rise > self.up)) | (Gait::LEANS_DOWN * u16::from(-rise > self.down))
    }
}

/// Whether a unit is on a deck, and the way that it leans.
#[derive(Clone, Copy, Debug, Default, NoUninit)]
#[repr(transparent)]
pub struct Storey(u8);

impl Storey {
    pub const ON_DECK: u8 = 1;

    #[inline(always)]
    pub fn new(on_ground: bool, gait: &Gait) -> Self {
        const { assert!(Gait::LEANS <= u8::MAX as u16 && Gait::LEANS as u8 & Self::ON_DECK == 0) };
        Self((gait.flags & Gait::LEANS) as u8 | (Self::ON_DECK * u8::from(!on_ground)))
    }

    /// In steps upward.
    pub fn lean(self) -> f32 {
        match u16::from(self.0) & Gait::LEANS {
            0 => 0.0,
            Gait::LEANS_UP => 1.0,
            _ => -1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_above_another_may_walk_level_or_up_and_only_half_way_down() {
        let mut room = Headroom::default();
        room.keep_from(-2.2, 2.0);
        assert_eq!([0.0, 1.0, -0.09, -0.11].map(|rise| room.refusal(rise)), [0, 0, 0, Gait::LEANS_DOWN]);
        room.keep_from(2.0, 2.0);
        assert_eq!([0.0, 0.01].map(|rise| room.refusal(rise)), [0, Gait::LEANS_UP]);
    }
}
