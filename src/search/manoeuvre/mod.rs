//! Manoeuvres: how a vehicle with a turning circle gets onto its route, round its corners and into its last place.

mod course;
mod curves;
mod drivable;
mod leg;
mod stage;
mod track;
mod tree;

use glam::Vec2;

pub(crate) use drivable::Driven;
pub(crate) use leg::{Chassis, Gear, Leg, Pose};

use super::Searcher;
use super::detour::Bystanders;
use super::network::Network;
use crate::map::Spot;
use course::Course;
use stage::{Memory, ON_CORNER, Place, Stage};
use track::Track;

/// Setting a manoeuvre up is worth so many fine expansions.
const WORK_PER_MANOEUVRE: u32 = 5;
/// On a long leg the next stage begins this share of a run-up before the corner, so that it takes that corner in.
const NEXT_STAGE: f32 = 0.95;
/// Unless the vehicle is to drive all of it, standing units count on so many run-ups of the line that it ends facing.
const WATCHED: f32 = 2.0;
/// The cosine of an angle that is too small to park again for.
const ALIGNED: f32 = 0.999_99;

/// What a manoeuvre is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Drive<'a> {
    pub chassis: Chassis,
    pub from: Pose,
    /// How it rolls now, unless it stands.
    pub gear: Option<Gear>,
    /// Two or more corners with no link between them. It heads for the second, and the first is where that leg began.
    pub route: &'a [Spot],
    /// The heading to have at the route's end.
    pub facing: Option<Vec2>,
    /// Whether the legs must go all the way, and not only until it is on the route.
    pub to_the_end: bool,
    /// Only those that block count.
    pub bystanders: Option<Bystanders<'a>>,
    pub work_limit: u32,
}

/// Where the legs leave a vehicle. Each number is that of the corner that it heads for next, or the route's length if
/// only its last turn is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It faces that corner along an open line, and is past those that were within its run-up.
    Joined(usize),
    /// It is on the route's end, with the heading that it should have.
    Arrived,
    /// No manoeuvre takes all the corners within its run-up. The legs lead to the farthest that it can get to, where
    /// it should ask again. If there are none, it must pivot.
    BoxedIn(usize),
    /// The same, but more work might find one.
    OutOfWork(usize),
}

#[derive(Debug, Default)]
pub(super) struct Manoeuvres {
    legs: Vec<Leg>,
    memory: Memory,
    beyond: Vec<f32>,
    /// The part of a path between two links.
    route: Vec<Spot>,
    pub work: u32,
}

impl Searcher {
    /// Plans a manoeuvre, and leaves the path as it is.
    pub fn manoeuvre(&mut self, network: Network, drive: &Drive) -> Ending {
        self.reset_work();
        self.manoeuvres.plan(network, drive)
    }

    /// Those of the last manoeuvre.
    pub fn legs(&self) -> &[Leg] {
        &self.manoeuvres.legs
    }
}

impl Manoeuvres {
    fn plan(&mut self, network: Network, drive: &Drive) -> Ending {
        let track = Track::new(network.view, drive.bystanders, drive.chassis);
        track.charge(WORK_PER_MANOEUVRE);
        self.legs.clear();
        let ending = if drive.route.len() < 2 { Ending::Arrived } else { self.plan_stages(network, &track, drive) };
        self.work = self.work.saturating_add(track.work());
        ending
    }

    fn plan_stages(&mut self, network: Network, track: &Track, drive: &Drive) -> Ending {
        let &Drive { chassis, route, facing, .. } = drive;
        // A mover may graze what a plan keeps clear of.
        let spot = network.view.pushed_clear(drive.from.spot).unwrap_or(drive.from.spot);
        let (mut pose, mut gear, mut next) = (Pose { spot, ..drive.from }, drive.gear, 1);
        Course::measure(route, &mut self.beyond);
        loop {
            next += route[next..].iter().take_while(|corner| corner.at.distance(pose.spot.at) < ON_CORNER).count();
            if next == route.len() && facing.is_none_or(|facing| facing.dot(pose.heading) > ALIGNED) {
                return Ending::Arrived;
            }
            let farthest = Place { twig: 0, next };
            next = next.min(route.len() - 1);
            let course = Course::new(route, &self.beyond, facing, pose.spot.at, next, chassis.run_up());
            let watched = if drive.to_the_end { f32::INFINITY } else { WATCHED * chassis.run_up() };
            self.memory.tree.plant(pose, gear);
            let stage =
                Stage { network, track, chassis, course, watched, memory: &mut self.memory, best: None, farthest };
            let (ending, twig) = stage.run(drive.work_limit);
            self.memory.tree.unroll(chassis, twig, &mut self.legs);
            let Ending::Joined(corner) = ending else { return ending };
            if !drive.to_the_end {
                return ending;
            }
            let reached = &self.memory.tree.twigs[twig];
            (pose, gear, next) = (reached.pose, reached.gear, corner);
            let is_end = next == route.len() - 1 && facing.is_none();
            if let Some(leg) =
                run_towards(network, pose, route[next], if is_end { 0.0 } else { NEXT_STAGE * chassis.run_up() })
            {
                self.legs.push(leg);
                (pose, gear) = (leg.to, Some(Gear::Forward));
            }
        }
    }
}

/// The straight along an open line to a corner, up to so many cells `short` of it.
fn run_towards(network: Network, from: Pose, corner: Spot, short: f32) -> Option<Leg> {
    let (heading, distance) = (corner.at - from.spot.at).normalize_and_length();
    let (at, length) = (corner.at - heading * short, Some(distance - short).filter(|&length| length > 0.0)?);
    let node = network.view.trace(from.spot, at, |_, _, _, _| true).map_or(corner.node, |slide| slide.node);
    let (from, to) = (Pose { heading, ..from }, Pose { spot: Spot { at, node }, heading });
    Some(Leg { from, to, gear: Gear::Forward, length, curvature: 0.0 })
}
