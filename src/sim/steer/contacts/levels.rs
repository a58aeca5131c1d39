//! Whether two units meet, when one is on a deck and they are far apart in height.

use super::Scene;
use crate::sim::steer::body::{Body, Stance};
use crate::sim::steer::frame::Frame;
use crate::sim::steer::storeys::Headroom;
use crate::sim::tuning::{BRUSHING_LIMIT, FRIEND_LIMIT};
use crate::simd::{LANES, Mask, is_set};

/// Units come level from this share of their limit of contact, so that those who stand right at it can.
const LEVELLING: f32 = 0.98;

impl Scene<'_> {
    /// Those of some lanes in which the two are on different storeys.
    #[inline(never)]
    pub(super) fn pass_over(&self, rows: [u32; LANES], lanes: Mask, headrooms: &mut [Headroom; LANES]) -> Mask {
        bytemuck::cast(std::array::from_fn::<_, LANES, _>(|lane| {
            let [me, other] = [self.rows[lane], rows[lane]].map(|row| &self.bodies[row as usize]);
            -i32::from(is_set(lanes, lane) && !meet_across_storeys(self.frame, me, other, &mut headrooms[lane]))
        }))
    }
}

/// Also keeps it from getting nearer in height to one that it would overlap too much.
fn meet_across_storeys(frame: &Frame, me: &Body, other: &Body, headroom: &mut Headroom) -> bool {
    let [mine, its] = [me, other].map(|body| frame.kind(body.class.into()).body_height);
    let (body_height, above) = (mine.min(its), other.height - me.height);
    let lean = |body: &Body| body.storey.lean() * frame.views[usize::from(body.class)].grid.traits.max_step;
    let meets = above.abs() < body_height || (above + lean(other) - lean(me)).abs() < body_height;
    let (is_friend, holds) = (me.team == other.team, me.stance == Stance::Holding || other.stance == Stance::Holding);
    let limit = LEVELLING * if is_friend && !holds { FRIEND_LIMIT } else { BRUSHING_LIMIT };
    let unguarded = if meets { 0.0 } else { me.stride + other.stride };
    let is_close = me.at.distance(other.at) < (me.radius + other.radius) * limit + unguarded;
    if is_close && above.abs() >= body_height {
        headroom.keep_from(above, body_height);
    }
    meets
}
