//! Leads a path past the areas that it crosses, by straight legs between points just outside them.
//!
//! Each *window* of the path that pays a toll gets a tiny search over its own corners and a few such points. That
//! is many times quicker than a search over the grid, and does for all but tangles of areas and walls.

use glam::Vec2;

use crate::geometry::{Area, segment_gap_squared};
use crate::map::Spot;
use crate::nav::Corner;
use crate::search::network::{Hazard, Network};

/// A window reaches so many of an area's radii before and after it, and between these numbers of cells.
const LEAD: f32 = 2.5;
const LEAD_CELLS: (f32, f32) = (3.0, 64.0);
/// Areas that lie fewer cells apart along the path share a window.
const TOGETHER: f32 = 2.0;
/// A window with more areas than this is left to the fine search.
const MOST_HAZARDS: usize = 6;
/// How far outside an area, in cells, a path passes.
const BERTH: f32 = 0.02;
/// A circle of a greater radius, in cells, is never passed by way of a single point.
const SMALL: f32 = 6.0;
/// In radii, that point lies so far beside the centre. A way from a window's end to there then just misses the circle.
const ABREAST: f32 = 1.06;
/// A corner of the octagon round a circle of radius 1.
const OCTAGON: Vec2 = Vec2::new(0.414_214, 1.0);
/// A toll of less is not worth a wider search.
pub(super) const TRIFLE: f32 = 0.5;
/// The end of a window stays if it adds fewer cells than this to the way between its neighbours.
const GENTLE_KINK: f32 = 0.1;
/// One that adds fewer than this is no corner at all.
const NO_KINK: f32 = 1e-3;
/// Testing a leg is worth so many fine expansions.
const WORK_PER_LEG: u32 = 3;

/// A corner, with the toll on the leg to it.
#[derive(Clone, Copy, Debug)]
struct Tolled {
    corner: Corner,
    toll: f32,
    /// Whether it was put in as the end of a window.
    is_cut: bool,
}

impl Tolled {
    fn price(&self) -> f32 {
        self.corner.cost + self.toll
    }
}

/// A point that a window's search may pass.
#[derive(Clone, Copy, Debug)]
struct Stop {
    leg: Tolled,
    /// Whether it is a point of the path, which must be reached on its own layer.
    is_anchor: bool,
    is_closed: bool,
    price: f32,
    before: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Dodger {
    /// Each area that a stretch crosses, with the cells along that at which it may begin and end.
    crossings: Vec<(f32, f32, Hazard)>,
    /// Those of a window, and then those that its search has met.
    hazards: Vec<Hazard>,
    stops: Vec<Stop>,
    /// All that a leg between two of those can cross.
    near: Vec<Hazard>,
    dodged: Vec<Tolled>,
    /// The ends of the path.
    ends: [Vec2; 2],
    work: u32,
}

/// What is left to pay after dodging.
#[derive(Clone, Copy, Default)]
pub(super) struct Dodged {
    pub toll: f32,
    /// The part that is not for an area in which the path begins or ends.
    pub avoidable: f32,
    pub work: u32,
}

impl Dodger {
    pub(super) fn dodge(&mut self, network: Network, path: &mut Vec<Corner>) -> Dodged {
        self.dodged.clear();
        (self.ends, self.work) = ([path[0].at, path[path.len() - 1].at], 0);
        path.chunk_by(|_, next| next.link().is_none()).for_each(|stretch| self.dodge_stretch(network, stretch));
        self.drop_cuts(network);
        path.clear();
        path.extend(self.dodged.iter().map(|tolled| tolled.corner));
        let toll = self.dodged.iter().fold(0.0, |sum, tolled| sum + tolled.toll);
        let legs = self.dodged.windows(2);
        let avoidable = legs.fold(0.0, |sum, leg| sum + self.avoidable(network, leg[0].corner.at, &leg[1]));
        Dodged { toll, avoidable, work: self.work }
    }

