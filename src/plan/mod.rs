//! Many queries: batches, threads, scratch memory, results and group goals.

mod batch;
mod config;
mod debug;
mod group;
mod narrows;
mod pairing;
mod party;
mod paths;
mod places;
mod query;
mod questions;
mod scratch;
mod shots;
mod site;
mod ways;

use std::fmt;

pub use config::Config;
pub use debug::{DebugNode, DebugPortal};
pub(crate) use party::{Allowance, GroupScratch, Member, PausedParty, WORK_PER_PLACE_NODE};
pub use paths::{Path, Paths, Status};
pub(crate) use places::{PausedSearch, PlaceSearch};
pub(crate) use query::check_goal;
pub use query::{Query, Standing, Target};
pub(crate) use scratch::Pool;
pub use shots::Shot;
pub use site::Site;
pub(crate) use ways::share_between;

use crate::error::{Result, check_count};
use crate::limits::MAX_UNITS;
use crate::map::{Class, ClassId, Edit, Map, ObstacleId, clone_by_fields, edit_methods};
use crate::nav::{NavGrid, NavHierarchy, Navs};
use crate::profile::zone;
use crate::search::{Bystanders, Disc, Discs, End, Firmness, Hazards, Links, Network, Searcher};
use crate::workers::Workers;

/// How one class uses the navigation data, which it may share with others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub nav: usize,
    /// Cells a second at weight 1.
    pub speed: f32,
}

impl Mover {
    fn new(navs: &mut Navs, map: &Map, class: &Class, workers: &Workers) -> Self {
        let (nav, speed) = navs.add(map, class, workers);
        Self { nav, speed }
    }
}

/// Finds paths in parallel batches, for games that move their own units.
///
/// ```
/// use warpath::{Class, Config, Map, Paths, Planner, Query, Status};
///
/// let mut level = Map::builder(64, 64)?;
/// let soldier = level.add_class(Class::new(0.4, 4.0))?;
/// level.set_solid([30, 0, 2, 50], true)?;
/// let planner = Planner::new(level.build()?, Config::default())?;
///
/// let mut paths = Paths::new();
/// planner.solve(&[Query::new(soldier, [5.5, 5.5], [60.5, 5.5])], &mut paths)?;
/// assert!(paths.iter().all(|path| path.status() == Status::Found && path.points().len() > 2));
/// # Ok::<(), warpath::Error>(())
/// ```
pub struct Planner {
    pub(crate) map: Map,
    pub(crate) movers: Vec<Mover>,
    pub(crate) workers: Workers,
    pub(crate) searchers: Pool<Searcher>,
    pub(crate) group_scratch: Pool<GroupScratch>,
    /// Standing units, and fences across the passages that an order already takes.
    fences: Pool<Discs>,
    navs: Navs,
    /// For each class.
    links: Vec<Links>,
    hazards: Hazards,
    standing: Discs,
}

clone_by_fields!(Planner { map, movers, workers, searchers, group_scratch, fences, navs, links, hazards, standing });

impl Planner {
    /// Prepares a map for every one of its classes.
    ///
    /// # Errors
    /// If there are too many threads, or they cannot be started.
    pub fn new(map: Map, config: Config) -> Result<Self> {
        zone!("build planner");
        let workers = config.workers()?;
        let mut navs = Navs::default();
        let movers = map.classes.iter().map(|(_, class)| Mover::new(&mut navs, &map, class, &workers)).collect();
        let (searchers, group_scratch, fences, standing) = Default::default();
        let links = vec![Links::default(); map.classes.len()];
        let hazards = Hazards::of(&map);
        let planner = Self { map, movers, workers, searchers, group_scratch, fences, navs, links, hazards, standing };
        planner.prepare();
        Ok(planner)
    }

    /// The map as it is now.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Adds a kind of unit during play. Unless it can share another's navigation data, this takes
    /// as long as each class took in [`new`](Self::new).
    ///
    /// # Errors
    /// If one of its values, or the number of classes, is outside the [`limits`](crate::limits).
    pub fn add_class(&mut self, class: Class) -> Result<ClassId> {
        let id = self.map.add_class(class)?;
        self.movers.push(Mover::new(&mut self.navs, &self.map, &self.map.classes[id.index()].1, &self.workers));
        self.links.push(Links::default());
        Ok(id)
    }

    /// The number of threads that share a batch.
    pub fn threads(&self) -> usize {
        self.workers.threads()
    }

