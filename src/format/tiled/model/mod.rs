//! What a Tiled map holds, whichever syntax it was saved in. Nothing here knows what it means for a level.
//!
//! Objects and tilesets hold each other, so both are defined here.

mod custom;
mod files;
mod map;
mod object;
mod project;
mod tile_data;
mod tileset;

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;

use crate::format::error::Place;
pub(super) use custom::{Custom, Property};
pub(super) use map::{Layer, Map};
pub(super) use project::{Enum, Project, Usage};
pub(super) use tile_data::MAX_LAYER_CELLS;

/// It has its template's values wherever it states none, but for the properties.
pub struct Object {
    pub id: u32,
    pub name: String,
    pub place: Place,
    pub custom: Custom,
    pub template: Option<Rc<Object>>,
    pub position: DVec2,
    pub size: DVec2,
    /// In degrees, clockwise on the screen.
    pub rotation: f32,
    pub outline: Outline,
    pub tile: Option<TileRef>,
}

#[derive(Clone)]
pub enum Outline {
    Rectangle,
    Ellipse,
    Capsule,
    Polygon(Rc<[DVec2]>),
    Polyline(Rc<[DVec2]>),
    /// A point or a text.
    Mark,
}

/// Lengths are in pixels.
#[derive(Default)]
pub struct Tileset {
    pub name: String,
    pub place: Place,
    pub custom: Custom,
    /// It is part of the editor, which marks automapping rules with its tiles.
    pub is_built_in: bool,
    pub tile_size: DVec2,
    pub offset: DVec2,
    /// The point of its image by which a tile object is placed, as shares of its size.
    pub alignment: Option<DVec2>,
    pub is_drawn_at_grid_size: bool,
    pub keeps_aspect: bool,
    /// The grid's cell, if collision shapes are drawn on an isometric one.
    pub isometric_grid: Option<DVec2>,
    /// How many tiles it cuts from one image.
    cut_tiles: u32,
    /// Only those that the file describes.
    pub tiles: BTreeMap<u32, Tile>,
}

#[derive(Default)]
pub struct Tile {
    pub custom: Custom,
    /// Of an image of its own.
    pub size: Option<DVec2>,
    pub collision: Vec<Object>,
    /// The tile that its animation begins with.
    pub first_frame: Option<u32>,
    /// The colour that it mostly has, in each terrain set that marks it.
    pub colours: Vec<Rc<Custom>>,
}

/// Tiled flips across the diagonal first.
#[derive(Clone, Copy)]
pub struct Flips {
    pub diagonal: bool,
    pub horizontal: bool,
    pub vertical: bool,
}

/// What a global id stands for.
#[derive(Clone)]
pub struct TileRef {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    pub flips: Flips,
}

/// The tilesets of a map or a template, by their first global ids.
#[derive(Default)]
pub struct Tilesets(BTreeMap<u32, Rc<Tileset>>);
