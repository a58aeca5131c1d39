//! Leads a path past the areas that it crosses, by straight legs between points just outside them.
//!
//! A leg is bent round the area that costs it most, and then both its halves are treated alike. That is many times
//! quicker than a search over the grid, and does for all but tangles of areas and walls.

use glam::Vec2;
use smallvec::SmallVec;

use crate::map::Spot;
use crate::nav::{Corner, total_cost};
use crate::search::network::{Hazard, Network};

/// A toll of less is not worth a wider search.
pub(super) const TRIFLE: f32 = 0.5;
/// A bend must save more than this.
const LEAST_GAIN: f32 = 0.02;
/// Bending a whole leg may cost this much beyond the length that it adds. If it costs more, it has left a road.
const ROAD_SLACK: f32 = 0.5;
/// Such a leg, or one that would meet a wall, is left so many of the area's radii before and after the area, and
/// between these numbers of cells.
const LEAD: f32 = 2.5;
const LEAD_CELLS: (f32, f32) = (3.0, 64.0);
/// No cut is made within so many cells of a corner.
const NEAR_CORNER: f32 = 0.5;
/// A cut stays if it adds fewer cells than this to the way between its neighbours.
const GENTLE_KINK: f32 = 0.1;
/// One that adds fewer than this is no corner at all.
const NO_KINK: f32 = 1e-3;
/// So many areas that touch each other are left to the fine search.
const MOST_TOUCHING: usize = 8;
/// A leg on which so many areas cannot be dodged is left to the fine search.
const MOST_TRIES: usize = 4;
/// Looking for a leg's areas, or for its walls, is worth so many fine expansions.
const WORK_PER_LEG: u32 = 3;
/// No leg is bent after so much work for each cell of the path, and so much more.
const MOST_WORK: (f32, u32) = (4.0, 200);

/// What a corner is there for.
#[derive(Clone, Copy, Debug)]
enum Purpose {
    /// It has this place in the stretch as it came.
    Given(usize),
    /// It goes round an area, which lies on the side that a turn of this sign is to.
    Bend(f32),
    /// The path leaves or rejoins a leg there.
    Cut,
}

/// A corner, with what the leg to it pays once that is settled.
#[derive(Clone, Copy, Debug)]
struct Stop {
    corner: Corner,
    purpose: Purpose,
    tolls: Paid,
}

impl Stop {
    fn new(corner: Corner, purpose: Purpose) -> Self {
        Self { corner, purpose, tolls: Paid::default() }
    }

    fn price(&self) -> f32 {
        self.corner.cost + self.tolls.all
    }
}

/// The tolls on some legs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Paid {
    pub all: f32,
    /// The part that is not for an area in which the path begins or ends.
    pub avoidable: f32,
}

/// The legs that a bend replaces: from the last settled corner to the first one ahead that the area does not cover.
#[derive(Clone, Copy)]
struct Window<'a> {
    hazard: &'a Hazard,
    from: Corner,
    /// The place of its last corner among those ahead.
    last: usize,
    length: f32,
    cost: f32,
    /// To that area alone.
    toll: f32,
}

#[derive(Debug, Default)]
pub(crate) struct Dodger {
    settled: Vec<Stop>,
    /// The rest of the stretch, with its next corner last.
    ahead: Vec<Stop>,
    /// The slots of the areas that could not be dodged.
    borne: Vec<u32>,
    /// The direction of the given leg that is being bent, or of the line past a corner that is being moved.
    heading: Vec2,
    /// The ends of the path.
    ends: [Vec2; 2],
    /// That of the last path.
    pub work: u32,
}

type Crossings<'a> = SmallVec<[(&'a Hazard, f32); 16]>;

