//! Batches of paths.

use crate::geometry::{Point, Vec3};
use crate::growable::{Growable, growable};
use crate::ids::{ClassId, LinkId, NO_TEAM, ObstacleId, converted, team_of};
use crate::kind::Kind;
use crate::pointers::{Buffer, List, Mut, Out, Ref, Room, handle};
use crate::status::{Failure, Outcome, Status, choose, guard};
use crate::world::{World, change, read, wrong_world};

/// Where a query leads.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum QueryKind {
    /// To the point `to`.
    ToPoint = 0,
    /// To the rim of `obstacle`.
    ToObstacle = 1,
    /// To whichever of the batch's targets is quickest to reach.
    ToNearest = 2,
    /// To the quickest place at least `distance` from the point `to`.
    Flee = 3,
}

growable! {
    /// A request for one path.
    pub struct Query as "query" builds warpath::Query {
        /// A `WarpathQueryKind`.
        pub kind: u32 = QueryKind::ToPoint as u32,
        /// Who walks.
        pub unit_class: ClassId = ClassId { index: 0, check: 0 },
        /// Where it starts.
        pub from: Point = Point::ORIGIN,
        /// The goal, or the threat to flee from.
        pub to: Point = Point::ORIGIN,
        /// The obstacle to go to.
        pub obstacle: ObstacleId = ObstacleId { index: 0, check: 0 },
        /// How far to flee.
        pub distance: f32 = 0.0,
        /// Stops as soon as the goal is this near.
        pub within: f32 = 0.0 => within,
        /// The team whose gates it passes and whose areas it avoids. The default is `WARPATH_NO_TEAM`.
        pub team: u32 = NO_TEAM => for_team,
        /// Asks for the grid optimum itself, unsmoothed, which is far slower.
        pub exact: bool = false => exact,
        /// The heading that a drivable path sets off from, in degrees from +x towards +y.
        pub heading: f32 = 0.0,
        /// The heading that a drivable path ends with.
        pub facing: f32 = 0.0,
        /// Asks for a path that keeps to the class's turning circle.
        pub drivable: bool = false,
        /// Whether the facing counts.
        pub has_facing: bool = false,
        /// Has the range count only where the shot at the goal is clear.
        pub clear_shot: bool = false => clear_shot,
        /// Lets the path lead through what can be broken, where that is quicker.
        pub breach: bool = false => breach,
    }
}

impl Query {
    fn to_query(self) -> Outcome<warpath::Query> {
        use QueryKind::{Flee, ToNearest, ToObstacle, ToPoint};
        let class = self.unit_class.into();
        let query = match choose("kind of query", self.kind, &[ToPoint, ToObstacle, ToNearest, Flee])? {
            ToPoint => warpath::Query::new(class, self.from, self.to),
            ToObstacle => warpath::Query::to_obstacle(class, self.from, self.obstacle.into()),
            ToNearest => warpath::Query::to_nearest(class, self.from),
            Flee => warpath::Query::flee(class, self.from, self.to, self.distance),
        };
        let query = if self.drivable { query.drivable_from(self.heading) } else { query };
        Ok(self.refine(if self.has_facing { query.facing(self.facing) } else { query }))
    }
}

/// One of several places to choose from: a point, or the rim of an obstacle.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Target {
    /// The point, unless it is an obstacle.
    pub point: Point,
    /// The obstacle, if it is one.
    pub obstacle: ObstacleId,
    /// Which of the two it is.
    pub is_obstacle: bool,
}

impl From<Target> for warpath::Target {
    fn from(target: Target) -> Self {
        if target.is_obstacle { Self::Obstacle(target.obstacle.into()) } else { Self::Point(target.point.into()) }
    }
}

impl From<warpath::Target> for Target {
    fn from(target: warpath::Target) -> Self {
        let none = Self { point: Point::ORIGIN, obstacle: ObstacleId::default(), is_obstacle: false };
        match target {
            warpath::Target::Point(point) => Self { point: point.into(), ..none },
            warpath::Target::Obstacle(id) => Self { obstacle: id.into(), is_obstacle: true, ..none },
            _ => none,
        }
    }
}

/// A unit that stands still, which a planner's paths go round.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Standing {
    /// Its class.
    pub unit_class: ClassId,
    /// Where it stands.
    pub at: Point,
    /// The team for which it steps aside, or `WARPATH_NO_TEAM`.
    pub yields_to: u32,
}

impl From<Standing> for warpath::Standing {
    fn from(Standing { unit_class, at, yields_to }: Standing) -> Self {
        let standing = Self::new(unit_class.into(), at);
        team_of(yields_to).map_or(standing, |team| standing.yielding_to(team))
    }
}

/// How a query ended.
#[repr(u32)]
pub enum PathStatus {
    /// The path ends at the goal, or in range of it.
    Found = 0,
    /// The goal is blocked, off the map or cut off. The path ends as near as the map allows.
    Nearest = 1,
    /// The class has no place on the map at all. The path has no points.
    Failed = 2,
    /// Standing units cover the goal or bar every way. The path ends as near as they allow.
    Blocked = 3,
}

/// The result of one query.
#[repr(C)]
pub struct PathResult {
    /// Whether it reaches the goal.
    pub status: PathStatus,
    /// The travel time in seconds.
    pub cost: f32,
    /// Its corners from the start to the end. They last until the batch is solved again or freed.
    pub points: *const Vec3,
    /// The number of corners.
    pub point_count: usize,
    /// The index of the target that it leads to, or -1 if it had none to choose from.
    pub target: i32,
}

/// Where a path takes a link.
#[repr(C)]
pub struct PathLink {
    /// The index of the point at which it enters. It comes out at the next.
    pub point: u32,
    /// The link.
    pub link: LinkId,
}

