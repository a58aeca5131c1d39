//! Hand-made layouts, in any of their eight mirrored and turned forms.

use std::panic::{AssertUnwindSafe, catch_unwind};

use warpath::{Axis, Class, ClassId, Config, Map, MapBuilder, UnitId};

use crate::support::seeds::{Rng, between};
use crate::watch::Watch;

pub const SOLDIER: (f32, f32) = (0.4, 4.0);

/// One form of a layout, with one seed for its start positions.
pub struct Stage {
    pub level: MapBuilder,
    pub form: Form,
    rng: Rng,
    name: String,
}

#[derive(Clone, Copy)]
pub struct Form {
    number: u64,
    size: [u32; 2],
    /// Moves the layout against the borders of the planner's frames.
    shift: u32,
}

impl Form {
    pub fn point(self, at: [f32; 2]) -> [f32; 2] {
        let flip =
            |axis: usize| if self.number >> axis & 1 == 1 { self.size[axis] as f32 - at[axis] } else { at[axis] };
        let [x, y] = [0, 1].map(|axis| flip(axis) + self.shift as f32);
        if self.number & 4 == 0 { [x, y] } else { [y, x] }
    }

    pub fn rect(self, [x, y, width, height]: [u32; 4]) -> [u32; 4] {
        let (a, b) = (self.point([x as f32, y as f32]), self.point([(x + width) as f32, (y + height) as f32]));
        [a[0].min(b[0]), a[1].min(b[1]), (a[0] - b[0]).abs(), (a[1] - b[1]).abs()].map(|value| value as u32)
    }

    pub fn holds(self, rect: [u32; 4], at: [f32; 2]) -> bool {
        let [x, y, width, height] = self.rect(rect).map(|value| value as f32);
        (x..=x + width).contains(&at[0]) && (y..=y + height).contains(&at[1])
    }
}

/// Plays a layout in all eight forms, for 100 seeds if `WARPATH_FULL` is set, and else for two.
pub fn in_every_form(size: [u32; 2], play: impl Fn(Stage) + Sync) {
    let seeds =
        std::env::var("WARPATH_FULL").map_or(2, |seeds| seeds.parse().ok().filter(|&seeds| seeds > 1).unwrap_or(100));
    let fails = |&(seed, number): &(u64, u64)| {
        let form = Form { number, size, shift: (seed * 7 % 23) as u32 };
        let [x, y, width, height] = form.rect([0, 0, size[0], size[1]]);
        let mut level = Map::builder(x + width, y + height).unwrap();
        level.set_solid([0, 0, x + width, y + height], true).unwrap();
        level.set_solid([x, y, width, height], false).unwrap();
        let stage =
            Stage { level, form, rng: Rng::with_seed(seed * 8 + number), name: format!("seed {seed}, form {number}") };
        catch_unwind(AssertUnwindSafe(|| play(stage))).is_err()
    };
    let failed: Vec<_> = (0..seeds).flat_map(|seed| (0..8).map(move |form| (seed, form))).filter(fails).collect();
    assert!(failed.is_empty(), "{} seeds and forms failed: {failed:?}", failed.len());
}

impl Stage {
    pub fn class(&mut self, (radius, speed): (f32, f32)) -> ClassId {
        self.level.add_class(Class::new(radius, speed)).unwrap()
    }

    pub fn solid(&mut self, rect: [u32; 4], solid: bool) {
        self.level.set_solid(self.form.rect(rect), solid).unwrap();
    }

    pub fn raise(&mut self, rect: [u32; 4], height: f32) {
        self.level.set_height(self.form.rect(rect), height).unwrap();
    }

    /// A ramp along the layout's x axis.
    pub fn ramp(&mut self, rect: [u32; 4]) {
        let axis = if self.form.number & 4 == 0 { Axis::X } else { Axis::Y };
        self.level.add_ramp(self.form.rect(rect), axis).unwrap();
    }

    pub fn open(self) -> Play {
        self.open_at(20.0)
    }

    pub fn open_at(self, tick_hz: f32) -> Play {
        let watch =
            Watch::new(self.level.build().unwrap(), Config::default().with_threads(1).with_tick_hz(tick_hz), self.name);
        Play { watch, form: self.form, rng: self.rng }
    }
}

/// A layout with its simulation running.
pub struct Play {
    pub watch: Watch,
    pub form: Form,
    rng: Rng,
}

impl Play {
    pub fn spawn(&mut self, class: ClassId, team: u32, at: [f32; 2]) -> UnitId {
        self.watch.sim.spawn(class, team, self.form.point(at)).unwrap()
    }

    /// Units at random free places in a rectangle.
    pub fn scatter(&mut self, class: ClassId, team: u32, rect: [u32; 4], count: usize) -> Vec<UnitId> {
        let [x, y, width, height] = self.form.rect(rect).map(|value| value as f32);
        let mut units = Vec::new();
        while units.len() < count {
            let spot = [between(&mut self.rng, x, x + width), between(&mut self.rng, y, y + height), 0.01, 0.01];
            units.extend(self.watch.sim.spawn_in(class, team, spot, 1).into_iter().flatten());
        }
        units
    }

    pub fn send(&mut self, units: &[UnitId], to: [f32; 2]) {
        self.watch.order(units, warpath::Order::move_to(self.form.point(to)));
    }

    pub fn count_in(&self, units: &[UnitId], rect: [u32; 4]) -> usize {
        units.iter().filter(|&&unit| self.form.holds(rect, self.watch.position(unit))).count()
    }

    /// Runs to rest, and demands that the units arrived in time and stand in a rectangle.
    pub fn expect_arrival(&mut self, groups: &[(&[UnitId], [u32; 4])], seconds: u64) {
        self.watch.run_to_rest(seconds * 20);
        for &(units, rect) in groups {
            self.watch.expect_all(units, warpath::EventKind::Arrived);
            assert_eq!(self.count_in(units, rect), units.len(), "{}: units in {rect:?}", self.watch.name);
        }
    }
}
