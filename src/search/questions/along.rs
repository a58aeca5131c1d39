//! How far a disc can slide along a line.

use glam::Vec2;

use crate::map::Spot;
use crate::nav::{Corner, NavGrid};

impl NavGrid<'_> {
    /// The end of the longest slide from a clear spot toward a point, to within `precision` cells.
    pub fn farthest_along(self, from: Spot, to: Vec2, precision: f32) -> Corner {
        let slide_to = |at: Vec2| self.passage(from, at).map(|slide| Corner::after(slide, at));
        slide_to(to).unwrap_or_else(|| {
            let (along, length) = (to - from.at).normalize_and_length();
            let (mut best, mut done) = (Corner::new(from, 0.0), 0.0);
            let mut stride = length.min(self.map.bounds.size().as_vec2().length());
            while stride > precision {
                stride *= 0.5;
                if let Some(end) = slide_to(from.at + along * (done + stride)) {
                    (best, done) = (end, done + stride);
                }
            }
            best
        })
    }
}
