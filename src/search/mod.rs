//! One query: locate its ends, search, refine, smooth, and go round standing units.
//!
//! Each room uses only those before it: `kernel`, `ends`, `network`, `route`, `detour`, `manoeuvre`, `questions`.

mod detour;
mod ends;
mod kernel;
mod manoeuvre;
mod network;
mod questions;
mod route;

use glam::{IVec2, Vec2};

pub(crate) use detour::{Bystanders, Disc, Discs, Firmness};
pub(crate) use ends::{End, Mark, Ray, Sight, Zone};
pub(crate) use kernel::{CELL, Fine, Frontier, Limits, Pace, Rules};
pub(crate) use manoeuvre::{Chassis, Drive, Ending, Gear, Leg, Pose};
pub(crate) use network::{Breach, Hazards, Links, Network};

use crate::nav::Corner;
use crate::point::Point;
use ends::Goals;

/// Work is counted in fine expansions. These are worth as much time.
const WORK_PER_QUERY: u32 = 20;
const WORK_PER_CORNER: u32 = 6;
/// The work of a short search round standing units, which no cap cuts short.
pub(crate) const SHORT_DETOUR: u32 = 150;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Destination<'a> {
    /// A point, and a range to it.
    Point(Point, f32),
    /// Whichever mark is quickest to get within a range of.
    Quickest(&'a [Mark], f32),
    /// The same, with a clear shot at it.
    InSight(&'a [Mark], f32, Sight),
    /// At least so far from a point.
    Away(Vec2, f32),
}

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub from: Point,
    pub to: Destination<'a>,
    pub exact: bool,
    pub bystanders: Option<Bystanders<'a>>,
}

/// The most work that a query may take in all.
#[derive(Clone, Copy)]
pub(crate) struct Cap {
    pub work: u32,
    /// Whether its search on the bare map goes on beyond that.
    pub must_find_a_way: bool,
}

impl Cap {
    pub const NONE: Self = Self { work: u32::MAX, must_find_a_way: true };
}

/// A search on the bare map has come to its [`Cap`].
pub(crate) struct OutOfWork;

/// What standing units did to a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hindrance {
    #[default]
    None,
    /// It goes round them.
    Avoided,
    /// They cover its end, so it stops beside them.
    Occupied,
    /// They bar every way, so it stops where it comes closest.
    Blocked,
    /// The search round them reached its work limit, so it is the path over the bare map.
    Unfinished,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    /// Whether the bare map lets the unit reach its goal.
    pub reachable: bool,
    pub hindrance: Hindrance,
    /// The place among the marks of the one that the path leads to, or toward.
    pub mark: usize,
}

/// The memory of one thread's searches. Nothing in it outlives a query.
#[derive(Debug, Default)]
pub(crate) struct Searcher {
    /// The last query's result.
    pub path: Vec<Corner>,
    /// What that path breaks. Standing units have no bearing on one that breaks anything.
    pub breaches: Vec<Breach>,
    pub fine: Fine,
    pub reach: network::Reach,
    /// A rival to the path, and two parts of one.
    spare: Vec<Corner>,
    tail: Vec<Corner>,
    piece: Vec<Corner>,
    shortlist: route::Shortlist,
    goals: Vec<End>,
    goal_sectors: Vec<u32>,
    frames: Vec<(f32, IVec2)>,
    coarse: kernel::Coarse,
    approaches: Vec<route::Approach>,
    shortcuts: route::Shortcuts,
    dodger: route::Dodger,
    undodged: Vec<Corner>,
    piece_tolls: Vec<f32>,
    hop_tolls: route::HopTolls,
    cut: questions::CutScratch,
    travel: questions::TravelScratch,
    samples: detour::Samples,
    strikes: detour::Strikes,
    manoeuvres: manoeuvre::Manoeuvres,
    driven: manoeuvre::Driven,
    smoothed: u32,
    /// The expansions beside standing units. Each takes twice the time of another.
    crowded: u32,
    /// The work of setting a query up, of listing the rims of zones, and of finding what is closest to those out of reach.
    other_work: u32,
    /// The work at which going round standing units must stop.
    work_end: u32,
    /// The same for the search on the bare map, while one with a cap is under way.
    bare_end: Option<u32>,
    /// The work at which it stops making a way cheaper that it has found.
    cap: u32,
}

impl Searcher {
    /// `None` if the class has no place on the map.
    pub fn solve(&mut self, network: Network, request: Request) -> Option<Outcome> {
        self.solve_within(network, request, Cap::NONE).ok().flatten()
    }

