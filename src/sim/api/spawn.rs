//! Puts units on the map.

use glam::Vec2;

use super::simulation::Sim;
use crate::error::{Error, ErrorKind, Result, check_count, check_range};
use crate::geometry::Area;
use crate::limits::{MAX_COORDINATE, MAX_UNITS};
use crate::map::{ClassId, ObstacleId, Shape, Spot};
use crate::nav::flag;
use crate::plan::{GroupScratch, PlaceSearch};
use crate::point::Point;
use crate::search::{Discs, End, Mark, Zone};
use crate::sim::commands::Command;
use crate::sim::tuning::{HORIZON, ON_POINT};
use crate::sim::units::{Row, UnitId};

/// So many units of one class and team.
#[derive(Clone, Copy)]
struct Batch {
    class: usize,
    team: u32,
    count: usize,
    centre: End,
}

impl Sim {
    /// Adds an idle unit at a point, or at the closest clear place if the point is blocked. Units
    /// that overlap part by themselves. Those of one `team` are friends, and so are [allies](Self::set_allied).
    ///
    /// # Errors
    /// If the class belongs to another map or has no place on this one, the point is not finite, or
    /// there are too many units.
    pub fn spawn(&mut self, class: ClassId, team: u32, at: impl Into<Point>) -> Result<UnitId> {
        let at = at.into();
        self.note(|| Command::Spawn { class, team, at });
        self.check_spawn(class, 1)?;
        let spot = self.clear_place(class, team, at)?;
        Ok(self.add_unit(class, team, spot))
    }

    /// Adds `count` idle units on the free places that are nearest to a point by foot.
    ///
    /// # Errors
    /// As [`spawn`](Self::spawn), or if there is no room for them all.
    pub fn spawn_near(&mut self, class: ClassId, team: u32, at: impl Into<Point>, count: usize) -> Result<Vec<UnitId>> {
        let at = at.into();
        self.note(|| Command::SpawnNear { class, team, at, count });
        self.check_spawn(class, count)?;
        let centre = self.centre_at(class.index(), team, at)?;
        self.spawn_round(class, Batch { class: class.index(), team, count, centre })
    }

    /// Adds `count` idle units beside a building, as a barracks does.
    ///
    /// They come out on the side that is nearest to `towards`, among those from which they can walk there. If there is
    /// none, it is the nearest of all. No wall is ever between the building and the first of them.
    ///
    /// # Errors
    /// As [`spawn_near`](Self::spawn_near), or if the obstacle's id is stale, or the class has no place beside it.
    pub fn spawn_beside(
        &mut self,
        class: ClassId,
        team: u32,
        obstacle: ObstacleId,
        towards: impl Into<Point>,
        count: usize,
    ) -> Result<Vec<UnitId>> {
        let towards = towards.into();
        self.note(|| Command::SpawnBeside { class, team, obstacle, towards, count });
        self.check_spawn(class, count)?;
        let (shape, towards) = (*self.map().obstacle(obstacle)?, towards);
        towards.check("a point to spawn towards")?;
        let door = self.door_of(shape, class.index(), team, towards);
        let centre = door.ok_or_else(|| Error::new(ErrorKind::NoRoom, "the class has no place beside the obstacle"))?;
        self.spawn_round(class, Batch { class: class.index(), team, count, centre })
    }

