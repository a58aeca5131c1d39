//! What it costs to break through obstacles.

use glam::Vec2;

use super::Network;
use crate::geometry::Area;
use crate::map::Spot;
use crate::nav::{Corner, NavHierarchy, PortalSideId};

/// An obstacle that a path passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Breach {
    /// The index of the corner at which the leg into it begins.
    pub leg: usize,
    pub slot: u32,
    pub seconds: f32,
}

impl Network<'_> {
    /// The same for a unit that may break what can be broken, at the price of its seconds.
    #[inline]
    pub fn breaching(self, breach: bool) -> Self {
        Self { hierarchy: self.hierarchy.for_planning(self.team, breach), ..self }
    }

    /// Its hierarchy with all that would have to be broken in the way.
    #[inline]
    pub(crate) fn intact(&self) -> NavHierarchy<'_> {
        NavHierarchy { view: self.view.without_breach(), ..self.hierarchy }
    }

    /// The price of breaking what is entered on leaving a sector by a portal side.
    #[inline]
    pub(crate) fn side_price(&self, side: PortalSideId) -> f32 {
        if self.view.breaches() { self.breach_seconds(side) * self.speed } else { 0.0 }
    }

    /// The same for a leg.
    pub(super) fn leg_price(&self, from: Spot, to: Vec2) -> f32 {
        let mut seconds = 0.0;
        self.for_each_entered(from, to, |_, more| seconds += more);
        seconds * self.speed
    }

    /// Lists what a path breaks, in the order that it comes to them.
    pub(crate) fn list_breaches(&self, path: &[Corner], breaches: &mut Vec<Breach>) {
        for (leg, ends) in path.windows(2).enumerate().filter(|(_, ends)| ends[1].link().is_none()) {
            self.for_each_entered(ends[0].spot(), ends[1].at, |slot, seconds| {
                if breaches.iter().all(|breach| breach.slot != slot) {
                    breaches.push(Breach { leg, slot, seconds });
                }
            });
        }
    }

    /// Gives `visit` the slot and the seconds of each obstacle that a slide must break and does not begin in.
    fn for_each_entered(&self, from: Spot, to: Vec2, mut visit: impl FnMut(u32, f32)) {
        let (view, radius) = (self.view, self.view.grid.clearance);
        if view.without_breach().passage(from, to).is_some() {
            return;
        }
        let mut last_layer = view.map.layer_of(from.node);
        view.trace(from, to, |node, _, enter, leave| {
            let (layer, [enter, leave]) =
                (view.map.layer_of(node), [enter, leave].map(|share| from.at.lerp(to, share)));
            let is_new_layer = std::mem::replace(&mut last_layer, layer) != layer;
            let near = || view.map.obstacles.near_on(layer, Area::around(enter, leave, radius));
            for (index, (slot, shape)) in near().enumerate() {
                if let Some(seconds) = view.must_break(slot)
                    && shape.blocks(enter, leave, radius)
                    && (is_new_layer || !shape.covers(enter, radius))
                    && near().take(index).all(|(earlier, _)| earlier != slot)
                {
                    visit(slot, seconds);
                }
            }
            true
        });
    }
}