    pub fn solve_within(
        &mut self,
        mut network: Network,
        request: Request,
        cap: Cap,
    ) -> Result<Option<Outcome>, OutOfWork> {
        self.reset_work();
        self.other_work = WORK_PER_QUERY;
        self.path.clear();
        self.breaches.clear();
        let Some(start) = network.intact().start_at(request.from) else { return Ok(None) };
        self.cap = cap.work;
        self.bare_end = (!cap.must_find_a_way).then_some(cap.work);
        let (mut outcome, mut zone) = self.go(network, start, &request);
        if network.view.breaches() {
            network.list_breaches(&self.path, &mut self.breaches);
            network = network.breaching(false);
            // Without prices the search is more exact.
            if self.breaches.is_empty() && self.path.len() > 2 && !request.exact {
                (outcome, zone) = self.go(network, start, &request);
            }
        }
        if self.bare_end.take().is_some_and(|end| self.work() >= end) {
            return Err(OutOfWork);
        }
        let heeds =
            |bystanders: &Bystanders| !request.exact && !bystanders.discs.is_empty() && self.breaches.is_empty();
        if let Some(bystanders) = request.bystanders.filter(heeds) {
            let limit = bystanders.work_limit.min(cap.work.saturating_sub(self.work()).max(SHORT_DETOUR));
            self.work_end = self.work().saturating_add(limit);
            outcome.hindrance = self.avoid(network, Bystanders { view: network.view, ..bystanders }, zone);
            // Counted only now, so that a search gets as far in a crowd as in the open.
            self.other_work += std::mem::take(&mut self.crowded).min(self.work_left());
        }
        Ok(Some(outcome))
    }

    /// Sets the path to the way over the bare map. Also gives the zone that it ends in, if any other place there
    /// would do as well.
    #[inline]
    fn go(&mut self, network: Network, mut start: End, request: &Request) -> (Outcome, Option<Zone>) {
        self.path.clear();
        self.path.push(Corner::new(start.spot, 0.0));
        let found = match request.to {
            Destination::Point(point, 0.0) if let Some(goal) = self.reach.join(network, &mut start, point) => {
                self.go_to(network, &start, &goal, request.exact);
                (Outcome { reachable: true, ..Outcome::default() }, None)
            }
            Destination::InSight(marks, within, sight) => {
                // The quickest place in range mostly has a clear shot, which spares trying all the others.
                let (outcome, zone) =
                    self.go_into(network, &start, Destination::Quickest(marks, within), request.exact);
                let zone = zone.map(|zone| zone.in_sight(sight, network.team));
                if zone.is_none_or(|zone| self.path.last().is_some_and(|end| zone.holds(network.view, end.spot()))) {
                    (outcome, zone)
                } else {
                    self.path.truncate(1);
                    self.go_into(network, &start, request.to, request.exact)
                }
            }
            destination => self.go_into(network, &start, destination, request.exact),
        };
        self.path.dedup_by(|next, corner| next.spot() == corner.spot() && next.link().is_none());
        found
    }

    /// Sets the path, which holds the start, to the way to an end that can be reached.
    fn go_to(&mut self, network: Network, start: &End, goal: &End, exact: bool) {
        if exact {
            self.route_exactly(network, start, Goals::one(goal));
            return;
        }
        let (from, to) = (start.spot, goal.spot);
        match network.view.sight(from, to).map(|cost| Corner::new(to, cost)) {
            Some(direct) if network.is_best(from, &direct, from.at.distance(to.at)) => self.path.push(direct),
            None if network.is_better_backwards(start, goal) => self.route_backwards(network, start, goal),
            direct => _ = self.route(network, start, Goals::one(goal), direct),
        }
    }

    /// Sets the path to the way into a destination, or toward it.
    fn go_into(&mut self, network: Network, start: &End, to: Destination, exact: bool) -> (Outcome, Option<Zone>) {
        let wanted = route::Wanted { to, radius: network.view.grid.traits.radius, team: network.team, widened: None };
        self.reach.begin(network.surface_of(start));
        // A lone point is here because it cannot be reached.
        let is_hopeless = matches!(to, Destination::Point(_, 0.0));
        let entered = if is_hopeless { None } else { self.approach(network, start, &wanted, exact) };
        let taken = entered.or_else(|| {
            self.path.truncate(1);
            self.come_near(network, start, &wanted, exact)
        });
        let Some(mark) = taken.map(|taken| taken.number) else { return (Outcome::default(), None) };
        let ends_in = |zone: &Zone| self.path.last().is_some_and(|end| zone.holds(network.view, end.spot()));
        let zone = Some(wanted.zone(mark)).filter(|zone| zone.sole_point().is_none() && ends_in(zone));
        (Outcome { reachable: entered.is_some() || zone.is_some(), hindrance: Hindrance::None, mark }, zone)
    }

    /// The work that going round standing units may still take.
    fn work_left(&self) -> u32 {
        self.work_end.saturating_sub(self.work())
    }

    /// The same for the search on the bare map. At 0, what it finds is thrown away.
    fn bare_work_left(&self) -> u32 {
        self.bare_end.map_or(u32::MAX, |end| end.saturating_sub(self.work()))
    }

    fn reset_work(&mut self) {
        (self.fine.work, self.coarse.work, self.manoeuvres.work, self.smoothed, self.other_work) = (0, 0, 0, 0, 0);
    }

    /// The work that the last query or manoeuvre took.
    pub fn work(&self) -> u32 {
        let searches = self.fine.work.saturating_add(self.manoeuvres.work);
        searches.saturating_add(self.coarse.work + self.smoothed * WORK_PER_CORNER).saturating_add(self.other_work)
    }
}
