//! The index that a tick keeps, and that a game's questions use between ticks.

use fixedbitset::FixedBitSet;
use glam::Vec2;

use super::grid::{Entry, Grid, Runs};
use super::sorted::{List, Seekers};

/// Added to the place of a sleeper's entry.
const ASLEEP: u32 = 1 << 31;
/// Sleepers make no steps, so their extents are less than those of the units that look for them.
const SLEEPERS_SCALE: f32 = 1.6;
/// The index is sorted again between ticks once it has this many stale rows, and one in the next.
const FEW_STALE: usize = 64;
const STALE_SHARE: usize = 16;

/// Where the units were when the last step began. None has gone farther than its extent since,
/// unless its row is stale.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    awake: Grid,
    /// Sorted only when they change.
    sleepers: Grid,
    /// The rows whose entries are wrong or missing, as a set and as a list.
    is_stale: FixedBitSet,
    stale: Vec<u32>,
}

impl Index {
    pub fn sort_awake(&mut self, rows: impl Iterator<Item = usize>, entry: impl Fn(u32) -> Entry) {
        self.awake.rebuild(1.0, rows, entry);
        self.stale.drain(..).for_each(|row| self.is_stale.remove(row as usize));
    }

    pub fn sort_sleepers(&mut self, rows: impl Iterator<Item = usize>, entry: impl Fn(u32) -> Entry) {
        self.sleepers.rebuild(SLEEPERS_SCALE, rows, entry);
    }

    /// A row has jumped, changed its size or team, or been given to another unit.
    pub fn mark_stale(&mut self, row: usize) {
        self.is_stale.grow(row + 1);
        if !self.is_stale.put(row) {
            self.stale.push(row as u32);
        }
    }

    pub fn wants_sorting(&self, units: usize) -> bool {
        self.stale.len() > FEW_STALE + units / STALE_SHARE
    }

    /// The least of the mean extents of those awake and those asleep.
    pub fn usual_extent(&self) -> f32 {
        let means = [self.awake.mean_extent, self.sleepers.mean_extent];
        means.into_iter().filter(|&mean| mean > 0.0).fold(f32::MAX, f32::min)
    }

    /// Lists for as many seekers as there are lists the entries that may come within its reach in this step, its own among them.
    pub fn near<const ROOM: usize>(&self, seekers: &Seekers, lists: &mut [List<ROOM>], runs: &mut Runs) {
        lists.iter_mut().for_each(|list| list.count = 0);
        self.sleepers.near(ASLEEP, seekers, lists, runs);
        self.awake.near(0, seekers, lists, runs);
    }

    /// Leads from what [`near`](Self::near) lists to rows.
    #[inline(always)]
    pub fn rows(&self) -> impl Fn(u32) -> u32 {
        let rows = [self.awake.rows(), self.sleepers.rows()];
        move |entry| rows[(entry / ASLEEP) as usize][(entry % ASLEEP) as usize]
    }

    /// Offers each of the first `rows` rows that may reach into a circle once, in no fixed order.
    /// It may leave out those of the team `except`.
    #[inline]
    pub fn for_each_within(
        &self,
        at: Vec2,
        radius: f32,
        rows: usize,
        except: Option<u32>,
        mut visit: impl FnMut(usize),
    ) {
        for grid in [&self.sleepers, &self.awake] {
            grid.for_each_within(at, radius, except, &mut |row| {
                if row < rows && !self.is_stale.contains(row) {
                    visit(row);
                }
            });
        }
        self.stale.iter().map(|&row| row as usize).filter(|&row| row < rows).for_each(visit);
    }
}
