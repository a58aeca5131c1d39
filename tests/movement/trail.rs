//! What units did on their way: how far they went, how much they turned, and whether wheels pivoted.

use glam::Vec2;
use warpath::UnitId;

use crate::stage::Play;

/// A turn of fewer radians in a tick is rounding.
const LEAST_TURN: f32 = 2e-3;
/// The share of its turning radius below which a vehicle has pivoted.
const TIGHTEST: f32 = 0.9;

#[derive(Clone, Debug, Default)]
pub struct Trail {
    pub points: Vec<[f32; 2]>,
    pub length: f32,
    /// The part of that in reverse.
    pub backwards: f32,
    /// In degrees: all that it turned, and what it turned more tightly than its wheels can.
    pub turning: f32,
    pub pivoting: f32,
}

/// Whether a class turns by more degrees in a step than its wheels can.
pub fn is_pivot(class: &warpath::Class, step: f32, degrees: f32) -> bool {
    degrees.to_radians() > LEAST_TURN && step < degrees.to_radians() * TIGHTEST * class.turn_radius()
}

impl Play {
    /// Runs until every order has ended, which must be in time.
    pub fn trails(&mut self, units: &[UnitId], seconds: u64) -> Vec<Trail> {
        let pose = |play: &Self, unit| {
            (Vec2::from(play.watch.position(unit)), Vec2::from(play.watch.sim.heading(unit).unwrap()))
        };
        let mut trails = vec![Trail::default(); units.len()];
        for _ in 0..seconds * 20 {
            if !self.watch.has_open_orders() {
                break;
            }
            let before: Vec<_> = units.iter().map(|&unit| pose(self, unit)).collect();
            self.watch.tick();
            for ((&unit, trail), (from, was)) in units.iter().zip(&mut trails).zip(before) {
                let (sim, (to, heading)) = (&self.watch.sim, pose(self, unit));
                let class = sim.units().classes()[sim.units().row_of(unit).unwrap()];
                let (step, turn) = (from.distance(to), was.angle_to(heading).abs());
                let is_too_tight = is_pivot(sim.map().class(class).unwrap(), step, turn.to_degrees());
                trail.points.push(to.into());
                trail.length += step;
                trail.backwards += if (to - from).dot(heading) < 0.0 { step } else { 0.0 };
                trail.turning += turn.to_degrees();
                trail.pivoting += if is_too_tight { turn.to_degrees() } else { 0.0 };
            }
        }
        self.watch.run_to_rest(0);
        self.watch.expect_all(units, warpath::EventKind::Arrived);
        trails
    }

    /// A direction of the layout as a heading.
    pub fn degrees(&self, direction: [f32; 2]) -> f32 {
        (Vec2::from(self.form.point(direction)) - Vec2::from(self.form.point([0.0; 2]))).to_angle().to_degrees()
    }

    pub fn face(&mut self, units: &[UnitId], direction: [f32; 2]) {
        let degrees = self.degrees(direction);
        units.iter().for_each(|&unit| self.watch.sim.set_heading(unit, degrees).unwrap());
    }

    /// Asserts that a measure of every trail is at most `most`.
    #[track_caller]
    pub fn expect_at_most(&self, trails: &[Trail], most: f32, measure: impl Fn(&Trail) -> f32) {
        let worst = trails.iter().map(measure).fold(f32::MIN, f32::max);
        assert!(worst <= most, "{}: {worst} is above {most}", self.watch.name);
    }
}
