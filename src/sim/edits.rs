//! What an edit of the map does to the units on it, and to their routes.

use glam::IVec2;

use super::mind::{Goal, Mode};
use super::units::RowMut;
use super::{EventKind, Sim, UnitId, UnitState};
use crate::error::Result;
use crate::geometry::{Area, DIRECTIONS, bits, capsule_hits_box};
use crate::map::{Edit, Node, ObstacleId, Spot, edit_methods};
use crate::nav::{NavGrid, flag};
use crate::plan::Planner;
use crate::point::Point;
use crate::profile::zone;
use crate::search::{Disc, Discs, Fine, Limits, Pace, Rules};

/// How far round an edit a displaced unit's place is looked for.
const MARGIN: i32 = 10;
/// More edits than this in one tick are looked at as one.
const MOST_AREAS: usize = 64;

/// The nodes near an edit that one class could walk between before it, in order.
struct Region {
    nav: usize,
    nodes: Vec<Node>,
}

struct Collect<'a> {
    area: Area,
    nodes: &'a mut Vec<Node>,
}

impl Rules for Collect<'_> {
    fn estimate(&self, _cell: IVec2) -> u64 {
        0
    }

    fn finish(&mut self, node: Node, _cell: IVec2) -> Option<u64> {
        self.nodes.push(node);
        None
    }

    fn allow(&mut self, _node: Node, cell: IVec2, moves: u8) -> u8 {
        // In narrow places it looks farther, for as many nodes.
        if self.nodes.len() < self.area.count() {
            return moves;
        }
        bits(moves).filter(|&direction| self.area.contains(cell + DIRECTIONS[direction])).map(|bit| 1 << bit).sum()
    }
}

/// A unit that an edit may reach.
struct Witness {
    id: UnitId,
    region: Option<usize>,
}

impl Sim {
    edit_methods!();

    fn apply(&mut self, edit: Edit) -> Result<Option<ObstacleId>> {
        zone!("edit");
        let area = self.map().reach_of(edit)?;
        let (witnesses, regions) = self.witnesses(area);
        let placed = self.planner.apply(edit)?;
        let edited = &mut self.state.edited;
        edited.extend((area.count() > 0).then_some(area));
        if edited.len() > MOST_AREAS {
            *edited = edited.iter().copied().reduce(Area::union).into_iter().collect();
        }
        let displaced: Vec<Witness> = witnesses.into_iter().filter(|witness| self.is_displaced(witness.id)).collect();
        if !displaced.is_empty() {
            self.rehouse(&displaced, regions, area);
        }
        Ok(placed)
    }

    /// The units near an area, and where each can walk before the edit.
    fn witnesses(&self, area: Area) -> (Vec<Witness>, Vec<Region>) {
        let (units, mut fine) = (&self.state.roster.columns, Fine::default());
        let (mut witnesses, mut regions) = (Vec::new(), Vec::<Region>::new());
        for row in 0..units.len() {
            let (class, spot) = (units.classes[row].index(), units.spot(row));
            let reach = self.map().classes[class].1.radius as i32 + 2;
            if !area.grown(reach).contains(spot.at.as_ivec2()) {
                continue;
            }
            let (view, nav) = (self.planner.view(class), self.planner.movers[class].nav);
            let region = nearest_stand(view, spot).map(|via| {
                let known =
                    regions.iter().position(|region| region.nav == nav && region.nodes.binary_search(&via).is_ok());
                known.unwrap_or_else(|| {
                    let mut nodes = Vec::new();
                    let mut rules = Collect { area: area.grown(reach + MARGIN), nodes: &mut nodes };
                    fine.reset(view).seed(via, 0.0).run(view, Pace::Even(1.0), Limits::NONE, &mut rules);
                    nodes.sort_unstable();
                    regions.push(Region { nav, nodes });
                    regions.len() - 1
                })
            });
            witnesses.push(Witness { id: units.ids[row], region });
        }
        (witnesses, regions)
    }

    /// Drops a unit whose deck has gone, and says whether it now needs another place.
    fn is_displaced(&mut self, id: UnitId) -> bool {
        let Ok(row) = self.state.roster.row_of(id) else { return false };
        let (class, mut spot) = (self.state.roster.columns.classes[row].index(), self.state.roster.columns.spot(row));
        let (map, view) = (self.map(), self.planner.view(class));
        if !map.is_ground(spot.node) && !map.node_exists(spot.node) {
            let below =
                view.usable_at(spot.at.as_ivec2()).filter(|&node| map.node_height(node) <= map.node_height(spot.node));
            let landing = below.max_by(|&a, &b| map.node_height(a).total_cmp(&map.node_height(b)));
            self.end_orders(row, EventKind::LostGround);
            let Some(node) = landing else {
                self.state.roster.remove(row);
                return false;
            };
            let mut unit = self.state.roster.columns.row(row);
            if unit.mind.task().is_some() {
                unit.begin(Mode::Idle);
            }
            spot.node = node;
            self.set_down(row, spot);
        }
        let (view, unit) = (self.planner.view(class), self.state.roster.columns.row(row));
        *unit.height = view.height_at(spot);
        // A new height can bring it level with others.
        if *unit.state == UnitState::Idle {
            unit.mind.wake();
        }
        view.leeway(spot, spot.at).is_none()
    }

