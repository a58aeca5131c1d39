//! Puts units on the map.

use glam::Vec2;

use super::simulation::Sim;
use crate::error::{Error, ErrorKind, Result, check_count, check_range};
use crate::geometry::Area;
use crate::limits::{MAX_COORDINATE, MAX_UNITS};
use crate::map::{ClassId, Spot};
use crate::nav::flag;
use crate::plan::{GroupScratch, PlaceSearch};
use crate::point::Point;
use crate::search::Fine;
use crate::sim::units::{Row, UnitId};

impl Sim {
    /// Adds an idle unit at a point, or at the closest clear place if the point is blocked. Units
    /// that overlap part by themselves. Those of one `team` are friends, and all others enemies.
    ///
    /// # Errors
    /// If the class belongs to another map or has no place on this one, the point is not finite, or
    /// there are too many units.
    pub fn spawn(&mut self, class: ClassId, team: u32, at: impl Into<Point>) -> Result<UnitId> {
        self.check_spawn(class, 1)?;
        let spot = self.clear_place(class, team, at.into())?;
        Ok(self.add_unit(class, team, spot))
    }

    /// Adds `count` idle units on the free places that are nearest to a point by foot.
    ///
    /// # Errors
    /// As [`spawn`](Self::spawn), or if there is no room for them all.
    pub fn spawn_near(&mut self, class: ClassId, team: u32, at: impl Into<Point>, count: usize) -> Result<Vec<UnitId>> {
        self.check_spawn(class, count)?;
        let at = at.into();
        at.check("a unit's place")?;
        let centre = self.world.planner.network(class.index(), Some(team)).start_at(at).ok_or_else(no_place)?;
        let mut fine = Fine::default();
        self.spawn_with(class, team, count, self.map().bounds, |search| search.run(&mut fine, &centre))
    }

    /// Adds `count` idle units on free places spread over `[x, y, width, height]`, on its topmost
    /// usable layer.
    ///
    /// # Errors
    /// As [`spawn`](Self::spawn), or if the area has no room for them all.
    pub fn spawn_in(&mut self, class: ClassId, team: u32, area: [f32; 4], count: usize) -> Result<Vec<UnitId>> {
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
            return Err(Error::new(ErrorKind::NoRoom, format!("there is room for {} of {count} units", places.len())));
        }
        Ok(places.iter().map(|&spot| self.add_unit(class, team, spot)).collect())
    }

    /// A free place near a point for each of some units that are off the map.
    pub(super) fn free_places(&self, rows: &[usize], at: Point) -> Result<Vec<Spot>> {
        at.check("a unit's place")?;
        let (world, mut scratch, mut fine) = (&self.world, GroupScratch::default(), Fine::default());
        let (GroupScratch { taken, places }, nobody) = (&mut scratch, Default::default());
        world.list_units_in(self.map().bounds, |_| true, taken);
        let (units, mut found) = (world.units(), Vec::new());
        for alike in rows.chunk_by(|&a, &b| (units.classes[a], units.teams[a]) == (units.classes[b], units.teams[b])) {
            let (centre, bystanders) = (
                world.network_of(alike[0]).start_at(at).ok_or_else(no_place)?,
                world.bystanders_among(alike[0], &nobody),
            );
            PlaceSearch { bystanders, taken, places, wanted: alike.len(), range: None }.run(&mut fine, &centre);
            found.append(places);
        }
        match found.len() < rows.len() {
            true => {
                Err(Error::new(ErrorKind::NoRoom, format!("there is room for {} of {} units", found.len(), rows.len())))
            }
            false => Ok(found),
        }
    }

    fn add_unit(&mut self, class: ClassId, team: u32, spot: Spot) -> UnitId {
        let (id, height) = (self.world.state.roster.next_id(), self.world.planner.view(class.index()).height_at(spot));
        self.world.add_unit(Row::new(id, class, team, spot, height));
        id
    }
}

fn no_place() -> Error {
    Error::new(ErrorKind::NoRoom, "the class has no place on this map")
}
