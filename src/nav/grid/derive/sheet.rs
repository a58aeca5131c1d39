//! The barriers round a patch as rows of bits, so that a move is tested for a whole row at once.
//!
//! A *sheet* is a patch's layer, continued over whatever it is joined to: the ground goes on over a
//! low bridge, and a deck onto its banks. It *forks* where joins lead to two nodes of one cell.

use glam::IVec2;

use crate::geometry::{Area, DIRECTIONS, SIDES};
use crate::limits::MAX_RADIUS;
use crate::map::Node;
use crate::nav::grid::place::{Place, SIDE};
use crate::nav::grid::stencils::{OWN_SIDES, Stencil};
use crate::nav::grid::view::{NavGrid, flag};

const MOST_ROWS: usize = SIDE + 2 * (MAX_RADIUS as usize + 3);
const _: () = assert!(MOST_ROWS <= u64::BITS as usize);
/// Node 0 is on the map's border, so no join leads to it.
const NO_NODE: Node = 0;

/// One bit for each cell of a patch, from its north-west corner on.
pub(super) type Rows = [u32; SIDE];

/// One bit for each cell of a patch and of a margin round it.
pub(super) struct Window {
    pub rows: [u64; MOST_ROWS],
    margin: i32,
}

impl Window {
    pub fn empty(margin: i32) -> Self {
        Self { rows: [0; MOST_ROWS], margin }
    }

    /// The cells of the patch for which a stencil holds a set bit. `planes` has a window for each part of a cell.
    #[inline(always)]
    pub fn touched(planes: &[Self], stencil: &Stencil) -> Rows {
        let mut rows = [0_u64; SIDE];
        for &(offset, part) in stencil {
            let from = offset + planes[part].margin;
            let set = &planes[part].rows[from.y as usize..];
            rows.iter_mut().zip(set).for_each(|(row, set)| *row |= set >> from.x);
        }
        rows.map(|row| row as u32)
    }

    /// The cells of the patch with a set bit between these offsets, both ends included.
    #[inline(always)]
    pub fn near(&self, [west, east]: [i32; 2], [north, south]: [i32; 2]) -> Rows {
        let (mut any, mut near) = ([0_u64; SIDE], [0_u64; SIDE]);
        for y in north..south + 1 {
            any.iter_mut().zip(&self.rows[(self.margin + y) as usize..]).for_each(|(any, row)| *any |= row);
        }
        for x in west..east + 1 {
            near.iter_mut().zip(&any).for_each(|(near, any)| *near |= any >> (self.margin + x));
        }
        near.map(|row| row as u32)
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

#[inline(always)]
pub(super) fn find_barred(view: NavGrid, place: Place) -> Barred {
    let (sheet, stencils) = (Sheet::new(view, place), &view.grid.stencils.sides);
    let reach = view.grid.traits.footprint() as i32 + 1;
    let (whole, between) = ([-reach, reach], [1 - reach, reach]);
    let (west, north) = (sheet.closed[0].near(between, whole), sheet.closed[1].near(whole, between));
    let mut moves = [[0; SIDE]; 8];
    for (rows, stencil) in moves.iter_mut().zip(&stencils.moves) {
        *rows = Window::touched(&sheet.closed, stencil);
    }
    let beyond_move = [-reach - 1, reach + 1];
    Barred {
        stand: Window::touched(&sheet.closed, &stencils.stand),
        moves,
        walled: std::array::from_fn(|y| west[y] | north[y]),
        forked: sheet.forks.near(beyond_move, beyond_move),
    }
}

struct Sheet {
    /// The patch, grown by the margin.
    window: Area,
    /// For each of [`OWN_SIDES`], the cells that are not joined across it.
    closed: [Window; 2],
    forks: Window,
}

impl Sheet {
    fn new(view: NavGrid, place: Place) -> Self {
        let (map, margin) = (view.map, view.grid.traits.derive_margin());
        let window = place.area.grown(margin);
        let closed = OWN_SIDES.map(|_| Window { rows: [!0; MOST_ROWS], margin });
        let mut sheet = Self { window, closed, forks: Window::empty(margin) };
        let own = Place { area: window.clipped(map.layer_area(place.layer).unwrap_or_default()), ..place };
        let (layer_nodes, mut landings) = (map.layer_nodes(place.layer), Vec::new());
        let has_decks = !map.bridges.is_empty();
        for (y, nodes) in own.rows(map) {
            let flags = &view.grid.flags[nodes.clone()];
            for (closed, side) in sheet.closed.iter_mut().zip(OWN_SIDES) {
                closed.rows[(y - window.min.y) as usize] =
                    !(flag::row(flags, flag::joined(side)) << (own.area.min.x - window.min.x));
            }
            for x in crate::geometry::bits(if has_decks { flag::row(flags, flag::INDIRECT) } else { 0 }) {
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
                        closed.rows[at.y as usize] &= !(u64::from(view.has(next, flag::joined(side))) << at.x);
                    }
                    todo.push((next, next_cell));
                } else if known != next {
                    let at = cell - self.window.min;
                    self.forks.rows[at.y as usize] |= 1 << at.x;
                }
            }
        }
    }
}