    fn door_of(&self, shape: Shape, class: usize, team: u32, towards: Point) -> Option<End> {
        let planner = &self.world.planner;
        let (network, hierarchy) = (planner.network(class, Some(team)), planner.hierarchy(class).for_team(Some(team)));
        let (view, goal) = (hierarchy.view, network.start_at(towards));
        // Within a range below 1, nothing may lie between them.
        let zone = Zone::around(Mark::Obstacle(shape), 1.0 - ON_POINT, view.grid.traits.radius);
        let cells = zone.edge_bounds(1.0).clipped(view.map.bounds).cells();
        let stands = cells.flat_map(|cell| view.usable_at(cell)).filter(|&node| view.is_standable(node));
        let beside =
            stands.map(|node| view.stand(node)).filter(|&spot| zone.holds(view, spot) && !shape.covers(spot.at, 0.01));
        let mut doors: Vec<End> = beside.filter_map(|spot| hierarchy.tie(spot, None)).collect();
        doors.sort_by_key(|door| door.spot.at.distance_squared(towards.at).to_bits());
        let leads_there = |door: &&End| goal.is_some_and(|goal| planner.can_reach(network, door, &goal));
        doors.iter().find(leads_there).or(doors.first()).copied()
    }

    fn spawn_round(&mut self, class: ClassId, batch: Batch) -> Result<Vec<UnitId>> {
        let places = self.places_round(batch.centre.spot.at, &[batch])?;
        Ok(places.into_iter().map(|spot| self.add_unit(class, batch.team, spot)).collect())
    }

    /// Adds `count` idle units on free places spread over `[x, y, width, height]`, on its topmost
    /// usable layer.
    ///
    /// # Errors
    /// As [`spawn`](Self::spawn), or if the area has no room for them all.
    pub fn spawn_in(&mut self, class: ClassId, team: u32, area: [f32; 4], count: usize) -> Result<Vec<UnitId>> {
        self.note(|| Command::SpawnIn { class, team, area, count });
        self.check_spawn(class, count)?;
        area[..2]
            .iter()
            .try_for_each(|&part| check_range("an area's corner", part, -MAX_COORDINATE, MAX_COORDINATE))?;
        area[2..].iter().try_for_each(|&side| check_range("an area's side", side, 1e-3, MAX_COORDINATE))?;
        let (low, size) = (Vec2::new(area[0], area[1]), Vec2::new(area[2], area[3]));
        let cells = Area::around(low, low + size, 0.0).clipped(self.map().bounds);
        let (low, high) = (low.max(cells.min.as_vec2()), (low + size).min(cells.max.as_vec2()));
        self.spawn_with(class, team, count, cells, |search| {
            let (view, size) = (search.bystanders.view, (high - low).max(Vec2::splat(1e-3)));
            let (diameter, before) = (2.0 * view.grid.traits.radius, search.taken.len());
            // The widest lattice that holds them all, and failing that the search grid's own.
            let mut spacing = (size.x * size.y / count as f32).sqrt().max(diameter);
            while spacing >= diameter.max(0.1) && search.places.len() < count {
                search.places.clear();
                search.taken.truncate(before);
                let lattice = (size / spacing).as_ivec2().max(glam::IVec2::ONE);
                for point in (Area { min: glam::IVec2::ZERO, max: lattice }).cells() {
                    let spot = view.locate(low + (point.as_vec2() + 0.5) / lattice.as_vec2() * size, None);
                    spot.filter(|&spot| view.is_clear(spot)).into_iter().for_each(|spot| search.offer(spot));
                }
                spacing = if spacing > diameter { (spacing * 0.93).max(diameter) } else { 0.0 };
            }
            if search.places.len() < count {
                search.places.clear();
                search.taken.truncate(before);
                for node in cells.cells().filter_map(|cell| view.locate_in(cell, None)) {
                    if view.has(node, flag::STANDABLE) {
                        search.offer_node(view.stand(node), |at| at.cmpge(low).all() && at.cmple(high).all());
                    }
                }
            }
        })
    }

    fn check_spawn(&self, class: ClassId, count: usize) -> Result<()> {
        self.map().class(class)?;
        check_count("units", self.units().len().saturating_add(count), MAX_UNITS)
    }

    /// It needs none of the tables that an edit leaves to be renewed.
    pub(super) fn clear_place(&self, class: ClassId, team: u32, point: Point) -> Result<Spot> {
        point.check("a unit's place")?;
        self.world.planner.view(class.index()).for_team(Some(team)).closest_clear(point).ok_or_else(no_place)
    }