    /// Rebuilds what edits have outdated, in parallel. The next query does it otherwise, so this only
    /// chooses when the time is spent.
    pub fn prepare(&self) {
        self.navs.prepare(&self.map, &self.workers);
        let stale = (0..self.links.len()).filter(|&class| !self.links[class].is_current());
        let is_light = self.map.links.slots().is_empty() || stale.clone().nth(1).is_none();
        self.workers.unless(is_light).run(stale, |class| _ = self.network(class, None));
    }

    /// Replaces the standing units, which paths go round and group goals leave out. One that has
    /// no usable node under it is ignored.
    ///
    /// # Errors
    /// If a class belongs to another map, a point is not finite, or there are too many.
    pub fn set_standing(&mut self, units: &[Standing]) -> Result<()> {
        check_count("standing units", units.len(), MAX_UNITS)?;
        units.iter().try_for_each(|unit| self.map.class(unit.class).and(unit.at.check("a standing unit's place")))?;
        let mut standing = std::mem::take(&mut self.standing);
        standing.reset(&self.map);
        for unit in units {
            let (view, class) = (self.view(unit.class.index()), &self.map.classes[unit.class.index()].1);
            if let Some(spot) = view.locate(unit.at.at, unit.at.height) {
                standing.add(Disc::new(view, spot, class.height, unit.yields_to).with_mass(class.mass()));
            }
        }
        self.standing = standing;
        Ok(())
    }

    edit_methods!();

    pub(crate) fn apply(&mut self, edit: Edit) -> Result<Option<ObstacleId>> {
        let is_of_links = matches!(edit, Edit::AddLink(_) | Edit::RemoveLink(_));
        let moves_links = !self.map.links.slots().is_empty() && self.map.reshapes(edit);
        let cells = moves_links.then(|| self.map.reach_of(edit)).transpose()?;
        let area = match edit {
            Edit::AddAvoidance(area) => Some((self.map.next_avoidance_id(&area)?.index, area)),
            Edit::RemoveAvoidance(id) => Some((id.index, *self.map.avoidances.get(id.index, id.check)?)),
            _ => None,
        };
        let placed = self.navs.apply(&mut self.map, edit)?;
        if let Some((slot, area)) = area {
            self.hazards.set(self.map.bounds, slot, &area, matches!(edit, Edit::AddAvoidance(_)));
        }
        if matches!(edit, Edit::AddBridge(..)) && self.map.bridges.len() == 1 {
            self.navs.regroup(&self.map, self.movers.iter_mut().map(|mover| &mut mover.nav));
            self.links.fill_with(Links::default);
        }
        if is_of_links || moves_links {
            self.links.iter_mut().for_each(|links| links.outdate(cells.filter(|cells| cells.count() > 0)));
        }
        Ok(placed)
    }

    #[inline]
    pub(crate) fn view(&self, class: usize) -> NavGrid<'_> {
        self.navs.view(self.movers[class].nav, &self.map)
    }

    #[inline]
    pub(crate) fn hierarchy(&self, class: usize) -> NavHierarchy<'_> {
        self.navs.hierarchy(self.movers[class].nav, &self.map)
    }

    /// What a class of a team searches on.
    #[inline]
    pub(crate) fn network(&self, class: usize, team: Option<u32>) -> Network<'_> {
        let hierarchy = self.hierarchy(class);
        let speed = self.movers[class].speed;
        let overlay = self.links[class].get(hierarchy, self.map.classes[class].0, speed);
        Network::new(hierarchy, overlay, &self.hazards, team, speed)
    }

    /// Whether one end can be reached from another, through the team's gates and over open links.
    #[inline]
    pub(crate) fn can_reach(&self, network: Network, from: &End, to: &End) -> bool {
        let (from, to) = (network.surface_of(from), network.surface_of(to));
        from == to || network.joins_surfaces() && self.searchers.borrow().reach.begin(from).holds(network, to)
    }

    pub(crate) fn checked_network(&self, class: ClassId, team: Option<u32>) -> Result<Network<'_>> {
        self.map.class(class).map(|_| self.network(class.index(), team))
    }

    pub(crate) fn checked_hierarchy(&self, class: ClassId) -> Result<NavHierarchy<'_>> {
        self.map.class(class).map(|_| self.hierarchy(class.index()))
    }

    pub(crate) fn bystanders<'a>(&'a self, class: usize, team: Option<u32>, discs: &'a Discs) -> Bystanders<'a> {
        let (view, class) = (self.view(class).for_team(team), &self.map.classes[class].1);
        let (body_height, mass, passes) = (class.height, class.mass(), Some(Firmness::Idle));
        Bystanders { view, discs, team, body_height, mass, badge: 0, passes, work_limit: u32::MAX }
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("map", &self.map).field("threads", &self.threads()).finish()
    }
}