impl Dodger {
    /// Gives what is left to pay.
    pub(super) fn dodge(&mut self, network: Network, path: &mut Vec<Corner>) -> Paid {
        self.settled.clear();
        (self.ends, self.work) = ([path[0].at, path[path.len() - 1].at], 0);
        let most_work = (total_cost(path) / network.graph.fastest * MOST_WORK.0) as u32;
        for stretch in path.chunk_by(|_, next| next.link().is_none()) {
            self.dodge_stretch(network, stretch, most_work.saturating_add(MOST_WORK.1));
        }
        self.drop_needless(network);
        path.clear();
        path.extend(self.settled.iter().map(|stop| stop.corner));
        self.settled.iter().fold(Paid::default(), |sum, stop| Paid {
            all: sum.all + stop.tolls.all,
            avoidable: sum.avoidable + stop.tolls.avoidable,
        })
    }

    fn dodge_stretch(&mut self, network: Network, stretch: &[Corner], most_work: u32) {
        let given = |place: usize| Stop::new(stretch[place].loosened(), Purpose::Given(place));
        self.settled.push(given(0));
        self.ahead.extend((1..stretch.len()).rev().map(given));
        // The last given corner that is settled, as its place there and here. And the toll on the leg that it had.
        let (mut kept, mut first_toll) = ((0, self.settled.len() - 1), None);
        let mut crossings = Crossings::new();
        while let Some(&next) = self.ahead.last() {
            let from = self.settled[self.settled.len() - 1].corner;
            let tolls = self.list_crossings(network, from.at, next.corner.at, &mut crossings);
            if first_toll.is_none() {
                self.heading = next.corner.at - from.at;
            }
            let toll_before = *first_toll.get_or_insert(tolls.all);
            if tolls.all > LEAST_GAIN && self.work < most_work && self.bend_round_one(network, from, &mut crossings) {
                continue;
            }
            self.ahead.pop();
            self.settled.push(Stop { tolls, ..next });
            let Purpose::Given(place) = next.purpose else { continue };
            // Each bend was made in the hope that the areas on its own legs could be dodged too.
            let (before, after) = (&stretch[kept.0 + 1..=place], &self.settled[kept.1 + 1..]);
            if after.len() > 1
                && after.iter().fold(0.0, |sum, stop| sum + stop.price())
                    > total_cost(before) + toll_before + network.path_toll(before)
            {
                self.settled.truncate(kept.1 + 1);
                for place in kept.0 + 1..=place {
                    let tolls = self.list_crossings(network, stretch[place - 1].at, stretch[place].at, &mut crossings);
                    self.settled.push(Stop { tolls, ..given(place) });
                }
            }
            (kept, first_toll) = ((place, self.settled.len() - 1), None);
            self.borne.clear();
        }
    }

