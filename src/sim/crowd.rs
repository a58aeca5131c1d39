//! How a unit answers its neighbours: guard, separate, sidestep, slow down and make way.

use bytemuck::cast;
use glam::Vec2;
use wide::{f32x4, u32x4};

use super::body::{Body, HANDOVERS, Stance, seniority};
use super::clock::Clock;
use super::cramp::Cramp;
use super::follow::Wish;
use super::mover::Guard;
use super::neighbours::Lanes;
use crate::geometry::{at_least, at_most};
use crate::hash::Mixer;

/// How close two discs may come, as a share of their summed radii.
const FRIEND_LIMIT: f32 = 0.54;
const ENEMY_LIMIT: f32 = 0.93;
/// Enemies that both move may brush past each other, and a cramped unit may nudge an idle one.
const PASSING_LIMIT: f32 = 0.78;
/// Discs that began closer than this are not guarded, so that a pile can unfold.
const PILED: f32 = 0.45;
/// Friends push each other apart below this share, and others below the next.
const FRIEND_REST: f32 = 0.985;
const ENEMY_REST: f32 = 0.925;
const SQUEEZED: f32 = 0.91;
/// The share of an overlap that each side undoes in a tick.
const STIFFNESS: f32 = 0.5;
/// Seconds in which a follower closes the gap to the unit ahead.
const HEADWAY: f32 = 0.2;

/// What a unit makes of its neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Response {
    /// A step that undoes overlaps.
    pub push: Vec2,
    /// How hard to turn right, or left if negative.
    pub swerve: f32,
    pub speed: f32,
    /// The lowest among the movers in its way.
    pub since_flow: u32,
    /// The row of the strongest unit that it should make way for.
    pub make_way: Option<u32>,
    /// The row of a unit of its group whose route may suit it better.
    pub partner: Option<u32>,
    /// Whether it overlaps another more than it may at rest.
    pub squeezed: bool,
    pub mover_near: bool,
    pub mover_ahead: bool,
    pub barred_ahead: bool,
    /// The most among the neighbours of its order, who must all give way together.
    pub demotions: u32,
    /// Standing units that it touches.
    pub touching: u32,
    /// The distance to the rim of a standing unit that is on its goal.
    pub goal_taken: Option<f32>,
}

/// What a unit wants in this tick, and what it looks out for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outlook {
    pub row: u32,
    pub own_rank: u64,
    pub wish: Wish,
    /// Its longest step in this tick.
    pub stride: f32,
    /// How far beyond touching it looks.
    pub look: f32,
    pub seeks_partner: bool,
    pub in_the_open: bool,
    /// It holds, with enough time left to undo new overlaps.
    pub may_shove: bool,
    pub cramp: Option<Cramp>,
}

/// One unit, looking round.
pub(crate) struct Scene<'a> {
    pub me: &'a Body,
    pub outlook: &'a Outlook,
    pub clock: &'a Clock,
}

/// A neighbour, relative to the unit.
struct Meeting<'a> {
    other: &'a Body,
    offset: Vec2,
    normal: Vec2,
    distance: f32,
    /// The two radii together.
    contact: f32,
    /// Whether they may squeeze past each other.
    soft: bool,
}

impl Outlook {
    /// A test for the neighbours that can matter: those that it may touch, and those in its lane.
    #[inline(always)]
    pub fn sieve(&self, me: &Body) -> impl Fn(&Lanes) -> f32x4 {
        let heeds_all =
            self.seeks_partner | me.yielding | me.stuck | (self.wish.speed == 0.0) | self.wish.goal.is_some();
        let (margin, radius) = (f32x4::splat(if heeds_all { 1e6 } else { 2.0 * self.stride }), f32x4::splat(me.radius));
        let [east, south] = self.wish.direction.to_array().map(f32x4::splat);
        let team = u32x4::splat(me.team);
        move |other| {
            let ([x, y], contact) = (other.offset, other.radius.abs() + radius);
            let is_soft = cast::<_, f32x4>(other.team.simd_eq(team)) & other.radius.simd_gt(f32x4::ZERO);
            let limit = is_soft.select(f32x4::splat(FRIEND_LIMIT), f32x4::splat(ENEMY_LIMIT));
            let range = (contact * limit + margin).fast_max(contact * 1.05);
            let in_lane = (x * east + y * south).simd_gt(f32x4::ZERO) & (y * east - x * south).abs().simd_lt(contact);
            in_lane | other.distance_squared.simd_lt(range * range)
        }
    }
}