/// Where a path leads through an obstacle.
#[repr(C)]
pub struct PathBreach {
    /// The index of the last point before it.
    pub point: u32,
    /// What is to be broken.
    pub obstacle: ObstacleId,
}

/// The results of a batch of queries. Keep it between batches, which then allocate nothing.
#[derive(Default)]
pub struct Paths {
    results: warpath::Paths,
    queries: Vec<warpath::Query>,
    targets: Vec<warpath::Target>,
}

impl Paths {
    fn get(&self, index: usize) -> Outcome<warpath::Path<'_>> {
        let count = self.results.len();
        self.results.get(index).ok_or_else(|| Failure::invalid(format!("there is no path {index} among {count}")))
    }
}

/// Fills in a query for a smoothed path between two points. `size` is `sizeof *query`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_query_init(
    query: Out<Query>,
    size: usize,
    unit_class: ClassId,
    from: Point,
    to: Point,
) -> Status {
    // SAFETY: the size is this struct's.
    guard(|| unsafe { Query { unit_class, from, to, ..Query::DEFAULT }.write(query, size) })
}

/// Makes an empty batch of results.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_paths_new(paths: Out<*mut Paths>) -> Status {
    guard(|| paths.fill("paths", || Ok(handle(Paths::default()))))
}

/// Frees a batch of results. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_paths_free(paths: Mut<Paths>) {
    // SAFETY: every batch comes from `handle`, and the caller gives this one up.
    drop(unsafe { paths.take() });
}

/// Solves queries in parallel, and replaces `paths` with the results in the same order. `targets` are those that
/// queries for the nearest choose from. A simulation's units are ignored.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_solve(
    world: Ref<World>,
    queries: List<Query>,
    count: usize,
    targets: List<Target>,
    target_count: usize,
    mut paths: Mut<Paths>,
) -> Status {
    read(world, |world| {
        let batch = paths.get("paths")?;
        batch.queries.clear();
        // SAFETY: the count is this list's.
        for query in unsafe { Query::read_list(&queries, count) } {
            batch.queries.push(query?.to_query()?);
        }
        // SAFETY: the count is this list's.
        let targets = unsafe { targets.get("targets", target_count) }?;
        batch.targets.clear();
        batch.targets.extend(targets.iter().map(|&target| warpath::Target::from(target)));
        Ok(world.planner()?.solve_among(&batch.queries, &batch.targets, &mut batch.results)?)
    })
}

/// Gives the result of query number `index`.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_path(paths: Ref<Paths>, index: usize, path: Out<PathResult>) -> Status {
    guard(|| {
        let found = paths.get("paths")?.get(index)?;
        let status = match found.status() {
            warpath::Status::Found => PathStatus::Found,
            warpath::Status::Nearest => PathStatus::Nearest,
            warpath::Status::Blocked => PathStatus::Blocked,
            _ => PathStatus::Failed,
        };
        let points: &[Vec3] = bytemuck::cast_slice(found.points());
        let target = found.target().map_or(-1, |target| target as i32);
        path.fill("path", || {
            Ok(PathResult { status, cost: found.cost(), points: points.as_ptr(), point_count: points.len(), target })
        })
    })
}

/// Lists the links that path number `index` takes, in order.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_path_links(
    paths: Ref<Paths>,
    index: usize,
    links: Buffer<PathLink>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    // SAFETY: the capacity is this buffer's.
    list(paths, index, unsafe { links.room("links", capacity) }, count, |path, room| {
        room.write(path.links().iter().map(|&(point, link)| PathLink { point: point as u32, link: link.into() }))
    })
}

/// Lists the indices of the points at which a drivable path changes gear. It sets off forwards, unless the first is 0.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_path_reversals(
    paths: Ref<Paths>,
    index: usize,
    points: Buffer<u32>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    // SAFETY: the capacity is this buffer's.
    list(paths, index, unsafe { points.room("points", capacity) }, count, |path, room| {
        room.write(path.reversals().iter().map(|&point| point as u32))
    })
}

/// Lists the indices of the points at which a drivable path turns on the spot, for want of room to manoeuvre.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_path_pivots(
    paths: Ref<Paths>,
    index: usize,
    points: Buffer<u32>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    // SAFETY: the capacity is this buffer's.
    list(paths, index, unsafe { points.room("points", capacity) }, count, |path, room| {
        room.write(path.pivots().iter().map(|&point| point as u32))
    })
}

/// Lists the obstacles that path number `index` leads through, in order.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_path_breaches(
    paths: Ref<Paths>,
    index: usize,
    breaches: Buffer<PathBreach>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    // SAFETY: the capacity is this buffer's.
    list(paths, index, unsafe { breaches.room("breaches", capacity) }, count, |path, room| {
        room.write(path.breaches().iter().map(|&(point, id)| PathBreach { point: point as u32, obstacle: id.into() }))
    })
}

fn list<T>(
    paths: Ref<Paths>,
    index: usize,
    room: Outcome<Room<T>>,
    count: Out<usize>,
    write: impl FnOnce(warpath::Path, Room<T>) -> usize,
) -> Status {
    guard(|| count.fill("count", || Ok(write(paths.get("paths")?.get(index)?, room?))))
}

/// Replaces a planner's standing units.
#[unsafe(no_mangle)]
pub extern "C" fn warpath_set_standing(planner: Mut<World>, units: List<Standing>, count: usize) -> Status {
    change(planner, |world| {
        let Kind::Planner(planner) = world.kind_mut() else { return Err(wrong_world("a planner")) };
        // SAFETY: the count is this list's.
        Ok(planner.set_standing(&converted(unsafe { units.get("units", count) }?))?)
    })
}
