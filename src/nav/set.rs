//! The navigation data of all classes. Those with equal traits share one copy.

use super::grid::Traits;
use super::{Nav, NavGrid, NavHierarchy};
use crate::error::Result;
use crate::map::{Class, Edit, Map, ObstacleId};
use crate::workers::Workers;

#[derive(Clone, Debug, Default)]
pub(crate) struct Navs(Vec<Nav>);

impl Navs {
    /// Gives the number of the class's data, and its speed in cells a second at weight 1.
    pub fn add(&mut self, map: &Map, class: &Class, workers: &Workers) -> (usize, f32) {
        let (traits, speed) = Traits::of(class, map);
        let nav = self.0.iter().position(|nav| *nav.traits() == traits).unwrap_or_else(|| {
            self.0.push(Nav::build(map, traits, workers));
            self.0.len() - 1
        });
        (nav, speed)
    }

    /// Edits the map, and has the data follow.
    pub fn apply(&mut self, map: &mut Map, edit: Edit, workers: &Workers) -> Result<Option<ObstacleId>> {
        let changed = map.reach_of(edit)?;
        let placed = map.apply(edit)?;
        if changed.count() > 0 {
            self.0.iter_mut().for_each(|nav| nav.update(map, changed, workers));
        }
        Ok(placed)
    }

    /// Does in parallel all the work that edits have left to do.
    pub fn prepare(&self, map: &Map, workers: &Workers) {
        let stale = self.0.iter().filter(|nav| !nav.is_current());
        if stale.clone().next().is_some() {
            workers.run(stale, |nav| _ = nav.hierarchy(map));
        }
    }

    #[inline]
    pub fn view<'a>(&'a self, nav: usize, map: &'a Map) -> NavGrid<'a> {
        self.0[nav].view(map)
    }

    #[inline]
    pub fn hierarchy<'a>(&'a self, nav: usize, map: &'a Map) -> NavHierarchy<'a> {
        self.0[nav].hierarchy(map)
    }
}
