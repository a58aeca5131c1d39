//! Puts units on the map.

use std::collections::VecDeque;

use glam::Vec2;

use super::mind::Mind;
use super::units::Row;
use super::{Sim, UnitId, UnitState};
use crate::error::{Error, ErrorKind, Result, check_count, check_range};
use crate::geometry::Area;
use crate::limits::{MAX_COORDINATE, MAX_UNITS};
use crate::map::{ClassId, Spot};
use crate::nav::flag;
use crate::plan::{GroupScratch, PlaceSearch};
use crate::point::Point;
use crate::search::{Disc, End, Fine};

impl Sim {
    /// Adds an idle unit at a point, or at the closest clear place if the point is blocked. Units
    /// that overlap part by themselves. Those of one `team` are friends, and all others enemies.
    ///
    /// # Errors
    /// If the class belongs to another map or has no place on this one, the point is not finite, or
    /// there are too many units.
    pub fn spawn(&mut self, class: ClassId, team: u32, at: impl Into<Point>) -> Result<UnitId> {
        self.check_spawn(class, 1)?;
        let start = self.clear_place(class, at.into())?;
        Ok(self.add_unit(class, team, start.spot))
    }

    /// Adds `count` idle units on the free places that are nearest to a point by foot.
    ///
    /// # Errors
    /// As [`spawn`](Self::spawn), or if there is no room for them all.
    pub fn spawn_near(&mut self, class: ClassId, team: u32, at: impl Into<Point>, count: usize) -> Result<Vec<UnitId>> {
        self.check_spawn(class, count)?;
        let centre = self.clear_place(class, at.into())?;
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

    /// Sets a unit down at a point, or at the closest clear place. It keeps its order, and re-plans
    /// if it has lost sight of its path.
    ///
    /// # Errors
    /// If the id is stale, or the point is not finite.
    pub fn teleport(&mut self, unit: UnitId, to: impl Into<Point>) -> Result<()> {
        let row = self.state.roster.row_of(unit)?;
        let start = self.clear_place(self.state.roster.columns.classes[row], to.into())?;
        self.set_down(row, start.spot);
        Ok(())
    }

    pub(super) fn set_down(&mut self, row: usize, spot: Spot) {
        let mut unit = self.state.roster.columns.row(row);
        let view = self.planner.view(unit.class.index());
        let height = view.height_at(spot);
        (*unit.position, *unit.node, *unit.height, *unit.velocity) = (spot.at.into(), spot.node, height, [0.0; 2]);
        if unit.mind.route.heading_for().is_some_and(|point| view.leeway(spot, point.spot.at).is_none()) {
            unit.ask_for_path();
        }
        let mind = unit.mind;
        (mind.home, mind.progress.jostled, mind.progress.cooldown) = (None, true, 0);
        mind.progress.barred = 0;
        mind.progress.forgive();

        if *unit.state != UnitState::Holding {
            mind.restless = Some(0);
        }
    }

    fn check_spawn(&self, class: ClassId, count: usize) -> Result<()> {
        self.map().class(class)?;
        check_count("units", self.state.roster.columns.len().saturating_add(count), MAX_UNITS)
    }

    fn clear_place(&self, class: ClassId, point: Point) -> Result<End> {
        point.check("a unit's place")?;
        let start = self.planner.hierarchy(class.index()).start_at(point);
        start.ok_or_else(|| Error::new(ErrorKind::NoRoom, "the class has no place on this map"))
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
        self.list_units_in(area, |_| true, &mut scratch.taken);
        let (GroupScratch { taken, places }, nobody) = (&mut scratch, Default::default());
        if count > 0 {
            let bystanders = self.planner.bystanders(class.index(), None, &nobody);
            find(&mut PlaceSearch { bystanders, taken, places, wanted: count, range: None });
        }
        if places.len() < count {
            return Err(Error::new(ErrorKind::NoRoom, format!("there is room for {} of {count} units", places.len())));
        }
        Ok(places.iter().map(|&spot| self.add_unit(class, team, spot)).collect())
    }

    /// Lists the units that may reach into an area, and that `admit` accepts by their row.
    pub(super) fn list_units_in(&self, area: Area, admit: impl Fn(usize) -> bool, discs: &mut crate::search::Discs) {
        let (units, area) = (&self.state.roster.columns, area.grown(2 * crate::limits::MAX_RADIUS as i32));
        discs.reset(self.map());
        for row in (0..units.len()).filter(|&row| area.contains(units.spot(row).at.as_ivec2()) && admit(row)) {
            let class = units.classes[row].index();
            discs.add(Disc::new(self.planner.view(class), units.spot(row), self.map().classes[class].1.height, None));
        }
    }

    fn add_unit(&mut self, class: ClassId, team: u32, spot: Spot) -> UnitId {
        let id = self.state.roster.next_id();
        self.state.roster.insert(Row {
            id,
            class,
            team,
            position: spot.at.into(),
            node: spot.node,
            height: self.planner.view(class.index()).height_at(spot),
            heading: [1.0, 0.0],
            velocity: [0.0; 2],
            state: UnitState::Idle,
            wait: 0,
            mind: Mind { restless: Some(0), ..Mind::default() },
            queue: VecDeque::new(),
        });
        id
    }
}
