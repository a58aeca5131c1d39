//! Units that stand still, and what they mean for one that wants to pass.

use fixedbitset::FixedBitSet;
use glam::{IVec2, Vec2};

use crate::geometry::{Area, DIRECTIONS, at_least, at_most, bits, segment_gap_squared};
use crate::growth::reserve_closely;
use crate::map::{Map, Node, Spot};
use crate::nav::{NavGrid, Slide};
use crate::search::ends::End;
use crate::search::network::Way;

const BUCKET_SHIFT: i32 = 1;
const BUCKETS_AT_ONCE: usize = 32;
const FEWEST_CHAINS: usize = 256;
const NO_DISC: u32 = u32::MAX;
/// The share of two radii that a path keeps from a standing unit. Steering allows a little less.
const ROOM: f32 = 0.97;
/// The cells of detour that it is worth not to make one idle friend step aside.
pub(crate) const FRIEND_TOLL: f32 = 0.35;
/// An idle friend of this many times the mover's mass does not step aside. It is a little under ten,
/// so that rounding does not decide for masses such as 0.1 and 1.
const IMMOVABLE: f32 = 9.9999;
/// The length of the pieces in which a long leg is looked at.
const PIECE: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Disc {
    pub at: Vec2,
    pub radius: f32,
    pub height: f32,
    pub body_height: f32,
    pub on_ground: bool,
    pub flying: bool,
    pub mass: f32,
    pub firmness: Firmness,
    /// Its team, and one bit for each ally of that.
    pub team: u32,
    pub allies: u32,
}

/// How hard it is for a friend to get past a standing unit, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Firmness {
    Idle,
    /// Idle, and ten times the friend's mass.
    Heavy,
    /// It waits for room in range.
    Waiting,
    InRange,
    Fixed,
}

impl Disc {
    /// It steps aside for the team `yields_to`, if any.
    pub fn new(view: NavGrid, spot: Spot, body_height: f32, yields_to: Option<u32>) -> Self {
        let (radius, height) = (view.grid.traits.radius, view.map.node_height(spot.node));
        let (on_ground, flying) = (view.map.is_ground(spot.node), view.grid.traits.flying);
        let (firmness, team) = yields_to.map_or((Firmness::Fixed, 0), |team| (Firmness::Idle, team));
        Self { at: spot.at, radius, height, body_height, on_ground, flying, mass: 0.0, firmness, team, allies: 0 }
    }

    #[must_use]
    pub fn with_mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Whether a body on `node` is on its layer. Barriers keep those on the ground apart.
    #[inline]
    pub fn shares_layer(&self, view: NavGrid, node: Node, body_height: f32) -> bool {
        self.flying == view.grid.traits.flying
            && (self.on_ground && view.map.is_ground(node)
                || (self.height - view.map.node_height(node)).abs() < self.body_height.min(body_height))
    }
}

/// Discs, indexed by place.
#[derive(Clone, Debug, Default)]
pub(crate) struct Discs {
    buckets: Area,
    occupied: FixedBitSet,
    /// The newest disc of each chain. Buckets share chains, so that the memory follows the discs and not the map.
    heads: Vec<u32>,
    discs: Vec<Chained>,
    largest: f32,
}

#[derive(Clone, Copy, Debug)]
struct Chained {
    disc: Disc,
    bucket: u32,
    before: u32,
}

impl Discs {
    pub fn reset(&mut self, map: &Map) {
        self.buckets = map.bounds.blocks(BUCKET_SHIFT);
        self.occupied.clear();
        self.heads.fill(NO_DISC);
        self.discs.clear();
        self.largest = 0.0;
    }

