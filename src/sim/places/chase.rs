//! Keeps a follower's route ending at its target, with a search only where it cannot see that.

use super::leads::{Lead, Seeker, Tray, Way};
use crate::map::Spot;
use crate::search::Hindrance;
use crate::sim::orders::Quarry;
use crate::sim::routes::Route;
use crate::sim::tuning::{ARRIVING, DRIFT, FAR, MARKEDLY, NEAR, ON_POINT, REACTION_TIME, SIGHT_WORK};
use crate::sim::units::{Placing, need};

impl Seeker<'_> {
    pub(super) fn chase(&self, tray: &mut Tray) -> Option<Lead> {
        let Self { world, row, spot, task, ref ring, .. } = *self;
        let (quarry, units, corners) = (self.record.quarry?, world.units(), world.state.arena.corners());
        let (mut route, remaining) = (units.routes[row], units.remaining(row));
        let drift = ring.zone.excess(route.end.at).max(0.0);
        let is_plain = route.exists && route.hindrance == Hindrance::None && !units.needs(row, need::PATH);
        if is_plain && drift == 0.0 && remaining > ARRIVING {
            return None;
        }
        tray.work += SIGHT_WORK;
        let may_bend = !units.needs(row, need::PATH)
            && route.left > 0
            && drift > 0.0
            && drift < 2.0 * NEAR
            && route.hindrance <= Hindrance::Avoided;
        let way = if let Some(end) = (ring.zone.excess(spot.at) < FAR).then(|| self.end_from(spot, &quarry)).flatten() {
            Way::Found(Route::straight(spot, end))
        } else if let Some(end) =
            route.last_corner(corners, spot).filter(|_| may_bend).and_then(|from| self.end_from(from, &quarry))
        {
            route.move_end(corners, spot, end);
            Way::Found(route)
        } else if task.placing != Placing::Open
            || !route.exists
            || remaining < ON_POINT
            || drift > DRIFT * remaining + ON_POINT && (task.reachable || quarry.velocity != glam::Vec2::ZERO)
        {
            Way::Sought { is_urgent: false }
        } else {
            Way::Kept
        };
        Some(Lead { placing: Placing::Open, goal: task.goal, way })
    }

    /// Where a straight way from a spot comes into range, if there is a quick one.
    fn end_from(&self, from: Spot, quarry: &Quarry) -> Option<Spot> {
        let (view, ring, lead) = (self.view, &self.ring, quarry.velocity * REACTION_TIME);
        // Near a brawl it walks up to the crowd, and waits there.
        let is_held = self.is_waiting || self.world.units().needs(self.row, need::HELP);
        let is_far = ring.zone.excess(from.at) > ARRIVING;
        let minds_others = is_held || (quarry.is_settled || is_far) && !self.record.is_a_throng();
        let open = |at| {
            let slide = if minds_others {
                self.world.bystanders_of(self.row).passage(from, at)
            } else {
                view.passage(from, at)
            };
            slide.map(|slide| (Spot { at, node: slide.node }, slide.cost))
        };
        let at = ring.onto(from.at, 0.0);
        let (end, cost) = open(at).filter(|&(end, _)| ring.zone.holds(view, end))?;
        let is_quick =
            cost <= from.at.distance(at) * view.weight(from.node).min(view.weight(end.node)) * MARKEDLY + NEAR;
        let is_parting = lead.dot(quarry.point.at - from.at) > 0.0;
        is_quick.then(|| if is_parting { open(at + lead).map_or(end, |(end, _)| end) } else { end })
    }
}
