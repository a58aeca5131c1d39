//! Turns a whole path into one that a vehicle can drive.

use glam::Vec2;

use super::curves::Piece;
use super::track::Track;
use super::{ALIGNED, Chassis, Drive, Ending, Gear, Leg, Manoeuvres, Pose, run_towards};
use crate::nav::{Corner, NavGrid, extend_to, total_cost};
use crate::search::Searcher;
use crate::search::detour::Bystanders;
use crate::search::network::Network;

/// What a drivable path has beside its corners.
#[derive(Debug, Default)]
pub(crate) struct Driven {
    /// The corners at which it changes gear. It sets off forwards, unless the first is among them.
    pub reversals: Vec<usize>,
    /// Those at which it must turn on the spot.
    pub pivots: Vec<usize>,
    /// The part of its cost that is driven backwards.
    pub cost_in_reverse: f32,
}

impl Searcher {
    /// Replaces the path by one from a heading, with its arcs as short chords.
    pub fn make_drivable(
        &mut self,
        network: Network,
        chassis: Chassis,
        (heading, facing): (Vec2, Option<Vec2>),
        bystanders: Option<Bystanders>,
    ) -> &Driven {
        let Self { path, spare, manoeuvres, driven, breaches, .. } = self;
        // No manoeuvre breaks anything, so only the path's own legs lead through what it does break.
        let (breaching, network) = (network, network.breaching(false));
        std::mem::swap(path, spare);
        path.clear();
        driven.reversals.clear();
        driven.pivots.clear();
        driven.cost_in_reverse = 0.0;
        let mut trail = Trail { view: network.view, track: Track::new(network.view, None, chassis), path, driven };
        let (mut route, mut heading) = (std::mem::take(&mut manoeuvres.route), Some(heading));
        let mut stretches = spare.chunk_by(|_, next| next.link().is_none()).peekable();
        while let Some(stretch) = stretches.next() {
            trail.path.push(stretch[0]);
            route.clear();
            route.extend(stretch.iter().map(Corner::spot));
            route.extend((route.len() == 1).then_some(route[0]));
            let facing = facing.filter(|_| stretches.peek().is_none());
            // It comes out of a link facing the way on.
            let heading = heading.take().or((route[1].at - route[0].at).try_normalize()).or(facing);
            let from = Pose { spot: route[0], heading: heading.unwrap_or(Vec2::X) };
            let work_limit = u32::MAX;
            let drive =
                Drive { chassis, from, gear: None, route: &route, facing, to_the_end: true, bystanders, work_limit };
            trail.drive(network, manoeuvres, drive);
        }
        manoeuvres.route = route;
        if !breaches.is_empty() {
            breaches.clear();
            breaching.list_breaches(path, breaches);
        }
        &self.driven
    }
}

/// A drivable path in the making.
struct Trail<'a> {
    view: NavGrid<'a>,
    track: Track<'a>,
    path: &'a mut Vec<Corner>,
    driven: &'a mut Driven,
}

impl Trail<'_> {
    /// Drives a route to its end, with a pivot wherever there is no manoeuvre.
    fn drive(&mut self, network: Network, manoeuvres: &mut Manoeuvres, mut drive: Drive) {
        let mut has_pivoted = false;
        loop {
            let ending = manoeuvres.plan(network, &drive);
            manoeuvres.legs.iter().for_each(|leg| self.add(leg));
            let (Ending::BoxedIn(next) | Ending::OutOfWork(next)) = ending else { return };
            let corner = drive.route.get(next).copied();
            drive.route = &drive.route[next.min(drive.route.len() - 1) - 1..];
            if let Some(leg) = manoeuvres.legs.last() {
                (drive.from, drive.gear, has_pivoted) = (leg.to, Some(leg.gear), false);
                continue;
            }
            let Some(straight) = corner.and_then(|corner| run_towards(network, drive.from, corner, 0.0)) else {
                return self.pivot();
            };
            if straight.from.heading.dot(drive.from.heading) < ALIGNED {
                self.pivot();
            }
            // The leg breaks something, or rounding fails what the path itself has passed.
            if has_pivoted {
                self.add(&straight);
            }
            (drive.from, has_pivoted) = (if has_pivoted { straight.to } else { straight.from }, !has_pivoted);
        }
    }

    fn pivot(&mut self) {
        let here = self.path.len() - 1;
        self.driven.pivots.extend((self.driven.pivots.last() != Some(&here)).then_some(here));
    }

    fn add(&mut self, leg: &Leg) {
        let (count, is_reverse) = (self.path.len(), leg.gear == Gear::Reverse);
        if leg.curvature != 0.0 {
            let (to, heading, side) = (leg.to.spot.at, leg.to.heading, leg.curvature.signum());
            let piece = Piece { to, heading, side, gear: leg.gear, length: leg.length };
            self.track.chords(leg.from, &piece, |spot| extend_to(self.view, self.path, spot));
        }
        extend_to(self.view, self.path, leg.to.spot);
        if self.path.len() > count && is_reverse != (self.driven.reversals.len() % 2 == 1) {
            self.driven.reversals.push(count - 1);
        }
        if is_reverse {
            self.driven.cost_in_reverse += total_cost(&self.path[count..]);
        }
    }
}