    fn avoidable(&self, network: Network, from: Vec2, leg: &Tolled) -> f32 {
        let mut sum = 0.0;
        if leg.toll > 0.0 {
            network.tolls.for_each_crossed(from, leg.corner.at, |hazard, toll| {
                sum += if self.ends.iter().any(|&end| hazard.shape.covers(end, BERTH)) { 0.0 } else { toll };
            });
        }
        sum
    }

    fn dodge_stretch(&mut self, network: Network, stretch: &[Corner]) {
        let (mut crossings, mut length) = (std::mem::take(&mut self.crossings), 0.0);
        crossings.clear();
        for leg in stretch.windows(2) {
            let (along, cells) = (leg[1].at - leg[0].at).normalize_and_length();
            network.tolls.for_each_crossed(leg[0].at, leg[1].at, |hazard, _| {
                let middle = along.dot(hazard.shape.centre - leg[0].at);
                let (enter, leave) = ((middle - hazard.reach).max(0.0), (middle + hazard.reach).min(cells));
                crossings.push((length + enter, length + leave, *hazard));
            });
            length += cells;
        }
        crossings.sort_unstable_by_key(|(enter, _, hazard)| (enter.to_bits(), hazard.slot));
        self.work += WORK_PER_LEG * (stretch.len() + crossings.len()) as u32;
        self.dodged.push(Tolled { corner: stretch[0], toll: 0.0, is_cut: false });
        let (mut walk, mut rest) =
            (Walk { network, ahead: &stretch[1..], from: stretch[0].spot(), done: 0.0, spent: 0.0 }, &crossings[..]);
        while let Some(&(enter, mut leave, _)) = rest.first() {
            self.hazards.clear();
            while let Some((_, until, hazard)) = rest.split_off_first().copied() {
                leave = leave.max(until);
                note(&mut self.hazards, &hazard);
                if rest.first().is_none_or(|next| next.0 > leave + TOGETHER) {
                    break;
                }
            }
            let reach = self.hazards.iter().fold(0.0, |reach, hazard| hazard.reach.max(reach));
            let lead = (LEAD * reach).clamp(LEAD_CELLS.0, LEAD_CELLS.1);
            walk.go(enter - lead, &mut self.dodged);
            let first = self.dodged.len() - 1;
            walk.go(rest.first().map_or(f32::MAX, |next| leave.midpoint(next.0)).min(leave + lead), &mut self.dodged);
            self.dodge_window(network, first);
        }
        walk.go(f32::MAX, &mut self.dodged);
        self.crossings = crossings;
    }

    /// Replaces the corners after `first` by a cheaper way to the last.
    fn dodge_window(&mut self, network: Network, first: usize) {
        for is_wide in [false, true] {
            let is_tangled = self.hazards.len() > MOST_HAZARDS;
            self.hazards.truncate(if is_tangled { 0 } else { MOST_HAZARDS });
            let goal = self.dodged.len() - 1 - first;
            self.list_stops(first, is_wide);
            self.price_anchors(network, goal);
            if !is_tangled {
                self.search(network, goal);
            }
            self.dodged.truncate(first + 1);
            let trail = std::iter::successors(Some(goal), |&stop| Some(self.stops[stop].before));
            self.dodged.extend(trail.take_while(|&stop| stop != 0).map(|stop| self.stops[stop].leg));
            self.dodged[first + 1..].reverse();
            let legs = self.dodged[first..].windows(2);
            if is_tangled
                || legs.fold(0.0, |sum, leg| sum + self.avoidable(network, leg[0].corner.at, &leg[1])) <= TRIFLE
            {
                return;
            }
        }
    }

    /// Lists the areas among the stops, and sets the price of the way along the window's own corners.
    fn price_anchors(&mut self, network: Network, goal: usize) {
        let points = self.stops.iter().map(|stop| stop.leg.corner.at);
        let (low, high) = points.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        network.tolls.gather(Area::around(low, high, 0.0).clipped(network.view.map.bounds), &mut self.near);
        self.work += (1 + goal as u32) * work_per_leg(&self.near);
        for index in 1..=goal {
            let (before, stop) = (self.stops[index - 1], &mut self.stops[index]);
            stop.leg.toll = toll_among(&self.near, before.leg.corner.at, stop.leg.corner.at, |_| {});
            stop.price = before.price + stop.leg.price();
        }
    }

