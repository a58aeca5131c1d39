//! How a unit answers its neighbours: guard, separate, sidestep, slow down and make way.

use glam::Vec2;

use super::body::{Body, NO_ORDER, Stance};
use super::frame::{Frame, Response, Wish};
use super::mover::HalfPlane;
use super::rules::right_of_way::{Meeting, is_for_an_order, is_let_out, lent_rank, must_yield};
use super::storeys::Headroom;
use crate::geometry::{at_least, at_most};
use crate::hash::Mixer;

use crate::sim::tuning::*;

/// Two centres nearer than this are on one point.
const COINCIDENT: f32 = 1e-5;
/// A standing friend is on a goal if it is within this share of contact of it.
const GOAL_TAKEN: f32 = 0.75;
/// Units come level from this share of their limit of contact, so that those who stand right at it can.
const LEVELLING: f32 = 0.98;
/// The cost of a trade of routes, for each squared cell between the two units.
const TRADE_TOLL: f32 = 1.1;

/// What a unit looks out for in this step.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub row: u32,
    /// Its rank when it makes way for nobody.
    pub own_rank: u64,
    pub wish: Wish,
    pub goal: Vec2,
    /// The share of contact below which friends push it away.
    pub rest: f32,
    /// How far beyond touching it looks.
    pub look: f32,
    /// How far to the right of its line, as a share of contact, one ahead must be for it to pass on the left.
    pub passing_side: f32,
    pub seeks_partner: bool,
    pub in_the_open: bool,
    /// It holds, with enough time left to undo new overlaps.
    pub may_shove: bool,
    /// It is wedged, and may nudge an idle enemy.
    pub is_cramped: bool,
    /// It has been so for long, and may slip out between units that hold.
    pub is_trapped: bool,
}

/// One unit, looking round.
pub(super) struct Scene<'a> {
    pub me: &'a Body,
    pub outlook: &'a Outlook,
    pub frame: &'a Frame<'a>,
}

