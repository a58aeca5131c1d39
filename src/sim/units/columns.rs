//! One column for each thing that a unit has.

use glam::Vec2;

use super::activity::{Activity, UnitState};
use super::delay::Delay;
use super::extras::{Crossing, Errand, Extras};
use super::gait::{Gait, Wish};
use super::id::UnitId;
use super::manoeuvre::Manoeuvre;
use super::task::{Duty, Task};
use crate::growth::SPARE_SHARE;
use crate::map::{ClassId, Node, Spot};
use crate::sim::routes::Route;

/// The bits by which a unit asks a stage to look at it, so that none goes through all units.
pub(crate) mod need {
    /// Its wish may be out of date.
    pub const WISH: u8 = 1;
    pub const PATH: u8 = 1 << 1;
    /// A place in a range, or a lead on its quarry.
    pub const LEAD: u8 = 1 << 2;
    /// It is held up, or makes way.
    pub const HELP: u8 = 1 << 3;
    /// Narrows lie close before it.
    pub const TURN: u8 = 1 << 4;
    /// It is on a link, or queues at the foot of one.
    pub const CARRYING: u8 = 1 << 5;
    /// Steering will not take it along its route.
    pub const MANOEUVRE: u8 = 1 << 6;
    /// A better way may have opened, and its turn to ask for a path has yet to come.
    pub const SECOND_THOUGHT: u8 = 1 << 7;
}

