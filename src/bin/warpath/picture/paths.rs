//! The picture of a batch of paths.

use std::io::{self, Write};

use warpath::{Map, Paths, Status};

use super::{line_style, palette, scenery};

/// Draws the map with every path on it: a white dot at its start, and at its end a dot in its own
/// colour, with a dark centre if it falls short of its goal.
pub fn write_paths(map: &Map, paths: &Paths, out: &mut dyn Write) -> io::Result<()> {
    let mut canvas = scenery::ground(map)?;
    for deck in scenery::decks_upward(map) {
        scenery::deck(&mut canvas, map, deck);
    }
    scenery::links(&mut canvas, map);
    let (width, opacity) = line_style(paths.len(), &canvas);
    for (number, path) in (0..).zip(paths.iter()) {
        let points = path.points().iter().map(|&[x, y, _]| [x, y]);
        canvas.line(points, palette::with_opacity(palette::team(number), opacity), width);
    }
    let radius = 1.8 * width / canvas.scale();
    for (number, path) in (0..).zip(paths.iter()) {
        let (Some(&[x0, y0, _]), Some(&[x1, y1, _])) = (path.points().first(), path.points().last()) else { continue };
        canvas.disc([x0, y0], radius * 0.8, [255; 4]);
        canvas.disc([x1, y1], radius * 1.3, palette::team(number));
        if path.status() != Status::Found {
            canvas.disc([x1, y1], radius * 0.8, palette::OUTLINE);
        }
    }
    canvas.write(out)
}
