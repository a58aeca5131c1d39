//! Who stands where, in blocks that say whose they are. A unit among friends learns in a few reads that nobody is near.

use glam::{IVec2, Vec2};

use crate::geometry::{Area, at_least};
use crate::sim::world::World;

/// Blocks are 2 to this power cells wide.
const BLOCK_SHIFT: i32 = 3;
/// Listing so many units costs as much as one look through the simulation's own index.
const UNITS_A_LOOK: usize = 128;
const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Block {
    /// The row of its first unit.
    first: u32,
    /// That unit's team, and whether any other has another.
    team: u32,
    is_mixed: bool,
}

impl Block {
    const EMPTY: Self = Self { first: END, team: 0, is_mixed: false };
}

/// What rules most units out, in one read.
#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    at: Vec2,
    team: u32,
    /// The row of the next in the same block.
    next: u32,
}

/// Nothing in it outlives a tick.
#[derive(Debug, Default)]
pub(super) struct Muster {
    is_taken: bool,
    area: Area,
    blocks: Vec<Block>,
    used: Vec<u32>,
    /// By row.
    entries: Vec<Entry>,
    largest_radius: f32,
}

impl Muster {
    /// Lists the units, if that pays for so many looks.
    pub fn take(&mut self, world: &World, looks: usize) {
        let units = world.units();
        self.is_taken = looks * UNITS_A_LOOK > units.len();
        if !self.is_taken {
            return;
        }
        self.used.drain(..).for_each(|block| self.blocks[block as usize] = Block::EMPTY);
        self.area = world.planner.map.bounds.blocks(BLOCK_SHIFT);
        self.blocks.resize(self.area.count(), Block::EMPTY);
        self.entries.resize(units.len(), Entry::default());
        self.largest_radius = world.kinds.iter().map(|kind| kind.radius).fold(0.0, at_least);
        let width = self.area.size().x as usize;
        for (row, ((&at, &team), entry)) in (0..).zip(units.positions.iter().zip(&units.teams).zip(&mut self.entries)) {
            let IVec2 { x, y } = crate::geometry::cell_of(at.into()) >> BLOCK_SHIFT;
            let number = y as usize * width + x as usize;
            let block = &mut self.blocks[number];
            if block.first == END {
                self.used.push(number as u32);
                block.team = team;
            }
            block.is_mixed |= block.team != team;
            *entry = Entry { at: at.into(), team, next: std::mem::replace(&mut block.first, row) };
        }
    }

    /// Offers each enemy on the map whose rim is within `range` of a unit's, with that gap, in no fixed order.
    #[inline]
    pub fn for_each_enemy(&self, world: &World, row: usize, range: f32, mut visit: impl FnMut(usize, f32)) {
        let (units, teams) = (world.units(), &world.state.teams);
        let (at, radius, side) = (units.at(row), world.kind_of(row).radius, teams.side(units.teams[row]));
        let is_friend = |team: u32| team == side.team || side.allies != 0 && side.is_friend_of(teams.side(team));
        let mut offer = |other: usize| {
            if !is_friend(units.teams[other]) {
                let gap = at.distance(units.at(other)) - world.kind_of(other).radius - radius;
                if gap <= range && units.activities[other].is_on_map() {
                    visit(other, gap);
                }
            }
        };
        // The one cell more is for rounding.
        let reach = range + radius + 1.0;
        if !self.is_taken {
            return world.for_each_within(at, reach, |other, _| offer(other));
        }
        let reach = reach + self.largest_radius;
        let near = Area::around(at, at, reach).blocks(BLOCK_SHIFT).clipped(self.area);
        for y in near.min.y..near.max.y {
            let first = self.area.index(IVec2::new(near.min.x, y));
            for block in &self.blocks[first..][..near.size().x as usize] {
                if (block.first != END) & (block.is_mixed | (block.team != side.team))
                    && (block.is_mixed || !is_friend(block.team))
                {
                    let mut other = block.first;
                    while other != END {
                        let entry = &self.entries[other as usize];
                        if (entry.team != side.team) & (entry.at.distance_squared(at) <= reach * reach) {
                            offer(other as usize);
                        }
                        other = entry.next;
                    }
                }
            }
        }
    }
}