/// Declares the columns, one row of them, and a run of rows that a job may change.
macro_rules! columns {
    ($($(#[$doc:meta])* $column:ident / $field:ident: $kind:ty,)*) => {
        #[derive(Debug, Default)]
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
            /// The row at which it begins.
            pub first: usize,
            $(pub $column: &'a mut [$kind],)*
        }

        impl Clone for Columns {
            fn clone(&self) -> Self {
                Self { $($column: self.$column.clone(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$column.clone_from(&source.$column);)*
            }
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

            pub(super) fn rearrange(&mut self, targets: &[u32], sources: &[u32]) {
                $(rearrange(&mut self.$column, targets, sources);)*
            }

            /// A row to change. Its wish is worked out anew before the next step.
            #[inline]
            pub fn row(&mut self, row: usize) -> RowMut<'_> {
                self.needs[row] |= need::WISH;
                RowMut { $($field: &mut self.$column[row],)* }
            }

            /// The runs of `length` rows that have some rising numbers.
            pub fn runs(&mut self, length: usize, numbers: &[usize]) -> impl Iterator<Item = Run<'_>> {
                $(let mut $column = self.$column.chunks_mut(length);)*
                numbers.iter().zip(gaps_before(numbers)).map_while(move |(number, gap)| {
                    Some(Run { first: number * length, $($column: $column.nth(gap)?,)* })
                })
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
                Run { first: self.first, $($column: &mut self.$column[..length],)* }
            }

            #[inline(always)]
            pub fn row(&mut self, index: usize) -> RowMut<'_> {
                RowMut { $($field: &mut self.$column[index],)* }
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
    /// That of its [`Wish`].
    facings / facing: Vec2,

    states / state: UnitState,
    targets / target: UnitId,
    needs / needs: u8,
    activities / activity: Activity,
    duties / duty: Duty,
    routes / route: Route,
    /// The speed that its group keeps to.
    group_paces / group_pace: f32,
    /// For how many ticks it has been asking for a path.
    waits / wait: u16,
    delays / delay: Delay,
    extras / extras: Option<Box<Extras>>,
}

/// How many numbers are left out before each of some rising ones.
pub(crate) fn gaps_before(numbers: &[usize]) -> impl Iterator<Item = usize> {
    let mut next = 0;
    numbers.iter().map(move |&number| number - std::mem::replace(&mut next, number + 1))
}

fn rearrange<T: Clone>(column: &mut [T], targets: &[u32], sources: &[u32]) {
    let moved: Vec<T> = sources.iter().map(|&row| column[row as usize].clone()).collect();
    targets.iter().zip(moved).for_each(|(&row, value)| column[row as usize] = value);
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
            facing: Vec2::ZERO,
            state: UnitState::Idle,
            target: UnitId::NOBODY,
            needs: need::WISH,
            activity: Activity::Resting,
            duty: Duty::None,
            route: Route::NONE,
            group_pace: Wish::BOUNDLESS,
            wait: 0,
            delay: Delay::NONE,
            extras: None,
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

    #[inline]
    pub fn at(&self, row: usize) -> Vec2 {
        self.positions[row].into()
    }

    #[inline(always)]
    pub fn task(&self, row: usize) -> Option<Task> {
        self.duties[row].task()
    }

    #[inline]
    pub fn needs(&self, row: usize, needs: u8) -> bool {
        self.needs[row] & needs != 0
    }

    pub fn crossing(&self, row: usize) -> Option<Crossing> {
        self.extras[row].as_ref()?.crossing
    }

    pub fn errand(&self, row: usize) -> Option<Errand> {
        self.extras[row].as_ref()?.errand
    }

    /// Whether nothing but a knock-back moves it.
    #[inline]
    pub fn is_fixed(&self, row: usize) -> bool {
        matches!(self.activities[row], Activity::Holding(_)) || self.gaits[row].factor == 0.0
    }

    /// Where its next walk begins: its spot, or the far end of the link that it is on.
    #[inline]
    pub fn footing(&self, row: usize) -> Spot {
        if self.activities[row] == Activity::Crossing { self.routes[row].from } else { self.spot(row) }
    }

    /// The length of route that a unit has left.
    #[inline]
    pub fn remaining(&self, row: usize) -> f32 {
        self.routes[row].remaining(self.at(row))
    }
}

impl RowMut<'_> {
    #[inline]
    pub fn spot(&self) -> Spot {
        Spot { at: (*self.position).into(), node: *self.node }
    }

    #[inline]
    pub fn at(&self) -> Vec2 {
        (*self.position).into()
    }

    #[inline]
    pub fn remaining(&self) -> f32 {
        self.route.remaining(self.at())
    }

    #[inline]
    pub fn needs(&self, needs: u8) -> bool {
        *self.needs & needs != 0
    }

    #[inline]
    pub fn set_need(&mut self, needs: u8, is_on: bool) {
        *self.needs = *self.needs & !needs | if is_on { needs } else { 0 };
    }

    #[inline]
    pub fn manoeuvre(&self) -> Option<&Manoeuvre> {
        self.extras.as_ref()?.manoeuvre.as_ref()
    }

    /// Changes its extras, which take room only while it has any.
    pub fn change_extras(&mut self, change: impl FnOnce(&mut Extras)) {
        change(self.extras.get_or_insert_default());
        self.extras.take_if(|extras| **extras == Extras::default());
    }

    /// Ends what it was doing, with all that belonged to that alone.
    pub fn begin(&mut self, activity: Activity) {
        if matches!(*self.activity, Activity::MakingWay | Activity::Crossing) && activity != *self.activity {
            self.change_extras(|extras| (extras.errand, extras.crossing) = (None, None));
        }
        (*self.activity, *self.state) = (activity, activity.first_state(self.duty.task().is_some()));
        let is_held = matches!(activity, Activity::MakingWay | Activity::AwaitingTurn | Activity::Barred);
        self.set_need(need::HELP, is_held || activity == Activity::Waiting);
        self.set_need(need::CARRYING, activity == Activity::Crossing);
        if !activity.is_under_way() {
            self.set_need(need::TURN | need::LEAD, false);
            (self.delay.has_turn, self.delay.is_first) = (false, false);
        }
        if !self.needs(need::HELP) {
            (self.delay.blocker, self.delay.waited) = (UnitId::NOBODY, 0.0);
            self.gait.begin_anew();
        }
        if activity == Activity::Travelling {
            self.show_state();
        }
    }

    /// Sets the state of one that travels.
    #[inline]
    pub fn show_state(&mut self) {
        *self.state = match self.duty.task() {
            None => UnitState::Idle,
            Some(_) if self.needs(need::PATH) || !self.route.exists => UnitState::Planning,
            Some(_) if self.needs(need::HELP) => UnitState::Queued,
            Some(_) => UnitState::Moving,
        };
    }

    /// As [`begin`](Self::begin), but a unit that is off the map only notes whether it is to hold.
    pub fn take_up(&mut self, activity: Activity) {
        let holds = matches!(activity, Activity::Holding(_));
        match self.activity {
            Activity::Stowed(then_holds) => *then_holds = holds,
            Activity::Crossing => {
                self.change_extras(|extras| extras.crossing.iter_mut().for_each(|on| on.then_holds = holds));
            }
            _ => self.begin(activity),
        }
    }

    #[inline]
    pub fn ask_for_path(&mut self) {
        self.set_need(need::PATH, true);
        if *self.activity == Activity::Travelling && *self.state != UnitState::Queued {
            self.show_state();
        }
    }

    pub fn stop_asking(&mut self) {
        *self.wait = 0;
        self.set_need(need::PATH | need::SECOND_THOUGHT, false);
        if *self.activity == Activity::Travelling {
            self.show_state();
        }
    }

    /// Has it go where its duty says, by a new path.
    pub fn set_off(&mut self) {
        self.drop_route();
        self.take_up(Activity::Travelling);
        self.ask_for_path();
    }

    /// Forgets its route, and that it asked for one.
    pub fn drop_route(&mut self) {
        let (exit, is_crossing) = (self.route.from, *self.activity == Activity::Crossing);
        self.set_route(if is_crossing { Route::straight(exit, exit) } else { Route::NONE });
        self.stop_asking();
    }

    pub fn set_route(&mut self, route: Route) {
        (*self.route, self.delay.clear_until) = (route, Wish::BOUNDLESS);
    }

    /// Puts it somewhere without its having walked there.
    pub fn jump_to(&mut self, spot: Spot, height: f32) {
        (*self.position, *self.node, *self.height) = (spot.at.into(), spot.node, height);
        (*self.previous_position, *self.previous_node, *self.previous_height) = (*self.position, spot.node, height);
        *self.velocity = [0.0; 2];
        self.gait.halt();
        self.gait.begin_anew();
        if self.extras.is_some() {
            self.change_extras(|extras| extras.shove = None);
        }
    }
}
