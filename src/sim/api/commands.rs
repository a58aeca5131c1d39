//! Makes the call that a command stands for.

use super::simulation::Sim;
use crate::error::{Error, Result};
use crate::map::{AvoidanceId, BridgeId, ClassId, LinkId, MapBuilder, ObstacleId};
use crate::plan::{Planner, Target};
use crate::sim::commands::Command;
use crate::sim::units::{OrderId, UnitId};

/// What the call of a [`Command`] gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Applied {
    /// Nothing: the call has no result.
    Done,
    /// The command was delayed, and all of its units have gone since.
    Skipped,
    /// The new units, or the one.
    Units(Vec<UnitId>),
    /// The new order.
    Order(OrderId),
    /// The new class.
    Class(ClassId),
    /// The new bridge.
    Bridge(BridgeId),
    /// The new obstacle or gate.
    Obstacle(ObstacleId),
    /// The new link.
    Link(LinkId),
    /// The new area to avoid.
    Avoidance(AvoidanceId),
}

fn done((): ()) -> Applied {
    Applied::Done
}

/// Applies a command that edits the map to anything that has the editing calls.
macro_rules! apply_edit {
    ($map:ident, $command:ident) => {
        match *$command {
            Command::AddClass { ref class } => $map.add_class((**class).clone()).map(Applied::Class),
            Command::DestroyBridge { bridge } => $map.destroy_bridge(bridge).map(done),
            Command::RepairBridge { bridge } => $map.repair_bridge(bridge).map(done),
            Command::PlaceObstacle { ref obstacle } => $map.place_obstacle(obstacle.clone()).map(Applied::Obstacle),
            Command::PlaceGate { shape, ref open_to } => $map.place_gate(shape, open_to).map(Applied::Obstacle),
            Command::SetGate { gate, ref open_to } => $map.set_gate(gate, open_to).map(done),
            Command::RemoveObstacle { obstacle } => $map.remove_obstacle(obstacle).map(done),
            Command::SetTerrain { rect, terrain } => $map.set_terrain(rect, terrain).map(done),
            Command::SetHeight { rect, height } => $map.set_height(rect, height).map(done),
            Command::SetSolid { rect, solid } => $map.set_solid(rect, solid).map(done),
            Command::AddRamp { rect, axis } => $map.add_ramp(rect, axis).map(done),
            Command::AddLink { ref link } => $map.add_link(link.clone()).map(Applied::Link),
            Command::CloseLink { link } => $map.close_link(link).map(done),
            Command::OpenLink { link } => $map.open_link(link).map(done),
            Command::RemoveLink { link } => $map.remove_link(link).map(done),
            Command::AddAvoidance { team, shape, extra_cost } => {
                $map.add_avoidance(team, shape, extra_cost).map(Applied::Avoidance)
            }
            Command::RemoveAvoidance { area } => $map.remove_avoidance(area).map(done),
            Command::AddBridge { rect, height } => $map.add_bridge(rect, height).map(Applied::Bridge),
            Command::SetLow { rect, low } => $map.set_low(rect, low).map(done),
            Command::SetBreach { obstacle, seconds } => $map.set_breach(obstacle, seconds).map(done),
            Command::HideObstacle { obstacle, team } => $map.hide_obstacle(obstacle, team).map(done),
            Command::RevealObstacle { obstacle, team } => $map.reveal_obstacle(obstacle, team).map(done),
            Command::SetObstacleLow { obstacle, low } => $map.set_obstacle_low(obstacle, low).map(done),
            _ => Err(Error::invalid(format!("`{}` is no edit of the map", $command.name()))),
        }
    };
}

impl MapBuilder {
    /// Makes the call that a command stands for, if that edits the map.
    ///
    /// # Errors
    /// As that call, or if the command is for units.
    pub fn apply_command(&mut self, command: &Command) -> Result<Applied> {
        apply_edit!(self, command)
    }
}

impl Planner {
    /// Makes the call that a command stands for, if that edits the map.
    ///
    /// # Errors
    /// As that call, or if the command is for units.
    pub fn apply_command(&mut self, command: &Command) -> Result<Applied> {
        apply_edit!(self, command)
    }
}

