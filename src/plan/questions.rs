//! What a game asks about the map, beside paths. Standing units play no part in any of it.

use super::Planner;
use super::batch::numbered;
use crate::error::{Error, Result};
use crate::geometry::cell_of;
use crate::map::{ClassId, Spot};
use crate::point::Point;

/// How exactly, in cells, the end of a slide is found.
const SLIDE_PRECISION: f32 = 0.005;

/// The two ends of a trip, if they are finite.
pub(super) fn checked_ends(from: impl Into<Point>, to: impl Into<Point>) -> Result<(Point, Point)> {
    let (from, to) = (from.into(), to.into());
    from.check("a start").and(to.check("a goal")).map(|()| (from, to))
}

impl Planner {
    /// Whether a path from `from` would end at `to` itself, with every gate shut. It needs no
    /// search, and ignores standing units.
    ///
    /// # Errors
    /// If the class belongs to another map, or a point is not finite.
    pub fn reachable(&self, class: ClassId, from: impl Into<Point>, to: impl Into<Point>) -> Result<bool> {
        self.reachable_for(class, None, from, to)
    }

    /// As [`reachable`](Self::reachable), through the gates that are open to a team and the obstacles that
    /// are hidden from it.
    ///
    /// # Errors
    /// If the class belongs to another map, or a point is not finite.
    pub fn reachable_for(
        &self,
        class: ClassId,
        team: Option<u32>,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<bool> {
        let (network, (from, to)) = (self.checked_network(class, team)?, checked_ends(from, to)?);
        let Some(mut start) = network.start_at(from) else { return Ok(false) };
        Ok(self.searchers.borrow().reach.join(network, &mut start, to).is_some())
    }

    /// Whether a path of x, y and height can still be followed on the map as it is now, with every
    /// gate shut. A leg between the two ends of an open link counts. Standing units are ignored,
    /// and an empty path is clear.
    ///
    /// # Errors
    /// If the class belongs to another map, or a point is not finite.
    pub fn is_path_clear(&self, class: ClassId, points: &[[f32; 3]]) -> Result<bool> {
        self.is_path_clear_for(class, None, points)
    }

    /// As [`is_path_clear`](Self::is_path_clear), through the gates that are open to a team and the obstacles
    /// that are hidden from it.
    ///
    /// # Errors
    /// If the class belongs to another map, or a point is not finite.
    pub fn is_path_clear_for(&self, class: ClassId, team: Option<u32>, points: &[[f32; 3]]) -> Result<bool> {
        self.map.class(class)?;
        let points = points.iter().copied().map(Point::from_xyz);
        points.clone().try_for_each(|point| point.check("a point of a path"))?;
        let view = self.view(class.index()).for_planning(team, false);
        let Some(first) = points.clone().next() else { return Ok(true) };
        // On a slope between close layers a height can fit two nodes, so joins decide, not heights.
        let next = |from, point: Point| {
            let slide = view.leeway(from, point.at).filter(|slide| view.is_near_height(slide.node, point.height));
            let over_link = || {
                let has_links = !self.map.links.slots().is_empty();
                has_links.then(|| self.network(class.index(), team).link_between(from, point)).flatten()
            };
            slide.map(|slide| Spot { at: point.at, node: slide.node }).or_else(over_link)
        };
        let mut starts = view.usable_at(cell_of(first.at)).map(|node| Spot { at: first.at, node });
        Ok(starts.any(|start| points.clone().try_fold(start, next).is_some()))
    }

    /// The clear place that is closest to a point, as x, y and height, or `None` if the class has
    /// no place on the map. A path from that point with every gate shut begins there.
    ///
    /// # Errors
    /// If the class belongs to another map, or the point is not finite.
    pub fn nearest_clear(&self, class: ClassId, point: impl Into<Point>) -> Result<Option<[f32; 3]>> {
        let point = point.into();
        point.check("a point")?;
        let hierarchy = self.checked_hierarchy(class)?;
        Ok(hierarchy.start_at(point).map(|start| hierarchy.view.position(start.spot)))
    }

    /// How far a unit gets on the straight line from `from` to `to`, as x, y and height: `to` itself,
    /// or within a hundredth of a cell of where its rim meets something. `None` if it does not fit
    /// at `from`. The height of `to` is ignored.
    ///
    /// # Errors
    /// If the class belongs to another map, or a point is not finite.
    pub fn reach_along(
        &self,
        class: ClassId,
        team: Option<u32>,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<Option<[f32; 3]>> {
        self.map.class(class)?;
        let (view, (from, to)) = (self.view(class.index()).for_team(team), checked_ends(from, to)?);
        let start = view.locate(from.at, from.height).filter(|&start| view.leeway(start, start.at).is_some());
        Ok(start.map(|start| view.position(view.farthest_along(start, to.at, SLIDE_PRECISION).spot())))
    }

    /// Sets each of `seconds` to the time from `from` to the same place of `to`, or to `None` where
    /// that point cannot be reached.
    ///
    /// Many points share one search. A time then keeps the bound of a path's, but may differ from
    /// the time of the path that [`solve`](Self::solve) gives.
    ///
    /// # Errors
    /// If the class belongs to another map, a point is not finite, or the slices differ in length.
    /// `seconds` is then left as it was.
    pub fn travel_times(
        &self,
        class: ClassId,
        team: Option<u32>,
        from: impl Into<Point>,
        to: &[Point],
        seconds: &mut [Option<f32>],
    ) -> Result<()> {
        let (network, from) = (self.checked_network(class, team)?, from.into());
        from.check("a start")?;
        to.iter().enumerate().try_for_each(|(index, to)| to.check("a goal").map_err(numbered("point", index)))?;
        if to.len() != seconds.len() {
            return Err(Error::invalid(format!("room for {} times, but {} points", seconds.len(), to.len())));
        }
        self.searchers.borrow().travel_costs(network, from, to, seconds);
        seconds.iter_mut().flatten().for_each(|cost| *cost /= self.movers[class.index()].speed);
        Ok(())
    }
}
