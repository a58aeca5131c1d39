//! The commands themselves.

use super::wire::{Input, Wire, unknown_tag};
use crate::error::Result;
use crate::map::{
    AvoidanceId, Axis, BridgeId, Class, ClassId, Edit, Link, LinkId, Obstacle, ObstacleId, Shape, Terrain,
};
use crate::plan::Target;
use crate::point::Point;
use crate::sim::arms::Arms;
use crate::sim::orders::{Brief, Formation, Order};
use crate::sim::units::UnitId;

/// Defines the commands, each with its tag, the call that it stands for, and that call's arguments.
macro_rules! commands {
    ($($tag:literal $variant:ident = $call:ident($($field:ident: $kind:ty),*);)*) => {
        /// A call that changes a [`Sim`](crate::Sim), as a plain value: to send to peers, to keep for a later tick, or to
        /// post from another thread. Each variant has the name and the arguments of its call.
        ///
        /// ```
        /// use warpath::{Class, Command, Config, Map, Order, Sim, UnitState};
        ///
        /// let mut level = Map::builder(32, 32)?;
        /// let soldier = level.add_class(Class::new(0.4, 4.0))?;
        /// let mut sim = Sim::new(level.build()?, Config::default())?;
        /// let units = sim.spawn_near(soldier, 0, [5.0, 5.0], 20)?;
        ///
        /// let packet = Command::encode(&[Command::Order { units, order: Order::move_to([25.0, 25.0]) }]);
        /// // On every peer, before the same tick:
        /// sim.apply_batch(&Command::decode(&packet)?);
        /// sim.tick();
        /// assert!(!sim.units().states().contains(&UnitState::Idle));
        /// # Ok::<(), warpath::Error>(())
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Command {$(
            #[doc = concat!("The call `Sim::", stringify!($call), "`.")]
            $variant {$(
                #[doc = concat!("The argument `", stringify!($field), "`.")]
                $field: $kind,
            )*},
        )*}

        impl Command {
            /// The name of the call that it stands for.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant { .. } => stringify!($call),)*
                }
            }
        }

        impl Wire for Command {
            fn write(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant { $($field),* } => {
                        out.push($tag);
                        $($field.write(out);)*
                    })*
                }
            }

            fn read(input: &mut Input) -> Result<Self> {
                match input.read::<u8>()? {
                    $($tag => Ok(Self::$variant { $($field: input.read()?),* }),)*
                    tag => Err(unknown_tag("a command", tag)),
                }
            }
        }
    };
}

commands! {
    1 Order = order(units: Vec<UnitId>, order: Order);
    2 OrderWithTargets = order_with_targets(units: Vec<UnitId>, order: Order, targets: Vec<Target>);
    3 OrderInFormation = order_in_formation(units: Vec<UnitId>, order: Order, formation: Formation);
    4 Stop = stop(units: Vec<UnitId>);
    5 Hold = hold(units: Vec<UnitId>);
    6 Drive = drive(unit: UnitId, direction: [f32; 2]);

    7 Arm = arm(units: Vec<UnitId>, arms: Arms);
    8 Disarm = disarm(units: Vec<UnitId>);

    20 Spawn = spawn(class: ClassId, team: u32, at: Point);
    21 SpawnNear = spawn_near(class: ClassId, team: u32, at: Point, count: usize);
    22 SpawnIn = spawn_in(class: ClassId, team: u32, area: [f32; 4], count: usize);
    23 Remove = remove(units: Vec<UnitId>);
    24 Stow = stow(units: Vec<UnitId>);
    25 Unstow = unstow(units: Vec<UnitId>, at: Point);
    26 Teleport = teleport(unit: UnitId, to: Point);
    27 SpawnBeside = spawn_beside(class: ClassId, team: u32, obstacle: ObstacleId, towards: Point, count: usize);

    40 SetSpeedFactor = set_speed_factor(unit: UnitId, factor: f32);
    41 SetClass = set_class(unit: UnitId, class: ClassId);
    42 SetTeam = set_team(unit: UnitId, team: u32);
    43 SetHeading = set_heading(unit: UnitId, degrees: f32);
    44 KnockBack = knock_back(unit: UnitId, offset: [f32; 2], seconds: f32);
    45 SetPassesFriends = set_passes_friends(unit: UnitId, passes: bool);
    46 SetUserData = set_user_data(unit: UnitId, data: u64);
    47 SetUnseen = set_unseen(unit: UnitId, team: u32, unseen: bool);
    48 SetHoldsFire = set_holds_fire(unit: UnitId, holds: bool);
    49 SetPriority = set_priority(unit: UnitId, priority: i32);

    70 SetAllied = set_allied(team: u32, other: u32, allied: bool);
    71 SetClassPriority = set_class_priority(class: ClassId, priority: i32);

    80 AddClass = add_class(class: Box<Class>);
    81 DestroyBridge = destroy_bridge(bridge: BridgeId);
    82 RepairBridge = repair_bridge(bridge: BridgeId);
    83 PlaceObstacle = place_obstacle(obstacle: Obstacle);
    84 PlaceGate = place_gate(shape: Shape, open_to: Vec<u32>);
    85 SetGate = set_gate(gate: ObstacleId, open_to: Vec<u32>);
    86 RemoveObstacle = remove_obstacle(obstacle: ObstacleId);
    87 SetTerrain = set_terrain(rect: [u32; 4], terrain: Terrain);
    88 SetHeight = set_height(rect: [u32; 4], height: f32);
    89 SetSolid = set_solid(rect: [u32; 4], solid: bool);
    90 AddRamp = add_ramp(rect: [u32; 4], axis: Axis);
    91 AddLink = add_link(link: Link);
    92 CloseLink = close_link(link: LinkId);
    93 OpenLink = open_link(link: LinkId);
    94 RemoveLink = remove_link(link: LinkId);
    95 AddAvoidance = add_avoidance(team: u32, shape: Shape, extra_cost: f32);
    96 RemoveAvoidance = remove_avoidance(area: AvoidanceId);
    97 AddBridge = add_bridge(rect: [u32; 4], height: f32);
    98 SetLow = set_low(rect: [u32; 4], low: bool);
    99 SetBreach = set_breach(obstacle: ObstacleId, seconds: Option<f32>);
    100 HideObstacle = hide_obstacle(obstacle: ObstacleId, team: u32);
    101 RevealObstacle = reveal_obstacle(obstacle: ObstacleId, team: u32);
    102 SetObstacleLow = set_obstacle_low(obstacle: ObstacleId, low: bool);
}