impl Scene<'_> {
    /// Sets its response. Also lists and counts the guards on its step, and lists the sleepers that it disturbs.
    #[inline]
    pub fn respond(
        &self,
        bodies: &[Body],
        near: &[u32],
        guards: &mut [HalfPlane],
        sleepers: &mut Vec<u32>,
        response: &mut Response,
    ) -> usize {
        let (me, outlook, wish, mut guarded) = (self.me, self.outlook, &self.outlook.wish, 0);
        *response = Response { speed: wish.speed, flow_ahead: u16::MAX, borrowed: u64::MAX, ..Response::default() };
        let (mut pressure, mut strongest, mut best_gain) = (0.0, outlook.own_rank, 0.0);
        let mass = self.frame.kind(me.class.into()).mass;
        // A friend that is wedged cannot make way, so only its guard holds a jammed unit back.
        let is_jammed =
            (me.stance == Stance::Moving) & (me.order != NO_ORDER) & (me.seconds_without_flow() >= JAM_TIME);
        // Those that have wedged it in would push it straight back.
        let is_leaving = is_let_out(outlook.own_rank);
        for &row in near {
            let other = &bodies[row as usize];
            let is_friend = me.team == other.team;
            if (!me.storey.shares_the_ground(other.storey) && !self.meets_across_storeys(other, &mut response.headroom))
                | is_friend & (me.passes_friends | other.passes_friends)
            {
                continue;
            }
            let (offset, contact) = (other.at - me.at, me.radius + other.radius);
            let (distance, its_mass) = (offset.length(), self.frame.kind(other.class.into()).mass);
            let normal = if distance > COINCIDENT { offset * (1.0 / distance) } else { parting(outlook.row, row) };
            let (moves, outweighs) =
                (other.stance == Stance::Moving, is_friend & is_heavy(mass, its_mass) & !other.insists);
            let soft = is_friend && self.is_soft_to(other) && !(is_heavy(its_mass, mass) & !moves & !me.insists);
            let meeting = Meeting { other, offset, normal, distance, contact, soft };

            // Each closes at most half of the room that is left, so the limit is never passed.
            let brushes = (me.stance == other.stance) & (moves | outlook.is_cramped) | outlook.is_trapped;
            let limit = pick(soft, FRIEND_LIMIT, pick(brushes, BRUSHING_LIMIT, FIRM_LIMIT));
            let (room, is_piled) =
                ((distance - contact * limit) * pick(other.asleep, 1.0, 0.5), distance <= contact * PILED);
            guards[guarded] = HalfPlane { normal, room: at_least(room, 0.0) };
            guarded += usize::from((room < me.stride) & !is_piled);
            if distance > contact + outlook.look {
                continue;
            }

            // The heavier and the busier unit gives less.
            let overlap = at_least(contact * pick(soft, outlook.rest, FIRM_REST) - distance, 0.0);
            let its_weight = its_mass * pick(soft & moves, MOVER_WEIGHT, 1.0);
            let weight = mass * pick(soft & (me.stance == Stance::Moving), MOVER_WEIGHT, 1.0);
            let squeezes_past = soft & (is_jammed & other.yielding & (other.stance == Stance::Idle) | is_leaving);
            let stands_firm = outweighs & (other.stance != Stance::Holding) & !outlook.is_cramped;
            let is_moved = (overlap > 0.0) & !stands_firm & !squeezes_past;
            let share = pick(is_moved, at_most(its_weight / (its_weight + weight), MOST_PUSH_SHARE), 0.0);
            // A friend that is getting by pushes aside, and does not plough the unit along.
            let is_overtaken =
                (other.stride > me.stride * OVERTAKING) & outlook.in_the_open & (other.intent.dot(normal) < 0.0);
            let is_passing =
                soft & moves & ((me.stands() | is_overtaken) & !other.stuck | (me.intent.dot(other.intent) < ONCOMING));
            let along = other.intent * pick(is_passing, other.intent.dot(normal), 0.0);
            response.push -= (normal - along) * (overlap * share);
            pressure += share;
            response.squeezed |= distance < contact * SQUEEZED;
            response.piled += u32::from(is_piled);
            response.mover_near |= moves | other.yielding | (other.intent != Vec2::ZERO);
            response.order_near |= is_for_an_order(other.rank);
            if other.asleep && other.stance == Stance::Idle && (overlap > 0.0 || soft && wish.speed > 0.0) {
                sleepers.push(row);
            }

            if (other.rank < strongest) & (other.stuck | me.yielding | me.stands() | !outlook.in_the_open) {
                if let Some(rank) = lent_rank(me, wish.direction, &meeting) {
                    (strongest, response.borrowed, response.make_way) = (other.rank, rank, None);
                } else if !(outweighs & me.stands())
                    && must_yield(me, wish.direction, outlook.own_rank, outlook.look, &meeting)
                {
                    (strongest, response.make_way) = (other.rank, Some(row));
                }
            }
            if wish.speed > 0.0 {
                self.avoid(&meeting, outweighs, response);
                if outlook.seeks_partner && (other.order, other.class) == (me.order, me.class) {
                    let gain = self.trade_promise(&meeting);
                    if gain > best_gain {
                        (best_gain, response.partner) = (gain, Some(row));
                    }
                }
            }
        }
        if pressure > MOST_PRESSURE {
            response.push *= MOST_PRESSURE / pressure;
        }
        guarded
    }

    /// Whether two units meet, of which one is on a deck. It gets no nearer in height to one that it would overlap too much.
    #[cold]
    fn meets_across_storeys(&self, other: &Body, headroom: &mut Headroom) -> bool {
        let me = self.me;
        let [mine, its] = [me, other].map(|body| self.frame.kind(body.class.into()).body_height);
        let (body_height, above) = (mine.min(its), other.height - me.height);
        let lean = |body: &Body| body.storey.lean() * self.frame.views[usize::from(body.class)].grid.traits.max_step;
        let meets = above.abs() < body_height || (above + lean(other) - lean(me)).abs() < body_height;
        let (is_friend, holds) =
            (me.team == other.team, me.stance == Stance::Holding || other.stance == Stance::Holding);
        let limit = LEVELLING * if is_friend && !holds { FRIEND_LIMIT } else { BRUSHING_LIMIT };
        let unguarded = if meets { 0.0 } else { me.stride + other.stride };
        let is_close = me.at.distance(other.at) < (me.radius + other.radius) * limit + unguarded;
        if is_close && above.abs() >= body_height && !(is_friend && (me.passes_friends || other.passes_friends)) {
            headroom.keep_from(above, body_height);
        }
        meets
    }

    /// Whether it may squeeze against a friend. A crowd that begins to hold must, to pass its pressure outward.
    #[inline]
    fn is_soft_to(&self, other: &Body) -> bool {
        match (self.me.stance, other.stance) {
            (Stance::Holding, Stance::Holding) => !other.asleep,
            (Stance::Holding, stance) => stance == Stance::Idle && self.outlook.may_shove,
            (_, stance) => stance != Stance::Holding,
        }
    }

    #[inline]
    fn avoid(&self, meeting: &Meeting, outweighs: bool, response: &mut Response) {
        let &Meeting { other, offset, distance, contact, soft, .. } = meeting;
        let (me, outlook, wish, gap) = (self.me, self.outlook, &self.outlook.wish, distance - contact);
        response.touches_the_ring |= matches!(other.stance, Stance::Engaged | Stance::Waiting) & (gap < TOUCH);
        if other.stands() {
            response.touching += u32::from(gap < TOUCH);
            response.touches_blocker |= (gap < TOUCH) & !soft;
            if wish.is_near && outlook.goal.distance(other.at) < contact * if soft { GOAL_TAKEN } else { FIRM_LIMIT } {
                response.goal_taken = Some(gap);
            }
        }
        let (ahead, aside) = (offset.dot(wish.direction), wish.direction.perp_dot(offset));
        if (ahead <= 0.0) | (aside.abs() >= contact) {
            return;
        }
        let moves = other.stance == Stance::Moving;
        response.flow_ahead = response.flow_ahead.min(other.without_flow);
        response.mover_ahead |= moves;
        response.barred_ahead |= (other.stance == Stance::Waiting) & (gap < TOUCH);
        if ahead - contact * QUEUE_SPACING > wish.distance {
            return;
        }

        let (its_speed, agreement) = (other.velocity.dot(wish.direction), other.intent.dot(wish.direction));
        let (same_way, is_oncoming) = (moves & (agreement > SAME_WAY), moves & (agreement < ONCOMING));
        let leads = same_way & (offset.dot(wish.direction + other.intent) > 0.0) & (aside.abs() < contact * QUEUE_LANE);
        // One that keeps up with its target has no route, and goes no faster than that.
        let its_pace = pick(other.remaining == 0.0, its_speed, other.stride * self.frame.clock.pace_of_stride);
        let is_faster = wish.speed > its_pace * OVERTAKING;
        let overtakes = is_faster & outlook.in_the_open & !other.stuck & soft;
        let follows = leads & !overtakes & (me.seconds_without_flow() < JAM_TIME);
        let following = at_least(
            its_speed + (distance - contact * pick(other.stuck, QUEUE_SPACING, MARCH_SPACING)) * (1.0 / HEADWAY),
            0.0,
        );
        response.speed = at_most(response.speed, pick(follows, following, f32::MAX));

        let for_leader = pick(
            other.stuck,
            pick(outlook.in_the_open, SWERVE_LEADER, 0.0),
            pick(is_faster | outlook.in_the_open, SWERVE_OVERTAKING, 0.0),
        );
        let for_standing = pick(soft & (other.stance == Stance::Idle), SWERVE_IDLE_FRIEND, SWERVE_FIRM);
        let for_crossing = pick(soft & is_oncoming, SWERVE_ONCOMING_FRIEND, SWERVE_CROSSING);
        let weight = pick(same_way, for_leader, pick(outweighs & soft, 0.0, pick(moves, for_crossing, for_standing)));
        let closing = at_most(at_least((wish.speed - its_speed) / wish.speed, 0.0), MOST_SWERVE);
        let closing = pick(same_way & is_faster, 1.0, closing);
        let nearness = at_most(1.0 - gap / outlook.look, 1.0) * (1.0 - aside.abs() / contact * SWERVE_FALLOFF);
        let tolerance = pick(is_oncoming & !outlook.in_the_open, KEEP_RIGHT_BETWEEN_WALLS, KEEP_RIGHT);
        let tolerance = pick(same_way, outlook.passing_side, tolerance);
        response.swerve += pick(aside > contact * tolerance, -weight, weight) * closing * nearness;
    }

    /// Above 0 if trading routes may shorten the longer one. Each would walk to the other's line.
    #[inline]
    fn trade_promise(&self, &Meeting { other, offset, .. }: &Meeting) -> f32 {
        let (mine, its) = (self.me.remaining, other.remaining);
        mine * offset.dot(self.outlook.wish.direction)
            - its * offset.dot(other.intent)
            - offset.length_squared() * TRADE_TOLL
    }
}

#[inline(always)]
fn is_heavy(mass: f32, other: f32) -> bool {
    // Rounding must not decide for masses such as 0.1 and 1.
    mass >= other * (HEAVY - 1e-4)
}

/// A choice without a branch. In a crowd, a branch on a neighbour is a toss of a coin.
#[inline(always)]
pub(super) fn pick(condition: bool, then: f32, otherwise: f32) -> f32 {
    f32::from_bits(std::hint::select_unpredictable(condition, then.to_bits(), otherwise.to_bits()))
}

/// Opposite directions for two units on one point.
#[cold]
fn parting(row: u32, other: u32) -> Vec2 {
    let own = |row: u32| {
        let hash = Mixer::of_words([row]);
        Vec2::new(f32::from(hash as u16), f32::from((hash >> 16) as u16))
    };
    (own(other) - own(row)).normalize_or(if row < other { Vec2::X } else { Vec2::NEG_X })
}
