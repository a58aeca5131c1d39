//! Many queries: batches, threads, scratch memory, results and group goals.

mod config;
mod debug;
mod group;
mod paths;
mod places;
mod query;
mod scratch;
mod ways;

use std::fmt;

pub use config::Config;
pub use debug::{DebugNode, DebugPortal};
pub(crate) use group::{GroupScratch, Member};
pub use paths::{Path, Paths, Status};
pub(crate) use places::PlaceSearch;
pub(crate) use query::check_goal;
pub use query::{Query, Standing};
pub(crate) use scratch::Pool;
pub(crate) use ways::{Way, share_between};

use crate::error::{Error, Result, check_count};
use crate::geometry::cell_of;
use crate::limits::MAX_UNITS;
use crate::map::{Class, ClassId, Edit, Map, ObstacleId, Spot, edit_methods};
use crate::nav::{NavGrid, NavHierarchy, Navs, total_cost};
use crate::point::Point;
use crate::profile::zone;
use crate::search::{Bystanders, Disc, Discs, Hindrance, Outcome, Request, Searcher};
use crate::workers::Workers;
use paths::{CHUNK, Chunk};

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
#[derive(Clone)]
pub struct Planner {
    pub(crate) map: Map,
    pub(crate) movers: Vec<Mover>,
    pub(crate) workers: Workers,
    pub(crate) searchers: Pool<Searcher>,
    pub(crate) group_scratch: Pool<GroupScratch>,
    navs: Navs,
    standing: Discs,
}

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
        let (searchers, group_scratch, standing) = Default::default();
        let planner = Self { map, movers, workers, searchers, group_scratch, navs, standing };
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
    }

    /// Solves a batch in parallel, and replaces `paths` with the results in the same order. They
    /// are the same on any number of threads.
    ///
    /// # Errors
    /// If a query has a class of another map, a number that is not finite, or a negative range.
    /// The error names the query, and `paths` is left as it was.
    pub fn solve(&self, queries: &[Query], paths: &mut Paths) -> Result<()> {
        zone!("solve batch");
        for (index, query) in queries.iter().enumerate() {
            query.check(&self.map).map_err(|error| Error::new(error.kind(), format!("query {index}: {error}")))?;
        }
        let jobs = queries.chunks(CHUNK).zip(paths.chunks_for(queries.len()));
        self.workers.run_with(
            jobs,
            || self.searchers.borrow(),
            |searcher, (queries, chunk)| {
                zone!("solve chunk");
                chunk.clear();
                queries.iter().for_each(|query| self.solve_one(searcher, query, chunk));
            },
        );
        Ok(())
    }

    /// Whether a path from `from` would end at `to` itself. It takes constant time, and ignores
    /// standing units.
    ///
    /// # Errors
    /// If the class belongs to another map, or a point is not finite.
    pub fn reachable(&self, class: ClassId, from: impl Into<Point>, to: impl Into<Point>) -> Result<bool> {
        let query = Query::new(class, from, to);
        query.check(&self.map)?;
        let hierarchy = self.hierarchy(class.index());
        Ok(hierarchy.start_at(query.from).is_some_and(|mut start| hierarchy.reach(&mut start, query.to).is_some()))
    }

    /// Whether a path of x, y and height can still be walked on the map as it is now. Standing
    /// units are ignored, and an empty path is clear.
    ///
    /// # Errors
    /// If the class belongs to another map, or a point is not finite.
    pub fn is_path_clear(&self, class: ClassId, points: &[[f32; 3]]) -> Result<bool> {
        self.map.class(class)?;
        let points = points.iter().copied().map(Point::from_xyz);
        points.clone().try_for_each(|point| point.check("a point of a path"))?;
        let view = self.view(class.index());
        let Some(first) = points.clone().next() else { return Ok(true) };
        // On a slope between close layers a height can fit two nodes, so links decide, not heights.
        let next = |from, point: Point| {
            let slide = view.leeway(from, point.at).filter(|slide| view.is_near_height(slide.node, point.height))?;
            Some(Spot { at: point.at, node: slide.node })
        };
        let mut starts = view.usable_at(cell_of(first.at)).map(|node| Spot { at: first.at, node });
        Ok(starts.any(|start| points.clone().try_fold(start, next).is_some()))
    }

    /// The clear place that is closest to a point, as x, y and height, or `None` if the class has
    /// no place on the map. A path from that point begins there.
    ///
    /// # Errors
    /// If the class belongs to another map, or the point is not finite.
    pub fn nearest_clear(&self, class: ClassId, point: impl Into<Point>) -> Result<Option<[f32; 3]>> {
        let point = point.into();
        point.check("a point")?;
        let hierarchy = self.checked_hierarchy(class)?;
        Ok(hierarchy.start_at(point).map(|start| hierarchy.view.position(start.spot)))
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
        self.navs.apply(&mut self.map, edit, &self.workers)
    }

    #[inline]
    pub(crate) fn view(&self, class: usize) -> NavGrid<'_> {
        self.navs.view(self.movers[class].nav, &self.map)
    }

    #[inline]
    pub(crate) fn hierarchy(&self, class: usize) -> NavHierarchy<'_> {
        self.navs.hierarchy(self.movers[class].nav, &self.map)
    }

    pub(crate) fn checked_hierarchy(&self, class: ClassId) -> Result<NavHierarchy<'_>> {
        self.map.class(class).map(|_| self.hierarchy(class.index()))
    }

    pub(crate) fn bystanders<'a>(&'a self, class: usize, team: Option<u32>, discs: &'a Discs) -> Bystanders<'a> {
        let (view, class) = (self.view(class).for_team(team), &self.map.classes[class].1);
        Bystanders { view, discs, team, body_height: class.height, mass: class.mass(), work_limit: u32::MAX }
    }

    fn solve_one(&self, searcher: &mut Searcher, query: &Query, chunk: &mut Chunk) {
        let (class, &Query { from, to, within, exact, .. }) = (query.class.index(), query);
        let (hierarchy, bystanders) = (self.hierarchy(class), Some(self.bystanders(class, query.team, &self.standing)));
        let status = match searcher.solve(hierarchy, Request { from, to, within, exact, bystanders }) {
            None => Status::Failed,
            Some(Outcome { hindrance: Hindrance::Occupied | Hindrance::Blocked, .. }) => Status::Blocked,
            Some(Outcome { reachable: true, .. }) => Status::Found,
            Some(_) => Status::Nearest,
        };
        let points = searcher.path.iter().map(|corner| hierarchy.view.position(corner.spot()));
        chunk.push(status, total_cost(&searcher.path) / self.movers[class].speed, points);
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planner").field("map", &self.map).field("threads", &self.threads()).finish()
    }
}