/// Matches a command by whom it is given to, whether it is borrowed to read or to change.
macro_rules! by_subjects {
    ($command:expr, $units:ident => $many:expr, $unit:ident => $one:expr, _ => $none:expr) => {
        match $command {
            Command::Order { $units, .. }
            | Command::OrderWithTargets { $units, .. }
            | Command::OrderInFormation { $units, .. }
            | Command::Stop { $units }
            | Command::Hold { $units }
            | Command::Arm { $units, .. }
            | Command::Disarm { $units }
            | Command::Remove { $units }
            | Command::Stow { $units }
            | Command::Unstow { $units, .. } => $many,
            Command::Drive { $unit, .. }
            | Command::Teleport { $unit, .. }
            | Command::SetSpeedFactor { $unit, .. }
            | Command::SetClass { $unit, .. }
            | Command::SetTeam { $unit, .. }
            | Command::SetHeading { $unit, .. }
            | Command::KnockBack { $unit, .. }
            | Command::SetPassesFriends { $unit, .. }
            | Command::SetHoldsFire { $unit, .. }
            | Command::SetPriority { $unit, .. }
            | Command::SetUserData { $unit, .. }
            | Command::SetUnseen { $unit, .. } => $one,
            _ => $none,
        }
    };
}

impl Command {
    /// The units that it is given to, if any.
    pub fn units(&self) -> &[UnitId] {
        by_subjects!(self, units => units, unit => std::slice::from_ref(unit), _ => &[])
    }

    pub(crate) fn as_order(&self) -> Option<Brief<'_>> {
        match *self {
            Self::Order { order, .. } => Some(order.into()),
            Self::OrderWithTargets { order, ref targets, .. } => Some(Brief { targets, ..order.into() }),
            Self::OrderInFormation { order, ref formation, .. } => {
                Some(Brief { formation: Some(formation), ..order.into() })
            }
            _ => None,
        }
    }

    /// The command that makes an edit.
    pub(crate) fn of_edit(edit: Edit) -> Self {
        match edit {
            Edit::AddBridge(rect, height) => Self::AddBridge { rect, height },
            Edit::Bridge { id: bridge, intact: false } => Self::DestroyBridge { bridge },
            Edit::Bridge { id: bridge, intact: true } => Self::RepairBridge { bridge },
            Edit::Place(obstacle) => Self::PlaceObstacle { obstacle: obstacle.clone() },
            Edit::SetGate(gate, open_to) => Self::SetGate { gate, open_to: open_to.to_vec() },
            Edit::SetBreach(obstacle, seconds) => Self::SetBreach { obstacle, seconds },
            Edit::SetHidden { id: obstacle, team, hidden: true } => Self::HideObstacle { obstacle, team },
            Edit::SetHidden { id: obstacle, team, hidden: false } => Self::RevealObstacle { obstacle, team },
            Edit::SetObstacleLow(obstacle, low) => Self::SetObstacleLow { obstacle, low },
            Edit::Remove(obstacle) => Self::RemoveObstacle { obstacle },
            Edit::Terrain(rect, terrain) => Self::SetTerrain { rect, terrain },
            Edit::Height(rect, height) => Self::SetHeight { rect, height },
            Edit::Solid(rect, solid) => Self::SetSolid { rect, solid },
            Edit::Low(rect, low) => Self::SetLow { rect, low },
            Edit::Ramp(rect, axis) => Self::AddRamp { rect, axis },
            Edit::AddLink(link) => Self::AddLink { link: link.clone() },
            Edit::SetLink { id: link, open: false } => Self::CloseLink { link },
            Edit::SetLink { id: link, open: true } => Self::OpenLink { link },
            Edit::RemoveLink(link) => Self::RemoveLink { link },
            Edit::AddAvoidance(area) => {
                Self::AddAvoidance { team: area.team, shape: area.shape, extra_cost: area.extra_cost }
            }
            Edit::RemoveAvoidance(area) => Self::RemoveAvoidance { area },
        }
    }

    /// The same command for other units: one for them all, or one each if it takes a single unit.
    pub(crate) fn given_to(&self, others: &[UnitId]) -> Vec<Self> {
        let is_for_one = by_subjects!(self, units => { _ = units; false }, unit => { _ = unit; true }, _ => false);
        let for_share = |share: &[UnitId]| {
            let mut command = self.clone();
            by_subjects!(&mut command, units => share.clone_into(units), unit => *unit = share[0], _ => {});
            command
        };
        others.chunks(if is_for_one { 1 } else { usize::MAX }).map(for_share).collect()
    }
}
