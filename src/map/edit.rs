//! Changes to a map, before or during play.

use glam::IVec2;

use super::{
    Avoidance, AvoidanceId, BridgeId, LOW, Link, LinkId, MARKS, Map, Obstacle, ObstacleId, SOLID, Terrain, check_height,
};
use crate::error::{Error, Result};
use crate::geometry::Area;

/// The direction in which a ramp runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Between west and east.
    X,
    /// Between north and south.
    Y,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit<'a> {
    AddBridge([u32; 4], f32),
    Bridge { id: BridgeId, intact: bool },
    Place(&'a Obstacle),
    SetGate(ObstacleId, &'a [u32]),
    SetBreach(ObstacleId, Option<f32>),
    SetHidden { id: ObstacleId, team: u32, hidden: bool },
    SetObstacleLow(ObstacleId, bool),
    Remove(ObstacleId),
    Terrain([u32; 4], Terrain),
    Height([u32; 4], f32),
    Solid([u32; 4], bool),
    Low([u32; 4], bool),
    Ramp([u32; 4], Axis),
    AddLink(&'a Link),
    SetLink { id: LinkId, open: bool },
    RemoveLink(LinkId),
    AddAvoidance(Avoidance),
    RemoveAvoidance(AvoidanceId),
}

impl Map {
    /// The cells that an edit would change, or why it is refused.
    #[inline]
    pub(crate) fn reach_of(&self, edit: Edit) -> Result<Area> {
        match edit {
            // A game makes these by the thousand.
            Edit::Terrain(rect, _) | Edit::Solid(rect, _) => self.checked_area(rect),
            _ => self.reach_of_any(edit),
        }
    }

    fn reach_of_any(&self, edit: Edit) -> Result<Area> {
        match edit {
            Edit::AddBridge(rect, height) => Ok(self.next_bridge(rect, height)?.1.area),
            Edit::Bridge { id, .. } => Ok(self.bridge(id)?.area),
            Edit::Place(obstacle) => {
                let area = self.obstacles.check(obstacle)?;
                self.check_footing(obstacle).map(|()| area)
            }
            Edit::SetGate(id, _)
            | Edit::SetBreach(id, _)
            | Edit::SetHidden { id, .. }
            | Edit::SetObstacleLow(id, _)
            | Edit::Remove(id) => {
                let obstacle = amended(self.obstacles.get(id)?, edit);
                obstacle.check().map(|()| self.obstacles.area_of(&obstacle.shape))
            }
            Edit::Height(rect, height) => check_height(height).and(self.checked_area(rect)),
            Edit::Terrain(rect, _) | Edit::Solid(rect, _) | Edit::Low(rect, _) | Edit::Ramp(rect, _) => {
                self.checked_area(rect)
            }
            Edit::AddLink(link) => self.next_link_id(link).map(|_| Area::default()),
            Edit::SetLink { id, .. } | Edit::RemoveLink(id) => self.link(id).map(|_| Area::default()),
            Edit::AddAvoidance(area) => self.next_avoidance_id(&area).map(|_| Area::default()),
            Edit::RemoveAvoidance(id) => self.avoidances.get(id.index, id.check).map(|_| Area::default()),
        }
    }

    /// Whether an edit that is yet to be made can change a grid or a hierarchy. These know where
    /// gates are, but not on what terms they are passed.
    #[inline]
    pub(crate) fn reshapes(&self, edit: Edit) -> bool {
        match edit {
            Edit::Place(obstacle) => !obstacle.walkable,
            Edit::Remove(id) => self.obstacles.get(id).is_ok_and(|obstacle| !obstacle.walkable),
            Edit::SetGate(id, _) | Edit::SetBreach(id, _) | Edit::SetHidden { id, .. } => {
                self.obstacles.get(id).is_ok_and(|obstacle| obstacle.is_gate() != amended(obstacle, edit).is_gate())
            }
            Edit::Bridge { id, intact } => self.bridge(id).is_ok_and(|bridge| bridge.intact != intact),
            Edit::AddBridge(..) | Edit::Terrain(..) | Edit::Height(..) | Edit::Solid(..) | Edit::Ramp(..) => true,
            Edit::SetObstacleLow(..) | Edit::Low(..) => false,
            Edit::AddLink(_) | Edit::SetLink { .. } | Edit::RemoveLink(_) => false,
            Edit::AddAvoidance(_) | Edit::RemoveAvoidance(_) => false,
        }
    }

    /// Makes an edit, and gives the id of the obstacle if it placed one.
    pub(crate) fn apply(&mut self, edit: Edit) -> Result<Option<ObstacleId>> {
        self.apply_in(self.reach_of(edit)?, edit)
    }

    /// The same for one whose [reach](Self::reach_of) is known.
    #[inline]
    pub(crate) fn apply_in(&mut self, area: Area, edit: Edit) -> Result<Option<ObstacleId>> {
        match edit {
            Edit::AddBridge(rect, height) => self.push_bridge(self.next_bridge(rect, height)?.1),
            Edit::Bridge { id, intact } => self.bridges.edit()[id.index()].intact = intact,
            Edit::Place(obstacle) => return Ok(Some(self.obstacles.place(obstacle))),
            Edit::SetGate(id, _)
            | Edit::SetBreach(id, _)
            | Edit::SetHidden { id, .. }
            | Edit::SetObstacleLow(id, _) => {
                self.obstacles.replace(id.index, amended(self.obstacles.get(id)?, edit));
            }
            Edit::Remove(id) => self.obstacles.remove(id.index),
            Edit::Terrain(_, terrain) => self.change_cells(area, |_, cell| cell & MARKS | terrain.0),
            Edit::Height(_, height) => self.change_heights(area, |_| height),
            Edit::Solid(_, solid) => self.mark_cells(area, SOLID, |_| solid),
            Edit::Low(_, low) => self.mark_cells(area, LOW, |_| low),
            Edit::Ramp(_, axis) => self.lay_ramp(area, axis),
            Edit::AddLink(link) => self.links.insert(link.clone())?,
            Edit::SetLink { id, open } => self.links.value_mut(id.index).into_iter().for_each(|link| link.open = open),
            Edit::RemoveLink(id) => self.links.remove(id.index),
            Edit::AddAvoidance(area) => self.avoidances.insert(area)?,
            Edit::RemoveAvoidance(id) => self.avoidances.remove(id.index),
        }
        Ok(None)
    }

    /// Refuses an obstacle on a bridge that it does not touch, or that the map lacks.
    pub(crate) fn check_footing(&self, obstacle: &Obstacle) -> Result<()> {
        let Some(bridge) = obstacle.bridge.map(|id| self.bridge(id)).transpose()? else { return Ok(()) };
        if obstacle.shape.bounds().overlaps(bridge.area) {
            return Ok(());
        }
        let (centre, rect) = (obstacle.shape.centre(), bridge.rect());
        Err(Error::invalid(format!("the obstacle at {centre:?} does not touch its bridge, which covers {rect:?}")))
    }

    fn lay_ramp(&mut self, area: Area, axis: Axis) {
        let (axis, along) = if axis == Axis::X { (0, IVec2::X) } else { (1, IVec2::Y) };
        let length = area.size()[axis];
        let height_of = |cell: IVec2| {
            let rung = cell[axis] - area.min[axis] + 1;
            let end = |steps: i32| f64::from(self.node_height(self.ground_node(cell + along * steps)));
            let (before, after) = (end(-rung), end(length + 1 - rung));
            (before + (after - before) * (f64::from(rung) / f64::from(length + 1))) as f32
        };
        let heights: Vec<f32> = area.cells().map(height_of).collect();
        self.change_heights(area, |cell| heights[area.index(cell)]);
    }
}

/// What an edit of its properties makes of an obstacle.
fn amended(old: &Obstacle, edit: Edit) -> Obstacle {
    let obstacle = old.clone();
    match edit {
        Edit::SetGate(_, teams) => obstacle.with_open_to(teams),
        Edit::SetBreach(_, breach) => Obstacle { breach, ..obstacle },
        Edit::SetHidden { team, hidden, .. } if hidden != old.is_hidden_from(team) => {
            let others = old.hidden_from().iter().copied().filter(|&other| other != team);
            obstacle.with_hidden_from(&others.chain(hidden.then_some(team)).collect::<Vec<_>>())
        }
        Edit::SetObstacleLow(_, low) => obstacle.with_low(low),
        _ => obstacle,
    }
}
