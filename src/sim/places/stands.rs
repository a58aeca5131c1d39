//! Finds a unit a free place in a range, and the way round the others to it.

use glam::Vec2;

use super::leads::{Claims, Lead, Seeker, Tray, Way};
use super::rivals::Rivals;
use crate::geometry::Area;
use crate::map::Spot;
use crate::search::{Bystanders, Disc, Firmness};
use crate::sim::routes::{Route, Waypoint, along_ground};
use crate::sim::tuning::{
    ARRIVING, AT_EASE, LARGE_ORDER, LONGEST_DETOUR, MARKEDLY, MOST_TRIES, ON_POINT, SIGHT_WORK, SNUG,
};
use crate::sim::units::{Placing, need};

/// The diameters round a ring within which a unit looks for a stand.
const LONGEST_WALK: f32 = 32.0;
/// The same in a brawl, where a far stand is gone before the unit gets there.
const LONGEST_WALK_IN_A_BRAWL: f32 = 4.0;

/// A free place, and the signed length round the ring to it.
#[derive(Clone, Copy)]
struct Stand {
    spot: Spot,
    round: f32,
}

/// Looks for a stand to one side along a ring.
struct Walker {
    side: f32,
    at: Vec2,
    /// Its spot, while the ground has led there.
    joined: Option<Spot>,
    /// How far it has come, and its next step.
    length: f32,
    next: f32,
}