    /// Lists the window's own corners, and then points round its areas: few, or all if it `is_wide`.
    fn list_stops(&mut self, first: usize, is_wide: bool) {
        let window = &self.dodged[first..];
        self.stops.clear();
        for (index, &leg) in window.iter().enumerate() {
            self.stops.push(Stop {
                leg,
                is_anchor: true,
                is_closed: false,
                price: 0.0,
                before: index.saturating_sub(1),
            });
        }
        let ends = [window[0].corner.at, window[window.len() - 1].corner.at];
        let along = (ends[1] - ends[0]).normalize_or(Vec2::X);
        let mut add = |at: Vec2| {
            let leg = Tolled { corner: Corner::new(Spot { at, node: 0 }, 0.0), toll: 0.0, is_cut: false };
            self.stops.push(Stop { leg, is_anchor: false, is_closed: false, price: f32::INFINITY, before: 0 });
        };
        for hazard in &self.hazards {
            let (centre, radius) = (hazard.shape.centre, hazard.reach + BERTH);
            let mut add_mirrored = |axis: Vec2, corner: Vec2| {
                let signs = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
                let count = if corner.x == 0.0 { 2 } else { 4 };
                signs[..count].iter().for_each(|&signs| add(centre + axis.rotate(corner * Vec2::from(signs))));
            };
            match hazard.shape.radius() {
                None => add_mirrored(hazard.axis, Vec2::from(hazard.shape.size()) * 0.5 + BERTH),
                Some(..=SMALL) if !is_wide => add_mirrored(along, Vec2::Y * radius * ABREAST),
                Some(cells) => {
                    add_mirrored(along, OCTAGON * radius);
                    if cells > SMALL {
                        add_mirrored(along.perp(), OCTAGON * radius);
                    }
                }
            }
            ends.into_iter()
                .filter(|&end| hazard.shape.covers(end, f32::EPSILON))
                .for_each(|end| add(hazard.way_out(end)));
        }
    }

    /// A* from the first stop, in which every stop has a leg to every other until a test says otherwise.
    fn search(&mut self, network: Network, goal: usize) {
        let (view, fastest) = (network.view.without_breach(), network.graph.fastest);
        let Self { stops, hazards, near, work, .. } = self;
        let end = stops[goal].leg.corner.at;
        let least = |stop: &Stop| stop.price + stop.leg.corner.at.distance(end) * fastest;
        let mut next = Some(0);
        while let Some(here) = next {
            stops[here].is_closed = true;
            let Stop { leg: Tolled { corner: from, .. }, price: spent, .. } = stops[here];
            // The goal comes first, since a way to it rules most others out.
            for other in (0..=goal).rev().chain(goal + 1..stops.len()) {
                let (stop, to) = (stops[other], stops[other].leg.corner.at);
                let most = stop.price.min(stops[goal].price - to.distance(end) * fastest) - spent - BERTH;
                let least_cost = from.at.distance(to) * fastest;
                if stop.is_closed || least_cost >= most {
                    continue;
                }
                *work += work_per_leg(near);
                let toll = toll_among(near, from.at, to, |hazard| {
                    if hazards.len() < MOST_HAZARDS {
                        note(hazards, hazard);
                    }
                });
                if least_cost + toll < most
                    && let Some(slide) = view.passage(from.spot(), to)
                    && slide.cost + toll < most
                    && (!stop.is_anchor || slide.node == stop.leg.corner.node)
                {
                    let leg = Tolled { corner: Corner::after(slide, to), toll, ..stop.leg };
                    stops[other] = Stop { leg, price: spent + leg.price(), before: here, ..stop };
                }
            }
            let open = (0..stops.len()).filter(|&index| !stops[index].is_closed);
            next = open.min_by_key(|&index| least(&stops[index]).to_bits());
            next = next.filter(|&index| least(&stops[index]) < stops[goal].price);
        }
    }

