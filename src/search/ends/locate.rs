//! Ties points to the search grid, and finds the nearest place to one that cannot be reached.

use glam::{DVec2, IVec2, Vec2};

use crate::geometry::{Area, cell_of};
use crate::map::{FRAME_SHIFT, Node, Spot};
use crate::nav::{NavGrid, NavHierarchy, Patch, Sector};
use crate::point::Point;

/// How many cells away a stand point may be that a spot between obstacles is tied to.
pub(crate) const TIE_REACH: i32 = 8;
/// How far a start may be pushed, on its own side of every wall, before other places are tried.
const START_SLACK: f32 = 1.5;

/// A clear spot, and a node whose stand point it sees.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    pub spot: Spot,
    pub via: Node,
    pub cell: IVec2,
    pub sector: u32,
}

impl End {
    /// About what the step between its spot and its stand point costs.
    #[inline]
    pub fn tie_cost(&self, view: NavGrid) -> f32 {
        self.spot.at.distance(view.stand_point(self.cell)) * view.weight(self.via)
    }
}

impl NavHierarchy<'_> {
    pub fn surface_of(self, end: &End) -> u32 {
        self.graph.surface(end.sector)
    }

    /// The cell of the stand point that is nearest to a point.
    #[inline]
    pub fn stand_cell(self, at: Vec2) -> IVec2 {
        cell_of(at + (0.5 - self.view.grid.inset))
    }

    /// Ties a spot to the grid. Where its own stand point does not serve, it may see several
    /// surfaces, and `wanted` is preferred.
    pub fn tie(self, spot: Spot, wanted: Option<u32>) -> Option<End> {
        self.tie_where(spot, |surface| wanted.is_none_or(|wanted| wanted == surface))
    }

    /// The same, with every surface preferred that `is_wanted` accepts.
    #[inline]
    pub fn tie_where(self, spot: Spot, mut is_wanted: impl FnMut(u32) -> bool) -> Option<End> {
        let (view, home) = (self.view, self.stand_cell(spot.at));
        let seen = |cell: IVec2| {
            let at = view.stand_point(cell);
            let via = if at == spot.at { spot.node } else { view.passage(spot, at)?.node };
            Some(End { spot, via, cell, sector: self.sector_at(via, cell)? })
        };
        if let Some(own) = seen(home).filter(|end| view.moves(end.via) != 0) {
            return Some(own);
        }
        if !view.is_clear(spot) {
            return None;
        }
        let mut rank = |end: &End| {
            let unwanted = !is_wanted(self.surface_of(end));
            (unwanted, view.moves(end.via) == 0, view.stand_point(end.cell).distance_squared(spot.at).to_bits())
        };
        let mut within = |reach| Area::cell(home).grown(reach).cells().filter_map(seen).min_by_key(&mut rank);
        within(1).or_else(|| within(3)).or_else(|| within(TIE_REACH))
    }

    /// Where a path from `point` begins: there, or at the closest clear place.
    pub fn start_at(self, point: Point) -> Option<End> {
        let spot = self.view.locate(point.at, point.height);
        let beside =
            spot.and_then(|spot| self.tie(spot, None).or_else(|| self.tie(self.view.pushed_clear(spot)?, None)));
        // A wide disc can be pushed a long way round, past closer places.
        beside.filter(|end| end.spot.at.distance_squared(point.at) <= START_SLACK * START_SLACK).or_else(|| {
            beside.into_iter().chain(self.nearest_stand(point, None)).min_by_key(|end| self.view.miss(point, end.spot))
        })
    }

    /// The place that is closest to a point on the ground plane, on the surfaces in an area that
    /// `is_wanted` accepts.
    pub fn nearest_where(self, point: Point, area: Area, mut is_wanted: impl FnMut(u32) -> bool) -> Option<End> {
        let stand = self.nearest_stand_where(point, area, &mut is_wanted)?;
        let beside = self.view.usable_at(cell_of(point.at)).filter_map(|node| {
            let end = self.tie_where(self.view.pushed_clear(Spot { at: point.at, node })?, &mut is_wanted)?;
            is_wanted(self.surface_of(&end)).then_some(end)
        });
        beside.chain([stand]).min_by_key(|end| self.view.miss(point, end.spot))
    }

    /// The stand point that is closest to a point, on one surface or on any.
    pub fn nearest_stand(self, point: Point, surface: Option<u32>) -> Option<End> {
        if self.graph.surfaces.is_empty() {
            return None;
        }
        let area = surface.map_or(self.view.map.bounds, |surface| self.graph.surfaces[surface as usize]);
        self.nearest_stand_where(point, area, |other| surface.is_none_or(|surface| surface == other))
    }

    /// Looks at frames in growing rings, and at each sector a row at a time.
    fn nearest_stand_where(self, point: Point, area: Area, mut is_wanted: impl FnMut(u32) -> bool) -> Option<End> {
        let target = point.at.as_dvec2();
        let gap = |area: Area| target.clamp(area.min.as_dvec2(), area.max.as_dvec2()).distance_squared(target);
        let frames = area.blocks(FRAME_SHIFT);
        let home = Area::cell(cell_of(point.at).clamp(area.min, area.max - 1) >> FRAME_SHIFT);
        let mut best: Option<((u64, i64), End)> = None;
        for ring in 0..frames.size().max_element() {
            let beaten = |best: &Option<((u64, i64), End)>, square: f64| {
                best.is_some_and(|(miss, _)| f64::from_bits(miss.0) < square)
            };
            if beaten(&best, gap(area) + f64::from(((ring - 1).max(0) << FRAME_SHIFT).pow(2))) {
                break;
            }
            let inside = |frame: IVec2| ring > 0 && home.grown(ring - 1).contains(frame);
            for frame in home.grown(ring).clipped(frames).cells().filter(|&frame| !inside(frame)) {
                if beaten(&best, gap(Area::of_block(frame, FRAME_SHIFT))) {
                    continue;
                }
                for (number, patch, sector) in self.sectors_in(frame) {
                    if is_wanted(self.graph.surface(number)) {
                        let end = self.stand_end(number, patch, self.closest_cell(sector, frame, target));
                        let miss = self.view.miss(point, end.spot);
                        best = best.filter(|(least, _)| *least <= miss).or(Some((miss, end)));
                    }
                }
            }
        }
        best.map(|(_, end)| end)
    }

    pub(crate) fn stand_end(self, sector: u32, patch: &Patch, cell: IVec2) -> End {
        let via = self.view.map.node_on(patch.place.layer, cell);
        End { spot: Spot { at: self.view.stand_point(cell), node: via }, via, cell, sector }
    }

    fn closest_cell(self, sector: &Sector, frame: IVec2, target: DVec2) -> IVec2 {
        let origin = frame << FRAME_SHIFT;
        let target = target - self.view.stand_point(origin).as_dvec2();
        let split = (target.x as i32).clamp(0, 31);
        let mut best = (f64::INFINITY, IVec2::ZERO);
        for (y, &row) in (0..).zip(&sector.rows).filter(|(_, row)| **row != 0) {
            let west = row & u32::MAX >> (31 - split);
            let sides = [31 - west.leading_zeros() as i32, (row ^ west).trailing_zeros() as i32];
            for cell in sides.into_iter().filter(|x| (0..32).contains(x)).map(|x| IVec2::new(x, y)) {
                let square = cell.as_dvec2().distance_squared(target);
                best = if square < best.0 { (square, cell) } else { best };
            }
        }
        origin + best.1
    }
}
