//! Four bodies, in SIMD lanes.

use bytemuck::cast;

use super::body::{Body, FLOW_UNITS, NO_ORDER, Stance};
use super::rules::right_of_way::Ranks;
use super::storeys::Storey;
use crate::simd::{Floats, LANES, Mask, Vectors, Words, each, has, same};

const _: () = assert!(cfg!(target_endian = "little"), "the small fields of a body are read as parts of words");

/// The fields are those of [`Body`].
#[derive(Clone, Copy)]
pub(super) struct Bodies {
    pub at: Vectors,
    pub intent: Vectors,
    pub radius: Floats,
    pub stride: Floats,
    pub team: Words,
    /// From the lowest byte up: stance, flags, storey and class.
    bytes: Words,
    pub rank: Ranks,
    pub mass: Floats,
    pub height: Floats,
    pub velocity: Vectors,
    pub remaining: Floats,
    flow_and_order: Words,
}

impl Bodies {
    /// The compiler leaves out the rows that a caller does not use.
    #[inline(always)]
    pub fn of(bodies: [&Body; LANES]) -> Self {
        let row = |row: usize| Floats::transpose(each(bodies, |body| bytemuck::cast_ref::<_, [Floats; 4]>(body)[row]));
        let [x, y, intent_x, intent_y] = row(0);
        let [radius, stride, team, bytes] = row(1);
        let [rank_low, rank_high, mass, height] = row(2);
        let [velocity_x, velocity_y, remaining, flow_and_order] = row(3);
        Self {
            at: Vectors { x, y },
            intent: Vectors { x: intent_x, y: intent_y },
            radius,
            stride,
            team: cast(team),
            bytes: cast(bytes),
            rank: Ranks { low: cast(rank_low), high: cast(rank_high) },
            mass,
            height,
            velocity: Vectors { x: velocity_x, y: velocity_y },
            remaining,
            flow_and_order: cast(flow_and_order),
        }
    }

    #[inline(always)]
    pub fn is(&self, stance: Stance) -> Mask {
        has(self.bytes, stance as u32)
    }

    #[inline(always)]
    pub fn is_either(&self, a: Stance, b: Stance) -> Mask {
        has(self.bytes, a as u32 | b as u32)
    }

    #[inline(always)]
    pub fn stands(&self) -> Mask {
        has(self.bytes, Stance::STANDING.into())
    }

    #[inline(always)]
    pub fn has(&self, flags: u8) -> Mask {
        has(self.bytes, u32::from(flags) << 8)
    }

    #[inline(always)]
    pub fn is_stuck(&self) -> Mask {
        self.has(Body::STUCK)
    }

    #[inline(always)]
    pub fn is_yielding(&self) -> Mask {
        self.has(Body::YIELDING)
    }

    #[inline(always)]
    pub fn is_on_deck(&self) -> Mask {
        has(self.bytes, u32::from(Storey::ON_DECK) << 16)
    }

    #[inline(always)]
    pub fn has_an_order(&self) -> Mask {
        !same(self.flow_and_order >> 16, Words::splat((NO_ORDER as i16).into()))
    }

    #[inline(always)]
    pub fn shares_stance(&self, other: &Self) -> Mask {
        has(self.bytes & other.bytes, u8::MAX.into())
    }

    #[inline(always)]
    pub fn shares_class(&self, other: &Self) -> Mask {
        same((self.bytes ^ other.bytes) >> 24, Words::ZERO)
    }

    #[inline(always)]
    pub fn shares_order(&self, other: &Self) -> Mask {
        same((self.flow_and_order ^ other.flow_and_order) >> 16, Words::ZERO)
    }

    /// As [`Body::without_flow`] counts.
    #[inline(always)]
    pub fn without_flow(&self) -> Floats {
        (self.flow_and_order & Words::splat(u16::MAX.into())).round_float()
    }

    #[inline(always)]
    pub fn has_had_no_flow_for(&self, seconds: f32) -> Mask {
        self.without_flow().simd_ge(seconds * FLOW_UNITS)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::sim::units::Gait;

    #[test]
    fn each_field_of_a_body_comes_into_its_lane() {
        let plain = Body { storey: Storey::new(true, &Gait::NEW), order: NO_ORDER, ..Body::default() };
        let body = Body {
            at: Vec2::new(1.0, 2.0),
            intent: Vec2::new(3.0, 4.0),
            velocity: Vec2::new(5.0, 6.0),
            radius: 7.0,
            stride: 8.0,
            mass: 9.0,
            height: 10.0,
            remaining: 11.0,
            without_flow: 12,
            team: 13,
            rank: 15 << 32 | 14,
            stance: Stance::Moving,
            flags: Body::STUCK,
            storey: Storey::new(false, &Gait::NEW),
            class: 1,
            order: 1,
        };
        let (lanes, plains) = (Bodies::of([&plain, &plain, &body, &plain]), Bodies::of([&plain; LANES]));
        assert_eq!(
            [lanes.at, lanes.intent, lanes.velocity].map(|all| all.get(2)),
            [body.at, body.intent, body.velocity]
        );
        let floats = [lanes.radius, lanes.stride, lanes.mass, lanes.height, lanes.remaining, lanes.without_flow()];
        assert_eq!(floats.map(|all| all.to_array()[2]), [7.0, 8.0, 9.0, 10.0, 11.0, 12.0]);
        assert_eq!([lanes.team, lanes.rank.low, lanes.rank.high].map(|all| all.to_array()[2]), [13, 14, 15]);
        let own = [lanes.is(Stance::Moving), lanes.is_stuck(), lanes.is_on_deck(), lanes.has_an_order()];
        assert_eq!(own.map(Mask::to_bitmask), [0b0100; 4]);
        let shared = [lanes.shares_stance(&plains), lanes.shares_class(&plains), lanes.shares_order(&plains)];
        assert_eq!(shared.map(Mask::to_bitmask), [0b1011; 3]);
    }
}