    fn list_crossings<'a>(&mut self, network: Network<'a>, from: Vec2, to: Vec2, list: &mut Crossings<'a>) -> Paid {
        let mut paid = Paid::default();
        list.clear();
        network.tolls.for_each_crossed(from, to, |hazard, toll| {
            paid.all += toll;
            paid.avoidable += if self.ends.iter().any(|&end| hazard.holds(end)) { 0.0 } else { toll };
            list.push((hazard, toll));
        });
        self.work += WORK_PER_LEG + list.len() as u32;
        paid
    }

    /// Tries the areas that the next leg crosses, the dearest first. Says whether it has bent the way round one.
    fn bend_round_one(&mut self, network: Network, from: Corner, crossings: &mut Crossings) -> bool {
        crossings.retain(|(hazard, toll)| *toll > LEAST_GAIN && !self.borne.contains(&hazard.slot));
        for _ in 0..MOST_TRIES {
            let Some(dearest) = (0..crossings.len()).max_by_key(|&place| crossings[place].1.to_bits()) else { break };
            let window = self.window(from, crossings.swap_remove(dearest));
            let (hazard, to) = (window.hazard, self.ahead[window.last].corner.at);
            if window.last + 1 < self.ahead.len() {
                self.heading = to - from.at;
            }
            let mut inside = [from.at, to].into_iter().filter(|&end| hazard.holds(end)).peekable();
            if inside.peek().is_some() {
                // What follows the way out may still go round the area, so it is not borne.
                let mut exits = inside.filter_map(|end| way_out(network, hazard, end));
                if exits.any(|exit| self.bend(network, window, exit)) {
                    return true;
                }
                continue;
            }
            if self.points_beside(network, window).into_iter().flatten().any(|at| self.bend(network, window, at)) {
                return true;
            }
            self.borne.push(hazard.slot);
        }
        false
    }

    fn window<'a>(&self, from: Corner, (hazard, toll): (&'a Hazard, f32)) -> Window<'a> {
        let (last, mut end) = (self.ahead.len() - 1, self.ahead[self.ahead.len() - 1].corner);
        let mut window = Window { hazard, from, last, length: from.at.distance(end.at), cost: end.cost, toll };
        while window.last > 0 && hazard.holds(end.at) {
            window.last -= 1;
            let before = std::mem::replace(&mut end, self.ahead[window.last].corner).at;
            window.length += before.distance(end.at);
            window.cost += end.cost;
            window.toll += hazard.toll(before, end.at);
        }
        window
    }

    /// The point on each side of a window's area, and of all that touch it, with the shorter way first.
    fn points_beside(&mut self, network: Network, Window { hazard, from, last, .. }: Window) -> [Option<Vec2>; 2] {
        let (from, to, mut cluster) = (from.at, self.ahead[last].corner.at, SmallVec::<[_; MOST_TOUCHING]>::new());
        cluster.push(hazard);
        let mut looked_at = 0;
        while let Some(&member) = cluster.get(looked_at) {
            if cluster.len() >= MOST_TOUCHING {
                return [None; 2];
            }
            network.tolls.for_each_touching(member, |other| {
                if cluster.iter().all(|known| known.slot != other.slot) {
                    cluster.push(other);
                }
            });
            (looked_at, self.work) = (looked_at + 1, self.work + 1);
        }
        // A bend that does not get on would lead back round what the last one passed.
        let gets_on = |at: &Vec2| (*at - from).dot(self.heading) > 0.0 && (to - *at).dot(self.heading) > 0.0;
        let outermost = |side: Vec2| {
            let points = cluster.iter().map(|member| member.beyond(side)).filter(gets_on);
            points.reduce(|best, at| if (at - best).dot(side) > 0.0 { at } else { best })
        };
        let aside = (to - from).normalize_or(Vec2::X).perp();
        let length = |at: Option<Vec2>| at.map_or(f32::INFINITY, |at| from.distance(at) + at.distance(to));
        let (left, right) = (outermost(-aside), outermost(aside));
        if length(left) < length(right) { [left, right] } else { [right, left] }
    }

    /// Leads a window by way of a point, if that is cheaper.
    fn bend(&mut self, network: Network, window: Window, at: Vec2) -> bool {
        let (Window { hazard, from, last, .. }, view) = (window, network.view.without_breach());
        let (next, end) = (self.ahead[self.ahead.len() - 1].corner, self.ahead[last]);
        // A leg that only clips the area will be bent again, for far less than its toll.
        let hoped = |from: Vec2, to: Vec2| match hazard.toll(from, to) {
            toll if toll > 0.0 && !hazard.holds(from) && !hazard.holds(to) => toll.min(hazard.reach) * 0.5,
            toll => toll,
        };
        let most = window.cost + window.toll - hoped(from.at, at) - hoped(at, end.corner.at) - LEAST_GAIN;
        let length = from.at.distance(at) + at.distance(end.corner.at);
        if length * network.graph.fastest >= most {
            return false;
        }
        let by_way = |from: Spot, to: Spot| {
            let bend = Corner::after(view.passage(from, at)?, at);
            Some((bend, view.sight(bend.spot(), to)?))
        };
        let purpose = Purpose::Bend((at - from.at).perp_dot(hazard.shape.centre - at));
        let leg_to = |stop: Stop, cost: f32| Stop { corner: stop.corner.costing(cost), ..stop };
        self.work += 2 * WORK_PER_LEG;
        if let Some((bend, rest)) = by_way(from.spot(), end.corner.spot())
            && bend.cost + rest < most.min(window.cost * length / window.length + ROAD_SLACK)
        {
            self.ahead.truncate(last);
            self.ahead.extend([leg_to(end, rest), Stop::new(bend, purpose)]);
            return true;
        }

        let before_end = self.ahead.get(last + 1).map_or(from, |stop| stop.corner);
        let lead = hazard.reach + (LEAD * hazard.reach).clamp(LEAD_CELLS.0, LEAD_CELLS.1);
        let leave = cut(network, from.spot(), &next, at, -lead);
        let rejoin = cut(network, before_end.spot(), &end.corner, at, lead);
        if leave.is_none() && rejoin.is_none() {
            return false;
        }
        self.work += 2 * WORK_PER_LEG;
        let Some((bend, back)) = by_way(leave.unwrap_or(from).spot(), rejoin.unwrap_or(end.corner).spot()) else {
            return false;
        };
        let rest = rejoin.map_or(0.0, |rejoin| (end.corner.cost - rejoin.cost).max(0.0));
        if leave.map_or(0.0, |leave| leave.cost) + bend.cost + back + rest >= most {
            return false;
        }
        self.ahead.truncate(last);
        self.ahead.push(leg_to(end, if rejoin.is_some() { rest } else { back }));
        self.ahead.extend(rejoin.map(|rejoin| leg_to(Stop::new(rejoin, Purpose::Cut), back)));
        self.ahead.push(Stop::new(bend, purpose));
        self.ahead.extend(leave.map(|leave| Stop::new(leave, Purpose::Cut)));
        true
    }

    /// Leaves out the cuts, and the bends that later ones have turned the wrong way, where that is cheaper.
    fn drop_needless(&mut self, network: Network) {
        let (view, mut kept, mut crossings) = (network.view.without_breach(), 1, Crossings::new());
        for index in 2..self.settled.len() {
            let (from, stop, next) = (self.settled[kept - 1].corner, self.settled[kept], self.settled[index]);
            let [before, kink, after] = [from.at, stop.corner.at, next.corner.at];
            let saving = || before.distance(kink) + kink.distance(after) - before.distance(after);
            let is_loose = match stop.purpose {
                Purpose::Given(_) => false,
                Purpose::Bend(turn) => (kink - before).perp_dot(after - kink) * turn <= 0.0,
                Purpose::Cut => !(NO_KINK..GENTLE_KINK).contains(&saving()),
            };
            let mut shortcut = || {
                let most = (stop.price() + next.price()) * (1.0 + f32::EPSILON * 16.0);
                let tolls = self.list_crossings(network, before, after, &mut crossings);
                let is_worth_testing = tolls.all + before.distance(after) * network.graph.fastest <= most;
                let cost = is_worth_testing.then(|| view.sight(from.spot(), next.corner.spot()))??;
                Some(Stop { corner: next.corner.costing(cost), tolls, ..next }).filter(|leg| leg.price() <= most)
            };
            let shortcut = if is_loose { shortcut() } else { None };
            kept += usize::from(shortcut.is_none());
            self.settled[kept] = shortcut.unwrap_or(next);
        }
        self.settled.truncate(kept + 1);
    }
}

/// The first point outside all areas on the shortest way out of one.
fn way_out(network: Network, hazard: &Hazard, inside: Vec2) -> Option<Vec2> {
    let (mut at, direction) = hazard.exit_from(inside);
    for _ in 0..MOST_TOUCHING {
        match network.tolls.covering(at) {
            Some(hazard) => at = hazard.beyond(direction),
            None => return Some(at),
        }
    }
    None
}

/// The point of a leg that lies so many cells past the one abreast of `at`, unless that is at or beyond an end.
fn cut(network: Network, from: Spot, to: &Corner, at: Vec2, past: f32) -> Option<Corner> {
    let (along, length) = (to.at - from.at).normalize_and_length();
    let cells =
        Some(along.dot(at - from.at) + past).filter(|cells| (NEAR_CORNER..length - NEAR_CORNER).contains(cells))?;
    network.part_of_leg(from, from.at + along * cells)
}
