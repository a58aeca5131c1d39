//! What four units have made of their neighbours so far.

use super::outlook::Outlooks;
use crate::sim::steer::body::Body;
use crate::sim::steer::frame::Response;
use crate::sim::steer::rules::right_of_way::Ranks;
use crate::sim::steer::storeys::Headroom;
use crate::sim::tuning::MOST_PRESSURE;
use crate::simd::{Floats, Mask, Vectors, Words, is_set, pick};

/// In place of a row.
pub(super) const NOBODY: Words = Words::splat(-1);

/// The fields that have no comment are those of [`Response`].
pub(super) struct Answers {
    pub push: Vectors,
    /// The sum of its shares of the overlaps.
    pub pressure: Floats,
    pub swerve: Floats,
    pub speed: Floats,
    pub flow_ahead: Floats,
    /// The rank that a neighbour must beat to count.
    pub strongest: Ranks,
    pub make_way: Words,
    /// The row of the strongest unit of its file.
    pub lender: Words,
    pub partner: Words,
    /// What the trade with that one promises.
    pub best_gain: Floats,
    pub squeezed: Mask,
    pub mover_near: Mask,
    pub order_near: Mask,
    pub mover_ahead: Mask,
    pub barred_ahead: Mask,
    pub touches_blocker: Mask,
    pub touches_the_ring: Mask,
    pub touching: Words,
    pub piled: Words,
    /// Infinite while its goal is free.
    pub goal_taken: Floats,
}

impl Answers {
    #[inline(always)]
    pub fn new(outlook: &Outlooks) -> Self {
        Self {
            push: Vectors::default(),
            pressure: Floats::ZERO,
            swerve: Floats::ZERO,
            speed: outlook.speed,
            flow_ahead: Floats::splat(u16::MAX.into()),
            strongest: outlook.own_rank,
            make_way: NOBODY,
            lender: NOBODY,
            partner: NOBODY,
            best_gain: Floats::ZERO,
            squeezed: Mask::ZERO,
            mover_near: Mask::ZERO,
            order_near: Mask::ZERO,
            mover_ahead: Mask::ZERO,
            barred_ahead: Mask::ZERO,
            touches_blocker: Mask::ZERO,
            touches_the_ring: Mask::ZERO,
            touching: Words::ZERO,
            piled: Words::ZERO,
            goal_taken: Floats::splat(f32::INFINITY),
        }
    }

    #[inline(always)]
    pub fn limit_pressure(&mut self) {
        self.push = self.push * pick(self.pressure.simd_gt(MOST_PRESSURE), MOST_PRESSURE / self.pressure, 1.0);
    }

    #[inline(always)]
    pub fn response(&self, lane: usize, bodies: &[Body], headroom: Headroom) -> Response {
        let row = |rows: Words| u32::try_from(rows.as_array()[lane]).ok();
        Response {
            push: self.push.get(lane),
            swerve: self.swerve.as_array()[lane],
            speed: self.speed.as_array()[lane],
            flow_ahead: self.flow_ahead.fast_trunc_int().as_array()[lane] as u16,
            make_way: row(self.make_way),
            borrowed: row(self.lender).map_or(u64::MAX, |row| bodies[row as usize].rank + 1),
            partner: row(self.partner),
            squeezed: is_set(self.squeezed, lane),
            mover_near: is_set(self.mover_near, lane),
            order_near: is_set(self.order_near, lane),
            mover_ahead: is_set(self.mover_ahead, lane),
            barred_ahead: is_set(self.barred_ahead, lane),
            touches_blocker: is_set(self.touches_blocker, lane),
            touches_the_ring: is_set(self.touches_the_ring, lane),
            touching: self.touching.as_array()[lane] as u32,
            piled: self.piled.as_array()[lane] as u32,
            goal_taken: Some(self.goal_taken.as_array()[lane]).filter(|&gap| gap < f32::INFINITY),
            headroom,
        }
    }
}
