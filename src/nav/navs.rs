//! The navigation data of all classes, and how it follows edits.
//!
//! An edit only marks areas. The grid is rebuilt by the next call that looks at it, and the
//! hierarchy by the next that searches, so many edits in a row pay for a frame once.

use super::deferred::Deferred;
use super::grid::{Altitudes, Grid, NavGrid, Traits};
use super::hierarchy::Hierarchy;
use super::landmarks::Survey;
use super::view::NavHierarchy;
use crate::error::Result;
use crate::geometry::Area;
use crate::map::{Class, Edit, Map, ObstacleId, Shared, clone_by_fields};
use crate::workers::Workers;

/// With fewer stale frames than this for each thread, threads take a class each.
const FRAMES_A_THREAD: usize = 4;

/// Classes with equal traits share one copy.
#[derive(Debug, Default)]
pub(crate) struct Navs {
    navs: Vec<Nav>,
}

clone_by_fields!(Navs { navs });

impl Navs {
    /// Gives the number of the class's data, and its speed in cells a second at weight 1.
    pub fn add(&mut self, map: &Map, class: &Class, workers: &Workers) -> (usize, f32) {
        let (traits, speed) = Traits::of(class, map);
        let nav = self.navs.iter().position(|nav| nav.traits == traits).unwrap_or_else(|| {
            let nav = Nav::new(map, traits);
            nav.hierarchy(map, Some(workers));
            self.navs.push(nav);
            self.navs.len() - 1
        });
        (nav, speed)
    }

    /// Edits the map, and marks what that outdates.
    pub fn apply(&mut self, map: &mut Map, edit: Edit) -> Result<Option<ObstacleId>> {
        let area = map.reach_of(edit)?;
        // Marking is harmless if the edit is then refused, and needs the map as it was.
        if area.count() > 0 && map.reshapes(edit) {
            self.navs.iter_mut().for_each(|nav| nav.outdate(map, edit, area));
        }
        map.apply_in(area, edit)
    }

    /// Deals the data out anew after the first bridge is added, which makes body heights matter.
    /// `numbers` holds the number of each class's data.
    pub fn regroup<'a>(&mut self, map: &Map, numbers: impl Iterator<Item = &'a mut usize>) {
        let old = std::mem::take(&mut self.navs);
        for ((_, class), number) in map.classes.iter().zip(numbers) {
            let (traits, _) = Traits::of(class, map);
            *number = self.navs.iter().position(|nav| nav.traits == traits).unwrap_or_else(|| {
                let mut nav = old[*number].clone();
                nav.grid.outdate().0.into_iter().for_each(|grid| grid.traits = traits.clone());
                self.navs.push(Nav { traits, ..nav });
                self.navs.len() - 1
            });
        }
    }

    /// Does in parallel all the work that edits have left to do.
    pub fn prepare(&self, map: &Map, workers: &Workers) {
        let stale = self.navs.iter().filter(|nav| !nav.grid.is_current() || !nav.hierarchy.is_current());
        let Some(most) = stale.clone().map(|nav| nav.grid.stale_frames().max(nav.hierarchy.stale_frames())).max()
        else {
            return;
        };
        if most < FRAMES_A_THREAD * workers.threads() && stale.clone().count() > 1 {
            workers.run(stale, |nav| _ = nav.hierarchy(map, None));
        } else {
            stale.for_each(|nav| _ = nav.hierarchy(map, Some(workers)));
        }
    }

    #[inline]
    pub fn view<'a>(&'a self, nav: usize, map: &'a Map) -> NavGrid<'a> {
        self.navs[nav].view(map, None)
    }

    #[inline]
    pub fn hierarchy<'a>(&'a self, nav: usize, map: &'a Map) -> NavHierarchy<'a> {
        self.navs[nav].hierarchy(map, None)
    }
}

#[derive(Debug)]
struct Nav {
    traits: Traits,
    /// What a flying class moves on, in place of the map.
    sky: Option<Map>,
    grid: Deferred<Grid>,
    hierarchy: Deferred<Shared<(Hierarchy, Survey)>>,
}

