//! Draws a map: its ground, buildings, decks and links.

use std::io;

use tiny_skia::{Path, PathBuilder, Rect, Transform};
use warpath::{Bridge, BridgeId, Map, Obstacle, Shape};

use super::canvas::{Canvas, joined};
use super::palette;
use super::relief::{Edge, Relief};

/// The width in cells of a gate's stripes, and of the gaps between them.
const STRIPE: f32 = 0.4;
/// The radius of a link's ends: in cells, and the least in pixels.
const LINK_END: (f32, f32) = (0.4, 3.0);
/// In pixels.
const LINK_WIDTH: f32 = 2.0;

/// A picture of everything below the decks.
pub fn ground(map: &Map) -> io::Result<Canvas> {
    let relief = Relief::new(map);
    let mut canvas = Canvas::new(map.size(), relief.cells().map(|cell| relief.colour(cell)))?;
    for (kind, colour, width) in Edge::DRAWN {
        let width = (width * canvas.scale()).min(Edge::WIDEST);
        if let Some(path) = (width >= Edge::THINNEST).then(|| edges(&relief, kind)).flatten() {
            canvas.stroke(&path, colour, width);
        }
    }
    obstacles_on(&mut canvas, map, None);
    Ok(canvas)
}

/// The bridges in the order that they cover each other.
pub fn decks_upward(map: &Map) -> Vec<(BridgeId, &Bridge)> {
    let mut bridges: Vec<_> = map.bridges().collect();
    bridges.sort_by(|(_, a), (_, b)| a.height().total_cmp(&b.height()));
    bridges
}

/// Draws one deck with what stands on it, or the outline of a fallen one.
pub fn deck(canvas: &mut Canvas, map: &Map, (id, bridge): (BridgeId, &Bridge)) {
    let [x, y, width, height] = bridge.rect().map(|value| value as f32);
    let Some(outline) = Rect::from_xywh(x, y, width, height).map(PathBuilder::from_rect) else { return };
    if !bridge.is_intact() {
        return canvas.stroke_dashed(&outline, palette::FALLEN_DECK, rim_width(canvas));
    }
    cast_shadow(canvas, &outline);
    canvas.fill(&outline, palette::DECK);
    for along in (1..width.max(height) as u32).map(|cell| cell as f32) {
        let across = [[x + along, y], [x + along, y + height]];
        let plank = if width >= height { across } else { [[x, y + along], [x + width, y + along]] };
        canvas.line(plank, palette::PLANK, 1.0);
    }
    canvas.stroke(&outline, palette::RAIL, rim_width(canvas));
    obstacles_on(canvas, map, Some(id));
}

fn obstacles_on(canvas: &mut Canvas, map: &Map, deck: Option<BridgeId>) {
    let all = map.obstacles().filter_map(|(id, _)| map.obstacle_properties(id).ok());
    all.filter(|standing| standing.bridge() == deck).for_each(|standing| obstacle(canvas, standing));
}

/// Each is a dashed line between two rings, with a dot in each ring that it leads to.
pub fn links(canvas: &mut Canvas, map: &Map) {
    let radius = LINK_END.0.max(LINK_END.1 / canvas.scale());
    for (_, link) in map.links() {
        let colour = if link.is_open() { palette::LINK } else { palette::CLOSED_LINK };
        let ends = [link.from().position(), link.to().position()];
        joined(ends).iter().for_each(|line| canvas.stroke_dashed(line, colour, LINK_WIDTH));
        for ([x, y], is_exit) in ends.into_iter().zip([link.is_both_ways(), true]) {
            PathBuilder::from_circle(x, y, radius).iter().for_each(|ring| canvas.stroke(ring, colour, LINK_WIDTH));
            if is_exit {
                canvas.disc([x, y], radius / 2.0, colour);
            }
        }
    }
}

/// A gate is striped in the colours of the teams that it is open to, or in grey if there are none. Ground that
/// can be walked on has only a dashed rim, and what is low casts no shadow.
fn obstacle(canvas: &mut Canvas, obstacle: &Obstacle) {
    let (shape, open_to) = (obstacle.shape(), obstacle.open_to());
    let Some(outline) = outline(shape) else { return };
    if obstacle.is_walkable() {
        return canvas.stroke_dashed(&outline, palette::ROOF, rim_width(canvas));
    }
    if !obstacle.is_low() {
        cast_shadow(canvas, &outline);
    }
    canvas.fill(&outline, if open_to.is_some() { palette::GATE } else { palette::ROOF });
    if let Some(teams) = open_to {
        let mut colours = teams.iter().map(|&team| palette::team(team)).cycle();
        for stripe in stripes(shape) {
            canvas.fill(&stripe, colours.next().unwrap_or(palette::ROOF));
        }
    }
    canvas.stroke(&outline, palette::OUTLINE, rim_width(canvas));
}

/// Bars across a shape's longer side.
fn stripes(shape: &Shape) -> impl Iterator<Item = Path> {
    let ([x, y], [width, length]) = (shape.centre(), shape.size());
    let degrees = shape.degrees() + if length > width { 90.0 } else { 0.0 };
    let (half, thickness) = (width.max(length) / 2.0, width.min(length) / 2.0);
    let starts = (0..).map(move |count| (2.0 * count as f32 + 0.5) * STRIPE - half);
    starts.take_while(move |&start| start < half).filter_map(move |start| {
        let end = (start + STRIPE).min(half);
        let farthest = start.abs().max(end.abs());
        let reach = shape.radius().map_or(thickness, |radius| (radius * radius - farthest * farthest).sqrt());
        PathBuilder::from_rect(Rect::from_ltrb(start, -reach, end, reach)?)
            .transform(Transform::from_rotate(degrees).post_translate(x, y))
    })
}

fn edges(relief: &Relief, kind: Edge) -> Option<Path> {
    let mut path = PathBuilder::new();
    for cell in relief.cells() {
        let [x, y] = cell.map(|value| value as f32);
        for (edge, start) in relief.edges(cell).into_iter().zip([[x + 1.0, y], [x, y + 1.0]]) {
            if edge == Some(kind) {
                path.move_to(start[0], start[1]);
                path.line_to(x + 1.0, y + 1.0);
            }
        }
    }
    path.finish()
}

fn outline(shape: &Shape) -> Option<Path> {
    let ([x, y], [width, length]) = (shape.centre(), shape.size());
    match shape.radius() {
        Some(radius) => PathBuilder::from_circle(x, y, radius),
        None => PathBuilder::from_rect(Rect::from_xywh(-width / 2.0, -length / 2.0, width, length)?)
            .transform(Transform::from_rotate(shape.degrees()).post_translate(x, y)),
    }
}

fn cast_shadow(canvas: &mut Canvas, outline: &Path) {
    let offset = (6.0 / canvas.scale()).min(0.6);
    if let Some(shadow) = outline.clone().transform(Transform::from_translate(offset, offset)) {
        canvas.fill(&shadow, palette::SHADOW);
    }
}

fn rim_width(canvas: &Canvas) -> f32 {
    (canvas.scale() * 0.25).min(1.5)
}