    /// Sets each unit on the nearest clear place of its region, and clear of other units if it can.
    fn rehouse(&mut self, displaced: &[Witness], mut regions: Vec<Region>, area: Area) {
        let (mut ids, mut others): (Vec<UnitId>, _) =
            (displaced.iter().map(|unit| unit.id).collect(), Discs::default());
        ids.sort_unstable();
        let stays = |row: usize| ids.binary_search(&self.state.roster.columns.ids[row]).is_err();
        let cells = regions.iter().flat_map(|region| &region.nodes).map(|&node| Area::cell(self.map().cell_of(node)));
        self.list_units_in(cells.fold(area, Area::union), stays, &mut others);
        for region in &mut regions {
            let class = self.planner.movers.iter().position(|mover| mover.nav == region.nav).unwrap_or_default();
            region.nodes.retain(|&node| self.planner.view(class).has(node, flag::STANDABLE));
        }
        for witness in displaced {
            let Ok(row) = self.state.roster.row_of(witness.id) else { continue };
            let (class, spot) = (self.state.roster.columns.classes[row].index(), self.state.roster.columns.spot(row));
            let (map, view, body_height) = (self.map(), self.planner.view(class), self.map().classes[class].1.height);
            let nodes = witness.region.map_or(&[][..], |region| &regions[region].nodes);
            let is_connected =
                |spot: &Spot| nearest_stand(view, *spot).is_some_and(|via| nodes.binary_search(&via).is_ok());
            // A unit that has just dropped from a deck is connected to where it landed.
            let places = || nodes.iter().map(|&node| view.stand(node));
            let nudged = view
                .pushed_clear(spot)
                .filter(|near| is_connected(near) || near.at.distance(spot.at) <= view.grid.traits.radius);
            let nearest = |is_free: &dyn Fn(Spot) -> bool| {
                let better = |best: Option<Spot>, place: Spot| {
                    let is_nearer =
                        best.is_none_or(|best| place.at.distance_squared(spot.at) < best.at.distance_squared(spot.at));
                    if is_nearer && is_free(place) { Some(place) } else { best }
                };
                nudged.into_iter().chain(places()).fold(None, better)
            };
            let place = nearest(&|place| !others.overlap(view, place, view.grid.traits.radius * 0.9, body_height))
                .or_else(|| nearest(&|_| true))
                .or_else(|| self.planner.hierarchy(class).start_at(Point::of(map, spot)).map(|start| start.spot));
            if let Some(place) = place {
                others.add(Disc::new(view, place, body_height, None));
                self.set_down(row, place);
            } else {
                self.end_orders(row, EventKind::Failed);
                self.state.roster.remove(row);
            }
        }
    }

    /// Asks for new paths where the last edits broke them, or opened the way to a target.
    pub(super) fn review_routes(&mut self) {
        if self.state.edited.is_empty() {
            return;
        }
        zone!("review routes");
        self.planner.prepare();
        let (planner, edited, units) = (&self.planner, &self.state.edited, &mut self.state.roster.columns);
        let (count, reopened) = (units.len(), std::sync::Mutex::new(&mut self.state.regroup));
        planner.workers.run(units.runs(1024).zip((0..count).step_by(1024)), |(mut run, first)| {
            for row in 0..(count - first).min(1024) {
                let mut unit = run.row(row);
                if is_broken(planner, &unit, edited) {
                    unit.ask_for_path();
                    unit.mind.progress.forgive();
                }
                match unit
                    .mind
                    .task()
                    .filter(|task| !task.reachable && *unit.wait == 0 && is_reachable(planner, &unit, task.target))
                {
                    Some(task) if task.goal == Goal::Target => unit.ask_for_path(),
                    // The list is sorted before it is used.
                    Some(task) => reopened.lock().into_iter().for_each(|mut orders| orders.push(task.order)),
                    None => {}
                }
            }
        });
        self.state.edited.clear();
    }
}

/// The node of a stand point that a spot sees. It needs none of the map-wide tables.
fn nearest_stand(view: NavGrid, spot: Spot) -> Option<Node> {
    let cells = Area::cell(spot.at.as_ivec2()).grown(2).cells().map(|cell| view.stand_point(cell));
    let seen = |at| view.leeway(spot, at).map(|slide| slide.node).filter(|&node| view.has(node, flag::STANDABLE));
    seen(view.stand_point(spot.at.as_ivec2())).or_else(|| {
        let visible = cells.filter_map(|at| Some((at.distance_squared(spot.at).to_bits(), seen(at)?)));
        visible.min().map(|(_, node)| node)
    })
}

fn is_broken(planner: &Planner, unit: &RowMut, edited: &[Area]) -> bool {
    let view = planner.view(unit.class.index());
    let is_touched = |from: Spot, to: Spot| {
        edited.iter().any(|area| {
            let (middle, half) = ((area.min + area.max).as_vec2() * 0.5, area.size().as_vec2() * 0.5);
            capsule_hits_box(from.at - middle, to.at - middle, view.grid.traits.radius + 1.5, half)
        })
    };
    // What lies behind the unit does not matter.
    let ahead = |(leg, (from, to)): (usize, (Spot, Spot))| (if leg == 0 { unit.spot() } else { from }, to, from);
    let is_open = |from: Spot, to: Spot| view.leeway(from, to.at).is_some_and(|slide| slide.node == to.node);
    let mut legs = unit.mind.route.legs().enumerate().map(ahead);
    legs.any(|(from, to, planned)| {
        is_touched(from, to) && !is_open(from, to) && (from == planned || !is_open(planned, to))
    })
}

fn is_reachable(planner: &Planner, unit: &RowMut, target: Point) -> bool {
    let hierarchy = planner.hierarchy(unit.class.index());
    hierarchy
        .start_at(Point::of(&planner.map, unit.spot()))
        .is_some_and(|mut start| hierarchy.reach(&mut start, target).is_some())
}
