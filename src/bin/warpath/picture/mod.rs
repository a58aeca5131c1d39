//! PNG pictures of a map with paths or trails on it.

mod canvas;
mod palette;
mod paths;
mod relief;
mod scenery;
mod trails;
mod units;

pub use paths::write_paths;
pub use trails::Trails;

/// The width in pixels and the opacity for `count` lines: the more there are, the fainter each,
/// so that a busy route shows as a bright band.
fn line_style(count: usize, canvas: &canvas::Canvas) -> (f32, f32) {
    let crowding = (count.max(1) as f32).sqrt();
    ((16.0 / crowding).min(canvas.scale()).clamp(1.0, 2.5), (16.0 / crowding).clamp(0.03, 1.0))
}
