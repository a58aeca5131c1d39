//! Sifts runs of a grid's entries into lists of neighbours.

use crate::simd::{Floats, Line, MOST_LANES, Mask, Simd, Words, lanes};

/// As many units as there are lanes, which look for their neighbours.
pub(crate) struct Seekers {
    pub rows: [u32; MOST_LANES],
    pub at: [Line; 2],
    /// From the centre to the rim of a neighbour.
    pub reaches: Line,
    /// One bit for each lane that looks.
    pub lanes: u32,
}

/// The rows that each of some [`Seekers`] has found.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    pub counts: [u32; MOST_LANES],
    /// A list that has passed this length is not added to.
    pub most: usize,
    pub rows: Vec<u32>,
}

impl Lists {
    /// From the start of one list to the next.
    #[inline(always)]
    pub fn pitch(&self) -> usize {
        self.most + 2 * MOST_LANES
    }

    #[inline(always)]
    pub fn reset(&mut self, most: usize) {
        (self.counts, self.most) = ([0; _], most);
        if self.rows.len() < self.pitch() * MOST_LANES {
            self.rows.resize(self.pitch() * MOST_LANES, 0);
        }
    }

    #[inline(always)]
    fn has_room(&self, lane: usize) -> bool {
        self.counts[lane] as usize <= self.most
    }

    /// Adds those of the first `count` candidates that a seeker reaches.
    #[inline(always)]
    fn add_near<S: Simd>(&mut self, [x, y, radii, rows]: Candidates<S>, count: usize, seekers: &Seekers, lane: usize) {
        let (x, y, range) = (x - seekers.at[0][lane], y - seekers.at[1][lane], radii + seekers.reaches[lane]);
        let is_other = Mask::first(x.simd(), count) & !rows.bits().equals(seekers.rows[lane]);
        let end = lane * self.pitch() + self.counts[lane] as usize;
        self.counts[lane] +=
            rows.bits().pack((x * x + y * y).below(range * range) & is_other, &mut self.rows[end..]) as u32;
    }
}

/// The columns of a grid, with spare entries for the last lanes.
#[derive(Clone, Copy)]
pub(super) struct Entries<'a> {
    pub xs: &'a [f32],
    pub ys: &'a [f32],
    pub radii: &'a [f32],
    pub rows: &'a [u32],
}

/// An entry in each lane: x, y, radius and row.
type Candidates<S> = [Floats<S>; 4];

impl Entries<'_> {
    /// Adds to a seeker's list the other rows of some runs whose rims are within its reach. Whether a run is empty is a
    /// toss of a coin, so no branch asks.
    #[inline(always)]
    pub fn sift<S: Simd, const RUNS: usize>(
        self,
        simd: S,
        runs: [[usize; 2]; RUNS],
        seekers: &Seekers,
        lane: usize,
        lists: &mut Lists,
    ) {
        for [mut first, end] in runs {
            while lists.has_room(lane) {
                lists.add_near(self.load(simd, first), end - first, seekers, lane);
                first += lanes::<S>();
                if first >= end {
                    break;
                }
            }
        }
    }

    /// The same for two runs, of which the second lies later, if they fit in the lanes together. Says whether they do.
    #[inline(always)]
    pub fn sift_at_once<S: Simd>(
        self,
        simd: S,
        [upper, lower]: [[usize; 2]; 2],
        seekers: &Seekers,
        lane: usize,
        lists: &mut Lists,
    ) -> bool {
        let (first, second) = (upper[1] - upper[0], lower[1] - lower[0]);
        let fits = first + second <= lanes::<S>() && lists.has_room(lane);
        if fits {
            let (is_upper, a, b) =
                (Mask::first(simd, first), self.load(simd, upper[0]), self.load(simd, lower[0] - first));
            let both = [
                is_upper.pick(a[0], b[0]),
                is_upper.pick(a[1], b[1]),
                is_upper.pick(a[2], b[2]),
                is_upper.pick(a[3], b[3]),
            ];
            lists.add_near(both, first + second, seekers, lane);
        }
        fits
    }

    #[inline(always)]
    fn load<S: Simd>(self, simd: S, first: usize) -> Candidates<S> {
        let end = first + lanes::<S>();
        let (x, y) = (Floats::load(simd, &self.xs[first..end]), Floats::load(simd, &self.ys[first..end]));
        [x, y, Floats::load(simd, &self.radii[first..end]), Words::load(simd, &self.rows[first..end]).as_bits()]
    }
}