    /// The same, in a time that follows the discs and not the map. None may have been [removed](Self::swap_remove).
    pub fn empty_for(&mut self, map: &Map) {
        if self.buckets == map.bounds.blocks(BUCKET_SHIFT) {
            self.truncate(0);
            self.largest = 0.0;
        } else {
            self.reset(map);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.discs.is_empty()
    }

    pub fn len(&self) -> usize {
        self.discs.len()
    }

    /// Makes room for so many more.
    pub fn reserve(&mut self, more: usize) {
        reserve_closely(&mut self.discs, more);
        if self.heads.len() < self.discs.len() + more {
            self.add_chains(self.discs.len() + more);
        }
    }

    /// Forgets all but the first `len`.
    pub fn truncate(&mut self, len: usize) {
        for &Chained { bucket, before, .. } in self.discs[len..].iter().rev() {
            let chain = chain_of(bucket, &self.heads);
            self.heads[chain] = before;
        }
        for index in len..self.discs.len() {
            let bucket = self.discs[index].bucket;
            let is_occupied = self.in_bucket(bucket).next().is_some();
            self.occupied.set(bucket as usize, is_occupied);
        }
        self.discs.truncate(len);
    }

    #[inline]
    pub fn add(&mut self, disc: Disc) {
        if self.heads.len() <= self.discs.len() {
            self.add_chains(self.discs.len() + 1);
        }
        let bucket = self.buckets.index(disc.at.as_ivec2() >> BUCKET_SHIFT) as u32;
        let chain = chain_of(bucket, &self.heads);
        let before = std::mem::replace(&mut self.heads[chain], self.discs.len() as u32);
        reserve_closely(&mut self.discs, 1);
        self.discs.push(Chained { disc, bucket, before });
        self.occupied.grow(self.buckets.count());
        self.occupied.insert(bucket as usize);
        self.largest = at_least(disc.radius, self.largest);
    }

    /// The disc in a place of the list.
    #[inline]
    pub fn get(&self, place: usize) -> &Disc {
        &self.discs[place].disc
    }

    /// Puts a disc in the place of one in the same bucket. Says no, and changes nothing, if that is in another.
    #[inline]
    pub fn replace(&mut self, place: usize, disc: Disc) -> bool {
        let listed = &mut self.discs[place];
        let is_same_bucket = listed.bucket as usize == self.buckets.index(disc.at.as_ivec2() >> BUCKET_SHIFT);
        if is_same_bucket {
            (listed.disc, self.largest) = (disc, at_least(disc.radius, self.largest));
        }
        is_same_bucket
    }

    /// Takes a disc out. The last one takes its place in the list, so [`truncate`](Self::truncate) must not follow.
    pub fn swap_remove(&mut self, place: usize) {
        let (Chained { bucket, before, .. }, last) = (self.discs[place], self.discs.len() - 1);
        *self.link_to(place) = before;
        if place < last {
            *self.link_to(last) = place as u32;
        }
        self.discs.swap_remove(place);
        let is_occupied = self.in_bucket(bucket).next().is_some();
        self.occupied.set(bucket as usize, is_occupied);
    }

    /// What leads to a place in its chain.
    fn link_to(&mut self, place: usize) -> &mut u32 {
        let chain = chain_of(self.discs[place].bucket, &self.heads);
        let (mut holder, mut next) = (None, self.heads[chain] as usize);
        while next != place {
            (holder, next) = (Some(next), self.discs[next].before as usize);
        }
        match holder {
            Some(holder) => &mut self.discs[holder].before,
            None => &mut self.heads[chain],
        }
    }

    #[cold]
    fn add_chains(&mut self, discs: usize) {
        self.heads = vec![NO_DISC; discs.next_power_of_two().max(FEWEST_CHAINS)];
        for (index, chained) in (0..).zip(&mut self.discs) {
            let chain = chain_of(chained.bucket, &self.heads);
            chained.before = std::mem::replace(&mut self.heads[chain], index);
        }
    }

    /// Newest first.
    #[inline]
    fn in_bucket(&self, bucket: u32) -> impl Iterator<Item = &Disc> {
        let first = self.discs.get(self.heads[chain_of(bucket, &self.heads)] as usize);
        let chain = std::iter::successors(first, |chained| self.discs.get(chained.before as usize));
        chain.filter(move |chained| chained.bucket == bucket).map(|chained| &chained.disc)
    }

    /// One bit for each of at least [`BUCKETS_AT_ONCE`] buckets.
    #[inline(always)]
    fn occupied_from(&self, first: usize) -> u64 {
        const BITS: usize = usize::BITS as usize;
        let word = |number: usize| self.occupied.as_slice().get(number).map_or(0, |&word| word as u128);
        ((word(first / BITS) | word(first / BITS + 1) << BITS) >> (first % BITS)) as u64
    }

    /// Offers `test` every disc that may come within `margin` of a segment, until it accepts one.
    #[inline(always)]
    pub fn any_near(&self, a: Vec2, b: Vec2, margin: f32, mut test: impl FnMut(&Disc) -> bool) -> bool {
        if self.discs.is_empty() {
            return false;
        }
        let buckets = Area::around(a, b, margin + self.largest).blocks(BUCKET_SHIFT).clipped(self.buckets);
        if buckets.max.x <= buckets.min.x {
            return false;
        }
        for y in buckets.min.y..buckets.max.y {
            let first = self.buckets.index(IVec2::new(buckets.min.x, y));
            let end = first + buckets.size().x as usize;
            for first in (first..end).step_by(BUCKETS_AT_ONCE) {
                for bucket in bits(self.occupied_from(first) & !(!0 << (end - first).min(BUCKETS_AT_ONCE))) {
                    for disc in self.in_bucket((first + bucket) as u32) {
                        if test(disc) {
                            return true;
                        }
                    }
                }
            }
        }
        false
    }

    /// Whether a body of `radius` on a spot would overlap one of them.
    pub fn overlap(&self, view: NavGrid, spot: Spot, radius: f32, body_height: f32) -> bool {
        self.any_near(spot.at, spot.at, radius, |disc| {
            disc.at.distance(spot.at) < (radius + disc.radius) * 0.995
                && disc.shares_layer(view, spot.node, body_height)
        })
    }
}

/// Fibonacci hashing.
#[inline]
fn chain_of(bucket: u32, heads: &[u32]) -> usize {
    ((u64::from(bucket.wrapping_mul(0x9E37_79B9)) * heads.len() as u64) >> 32) as usize
}

/// The standing units as one mover meets them.
#[derive(Clone, Copy)]
pub(crate) struct Bystanders<'a> {
    pub view: NavGrid<'a>,
    pub discs: &'a Discs,
    pub team: Option<u32>,
    pub body_height: f32,
    /// The mover's, and the bit by which its team's allies know it.
    pub mass: f32,
    pub badge: u32,
    /// The firmest friends that it gets past, if any.
    pub passes: Option<Firmness>,
    /// The most work that going round them may take.
    pub work_limit: u32,
}

