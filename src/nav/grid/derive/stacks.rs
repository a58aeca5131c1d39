//! Joins on, under and beside decks, where a cell can hold several nodes.

use glam::IVec2;

use crate::geometry::{Area, DIRECTIONS, SIDES, compare};
use crate::map::Node;
use crate::nav::grid::view::{NavGrid, flag};

/// A node and its height.
type Floor = (Node, f32);

/// The usable nodes of each cell round a frame's decks, from the lowest up.
#[derive(Default)]
pub(super) struct Stacks {
    pub area: Area,
    /// For each cell, whether a deck lies over it or over one of its eight neighbours.
    near_deck: Vec<bool>,
    /// Where each cell's nodes begin, and then where the last end.
    starts: Vec<u32>,
    floors: Vec<Floor>,
    /// For each cell, a number that it shares with the cells before it whose floors lie at the same heights.
    alike: Vec<u32>,
}

impl Stacks {
    pub fn new(view: NavGrid, frame: Area) -> Self {
        let (map, traits, window) = (view.map, &view.grid.traits, frame.grown(1));
        let mut decks: Vec<_> = map.bridges_in(window).filter(|bridge| bridge.intact).collect();
        decks.sort_unstable_by(|a, b| compare(a.height, b.height).then(a.first_node.cmp(&b.first_node)));
        decks.dedup_by_key(|bridge| bridge.first_node);
        let Some(area) = decks.iter().map(|bridge| bridge.area.grown(2).clipped(window)).reduce(Area::union) else {
            return Self::default();
        };
        let mut stacks = Self { area, near_deck: vec![false; area.count()], starts: vec![0], ..Self::default() };
        for cell in decks.iter().flat_map(|bridge| bridge.area.grown(1).clipped(area).cells()) {
            stacks.near_deck[area.index(cell)] = true;
        }
        let mut all: Vec<Floor> = Vec::new();
        for cell in area.cells() {
            all.clear();
            let over = decks.iter().filter(|bridge| bridge.area.contains(cell));
            all.extend(over.map(|bridge| (bridge.first_node + bridge.area.index(cell) as Node, bridge.height)));
            let ground = map.bounds.contains(cell).then(|| map.ground_node(cell)).filter(|&node| map.node_exists(node));
            if let Some((node, height)) = ground.map(|node| (node, map.node_height(node))) {
                all.insert(all.partition_point(|&(_, deck)| deck < height), (node, height));
            }
            for (place, &(node, height)) in all.iter().enumerate() {
                let is_cramped = all.get(place + 1).is_some_and(|&(_, above)| traits.is_too_low(height, above));
                if view.weight(node) > 0.0 && !is_cramped && !(map.is_ground(node) && traits.is_too_steep(map, node)) {
                    stacks.floors.push((node, height));
                }
            }
            stacks.end_cell();
        }
        stacks
    }

    fn end_cell(&mut self) {
        let (cell, starts) = (self.alike.len(), &self.starts);
        let (before, own) = self.floors[starts[cell.saturating_sub(1)] as usize..]
            .split_at((starts[cell] - starts[cell.saturating_sub(1)]) as usize);
        let is_alike = before.len() == own.len()
            && before.iter().zip(own).all(|(a, b)| a.1 == b.1)
            && own.is_sorted_by(|a, b| a.1 < b.1);
        self.alike.push(self.alike.last().map_or(0, |last| last + u32::from(!is_alike)));
        self.starts.push(self.floors.len() as u32);
    }

    pub fn is_near_deck(&self, cell: IVec2) -> bool {
        self.near_deck[self.area.index(cell)]
    }

    #[inline]
    pub fn at(&self, cell: IVec2) -> &[Floor] {
        let index = self.area.index(cell);
        &self.floors[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// The flags of a cell's usable node number `place`, and the nodes across its sides.
    pub fn join(&self, view: NavGrid, cell: IVec2, place: usize) -> (u16, [Node; 4]) {
        let (mut flags, mut neighbours, own) = (flag::LAYERED | flag::USABLE, [0; 4], self.at(cell));
        let (index, width) = (self.area.index(cell), self.area.size().x as usize);
        // In the middle of a level deck over level ground, each floor just goes on.
        if self.alike[index - width - 1] == self.alike[index + width + 1] {
            let beside = |index: usize| self.floors[self.starts[index] as usize + place].0;
            return (
                SIDES.map(flag::joined).into_iter().fold(flags, |all, side| all | side),
                [index + 1, index + width, index - 1, index - width].map(beside),
            );
        }
        let (node, height) = own[place];
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            let beside = nearest(self.at(cell + step), height, place);
            let Some((other, there)) = beside.filter(|&(_, there)| view.grid.traits.can_step(height, there)) else {
                continue;
            };
            flags |= if there == height { 0 } else { flag::SLOPED };
            if direction % 2 == 0 && nearest(own, there, place).is_some_and(|(back, _)| back == node) {
                flags |= flag::joined(direction);
                neighbours[direction / 2] = other;
            }
        }
        (flags, neighbours)
    }
}

/// The floor of a stack that is nearest to a height, or of two the earlier node. `guess` is its likely place.
#[inline]
fn nearest(stack: &[Floor], height: f32, guess: usize) -> Option<Floor> {
    let is_below = |floor: &Floor| floor.1 < height;
    let is_right =
        stack.get(guess).is_some_and(|floor| floor.1 == height) && stack[..guess].last().is_none_or(is_below);
    if is_right {
        return Some(stack[guess]);
    }
    let (below, above) = stack.split_at(stack.partition_point(is_below));
    let miss = |&(node, own): &Floor| ((own - height).abs(), node);
    below.last().into_iter().chain(above.first()).copied().reduce(|a, b| if miss(&b) < miss(&a) { b } else { a })
}
