//! Shapes in map coordinates, drawn onto pixels and written as PNG.

use std::io::{self, Write};

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::palette::Colour;

/// The longer side of a picture comes near this many pixels, unless the map is tiny or has more cells.
const SIDE: f32 = 1400.0;
const MOST_PIXELS_A_CELL: f32 = 48.0;

pub struct Canvas {
    pixmap: Pixmap,
    /// Pixels a cell, a whole number.
    scale: f32,
}

impl Canvas {
    /// A picture of `size` cells, each filled with its colour.
    pub fn new(size: [u32; 2], colours: impl Iterator<Item = [u8; 3]>) -> io::Result<Self> {
        let scale = (SIDE / size[0].max(size[1]) as f32).round().clamp(1.0, MOST_PIXELS_A_CELL);
        let [width, height] = size.map(|side| side * scale as u32);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture is too large"))?;
        let cells: Vec<_> = colours.collect();
        for (y, row) in pixmap.data_mut().chunks_exact_mut(width as usize * 4).enumerate() {
            let cells = &cells[y / scale as usize * size[0] as usize..];
            for (x, pixel) in row.chunks_exact_mut(4).enumerate() {
                let [red, green, blue] = cells[x / scale as usize];
                pixel.copy_from_slice(&[red, green, blue, 255]);
            }
        }
        Ok(Self { pixmap, scale })
    }

    /// Pixels a cell.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn fill(&mut self, path: &Path, colour: Colour) {
        self.pixmap.fill_path(path, &paint(colour), FillRule::Winding, self.transform(), None);
    }

    /// `width` is in pixels.
    pub fn stroke(&mut self, path: &Path, colour: Colour, width: f32) {
        self.stroke_with(path, colour, width, None);
    }

    pub fn stroke_dashed(&mut self, path: &Path, colour: Colour, width: f32) {
        self.stroke_with(path, colour, width, StrokeDash::new(vec![4.0 * width / self.scale; 2], 0.0));
    }

    /// Joins the points. `width` is in pixels.
    pub fn line(&mut self, points: impl IntoIterator<Item = [f32; 2]>, colour: Colour, width: f32) {
        if let Some(path) = joined(points) {
            self.stroke(&path, colour, width);
        }
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = [f32; 2]>, colour: Colour) {
        if let Some(path) = joined(corners) {
            self.fill(&path, colour);
        }
    }

    /// `radius` is in cells.
    pub fn disc(&mut self, [x, y]: [f32; 2], radius: f32, colour: Colour) {
        if let Some(circle) = PathBuilder::from_circle(x, y, radius) {
            self.fill(&circle, colour);
        }
    }

    pub fn write(self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(png::ColorType::Rgb);
        let rgb: Vec<u8> = self.pixmap.data().chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        let written = encoder.write_header().and_then(|mut image| {
            image.write_image_data(&rgb)?;
            image.finish()
        });
        written.map_err(|error| match error {
            png::EncodingError::IoError(cause) => cause,
            other => io::Error::other(other),
        })
    }

    fn stroke_with(&mut self, path: &Path, colour: Colour, width: f32, dash: Option<StrokeDash>) {
        let (width, line_cap, line_join) = (width / self.scale, LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
        self.pixmap.stroke_path(path, &paint(colour), &stroke, self.transform(), None);
    }

    fn transform(&self) -> Transform {
        Transform::from_scale(self.scale, self.scale)
    }
}

pub fn joined(points: impl IntoIterator<Item = [f32; 2]>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for [x, y] in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path.finish()
}

fn paint([red, green, blue, opacity]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
