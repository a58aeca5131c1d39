//! One column for each thing that a unit has.

use glam::Vec2;

use super::activity::{Activity, Crossing, UnitState};
use super::gait::{Gait, Precedence};
use super::id::UnitId;
use super::task::{Duty, Task};
use crate::growth::SPARE_SHARE;
use crate::map::{ClassId, Node, Spot};
use crate::sim::routes::Route;

/// Declares the columns, one row of them, and a run of rows that a job may change.
macro_rules! columns {
    ($($(#[$doc:meta])* $column:ident / $field:ident: $kind:ty,)*) => {
        #[derive(Clone, Debug, Default)]
        pub(crate) struct Columns {
            $($(#[$doc])* pub $column: Vec<$kind>,)*
        }

        pub(crate) struct Row {
            $(pub $field: $kind,)*
        }

        #[allow(dead_code, reason = "not every column is changed by row")]
        pub(crate) struct RowMut<'a> {
            $(pub $field: &'a mut $kind,)*
        }

        pub(crate) struct Run<'a> {
            $($column: &'a mut [$kind],)*
        }

        impl Columns {
            pub(super) fn push(&mut self, row: Row) {

                if self.ids.len() == self.ids.capacity() {
                    let more = self.ids.len() / SPARE_SHARE + SPARE_SHARE;
                    $(self.$column.reserve_exact(more);)*
                }
                $(self.$column.push(row.$field);)*
            }

            pub(super) fn swap_remove(&mut self, row: usize) {
                $(self.$column.swap_remove(row);)*
            }

            #[inline]
            pub fn row(&mut self, row: usize) -> RowMut<'_> {
                RowMut { $($field: &mut self.$column[row],)* }
            }

            pub fn runs(&mut self, length: usize) -> impl Iterator<Item = Run<'_>> {
                $(let mut $column = self.$column.chunks_mut(length);)*
                std::iter::from_fn(move || Some(Run { $($column: $column.next()?,)* }))
            }

            /// Whether every column has as many rows.
            pub fn is_even(&self) -> bool {
                true $(&& self.$column.len() == self.ids.len())*
            }
        }

        impl Run<'_> {
            /// The same rows. The compiler then knows that one range check serves all columns.
            #[inline(always)]
            pub fn levelled(&mut self) -> Run<'_> {
                let length = self.ids.len();
                Run { $($column: &mut self.$column[..length],)* }
            }

            #[inline(always)]
            pub fn row(&mut self, row: usize) -> RowMut<'_> {
                RowMut { $($field: &mut self.$column[row],)* }
            }

            #[inline(always)]
            pub fn len(&self) -> usize {
                self.ids.len()
            }
        }
    };
}

columns! {
    ids / id: UnitId,
    classes / class: ClassId,
    teams / team: u32,
    user_data / user_data: u64,

    positions / position: [f32; 2],
    nodes / node: Node,
    heights / height: f32,
    headings / heading: [f32; 2],
    velocities / velocity: [f32; 2],
    /// Where it was when the tick began.
    previous_positions / previous_position: [f32; 2],
    previous_nodes / previous_node: Node,
    previous_heights / previous_height: f32,
    gaits / gait: Gait,
    /// One step of a knock-back, while its gait has such steps left.
    shoves / shove: Vec2,

    states / state: UnitState,
    activities / activity: Activity,
    precedences / precedence: Precedence,


    duties / duty: Duty,
    routes / route: Route,
    /// 0, or for how many ticks it has been asking for a path.
    waits / wait: u32,
}

impl Row {
    /// An idle unit that faces east.
    pub fn new(id: UnitId, class: ClassId, team: u32, spot: Spot, height: f32) -> Self {
        Self {
            id,
            class,
            team,
            user_data: 0,
            position: spot.at.into(),
            node: spot.node,
            height,
            heading: [1.0, 0.0],
            velocity: [0.0; 2],
            previous_position: spot.at.into(),
            previous_node: spot.node,
            previous_height: height,
            gait: Gait::NEW,
            shove: Vec2::ZERO,
            state: UnitState::Idle,
            activity: Activity::IDLE,
            precedence: Precedence::NEW,
            duty: Duty::None,
            route: Route::NONE,
            wait: 0,
        }
    }
}

impl Columns {
    #[inline]
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub fn spot(&self, row: usize) -> Spot {
        Spot { at: self.positions[row].into(), node: self.nodes[row] }
    }

    #[inline(always)]
    pub fn task(&self, row: usize) -> Option<Task> {
        self.duties[row].task()
    }

    /// Notes where every unit is, as one that has not moved yet.
    pub fn begin_tick(&mut self) {
        self.previous_positions.copy_from_slice(&self.positions);
        self.previous_nodes.copy_from_slice(&self.nodes);
        self.previous_heights.copy_from_slice(&self.heights);
        self.velocities.fill([0.0; 2]);
    }

    /// Where its next walk begins: its spot, or the far end of the link that it is on.
    #[inline]
    pub fn footing(&self, row: usize) -> Spot {
        if let Activity::Crossing(_) = self.activities[row] { self.routes[row].from } else { self.spot(row) }
    }

    /// The length of route that a unit has left.
    #[inline]
    pub fn remaining(&self, row: usize) -> f32 {
        self.routes[row].remaining(self.positions[row].into())
    }
}

impl Run<'_> {
    #[inline(always)]
    pub fn headings_and_gaits(&mut self) -> (&mut [[f32; 2]], &mut [Gait]) {
        (self.headings, &mut self.gaits[..self.ids.len()])
    }
}

impl RowMut<'_> {
    #[inline]
    pub fn spot(&self) -> Spot {
        Spot { at: (*self.position).into(), node: *self.node }
    }

    #[inline]
    pub fn begin(&mut self, activity: Activity) {
        (*self.activity, *self.state) = (activity, activity.first_state(self.duty.task().is_some()));
    }

    /// As [`begin`](Self::begin), but a unit that is off the map only notes whether it is to hold.
    pub fn take_up(&mut self, activity: Activity) {
        match self.activity {
            Activity::Crossing(Crossing { then_holds, .. }) | Activity::Stowed(then_holds) => {
                *then_holds = matches!(activity, Activity::Holding(_));
            }
            _ => self.begin(activity),
        }
    }

    #[inline]
    pub fn ask_for_path(&mut self) {
        *self.wait = (*self.wait).max(1);
    }

    /// Forgets its route, and that it asked for one.
    pub fn drop_route(&mut self) {
        let (exit, is_crossing) = (self.route.from, matches!(self.activity, Activity::Crossing(_)));
        (*self.route, *self.wait) = (if is_crossing { Route::straight(exit, exit) } else { Route::NONE }, 0);
    }

    /// Gives it another route, which is no gain or loss of ground.
    pub fn set_route(&mut self, route: Route) {
        let at = self.spot().at;
        self.activity.shift_progress(route.remaining(at) - self.route.remaining(at));
        *self.route = route;
    }

    /// Puts it somewhere without its having walked there.
    pub fn jump_to(&mut self, spot: Spot, height: f32) {
        (*self.position, *self.node, *self.height) = (spot.at.into(), spot.node, height);
        (*self.previous_position, *self.previous_node, *self.previous_height) = (*self.position, spot.node, height);
        (*self.velocity, self.gait.velocity, self.gait.carry, self.gait.rolling) = Default::default();
    }
}