    /// Spawns on the places that `find` takes, clear of the units in `area`.
    fn spawn_with(
        &mut self,
        class: ClassId,
        team: u32,
        count: usize,
        area: Area,
        find: impl FnOnce(&mut PlaceSearch),
    ) -> Result<Vec<UnitId>> {
        let mut scratch = GroupScratch::default();
        self.world.list_units_in(area, |_| true, &mut scratch.taken);
        let (GroupScratch { taken, places }, nobody) = (&mut scratch, Default::default());
        if count > 0 {
            let bystanders = self.world.planner.bystanders(class.index(), Some(team), &nobody);
            find(&mut PlaceSearch { bystanders, taken, places, wanted: count, range: None });
        }
        if places.len() < count {
            return Err(no_room(places.len(), count));
        }
        Ok(places.iter().map(|&spot| self.add_unit(class, team, spot)).collect())
    }

    /// A free place near a point for each of some units that are off the map.
    pub(super) fn free_places(&self, rows: &[usize], at: Point) -> Result<Vec<Spot>> {
        let units = self.world.units();
        let batch_of = |alike: &[usize]| {
            let (class, team) = (units.classes[alike[0]].index(), units.teams[alike[0]]);
            Ok(Batch { class, team, count: alike.len(), centre: self.centre_at(class, team, at)? })
        };
        let runs = rows.chunk_by(|&a, &b| (units.classes[a], units.teams[a]) == (units.classes[b], units.teams[b]));
        let batches = runs.map(batch_of).collect::<Result<Vec<_>>>()?;
        self.places_round(batches.first().map_or(at.at, |batch| batch.centre.spot.at), &batches)
    }

    fn centre_at(&self, class: usize, team: u32, at: Point) -> Result<End> {
        at.check("a unit's place")?;
        self.world.planner.hierarchy(class).for_team(Some(team)).start_at(at).ok_or_else(no_place)
    }

    /// The free places that are nearest by foot to the centre of each batch in turn.
    fn places_round(&self, middle: Vec2, batches: &[Batch]) -> Result<Vec<Spot>> {
        let (world, planner, nobody) = (&self.world, &self.world.planner, Discs::default());
        let (mut scratch, mut searcher) = (planner.group_scratch.borrow(), planner.searchers.borrow());
        let GroupScratch { taken, places } = &mut *scratch;
        let wanted: usize = batches.iter().map(|batch| batch.count).sum();
        let largest = batches.iter().map(|batch| world.kinds[batch.class].radius).fold(0.0, f32::max);
        let (mut found, mut look) = (Vec::new(), HORIZON + 2.0 * largest * (wanted as f32).sqrt());
        loop {
            world.list_units_within(middle, look + largest, |_| true, taken);
            for &Batch { class, team, count, centre } in batches.iter().filter(|batch| batch.count > 0) {
                let bystanders = planner.bystanders(class, Some(team), &nobody);
                PlaceSearch { bystanders, taken, places, wanted: count, range: None }.run(&mut searcher.fine, &centre);
                found.append(places);
            }
            if found.iter().all(|place: &Spot| place.at.distance(middle) <= look) {
                break;
            }
            found.clear();
            look *= 2.0;
        }
        match found.len() < wanted {
            true => Err(no_room(found.len(), wanted)),
            false => Ok(found),
        }
    }

    fn add_unit(&mut self, class: ClassId, team: u32, spot: Spot) -> UnitId {
        let (id, height) = (self.world.state.roster.next_id(), self.world.planner.view(class.index()).height_at(spot));
        self.world.add_unit(Row::new(id, class, team, spot, height));
        id
    }
}

fn no_room(found: usize, wanted: usize) -> Error {
    Error::new(ErrorKind::NoRoom, format!("there is room for {found} of {wanted} units"))
}

fn no_place() -> Error {
    Error::new(ErrorKind::NoRoom, "the class has no place on this map")
}