impl Bystanders<'_> {
    #[inline]
    fn blocks(self, disc: &Disc) -> bool {
        let least = if disc.mass >= self.mass * IMMOVABLE { Firmness::Heavy } else { Firmness::Idle };
        Some(disc.firmness.max(least)) > self.passes || Some(disc.team) != self.team && disc.allies & self.badge == 0
    }

    /// Makes `discs` a list of those in an area that block.
    pub fn copy_blockers(self, area: Area, discs: &mut Discs) {
        discs.reset(self.view.map);
        let (low, high) = (area.min.as_vec2(), area.max.as_vec2());
        let is_inside = |disc: &Disc| (disc.at.cmpge(low) & disc.at.cmplt(high)).all();
        let (all, buckets) = (self.discs, area.blocks(BUCKET_SHIFT).clipped(self.discs.buckets));
        for y in (buckets.min.y..buckets.max.y).filter(|_| !all.is_empty()) {
            let first = all.buckets.index(IVec2::new(buckets.min.x, y));
            let row = first..first + buckets.size().x as usize;
            if all.occupied.contains_any_in_range(row.clone()) {
                let listed = row.filter(|&bucket| all.occupied[bucket]).flat_map(|bucket| all.in_bucket(bucket as u32));
                listed.filter(|disc| is_inside(disc) && self.blocks(disc)).for_each(|disc| discs.add(*disc));
            }
        }
    }

    /// Whether a slide comes too close to a disc. One that starts too close may still leave.
    #[inline]
    fn touches(self, disc: &Disc, from: Vec2, to: Vec2) -> bool {
        let room = (self.view.grid.traits.radius + disc.radius) * ROOM;
        segment_gap_squared(disc.at, from, to) < (room * room).min(disc.at.distance_squared(from) * 0.999)
    }

    /// The same for the moves in all eight directions at once.
    #[inline(always)]
    fn touching_moves(self, disc: &Disc, from: Vec2) -> u8 {
        let (room, offset) = ((self.view.grid.traits.radius + disc.radius) * ROOM, disc.at - from);
        let square = offset.length_squared();
        let least = at_most(room * room, square * 0.999);
        let mut touching = 0;
        for (direction, step) in DIRECTIONS.iter().enumerate() {
            let (along, length_squared) = (step.as_vec2().dot(offset), step.length_squared() as f32);
            let share = at_most(at_least(along * length_squared.recip(), 0.0), 1.0);
            touching |= u8::from(share * (share * length_squared - along - along) + square < least) << direction;
        }
        touching
    }

    /// Whether a blocking unit leaves no room on a spot.
    pub fn cover(self, spot: Spot) -> bool {
        let radius = self.view.grid.traits.radius;
        self.discs.any_near(spot.at, spot.at, radius, |disc| {
            self.blocks(disc)
                && disc.at.distance(spot.at) < (radius + disc.radius) * ROOM
                && disc.shares_layer(self.view, spot.node, self.body_height)
        })
    }

    /// Whether no blocking unit holds either end of a link.
    pub(super) fn leave_open(self, way: &Way) -> bool {
        let is_free = |end: &End| {
            let stand = self.view.stand_point(end.cell);
            !self.cover(end.spot) && (stand == end.spot.at || self.brushed(end.spot, stand).is_some())
        };
        is_free(&way.entry) && is_free(&way.exit)
    }

    /// How many idle friends a slide brushes, or `None` if a blocking unit is in its way.
    pub fn brushed(self, from: Spot, to: Vec2) -> Option<u32> {
        let (view, along) = (self.view, to - from.at);
        let pieces = (along.length() / PIECE) as u32 + 1;
        let point = |piece: u32| from.at + along * (piece as f32 / pieces as f32);
        let mut friends = 0;
        let blocked = (0..pieces).any(|piece| {
            self.discs.any_near(point(piece), point(piece + 1), view.grid.traits.radius, |disc| {
                if !self.touches(disc, from.at, to) {
                    return false;
                }
                let share = ((disc.at - from.at).dot(along) / along.length_squared()).clamp(0.0, 1.0);
                let on_layer = || {
                    let beside = view.trace(from, from.at + along * share, |_, _, _, _| true);
                    disc.shares_layer(view, beside.map_or(from.node, |slide| slide.node), self.body_height)
                };
                let layered = !disc.on_ground
                    || disc.flying != view.grid.traits.flying
                    || view.map.decks_at(disc.at.as_ivec2()).next().is_some();
                let met = ((share * pieces as f32) as u32).min(pieces - 1) == piece && (!layered || on_layer());
                friends += u32::from(met);
                met && self.blocks(disc)
            })
        });
        (!blocked).then_some(friends)
    }

    /// The rule of passage with standing units in the way, and a toll for idle friends.
    pub fn passage(self, from: Spot, to: Vec2) -> Option<Slide> {
        let slide = self.view.passage(from, to)?;
        Some(Slide { cost: slide.cost + self.brushed(from, to)? as f32 * FRIEND_TOLL, ..slide })
    }

    /// What standing units do to some moves from a stand point.
    #[inline]
    pub fn hindered(self, from: Spot, moves: u8) -> Hindered {
        let (mut hindered, radius) = (Hindered::default(), self.view.grid.traits.radius);
        self.discs.any_near(
            from.at,
            from.at,
            radius + 1.0,
            #[inline(always)]
            |disc| {
                let near = (disc.at - from.at).abs().max_element() < radius + disc.radius + 1.0;
                hindered.is_anyone_near |= near;
                if near && disc.shares_layer(self.view, from.node, self.body_height) {
                    let (touching, blocks) = (moves & self.touching_moves(disc, from.at), self.blocks(disc));
                    hindered.blocked |= if blocks { touching } else { 0 };
                    hindered.brushing |= if blocks { 0 } else { touching };
                }
                false
            },
        );
        hindered
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Hindered {
    pub blocked: u8,
    /// The moves that brush an idle friend.
    pub brushing: u8,
    /// Whether any may touch a move between the cells round the stand point.
    pub is_anyone_near: bool,
}
