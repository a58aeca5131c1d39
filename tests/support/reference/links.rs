//! Links as one class can use them.

use warpath::{LinkId, Map, Point};

use super::super::geometry::{Outline, apart, plane};
use super::{MUST_PASS, Reference, Slide};

/// How far a unit's rim may be from the end of a link when it enters or leaves.
const LINK_REACH: f64 = 1.5;
/// How far a clear place between obstacles may be from the stand point by which it is reached.
const TIE_REACH: f64 = 12.0;

/// One direction of an open link that admits the class.
pub struct Leap {
    pub link: LinkId,
    /// Its entry and its exit.
    pub ends: [Point; 2],
    pub seconds: f64,
    landings: [Landing; 2],
}

/// How one end of a link meets the search grid.
#[derive(Clone)]
enum Landing {
    /// The disc fits on the end itself, and slides from there to this stand point.
    Certain(Slide),
    /// The planner chooses a place near by, if it finds one. It then leads to one of these nodes.
    Possible(Vec<usize>),
}

impl Reference {
    /// Takes a link from `from` on `node` to `to`, unless the class cannot. The depth is that at `to`.
    pub fn cross(&self, link: LinkId, node: usize, from: &[f32], to: &[f32; 3]) -> Option<Slide> {
        let mut entered =
            self.leaps.iter().filter(|leap| leap.link == link && self.is_at_link_end(node, from, leap.ends[0]));
        entered.find_map(|leap| {
            let is_exit =
                |&node: &usize| self.allows_height(node, to[2]) && self.is_at_link_end(node, to, leap.ends[1]);
            let node = self.stack(plane(to).floor().as_ivec2()).find(is_exit)?;
            Some(Slide { node, depth: self.depth_at(node, to), seconds: leap.seconds })
        })
    }

    /// Whether a unit on `node` at `at` may enter or leave a link at `end`: it is near enough, with no
    /// barrier between.
    pub fn is_at_link_end(&self, node: usize, at: &[f32], end: Point) -> bool {
        let is_near = apart(at, &end.position()) <= f64::from(self.class.radius()) + LINK_REACH;
        is_near && self.slide(node, at, &end.position()).is_some_and(|slide| Some(slide.node) == self.node_of(end))
    }

    fn node_of(&self, point: Point) -> Option<usize> {
        self.locate(&point.position().into_iter().chain(point.height()).collect::<Vec<_>>())
    }

    pub(super) fn add_leaps(&mut self, map: &Map) {
        let gates = map.obstacles().filter(|&(id, _)| map.open_to(id).unwrap().is_some());
        let gates: Vec<_> = gates.map(|(_, shape)| Outline::of(shape)).collect();
        for (id, link) in map.links().filter(|(_, link)| link.is_open() && link.admits(self.id)) {
            let (from, to, seconds) = (link.from(), link.to(), link.seconds().into());
            let [Some(entry), Some(exit)] = [from, to].map(|end| self.landing(end, &gates)) else { continue };
            if link.is_both_ways() {
                self.leaps.push(Leap { link: id, ends: [to, from], seconds, landings: [exit.clone(), entry.clone()] });
            }
            self.leaps.push(Leap { link: id, ends: [from, to], seconds, landings: [entry, exit] });
        }
    }

    /// `None` if the class cannot use the end's cell. An end keeps clear of gates, open or shut.
    fn landing(&self, end: Point, gates: &[Outline]) -> Option<Landing> {
        let (node, at, radius) = (self.node_of(end)?, end.position(), f64::from(self.class.radius()));
        let nearest_stand = at.map(|value| (value + (0.5 - self.inset())).floor() + self.inset());
        let is_beside_gate = gates.iter().any(|gate| gate.gap([plane(&at), plane(&nearest_stand)]) < radius + 1.5);
        let tie = self.slide(node, &at, &nearest_stand).filter(|slide| {
            !is_beside_gate && slide.depth <= MUST_PASS && self.moves(slide.node, MUST_PASS).next().is_some()
        });
        let is_near = |&node: &usize| apart(&self.stand(node), &at) <= radius + LINK_REACH + TIE_REACH;
        Some(tie.map_or_else(|| Landing::Possible((0..self.nodes.len()).filter(is_near).collect()), Landing::Certain))
    }
}

impl Leap {
    pub(super) fn is_entered_from(&self, node: usize, graze: f64) -> bool {
        let is_certain = matches!(self.landings, [Landing::Certain(_), Landing::Certain(_)]);
        (is_certain || graze > MUST_PASS) && self.landings[0].nodes().binary_search(&node).is_ok()
    }

    /// The nodes that it leads to from its entry, and the seconds to each.
    pub(super) fn exits(&self, graze: f64) -> Vec<(usize, f64)> {
        match &self.landings {
            [Landing::Certain(entry), Landing::Certain(exit)] if graze <= MUST_PASS => {
                vec![(exit.node, entry.seconds + self.seconds + exit.seconds)]
            }
            [_, exit] => exit.nodes().iter().map(|&exit| (exit, self.seconds)).collect(),
        }
    }
}

impl Landing {
    /// In rising order.
    fn nodes(&self) -> &[usize] {
        match self {
            Self::Certain(slide) => std::slice::from_ref(&slide.node),
            Self::Possible(nodes) => nodes,
        }
    }
}