clone_by_fields!(Nav { traits, sky, grid, hierarchy });

impl Nav {
    fn new(map: &Map, traits: Traits) -> Self {
        let sky = traits.flying.then(|| Map::level(map.bounds));
        let own_map = sky.as_ref().unwrap_or(map);
        let grid = Deferred::new(Grid::blank(own_map, traits.clone()), map.bounds);
        let hierarchy = Deferred::new(Shared::default(), map.bounds);
        Self { traits, sky, grid, hierarchy }
    }

    /// Marks what an edit of the cells in `area` is about to change for this class.
    fn outdate(&mut self, map: &Map, edit: Edit, area: Area) {
        let weights = &self.traits.weights;
        let changes_patches = match edit {
            Edit::Height(..) | Edit::Ramp(..) | Edit::AddBridge(..) if self.traits.flying => {
                return self.grid.outdate().1.add(area);
            }
            _ if self.traits.flying => return,
            Edit::Terrain(_, terrain) => {
                let mut weights_now = area.cells().map(|cell| weights[map.node_terrain(map.ground_node(cell))]);
                if weights_now.all(|weight| weight == weights[terrain.index()]) {
                    return;
                }
                true
            }
            // These matter only if they change what is joined, which the grid finds out.
            Edit::Height(..) | Edit::Ramp(..) | Edit::Solid(..) | Edit::Bridge { .. } => false,
            _ => true,
        };
        self.hierarchy.outdate();
        // The flags of a changed cell's neighbours change too, and with their slopes those of theirs.
        self.grid
            .outdate()
            .1
            .add(area.grown(1 + i32::from(self.traits.steepest.is_some()) + self.traits.derive_margin()));
        if changes_patches {
            let flagged = area.grown(matches!(edit, Edit::Terrain(..)).into());
            let margin = self.patch_margin(map, flagged);
            self.hierarchy.outdate().1.add(flagged.grown(margin));
        }
    }

    /// How far from a patch a change in an area can bear on it. Its portals and hops look at the disc on
    /// the stand points just past its border. Near decks, moves depend on forks that lie farther off.
    fn patch_margin(&self, map: &Map, area: Area) -> i32 {
        let widest = self.traits.reach() + 3;
        if map.bridges_in(area.grown(widest)).next().is_some() {
            return widest;
        }
        (1.0 - self.traits.inset() + self.traits.footprint()).ceil() as i32
    }

    /// Without workers, the calling thread rebuilds alone: it may be one of theirs.
    #[inline]
    fn view<'a>(&'a self, map: &'a Map, workers: Option<&Workers>) -> NavGrid<'a> {
        let grid = self.grid.get(|grid, stale| match (&self.sky, &mut grid.altitudes) {
            (None, _) => {
                let rejoined = grid.derive(map, stale, workers.unwrap_or(&Workers::default()));
                self.hierarchy.add(rejoined.into_iter().map(|area| area.grown(self.patch_margin(map, area))));
            }
            (Some(_), Some(altitudes)) => altitudes.edit().update(map, stale),
            (Some(sky), None) => {
                grid.derive(sky, stale, workers.unwrap_or(&Workers::default()));
                grid.altitudes.insert(Shared::new(Altitudes::blank(map))).edit().update(map, stale);
            }
        });
        NavGrid::new(self.sky.as_ref().unwrap_or(map), grid)
    }

    #[inline]
    fn hierarchy<'a>(&'a self, map: &'a Map, workers: Option<&Workers>) -> NavHierarchy<'a> {
        let view = self.view(map, workers);
        let (hierarchy, survey) = &**self.hierarchy.get(|shared, stale| {
            let (hierarchy, survey) = shared.edit();
            let change = hierarchy.rebuild(view, stale, workers.unwrap_or(&Workers::default()));
            survey.repair(hierarchy, change);
        });
        NavHierarchy { view, patches: &hierarchy.patches, graph: &hierarchy.graph, survey }
    }
}
