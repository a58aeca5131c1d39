//! Units that stand still, and what they mean for one that wants to pass.

use fixedbitset::FixedBitSet;
use glam::Vec2;

use crate::geometry::{Area, DIRECTIONS, bits, segment_gap_squared};
use crate::map::{Map, Node, Spot};
use crate::nav::{NavGrid, Slide};

const BUCKET_SHIFT: i32 = 2;
/// The share of two radii that a path keeps from a standing unit. Steering allows a little less.
const ROOM: f32 = 0.97;
/// The cells of detour that it is worth not to make one idle friend step aside.
pub(super) const FRIEND_TOLL: f32 = 0.35;
/// An idle friend of this many times the mover's mass does not step aside. It is a little under ten,
/// so that rounding does not decide for masses such as 0.1 and 1.
const IMMOVABLE: f32 = 9.9999;
/// The length of the pieces in which a long leg is looked at.
const PIECE: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub at: Vec2,
    pub radius: f32,
    pub height: f32,
    pub body_height: f32,
    pub on_ground: bool,
    pub flying: bool,
    pub mass: f32,
    /// The team that it steps aside for, if any.
    pub yields_to: Option<u32>,
}

impl Disc {
    pub fn new(view: NavGrid, spot: Spot, body_height: f32, yields_to: Option<u32>) -> Self {
        let (radius, height) = (view.grid.traits.radius, view.map.node_height(spot.node));
        let (on_ground, flying) = (view.map.is_ground(spot.node), view.grid.traits.flying);
        Self { at: spot.at, radius, height, body_height, on_ground, flying, mass: 0.0, yields_to }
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
    /// For each occupied bucket, its newest disc.
    heads: Vec<u32>,
    /// Each with the one before it in its bucket.
    discs: Vec<(Disc, u32)>,
    largest: f32,
}

impl Discs {
    pub fn reset(&mut self, map: &Map) {
        self.buckets = map.bounds.blocks(BUCKET_SHIFT);
        self.occupied.clear();
        self.discs.clear();
        self.largest = 0.0;
    }

    pub fn is_empty(&self) -> bool {
        self.discs.is_empty()
    }

    pub fn len(&self) -> usize {
        self.discs.len()
    }

    /// Forgets all but the first `len`.
    pub fn truncate(&mut self, len: usize) {
        for (disc, before) in self.discs.drain(len..).rev() {
            let bucket = self.buckets.index(disc.at.as_ivec2() >> BUCKET_SHIFT);
            self.heads[bucket] = before;
            self.occupied.set(bucket, before != u32::MAX);
        }
    }

    #[inline]
    pub fn add(&mut self, disc: Disc) {
        if self.heads.len() < self.buckets.count() {
            self.occupied.grow(self.buckets.count());
            self.heads.resize(self.buckets.count(), 0);
        }
        let bucket = self.buckets.index(disc.at.as_ivec2() >> BUCKET_SHIFT);
        let before = std::mem::replace(&mut self.heads[bucket], self.discs.len() as u32);
        self.discs.push((disc, if self.occupied.put(bucket) { before } else { u32::MAX }));
        self.largest = self.largest.max(disc.radius);
    }

    /// Offers `test` every disc that may come within `margin` of a segment, until it accepts one.
    #[inline]
    pub fn any_near(&self, a: Vec2, b: Vec2, margin: f32, mut test: impl FnMut(&Disc) -> bool) -> bool {
        let buckets = Area::around(a, b, margin + self.largest).blocks(BUCKET_SHIFT).clipped(self.buckets);
        let mut occupied = buckets.cells().map(|bucket| self.buckets.index(bucket)).filter(|&at| self.occupied[at]);
        occupied.any(|bucket| {
            let first = self.discs.get(self.heads[bucket] as usize);
            std::iter::successors(first, |(_, next)| self.discs.get(*next as usize)).any(|(disc, _)| test(disc))
        })
    }

    /// Whether a body of `radius` on a spot would overlap one of them.
    pub fn overlap(&self, view: NavGrid, spot: Spot, radius: f32, body_height: f32) -> bool {
        self.any_near(spot.at, spot.at, radius, |disc| {
            disc.at.distance(spot.at) < (radius + disc.radius) * 0.995
                && disc.shares_layer(view, spot.node, body_height)
        })
    }
}

/// The standing units as one mover meets them.
#[derive(Clone, Copy)]
pub(crate) struct Bystanders<'a> {
    pub view: NavGrid<'a>,
    pub discs: &'a Discs,
    pub team: Option<u32>,
    pub body_height: f32,
    /// The mover's. If it is infinite, every idle friend steps aside.
    pub mass: f32,
    /// The most work that going round them may take.
    pub work_limit: u32,
}

impl Bystanders<'_> {
    #[inline]
    fn blocks(self, disc: &Disc) -> bool {
        disc.yields_to.is_none() || disc.yields_to != self.team || disc.mass >= self.mass * IMMOVABLE
    }

    /// Makes `discs` a list of those that block.
    pub fn copy_blockers(self, discs: &mut Discs) {
        discs.reset(self.view.map);
        self.discs.discs.iter().filter(|(disc, _)| self.blocks(disc)).for_each(|(disc, _)| discs.add(*disc));
    }

    /// Whether a slide comes too close to a disc. One that starts too close may still leave.
    #[inline]
    fn touches(self, disc: &Disc, from: Vec2, to: Vec2) -> bool {
        let room = (self.view.grid.traits.radius + disc.radius) * ROOM;
        segment_gap_squared(disc.at, from, to) < (room * room).min(disc.at.distance_squared(from) * 0.999)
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
                let layered = !disc.on_ground || view.map.decks_at(disc.at.as_ivec2()).next().is_some();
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

    /// Of some moves from a stand point, those that are blocked, and those that brush an idle friend.
    #[inline]
    pub fn hindered(self, from: Spot, moves: u8) -> (u8, u8) {
        let (mut blocked, mut brushing, radius) = (0, 0, self.view.grid.traits.radius);
        self.discs.any_near(from.at, from.at, radius + 1.0, |disc| {
            let near = (disc.at - from.at).abs().max_element() < radius + disc.radius + 1.0;
            if near && disc.shares_layer(self.view, from.node, self.body_height) {
                let mask = if self.blocks(disc) { &mut blocked } else { &mut brushing };
                for direction in bits(moves & !*mask) {
                    *mask |=
                        u8::from(self.touches(disc, from.at, from.at + DIRECTIONS[direction].as_vec2())) << direction;
                }
            }
            false
        });
        (blocked, brushing)
    }
}
