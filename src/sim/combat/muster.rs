//! Who stands where, in blocks that list each team apart. A unit passes over its friends in a few reads.

use glam::{IVec2, Vec2};

use crate::geometry::{Area, bits};
use crate::sim::kinds::largest_radius;
use crate::sim::tuning::{BLOCK_SHIFT, CANDIDATES};
use crate::sim::world::World;
use crate::simd::{Floats, Level, Line, MOST_LANES, Mask, Simd, Vectors, dispatch, lanes};

/// Listing so many units costs as much as one look through the simulation's own index.
const UNITS_A_LOOK: usize = 128;
/// Stands for no file.
const END: u32 = u32::MAX;

/// Some units of one team in one block.
#[derive(Clone, Copy, Debug)]
struct File {
    team: u32,
    count: u32,
    /// The place of the next in the same block.
    next: u32,
}

/// The units of a file, one for each lane.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Members {
    at: [Line; 2],
    radii: Line,
    rows: [u32; MOST_LANES],
}

/// Nothing in it outlives a tick.
#[derive(Debug, Default)]
pub(super) struct Muster {
    is_taken: bool,
    area: Area,
    /// The place of each block's newest file.
    blocks: Vec<u32>,
    used: Vec<u32>,
    files: Vec<File>,
    /// By file. There may be more.
    members: Vec<Members>,
    largest_radius: f32,
}

/// An enemy's row, and the gap between its rim and the rim of the one who looks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub gap: f32,
    pub row: u32,
}

impl Muster {
    /// Lists the units, if that pays for so many looks.
    pub fn take(&mut self, world: &World, looks: usize) {
        let units = world.units();
        self.is_taken = looks * UNITS_A_LOOK > units.len();
        if !self.is_taken {
            return;
        }
        self.used.drain(..).for_each(|block| self.blocks[block as usize] = END);
        self.files.clear();
        self.area = world.planner.map.bounds.blocks(BLOCK_SHIFT);
        self.blocks.resize(self.area.count(), END);
        self.largest_radius = largest_radius(&world.kinds);
        let width = self.area.size().x as usize;
        for (row, ((&[x, y], &team), class)) in (0..).zip(units.positions.iter().zip(&units.teams).zip(&units.classes))
        {
            let block = crate::geometry::cell_of(Vec2::new(x, y)) >> BLOCK_SHIFT;
            let file = self.file_for(block.y as usize * width + block.x as usize, team);
            let (members, lane) = (&mut self.members[file], self.files[file].count as usize % MOST_LANES);
            (members.at[0][lane], members.at[1][lane]) = (x, y);
            (members.radii[lane], members.rows[lane]) = (world.kinds[class.index()].radius, row);
            self.files[file].count += 1;
        }
    }

    /// The place of one of the block's newest files that has room.
    #[inline(always)]
    fn file_for(&mut self, block: usize, team: u32) -> usize {
        let own = self.files_of(block).take(CANDIDATES).find(|(_, file)| file.team == team);
        if let Some((place, _)) = own.filter(|(_, file)| file.count < MOST_LANES as u32) {
            return place;
        }
        let (place, next) = (self.files.len(), self.blocks[block]);
        self.blocks[block] = place as u32;
        self.used.extend((next == END).then_some(block as u32));
        self.files.push(File { team, count: 0, next });
        if self.members.len() == place {
            self.members.push(Members::default());
        }
        place
    }

    #[inline(always)]
    fn files_of(&self, block: usize) -> impl Iterator<Item = (usize, File)> {
        let mut next = self.blocks[block] as usize;
        std::iter::from_fn(move || {
            self.files.get(next).map(|&file| (std::mem::replace(&mut next, file.next as usize), file))
        })
    }

    /// Lists the enemies whose rims are within `range` of a unit's, in no fixed order. Some may be off the map.
    #[inline]
    pub fn list_enemies(&self, world: &World, row: usize, range: f32, found: &mut Vec<Sighting>) {
        let (units, teams) = (world.units(), &world.state.teams);
        let (at, radius, side) = (units.at(row), world.kind_of(row).radius, teams.side(units.teams[row]));
        let is_friend = |team: u32| team == side.team || side.allies != 0 && side.is_friend_of(teams.side(team));
        // The half cell more is for rounding.
        let reach = range + radius + 0.5;
        found.clear();
        if !self.is_taken {
            return world.for_each_within(at, reach, |other, gap| {
                let is_sighted = gap - radius <= range && !is_friend(units.teams[other]);
                found.extend(is_sighted.then_some(Sighting { gap: gap - radius, row: other as u32 }));
            });
        }
        let near = Area::around(at, at, reach + self.largest_radius).blocks(BLOCK_SHIFT).clipped(self.area);
        for y in near.min.y..near.max.y {
            let first = self.area.index(IVec2::new(near.min.x, y));
            for block in first..first + near.size().x as usize {
                for (place, file) in self.files_of(block).filter(|(_, file)| !is_friend(file.team)) {
                    self.members[place].list_near(file.count as usize, (at, radius), range, found);
                }
            }
        }
    }
}

impl Members {
    #[inline(never)]
    fn list_near(&self, count: usize, disc: (Vec2, f32), range: f32, found: &mut Vec<Sighting>) {
        dispatch!(Level::new(), simd => self.list_near_in_lanes(simd, count, disc, range, found));
    }

    #[inline(always)]
    fn list_near_in_lanes<S: Simd>(
        &self,
        simd: S,
        count: usize,
        (at, radius): (Vec2, f32),
        range: f32,
        found: &mut Vec<Sighting>,
    ) {
        for first in (0..count).step_by(lanes::<S>()) {
            let (x, y) = (Floats::load(simd, &self.at[0][first..]), Floats::load(simd, &self.at[1][first..]));
            let gaps =
                Vectors { x: x - at.x, y: y - at.y }.length() - Floats::load(simd, &self.radii[first..]) - radius;
            let (is_near, gaps) = (gaps.not_above(range) & Mask::first(simd, count - first), gaps.to_line());
            for lane in bits(is_near.to_bits()) {
                found.push(Sighting { gap: gaps[lane % MOST_LANES], row: self.rows[(first + lane) % MOST_LANES] });
            }
        }
    }
}
