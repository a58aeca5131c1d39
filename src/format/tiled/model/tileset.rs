//! Reads tilesets, their tiles, and the global ids by which a map names those.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec2;

use super::custom::Custom;
use super::files::Files;
use super::{Flips, Object, Tile, TileRef, Tileset, Tilesets};
use crate::format::error::Result;
use crate::format::tiled::syntax::Element;

/// The bits of a global id below those of its flips and of a turn that only hexagonal maps show.
const ID_BITS: u32 = (1 << 28) - 1;
/// Each alignment, row by row over a tile's image.
const ALIGNMENTS: [&str; 9] =
    ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];

impl Tilesets {
    pub(super) fn read(owner: &Element, files: &mut Files) -> Result<Self> {
        let read = |tileset: &Element| Ok((tileset.need_whole("firstgid")?, files.tileset(tileset)?));
        owner.all("tileset").map(read).collect::<Result<_>>().map(Self)
    }

    pub fn find(&self, gid: u32) -> Result<TileRef, String> {
        let number = gid & ID_BITS;
        let (first, tileset) =
            self.0.range(..=number).next_back().ok_or(format!("no tileset has the tile {number}"))?;
        let [horizontal, vertical, diagonal] = [31, 30, 29].map(|bit| gid >> bit & 1 == 1);
        Ok(TileRef { tileset: Rc::clone(tileset), id: number - first, flips: Flips { diagonal, horizontal, vertical } })
    }
}

/// Whether a global id is that of an empty cell.
pub(super) fn is_empty(gid: u32) -> bool {
    gid & ID_BITS == 0
}

impl Tileset {
    pub(super) fn built_in() -> Self {
        Self { is_built_in: true, ..Self::default() }
    }

    pub(super) fn read(tileset: &Element, files: &mut Files) -> Result<Self> {
        let tile_size = [tileset.need_whole("tilewidth")?, tileset.need_whole("tileheight")?];
        let alignment = (0_u8..).zip(ALIGNMENTS).find(|&(_, name)| name == tileset.word("objectalignment"));
        let grid = tileset.child("grid").filter(|grid| grid.word("orientation") == "isometric");
        files.note_image(tileset);
        let mut tiles = BTreeMap::<u32, Tile>::new();
        for tile in tileset.all("tile") {
            tiles.entry(tile.need_whole("id")?).or_default().describe(tile, files)?;
        }
        for (id, colour) in main_colours(tileset)? {
            tiles.entry(id).or_default().colours.push(colour);
        }
        Ok(Self {
            name: tileset.word("name").to_owned(),
            place: tileset.place.clone(),
            custom: Custom::read(tileset),
            is_built_in: false,
            tile_size: glam::UVec2::from(tile_size).as_dvec2(),
            offset: pair(tileset.child("tileoffset"), ["x", "y"])?,
            alignment: alignment.map(|(index, _)| DVec2::new((index % 3).into(), (index / 3).into()) / 2.0),
            is_drawn_at_grid_size: tileset.word("tilerendersize") == "grid",
            keeps_aspect: tileset.word("fillmode") == "preserve-aspect-fit",
            isometric_grid: grid.and(Some(pair(grid, ["width", "height"])?.max(DVec2::ONE))),
            cut_tiles: cut_tiles(tileset, tile_size)?,
            tiles,
        })
    }

    pub fn has(&self, id: u32) -> bool {
        id < self.cut_tiles || self.tiles.contains_key(&id)
    }
}

impl Tile {
    /// Old JSON files describe a tile in two places.
    fn describe(&mut self, tile: &Element, files: &mut Files) -> Result<()> {
        files.note_image(tile);
        let Custom { class, properties } = Custom::read(tile);
        self.custom.properties.extend(properties);
        if !class.is_empty() {
            self.custom.class = class;
        }
        let sizes = [pair(Some(tile), ["width", "height"])?, pair(tile.child("image"), ["width", "height"])?];
        self.size = sizes.into_iter().find(|size| size.min_element() > 0.0).or(self.size);
        for shapes in tile.all("objectgroup") {
            self.collision.extend(Object::all_of(shapes, &Tilesets::default(), files)?);
        }
        if let Some(frame) = tile.child("frame") {
            self.first_frame = frame.whole("tileid")?;
        }
        Ok(())
    }
}

/// Two attributes, of which any that is left out is 0.
fn pair(element: Option<&Element>, [x, y]: [&str; 2]) -> Result<DVec2> {
    let Some(element) = element else { return Ok(DVec2::ZERO) };
    Ok(glam::vec2(element.number(x)?.unwrap_or(0.0), element.number(y)?.unwrap_or(0.0)).as_dvec2())
}

/// Tiled goes by the image, and the count may be that of an earlier, smaller one. Old files tell neither.
fn cut_tiles(tileset: &Element, tile_size: [u32; 2]) -> Result<u32> {
    let (stated, image) = (tileset.whole("tilecount")?, tileset.child("image"));
    let (margin, spacing) = (tileset.whole("margin")?.unwrap_or(0), tileset.whole("spacing")?.unwrap_or(0));
    let size = pair(image, ["width", "height"])?.as_uvec2();
    let across = |axis: usize| {
        size[axis].saturating_add(spacing).saturating_sub(margin) / tile_size[axis].saturating_add(spacing).max(1)
    };
    let measured = (size.min_element() > 0).then(|| across(0).saturating_mul(across(1)));
    Ok(image.map_or(0, |_| measured.max(stated).unwrap_or(u32::MAX)))
}

/// Each tile that a terrain set marks, with the colour that it mostly has there.
fn main_colours(tileset: &Element) -> Result<Vec<(u32, Rc<Custom>)>> {
    let mut found = Vec::new();
    let colours_of =
        |set: &Element, name| set.all(name).map(|colour| Rc::new(Custom::read(colour))).collect::<Vec<_>>();
    let indices = |list: &str, first: usize| -> Vec<Option<usize>> {
        list.split(',').map(|number| number.trim().parse::<usize>().ok()?.checked_sub(first)).collect()
    };
    for set in tileset.all("wangset") {
        let colours = colours_of(set, "wangcolor");
        for tile in set.all("wangtile") {
            // They go round the tile from its top edge, so every other one is an edge.
            let marks = indices(tile.word("wangid"), 1);
            let main = main_colour(&marks, marks.iter().step_by(2).all(Option::is_none));
            let id = tile.need_whole("tileid")?;
            found.extend(main.and_then(|index| colours.get(index)).map(|colour| (id, Rc::clone(colour))));
        }
    }
    // Before Tiled 1.5 there was one set, of corners.
    let colours = colours_of(tileset, "terrain");
    for tile in tileset.all("tile") {
        let (id, main) = (tile.need_whole("id")?, main_colour(&indices(tile.word("terrain"), 0), true));
        found.extend(main.and_then(|index| colours.get(index)).map(|colour| (id, Rc::clone(colour))));
    }
    Ok(found)
}

/// The colour with the most marks, or the first of several. One corner alone is too little of a tile.
fn main_colour(marks: &[Option<usize>], only_corners: bool) -> Option<usize> {
    const MARKS_A_TILE: usize = 8;
    let marks = &marks[..marks.len().min(MARKS_A_TILE)];
    let count = |colour: usize| marks.iter().filter(|&&mark| mark == Some(colour)).count();
    let main = marks.iter().flatten().copied().max_by_key(|&colour| (count(colour), Reverse(colour)));
    main.filter(|&colour| !only_corners || count(colour) > 1)
}
