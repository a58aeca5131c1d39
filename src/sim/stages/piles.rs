//! Unfolds units that were put on top of each other, which pushing would take minutes to part.

use glam::Vec2;

use crate::geometry::{cell_of, sunflower};
use crate::map::Spot;
use crate::search::Discs;
use crate::sim::units::Activity;
use crate::sim::world::World;

/// The places that are tried for each unit of a pile, since walls may hide most.
const TRIES: u32 = 12;
/// The diameters between the places.
const SPACING: f32 = 1.03;

impl World {
    /// Sends the idle units round one to free places that they can walk straight to, through each other.
    pub(super) fn unfold_pile(&mut self, row: usize) {
        let (units, mut pile) = (&self.state.roster.columns, Vec::new());
        if !matches!(units.activities[row], Activity::Resting(_)) {
            return;
        }
        let (centre, kind, view) = (units.spot(row), self.kind_of(row), self.view_of(row));
        self.for_each_within(centre.at, kind.diameter(), None, |other, _| {
            let is_level =
                self.disc_of(other, units.spot(other), None).shares_layer(view, centre.node, kind.body_height);
            if is_level && matches!(units.activities[other], Activity::Resting(_)) && units.gaits[other].factor > 0.0 {
                pile.push(other);
            }
        });
        pile.sort_unstable();
        let spacing = pile.iter().map(|&row| self.kind_of(row).diameter()).fold(0.0, f32::max) * SPACING;
        let (tries, mut others) = (TRIES * pile.len() as u32, Discs::default());
        let reach = (sunflower(tries).length() + 1.0) * spacing;
        self.list_units_within(centre.at, reach, |other| pile.binary_search(&other).is_err(), &mut others);
        let is_free = |spot: Spot| !others.overlap(view, spot, spacing * 0.5, kind.body_height);
        // In a crowd most places are taken, which is quicker to tell than whether the way there is open.
        let may_be_free = |&at: &Vec2| {
            let (map, cell) = (view.map, cell_of(at));
            map.bounds.contains(cell) && map.stack_at(cell).any(|node| is_free(Spot { at, node }))
        };
        let places = (0..tries).map(|seed| centre.at + sunflower(seed) * spacing).filter(may_be_free);
        let places =
            places.filter(|&at| view.passage(centre, at).is_some_and(|slide| is_free(Spot { at, node: slide.node })));
        let mut places: Vec<_> = places.take(pile.len()).collect();
        // Those that find no room share places, and push each other apart there.
        places.extend(places.is_empty().then_some(centre.at));
        for (&row, &place) in pile.iter().zip(places.iter().cycle()) {
            self.leave_off(row, Activity::Unfolding(place), None);
        }
    }
}
