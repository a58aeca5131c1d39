//! The first stage: which nodes a class can use, and which of them are joined.

use glam::IVec2;

use crate::geometry::{Area, DIRECTIONS, SIDES, SOUTH};
use crate::map::{FRAME_SHIFT, Node, SOLID};
use crate::nav::grid::place::Place;
use crate::nav::grid::view::{NavGrid, flag};

/// A little more than the distance from a cell's centre to its corners.
pub(super) const CELL_RADIUS: f32 = 0.72;

/// What the stage finds for one patch.
#[derive(Default)]
pub(super) struct Joins {
    pub place: Place,
    /// Row by row.
    pub flags: Vec<u16>,
    /// For each node that is [`INDIRECT`](flag::INDIRECT), its cell and the nodes across its sides.
    pub neighbours: Vec<(IVec2, [Node; 4])>,
}

/// For each layer of a frame.
pub(super) fn derive_joins(view: NavGrid, frame: IVec2) -> Vec<Joins> {
    let map = view.map;
    let stacks = Stacks::new(view, Area::of_block(frame, FRAME_SHIFT));
    let derive = |place: Place| {
        let mut joins = Joins { place, flags: Vec::with_capacity(place.area.count()), neighbours: Vec::new() };
        if place.layer == 0 {
            for (_, nodes) in place.rows(map) {
                joins.flags.extend(nodes.map(|node| ground_flags(view, node)));
            }
        } else {
            joins.flags.resize(place.area.count(), flag::LAYERED);
        }
        for cell in stacks.area.clipped(place.area).cells().filter(|&cell| stacks.is_near_deck(cell)) {
            let (mut flags, neighbours) = stacks.join(view, map.node_on(place.layer, cell), cell);
            if flags & flag::USABLE != 0 && (place.layer > 0 || neighbours.iter().any(|&node| !map.is_ground(node))) {
                flags |= flag::INDIRECT;
                joins.neighbours.push((cell, neighbours));
            }
            joins.flags[place.area.index(cell)] = flags;
        }
        if place.layer == 0 {
            mark_obstacles(view, &mut joins);
        }
        joins
    };
    Place::all_in(map, frame).map(derive).collect()
}

fn mark_obstacles(view: NavGrid, joins: &mut Joins) {
    let area = joins.place.area;
    for (_, shape) in view.map.obstacles.each_near(area) {
        for cell in shape.bounds().clipped(area).cells() {
            let centre = cell.as_vec2() + 0.5;
            if shape.covers(centre, CELL_RADIUS) {
                joins.flags[area.index(cell)] |= flag::OBSTACLE;
            }
        }
    }
}

/// The flags of a ground node, were no deck near it.
#[inline]
fn ground_flags(view: NavGrid, node: usize) -> u16 {
    let (map, grid) = (view.map, view.grid);
    let weight_of = |node: usize| if map.cells[node] & SOLID == 0 { view.weight(node as Node) } else { 0.0 };
    let (weight, height) = (weight_of(node), map.heights[node]);
    if weight == 0.0 {
        return 0;
    }
    let neighbour = |direction: usize| node.wrapping_add_signed(grid.offsets[direction] as isize);
    let differs = |direction| map.heights[neighbour(direction)] != height;
    let sloped = (0..8).fold(grid.traits.flying, |sloped, direction| sloped | differs(direction));
    let mut flags = flag::USABLE | if sloped { flag::SLOPED } else { 0 };
    for side in SIDES {
        let other_weight = weight_of(neighbour(side));
        // A side is shared by two cells, and a disc that reaches it touches both: one flag will do.
        let own = |flag| if side <= SOUTH { flag } else { 0 };
        if other_weight == 0.0 {
        } else if !sloped || view.can_step(height, map.heights[neighbour(side)]) {
            flags |= flag::joined(side) | if other_weight == weight { 0 } else { own(flag::PACE_EDGE) };
        } else {
            flags |= own(flag::CLIFF);
        }
    }
    flags
}

/// The usable nodes of each cell round a frame's decks, with their heights.
#[derive(Default)]
struct Stacks {
    area: Area,
    /// For each cell, whether a deck lies over it or over one of its eight neighbours.
    near_deck: Vec<bool>,
    /// Where each cell's nodes begin, and then where the last end.
    starts: Vec<u32>,
    nodes: Vec<(Node, f32)>,
}

impl Stacks {
    fn new(view: NavGrid, frame: Area) -> Self {
        let (map, window) = (view.map, frame.grown(1));
        let mut decks: Vec<_> = map.bridges_in(window).filter(|bridge| bridge.intact).collect();
        decks.sort_unstable_by_key(|bridge| bridge.first_node);
        decks.dedup_by_key(|bridge| bridge.first_node);
        let Some(area) = decks.iter().map(|bridge| bridge.area.grown(2).clipped(window)).reduce(Area::union) else {
            return Self::default();
        };
        let mut stacks = Self { area, near_deck: vec![false; area.count()], starts: vec![0], nodes: Vec::new() };
        for cell in decks.iter().flat_map(|bridge| bridge.area.grown(1).clipped(area).cells()) {
            stacks.near_deck[area.index(cell)] = true;
        }
        let mut all = Vec::new();
        for cell in area.cells() {
            all.clear();
            let ground = map.bounds.contains(cell).then(|| map.ground_node(cell)).filter(|&node| map.node_exists(node));
            all.extend(ground.map(|node| (node, map.node_height(node))));
            let over = decks.iter().filter(|bridge| bridge.area.contains(cell));
            all.extend(over.map(|bridge| (bridge.first_node + bridge.area.index(cell) as Node, bridge.height)));
            let has_room = |own| !all.iter().any(|&other| view.is_too_low(own, other));
            stacks.nodes.extend(all.iter().filter(|&&own| view.weight(own.0) > 0.0 && has_room(own)));
            stacks.starts.push(stacks.nodes.len() as u32);
        }
        stacks
    }

    fn is_near_deck(&self, cell: IVec2) -> bool {
        self.near_deck[self.area.index(cell)]
    }

    #[inline]
    fn at(&self, cell: IVec2) -> &[(Node, f32)] {
        let index = self.area.index(cell);
        &self.nodes[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    #[inline]
    fn nearest(&self, cell: IVec2, height: f32) -> Option<(Node, f32)> {
        let miss = |(_, own): (Node, f32)| (own - height).abs();
        self.at(cell).iter().copied().reduce(|best, node| if miss(node) < miss(best) { node } else { best })
    }

    /// The flags of a node near a deck, and the nodes across its sides.
    fn join(&self, view: NavGrid, node: Node, cell: IVec2) -> (u16, [Node; 4]) {
        let (mut flags, mut neighbours) = (flag::LAYERED, [0; 4]);
        let Some(&(_, height)) = self.at(cell).iter().find(|(usable, _)| *usable == node) else {
            return (flags, neighbours);
        };
        flags |= flag::USABLE;
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            let beside = self.nearest(cell + step, height).filter(|&(_, other)| view.can_step(height, other));
            let Some((other, other_height)) = beside else { continue };
            flags |= if other_height == height { 0 } else { flag::SLOPED };
            if direction % 2 == 0 && self.nearest(cell, other_height).is_some_and(|(back, _)| back == node) {
                flags |= flag::joined(direction);
                neighbours[direction / 2] = other;
            }
        }
        (flags, neighbours)
    }
}