impl Scene<'_> {
    /// Also lists and counts the guards on its step, and lists the sleepers that it disturbs.
    #[inline]
    pub fn respond(
        &self,
        bodies: &[Body],
        near: impl Iterator<Item = u32>,
        guards: &mut [Guard],
        sleepers: &mut Vec<u32>,
    ) -> (Response, usize) {
        let (me, outlook, wish, mut guarded) = (self.me, self.outlook, &self.outlook.wish, 0);
        let mut response = Response { speed: wish.speed, since_flow: u32::MAX, ..Response::default() };
        let (mut pressure, mut strongest, mut best_gain) = (0.0, self.outlook.own_rank, 0.0);
        for row in near {
            let other = &bodies[row as usize];
            if !me.shares_layer(other) {
                continue;
            }
            let (offset, contact) = (other.at - me.at, me.radius + other.radius);
            let distance = offset.length();
            let normal = if distance > 1e-5 { offset * (1.0 / distance) } else { parting(self.outlook.row, row) };
            let soft = me.team == other.team && self.is_soft_to(other);
            let meeting = Meeting { other, offset, normal, distance, contact, soft };

            // Each closes at most half of the room that is left, so the limit is never passed.
            let brushes = (me.stance == other.stance) & ((me.stance == Stance::Moving) | outlook.cramp.is_some());
            let limit = pick(soft, FRIEND_LIMIT, pick(brushes, PASSING_LIMIT, ENEMY_LIMIT));
            let room = (distance - contact * limit) * pick(other.asleep, 1.0, 0.5);
            guards[guarded] = Guard { normal, room: at_least(room, 0.0) };
            guarded += usize::from((room < outlook.stride) & (distance > contact * PILED));
            if distance > contact + outlook.look {
                continue;
            }
            let overlap = at_least(contact * pick(soft, FRIEND_REST, ENEMY_REST) - distance, 0.0);
            let share = pick(overlap > 0.0, self.share_of_push(&meeting), 0.0);
            // A friend that is getting by pushes aside, and does not plough the unit along.
            let moves = other.stance == Stance::Moving;
            let is_passing = soft & moves & (me.stands() & !other.stuck | (me.intent.dot(other.intent) < -0.5));
            let along = other.intent * pick(is_passing, other.intent.dot(normal), 0.0);
            response.push -= (normal - along) * (overlap * share);
            response.squeezed |= distance < contact * SQUEEZED;
            pressure += share;
            response.mover_near |= moves;
            if other.asleep && other.stance == Stance::Idle && (overlap > 0.0 || soft && wish.speed > 0.0) {
                sleepers.push(row);
            }
            if (other.stuck | me.yielding | me.stands()) & (other.rank < strongest) && self.must_yield(&meeting) {
                (strongest, response.make_way) = (other.rank, Some(row));
            }
            if wish.speed > 0.0 {
                self.avoid(&meeting, &mut response);
                if me.stuck && other.order == me.order {
                    response.demotions = response.demotions.max(other.demotions.into());
                }
                if self.outlook.seeks_partner && (other.order, other.class) == (me.order, me.class) {
                    let gain = self.swap_promise(&meeting);
                    if gain > best_gain {
                        (best_gain, response.partner) = (gain, Some(row));
                    }
                }
            }
        }
        // Pushes from many sides would overshoot, and shake.
        if pressure > 1.2 {
            response.push *= 1.2 / pressure;
        }
        (response, guarded)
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

    /// The heavier and the busier unit gives less.
    #[inline]
    fn share_of_push(&self, &Meeting { other, soft, .. }: &Meeting) -> f32 {
        let mass = |body: &Body| body.radius * pick(soft & (body.stance == Stance::Moving), 3.0, 1.0);
        at_most(2.0 * STIFFNESS * mass(other) / (mass(other) + mass(self.me)), 0.8)
    }

    /// Whether it stands in the way of a stronger unit that cannot simply pass.
    fn must_yield(&self, &Meeting { other, offset, normal, distance, contact, soft }: &Meeting) -> bool {
        let me = self.me;
        let in_its_lane = offset.dot(other.intent) < 0.0 && other.intent.perp_dot(offset).abs() < contact;
        let pressed = distance < contact * 1.05 || me.yielding && distance < contact + self.outlook.look * 0.6;
        if !in_its_lane || other.rank % HANDOVERS == HANDOVERS - 1 || other.stance == Stance::Barred {
            return false;
        }
        match me.stance {
            Stance::Holding => false,
            Stance::Idle | Stance::Barred => {
                soft && if other.yielding { pressed && other.stuck } else { other.remaining > distance - contact }
            }
            // It is making way for this unit's own group.
            Stance::Moving if other.order != me.order && seniority(other.rank) == seniority(self.outlook.own_rank) => {
                false
            }
            Stance::Moving => {
                let (facing, wanted) =
                    (self.outlook.wish.direction.dot(normal), self.outlook.wish.direction.dot(other.intent));
                let jammed = u32::from(me.since_flow.min(other.since_flow)) >= self.clock.second;
                // Given a moment, lanes form by themselves, and they are far quicker than backing out.
                let is_due = me.yielding || other.yielding || u32::from(other.since_flow) >= self.clock.moment;
                is_due
                    && pressed
                    && (wanted < -0.2 && facing > -0.3 || facing > 0.0 && (jammed || me.yielding || other.yielding))
            }
        }
    }

    #[inline]
    fn avoid(&self, &Meeting { other, offset, distance, contact, soft, .. }: &Meeting, response: &mut Response) {
        let (me, wish) = (self.me, &self.outlook.wish);
        let gap = distance - contact;
        if other.stands() {
            response.touching += u32::from(gap < 0.1);
            if wish.goal.is_some_and(|goal| goal.distance(other.at) < contact * if soft { 0.75 } else { ENEMY_LIMIT }) {
                response.goal_taken = Some(gap);
            }
        }
        let (ahead, aside) = (offset.dot(wish.direction), wish.direction.perp_dot(offset));
        if (ahead <= 0.0) | (aside.abs() >= contact) {
            return;
        }
        response.since_flow = response.since_flow.min(other.since_flow.into());
        response.mover_ahead |= other.stance == Stance::Moving;
        response.barred_ahead |= other.stance == Stance::Barred && gap < 0.1;
        if ahead - contact * 0.9 > wish.distance {
            return;
        }
        let (its_speed, agreement) = (other.velocity.dot(wish.direction), other.intent.dot(wish.direction));
        let moves = other.stance == Stance::Moving;
        let (same_way, is_oncoming) = (moves & (agreement > 0.3), moves & (agreement < -0.5));
        let leads = same_way & (offset.dot(wish.direction + other.intent) > 0.0) & (aside.abs() < contact * 0.7);
        let follows = leads & (u32::from(me.since_flow) < self.clock.second / 2);
        let following = at_least(its_speed + (gap + contact * 0.1) * (1.0 / HEADWAY), 0.0);
        response.speed = at_most(response.speed, pick(follows, following, f32::MAX));

        let for_standing = pick(soft & (other.stance == Stance::Idle), 0.5, 1.3);
        let for_crossing = pick(soft & is_oncoming, 1.3, 2.5);
        let weight = pick(same_way, pick(other.stuck, 0.0, 1.0), pick(moves, for_crossing, for_standing));
        let closing = at_most(at_least((wish.speed - its_speed) / wish.speed, 0.0), 1.5);
        let nearness = at_most(1.0 - gap / self.outlook.look, 1.0) * (1.0 - aside.abs() / contact * 0.8);
        // Both pass on the right unless they are on the left already. Between walls, oncoming
        // traffic insists, and so sorts into lanes.
        let tolerance = pick(is_oncoming & !self.outlook.in_the_open, 0.8, 0.12);
        response.swerve += pick(aside > contact * tolerance, -weight, weight) * closing * nearness;
    }

    /// Above 0 if trading routes may shorten the longer one. Each would walk to the other's line.
    #[inline]
    fn swap_promise(&self, &Meeting { other, offset, .. }: &Meeting) -> f32 {
        let (mine, its) = (self.me.remaining, other.remaining);
        mine * offset.dot(self.outlook.wish.direction) - its * offset.dot(other.intent) - offset.length_squared() * 1.1
    }
}

/// A choice without a branch. In a crowd, a branch on a neighbour is a toss of a coin.
#[inline(always)]
fn pick(condition: bool, then: f32, otherwise: f32) -> f32 {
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
