//! The barriers round a patch as rows of bits, so that a move is tested for a whole row at once.
//!
//! A *sheet* is a patch's layer, continued over whatever it is joined to: the ground goes on over a
//! low bridge, and a deck onto its banks. It *forks* where joins lead to two nodes of one cell.

use glam::{IVec2, Vec2};

use crate::geometry::{Area, DIRECTIONS, NORTH, SIDES, WEST, capsule_hits_box, side_of};
use crate::limits::MAX_RADIUS;
use crate::map::Node;
use crate::nav::grid::place::{Place, SIDE};
use crate::nav::grid::view::{Grid, NavGrid, flag};

/// A cell's other two sides belong to its neighbours.
const OWN_SIDES: [usize; 2] = [WEST, NORTH];
const MOST_ROWS: usize = SIDE + 2 * (MAX_RADIUS as usize + 3);
const _: () = assert!(MOST_ROWS <= u64::BITS as usize);
/// Node 0 is on the map's border, so no join leads to it.
const NO_NODE: Node = 0;

/// One bit for each cell of a patch, from its north-west corner on.
pub(super) type Rows = [u32; SIDE];
type WindowRows = [u64; MOST_ROWS];

/// Cell sides, each as the offset of its cell and its place in [`OWN_SIDES`].
type Stencil = Vec<(IVec2, usize)>;

/// The sides that a class's disc touches.
pub(super) struct Stencils {
    stand: Stencil,
    /// Without those that it touches before it sets out.
    moves: [Stencil; 8],
}

impl Stencils {
    pub fn new(grid: &Grid) -> Self {
        let cells = Area::cell(IVec2::ZERO).grown(grid.traits.derive_margin()).cells();
        let sides = cells.flat_map(|cell| [(cell, 0), (cell, 1)]);
        let from = Vec2::splat(grid.inset);
        let touches = |(cell, side): (IVec2, usize), p: Vec2, q: Vec2| {
            let (middle, half) = side_of(cell, OWN_SIDES[side]);
            capsule_hits_box(p - middle, q - middle, grid.clearance, half)
        };
        let (stand, others): (Stencil, Stencil) = sides.partition(|&side| touches(side, from, from));
        let moves = DIRECTIONS.map(|step| {
            // Asked from both ends, so that rounding leaves no move without its reverse.
            let to = from + step.as_vec2();
            let sweeps = [(from, to), (to, from), (to, to)];
            others.iter().copied().filter(|&side| sweeps.iter().any(|&(p, q)| touches(side, p, q))).collect()
        });
        Self { stand, moves }
    }
}

/// What barriers do to the nodes of a patch.
pub(super) struct Barred {
    pub stand: Rows,
    pub moves: [Rows; 8],
    /// A disc somewhere in the cell could touch one.
    pub walled: Rows,
    /// A fork is so near that none of the above holds.
    pub forked: Rows,
}

pub(super) fn find_barred(view: NavGrid, stencils: &Stencils, place: Place) -> Barred {
    let sheet = Sheet::new(view, place);
    let reach = view.grid.traits.footprint() as i32 + 1;
    let (whole, between) = ([-reach, reach], [1 - reach, reach]);
    let [west, north] =
        [(0, between, whole), (1, whole, between)].map(|(side, x, y)| sheet.near(&sheet.closed[side], x, y));
    let beyond_move = [-reach - 1, reach + 1];
    Barred {
        stand: sheet.touched(&stencils.stand),
        moves: stencils.moves.each_ref().map(|stencil| sheet.touched(stencil)),
        walled: std::array::from_fn(|y| west[y] | north[y]),
        forked: sheet.near(&sheet.forks, beyond_move, beyond_move),
    }
}

struct Sheet {
    /// The patch, grown by the margin.
    window: Area,
    margin: i32,
    /// For each of [`OWN_SIDES`], the cells that are not joined across it.
    closed: [WindowRows; 2],
    forks: WindowRows,
}

impl Sheet {
    fn new(view: NavGrid, place: Place) -> Self {
        let (map, margin) = (view.map, view.grid.traits.derive_margin());
        let window = place.area.grown(margin);
        let mut sheet = Self { window, margin, closed: [[!0; MOST_ROWS]; 2], forks: [0; MOST_ROWS] };
        let own = Place { area: window.clipped(map.layer_area(place.layer).unwrap_or_default()), ..place };
        let (layer_nodes, mut landings) = (map.layer_nodes(place.layer), Vec::new());
        for (y, nodes) in own.rows(map) {
            let flags = &view.grid.flags[nodes.clone()];
            for (closed, side) in sheet.closed.iter_mut().zip(OWN_SIDES) {
                closed[(y - window.min.y) as usize] =
                    !(flag::row(flags, flag::joined(side)) << (own.area.min.x - window.min.x));
            }
            for x in crate::geometry::bits(flag::row(flags, flag::INDIRECT)) {
                let node = (nodes.start + x) as Node;
                if view.leads_off(node, &layer_nodes) {
                    landings.push((node, IVec2::new(own.area.min.x + x as i32, y)));
                }
            }
        }
        if !landings.is_empty() {
            sheet.continue_from(view, own, landings);
        }
        sheet
    }

    /// Follows the joins that leave the layer, into every cell where it has no usable node.
    fn continue_from(&mut self, view: NavGrid, own: Place, mut todo: Vec<(Node, IVec2)>) {
        let mut added = vec![NO_NODE; self.window.count()];
        while let Some((node, cell)) = todo.pop() {
            for side in SIDES {
                let next_cell = cell + DIRECTIONS[side];
                let Some(next) = view.across(node, side).filter(|_| self.window.contains(next_cell)) else { continue };
                let on_layer = own.area.contains(next_cell).then(|| view.map.node_on(own.layer, next_cell));
                let added = &mut added[self.window.index(next_cell)];
                let known = on_layer.filter(|&node| view.has(node, flag::USABLE)).unwrap_or(*added);
                if known == NO_NODE {
                    *added = next;
                    let at = next_cell - self.window.min;
                    for (closed, side) in self.closed.iter_mut().zip(OWN_SIDES) {
                        closed[at.y as usize] &= !(u64::from(view.has(next, flag::joined(side))) << at.x);
                    }
                    todo.push((next, next_cell));
                } else if known != next {
                    let at = cell - self.window.min;
                    self.forks[at.y as usize] |= 1 << at.x;
                }
            }
        }
    }

    /// The cells of the patch for which a stencil holds a barrier.
    fn touched(&self, stencil: &Stencil) -> Rows {
        let mut rows = [0_u64; SIDE];
        for &(offset, side) in stencil {
            let from = offset + self.margin;
            let closed = &self.closed[side][from.y as usize..];
            rows.iter_mut().zip(closed).for_each(|(row, closed)| *row |= closed >> from.x);
        }
        rows.map(|row| row as u32)
    }

    /// The cells of the patch with a set bit between these offsets, both ends included.
    fn near(&self, set: &WindowRows, [west, east]: [i32; 2], [north, south]: [i32; 2]) -> Rows {
        std::array::from_fn(|y| {
            let rows = &set[y + (self.margin + north) as usize..=y + (self.margin + south) as usize];
            let any = rows.iter().fold(0, |any, row| any | row);
            (west..east + 1).fold(0, |near, x| near | any >> (self.margin + x)) as u32
        })
    }
}