impl Seeker<'_> {
    /// Claims the free stand that is nearest to where the unit would enter, or notes that there is none.
    pub(super) fn take_stand(&self, entry: Spot, claims: &mut Claims, tray: &mut Tray) -> Option<Lead> {
        self.list_claims(claims, tray);
        let Some(stand) = self.free_stand(entry, claims, tray) else {
            return (self.task.placing != Placing::NoRoom && !self.is_waiting).then(|| {
                let route = self.view.sight(self.spot, entry).map(|_| Route::straight(self.spot, entry));
                Lead { placing: Placing::NoRoom, goal: entry, way: route.map_or(Way::Kept, Way::Found) }
            });
        };
        if self.task.placing == Placing::Place && stand.spot.at.distance(self.task.goal.at) < self.kind.radius / 2.0 {
            return None;
        }
        claims.discs.add(self.world.disc_of(self.row, stand.spot));
        // In a brawl a unit tries the straight way before it looks for one round the others.
        let is_hasty = self.is_in_a_brawl && !self.world.units().needs(self.row, need::HELP);
        let straight = (is_hasty && self.view.sight(self.spot, stand.spot).is_some())
            .then(|| Way::Found(Route::straight(self.spot, stand.spot)));
        let way = straight.or_else(|| self.way_to(stand, tray)).unwrap_or(Way::Sought { is_urgent: false });
        Some(Lead { placing: Placing::Place, goal: stand.spot, way })
    }

    /// Once one of a horde has found no stand, the others of its class take its word for this tick.
    fn free_stand(&self, entry: Spot, claims: &mut Claims, tray: &mut Tray) -> Option<Stand> {
        let is_horde = self.record.follows() && self.record.members.len() >= LARGE_ORDER && !self.is_in_a_brawl;
        let class = Some(self.world.class_of(self.row)).filter(|_| is_horde && self.task.placing != Placing::Place);
        if class.is_some() && claims.full_for == class {
            return None;
        }
        let stand = self.nearest_stand(entry, claims, tray);
        if class.is_some() {
            claims.full_for = class.filter(|_| stand.is_none());
            tray.crowding.push((self.task.record, stand.is_none()));
        }
        stand
    }

    fn list_claims(&self, claims: &mut Claims, tray: &mut Tray) {
        let (world, slot) = (self.world, self.task.record);
        if claims.slot.replace(slot) != Some(slot) {
            claims.full_for = None;
            claims.discs.empty_for(&world.planner.map);
            for row in world.state.member_rows(slot) {
                let task = world
                    .units()
                    .task(row)
                    .filter(|task| task.placing == Placing::Place && world.view_of(row).holds(task.goal));
                task.into_iter().for_each(|task| claims.discs.add(world.disc_of(row, task.goal)));
            }
            tray.work += self.record.members.len() as u64 / SIGHT_WORK;
        }
    }

    /// In a brawl the gaps come and go, and pressing for one only shakes the crowd.
    fn rings_a_settled_unit(&self) -> bool {
        self.record.quarry.is_some_and(|quarry| quarry.is_settled)
    }

    fn nearest_stand(&self, entry: Spot, claims: &mut Claims, tray: &mut Tray) -> Option<Stand> {
        let Self { view, kind, ref ring, .. } = *self;
        let others = self.world.standing.seen_by(self.world.units().teams[self.row]);
        // One that has had to wait takes a tighter gap, and its neighbours close up.
        let is_tight = self.is_waiting && self.rings_a_settled_unit();
        let radius = kind.radius * (2.0 * if is_tight { SNUG } else { AT_EASE } - 1.0);
        let (stride, spacing) = (kind.radius / 2.0, kind.diameter() * AT_EASE);
        // A whole stride could step over a gap that a neighbour has just left.
        let least_step = if is_tight { kind.diameter() * (1.0 - SNUG) } else { stride };

        let longest = spacing * if self.is_in_a_brawl { LONGEST_WALK_IN_A_BRAWL } else { LONGEST_WALK };
        let own = (self.task.placing == Placing::Place).then_some(self.task.goal.at);
        let mut rivals = Rivals::new([others, &claims.discs], own, radius, &mut claims.nearby);
        let (room, mut unjoined) = ((ring.depth - ring.margin).max(0.0), None);
        let (mut best, mut least_cost) = (None, f32::INFINITY);
        for number in (0_u32..).take_while(|&number| number == 0 || (number as f32 - 0.5) * spacing < room) {
            // To stay one ring farther out is worth a detour.
            let (deeper, toll) =
                ((number as f32 * spacing).min(room - ON_POINT).max(0.0), number as f32 * LONGEST_DETOUR * spacing);
            if longest.min(least_cost) <= toll {
                break;
            }
            let start = ring.onto(entry.at, deeper);
            rivals.expect(Area::around(start, start, longest).clipped(ring.zone.edge_bounds(0.0)));
            let first = along_ground(view, entry, start).map(|(spot, _)| spot);
            let mut walkers = [1.0, -1.0].map(|side| Walker { side, at: start, joined: first, length: 0.0, next: 0.0 });
            walkers[1].next = stride;
            loop {
                let (apart, walked) = (walkers[0].at.distance(walkers[1].at), walkers[0].length + walkers[1].length);
                let turn = usize::from(walkers[1].length + walkers[1].next < walkers[0].length + walkers[0].next);
                let Walker { side, at, joined, length, next } = &mut walkers[turn];
                *length += *next;
                let have_met = apart < *next + stride * 0.5 && walked > 2.0 * (apart + stride);
                if have_met || toll + *length > longest || least_cost <= toll + *length {
                    break;
                }
                if *length > 0.0 {
                    *at = ring.along(*at, deeper, *side * *next);
                    *joined = joined.and_then(|from| along_ground(view, from, *at)).map(|(spot, _)| spot);
                }
                (*next, tray.work) = (stride, tray.work + 1);
                let cost = toll + *length + if joined.is_some() { 0.0 } else { ARRIVING };
                let spot = joined.or_else(|| view.locate(*at, Some(view.height_at(entry))));
                let Some(spot) = spot.filter(|_| cost < least_cost) else { continue };
                let onward = self.is_in_a_brawl.then(|| ring.zone.inward(*at).perp() * *side);
                let is_level = |disc: &Disc| disc.shares_layer(view, spot.node, kind.body_height);
                let covered = rivals.covered_for(spot.at, onward, is_level);
                if covered > 0.0 {
                    *next = covered.max(least_step);
                } else if view.is_clear(spot)
                    && ring.zone.holds(view, spot)
                    && (spot == entry || self.is_joined(entry, spot, &mut unjoined))
                {
                    (best, least_cost) = (Some(Stand { spot, round: *side * *length }), cost);
                }
            }
        }
        best
    }

    /// `apart` remembers the last two surfaces that were not.
    fn is_joined(&self, from: Spot, to: Spot, apart: &mut Option<[u32; 2]>) -> bool {
        self.view.sight(from, to).is_some() || {
            let network = self.world.network_of(self.row);
            let Some((from, to)) = network.tie(from, None).zip(network.tie(to, None)) else { return false };
            let surfaces = Some([network.surface_of(&from), network.surface_of(&to)]);
            let is_joined = *apart != surfaces && self.world.planner.can_reach(network, &from, &to);
            *apart = if is_joined { *apart } else { surfaces };
            is_joined
        }
    }

    /// Straight there, or round the outside of those who stand, if the map lets it.
    fn way_to(&self, Stand { spot: goal, round }: Stand, tray: &mut Tray) -> Option<Way> {
        let Self { view, kind, spot, ref ring, .. } = *self;
        let (is_settled, bystanders) = (self.rings_a_settled_unit(), self.world.bystanders_of(self.row));
        let bystanders =
            Bystanders { passes: if is_settled { Some(Firmness::Waiting) } else { bystanders.passes }, ..bystanders };
        let is_open = |from: Spot| view.sight(from, goal).is_some();
        let is_clear = |from: Spot| {
            bystanders.brushed(from, goal.at).is_some_and(|friends| friends == 0 || is_settled) && is_open(from)
        };
        if round.abs() <= kind.diameter() * 0.5 || is_clear(spot) {
            // It presses on friends in range, who can move inward.
            let presses =
                ring.depth > kind.diameter() || is_settled && spot.at.distance(goal.at) < 2.0 * kind.diameter();
            let pressing =
                Bystanders { passes: if presses { Some(Firmness::InRange) } else { bystanders.passes }, ..bystanders };
            return (pressing.brushed(spot, goal.at).is_some() && is_open(spot))
                .then(|| Way::Found(Route::straight(spot, goal)));
        }

        let outside = -kind.diameter() * MARKEDLY;
        let stride = (kind.diameter().max(round.abs() / (MOST_TRIES / 2) as f32)).copysign(round);
        let (mut corners, mut count) = ([Waypoint::default(); MOST_TRIES], 0);
        let (mut from, mut at, last) = (spot, ring.onto(spot.at, outside), ring.onto(goal.at, outside));
        while count == 0 || !is_clear(from) && from.at != last {
            tray.work += 2 * SIGHT_WORK;
            at = if at.distance(last) < stride.abs() * MARKEDLY { last } else { ring.along(at, outside, stride) };
            from = Spot { at, node: bystanders.passage(from, at)?.node };
            *corners.get_mut(count)? = Waypoint::at(from);
            count += 1;
        }
        is_open(from).then(|| {
            Waypoint::measure(&mut corners[..count]);
            tray.corners.extend(&corners[..count]);
            Way::Round((tray.corners.len() - count) as u32..tray.corners.len() as u32)
        })
    }
}