impl Sim {
    /// Makes the call that a command stands for.
    ///
    /// # Errors
    /// As that call.
    pub fn apply_command(&mut self, command: &Command) -> Result<Applied> {
        match *command {
            Command::Order { ref units, order } => self.order(units, order).map(Applied::Order),
            Command::OrderWithTargets { ref units, order, ref targets } => {
                self.order_with_targets(units, order, targets).map(Applied::Order)
            }
            Command::OrderInFormation { ref units, order, ref formation } => {
                self.order_in_formation(units, order, formation).map(Applied::Order)
            }
            Command::Stop { ref units } => self.stop(units).map(done),
            Command::Hold { ref units } => self.hold(units).map(done),
            Command::Arm { ref units, arms } => self.arm(units, arms).map(done),
            Command::Disarm { ref units } => self.disarm(units).map(done),
            Command::Drive { unit, direction } => self.drive(unit, direction).map(done),

            Command::Spawn { class, team, at } => self.spawn(class, team, at).map(|unit| Applied::Units(vec![unit])),
            Command::SpawnNear { class, team, at, count } => {
                self.spawn_near(class, team, at, count).map(Applied::Units)
            }
            Command::SpawnIn { class, team, area, count } => {
                self.spawn_in(class, team, area, count).map(Applied::Units)
            }
            Command::SpawnBeside { class, team, obstacle, towards, count } => {
                self.spawn_beside(class, team, obstacle, towards, count).map(Applied::Units)
            }
            Command::Remove { ref units } => self.remove(units).map(done),
            Command::Stow { ref units } => self.stow(units).map(done),
            Command::Unstow { ref units, at } => self.unstow(units, at).map(done),
            Command::Teleport { unit, to } => self.teleport(unit, to).map(done),

            Command::SetSpeedFactor { unit, factor } => self.set_speed_factor(unit, factor).map(done),
            Command::SetClass { unit, class } => self.set_class(unit, class).map(done),
            Command::SetTeam { unit, team } => self.set_team(unit, team).map(done),
            Command::SetHeading { unit, degrees } => self.set_heading(unit, degrees).map(done),
            Command::KnockBack { unit, offset, seconds } => self.knock_back(unit, offset, seconds).map(done),
            Command::SetPassesFriends { unit, passes } => self.set_passes_friends(unit, passes).map(done),
            Command::SetUserData { unit, data } => self.set_user_data(unit, data).map(done),
            Command::SetUnseen { unit, team, unseen } => self.set_unseen(unit, team, unseen).map(done),
            Command::SetHoldsFire { unit, holds } => self.set_holds_fire(unit, holds).map(done),
            Command::SetPriority { unit, priority } => self.set_priority(unit, priority).map(done),

            Command::SetAllied { team, other, allied } => self.set_allied(team, other, allied).map(done),
            Command::SetClassPriority { class, priority } => self.set_class_priority(class, priority).map(done),
            _ => apply_edit!(self, command),
        }
    }

    /// Whether the player of `team` could have given a command: it is an order, a stop, a hold, a drive or holding fire, and none of
    /// its units that are left belongs to another team. Ask this of a peer's commands before they apply.
    pub fn is_order_of(&self, command: &Command, team: u32) -> bool {
        use Command::{Drive, Hold, Order, OrderInFormation, OrderWithTargets, SetHoldsFire, Stop};
        let units = self.units();
        matches!(
            command,
            Order { .. }
                | OrderWithTargets { .. }
                | OrderInFormation { .. }
                | Stop { .. }
                | SetHoldsFire { .. }
                | Hold { .. }
                | Drive { .. }
        ) && command.units().iter().filter_map(|&unit| units.row_of(unit)).all(|row| units.teams()[row] == team)
    }

    /// Applies a command that was made some ticks ago, as in lockstep. Units that have gone since are left out, and so
    /// are the obstacles that have gone from a list of targets.
    ///
    /// # Errors
    /// As its call, for what is left of it.
    pub fn apply_delayed(&mut self, command: &Command) -> Result<Applied> {
        let is_present = |unit: &UnitId| self.units().row_of(*unit).is_some();
        let present: Vec<UnitId> = command.units().iter().copied().filter(is_present).collect();
        let left = if command.units().is_empty() { Some(command.clone()) } else { command.given_to(&present).pop() };
        let Some(mut left) = left else { return Ok(Applied::Skipped) };
        if let Command::OrderWithTargets { targets, .. } = &mut left {
            let stands = |target: &Target| !matches!(*target, Target::Obstacle(id) if self.map().obstacle(id).is_err());
            if targets.iter().any(stands) {
                targets.retain(stands);
            }
        }
        self.apply_command(&left)
    }

    /// Applies [delayed](Self::apply_delayed) commands in order, and gives each one's result. One that is refused changes
    /// nothing, on every peer alike, and the rest still apply.
    pub fn apply_batch(&mut self, commands: &[Command]) -> Vec<Result<Applied>> {
        commands.iter().map(|command| self.apply_delayed(command)).collect()
    }
}