    /// Leaves out the ends of windows where the way is cheaper without them.
    fn drop_cuts(&mut self, network: Network) {
        let (view, path, mut kept) = (network.view.without_breach(), &mut self.dodged, 1);
        for index in 2..path.len() {
            let (from, cut, next) = (path[kept - 1].corner, path[kept], path[index]);
            let most = (cut.price() + next.price()) * (1.0 + f32::EPSILON * 16.0);
            let [before, kink, after] = [from.at, cut.corner.at, next.corner.at];
            let saving = || before.distance(kink) + kink.distance(after) - before.distance(after);
            let shortcut = (cut.is_cut && !(NO_KINK..GENTLE_KINK).contains(&saving())).then(|| {
                self.work += WORK_PER_LEG;
                let toll = network.tolls.on_leg(from.at, next.corner.at);
                let is_worth_testing = toll + from.at.distance(next.corner.at) * network.graph.fastest <= most;
                let cost = is_worth_testing.then(|| view.sight(from.spot(), next.corner.spot()))??;
                Some(Tolled { corner: Corner::new(next.corner.spot(), cost), toll, ..next })
                    .filter(|leg| leg.price() <= most)
            });
            kept += usize::from(shortcut.flatten().is_none());
            path[kept] = shortcut.flatten().unwrap_or(next);
        }
        path.truncate(kept + 1);
    }
}

fn work_per_leg(near: &[Hazard]) -> u32 {
    /// Looking at so many areas is worth one more fine expansion.
    const AREAS_PER_WORK: u32 = 4;
    WORK_PER_LEG + near.len() as u32 / AREAS_PER_WORK
}

/// The toll of some areas on a leg. `visit` gets each that it crosses.
#[inline]
fn toll_among(near: &[Hazard], from: Vec2, to: Vec2, mut visit: impl FnMut(&Hazard)) -> f32 {
    let mut sum = 0.0;
    for hazard in near.iter().filter(|it| segment_gap_squared(it.shape.centre, from, to) < it.reach * it.reach) {
        let toll = hazard.toll(from, to);
        if toll > 0.0 {
            sum += toll;
            visit(hazard);
        }
    }
    sum
}

fn note(hazards: &mut Vec<Hazard>, hazard: &Hazard) {
    if hazards.iter().all(|known| known.slot != hazard.slot) {
        hazards.push(*hazard);
    }
}

/// Goes along a stretch, and copies it.
struct Walk<'a> {
    network: Network<'a>,
    ahead: &'a [Corner],
    from: Spot,
    /// The cells up to there, and the cost of what lies behind it on its leg.
    done: f32,
    spent: f32,
}

impl Walk<'_> {
    /// On to so many cells along the stretch, or to its end.
    fn go(&mut self, until: f32, copy: &mut Vec<Tolled>) {
        /// No cut is made within so many cells of a corner.
        const NEAR_CORNER: f32 = 0.25;
        while let Some(&corner) = self.ahead.first()
            && until > self.done + NEAR_CORNER
        {
            let (cells, rest) = (self.from.at.distance(corner.at), (corner.cost - self.spent).max(0.0));
            let share = (until - self.done) / cells;
            let cut = (until < self.done + cells - NEAR_CORNER).then(|| self.cut(corner.at, share, rest)).flatten();
            let reached = cut.unwrap_or(Corner::new(corner.spot(), rest));
            copy.push(Tolled { corner: reached, toll: 0.0, is_cut: cut.is_some() });
            self.from = reached.spot();
            match cut {
                Some(cut) => (self.done, self.spent) = (until, self.spent + cut.cost),
                None => (self.done, self.spent, self.ahead) = (self.done + cells, 0.0, &self.ahead[1..]),
            }
        }
    }

    /// The point a share of the way to the next corner, to which the way costs `rest`.
    fn cut(&self, next: Vec2, share: f32, rest: f32) -> Option<Corner> {
        let (view, at) = (self.network.view, self.from.at.lerp(next, share));
        if self.network.is_plain() {
            return Some(Corner::new(Spot { at, node: view.map.ground_node(at.as_ivec2()) }, rest * share));
        }
        view.trace(self.from, at, |_, _, _, _| true).map(|slide| Corner::after(slide, at))
    }
}
