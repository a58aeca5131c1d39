//! A priority queue for searches whose keys mostly rise: a ring of buckets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const RING: usize = 256;
/// Links are added so many at a time, so that a push nearly always finds a spare one.
const SPARES: u32 = 64;
const END: u32 = u32::MAX;

/// Pops the lowest key first, and the newest item among equal keys. A key below the last one
/// popped counts as equal to it.
#[derive(Clone, Debug)]
pub(crate) struct BucketQueue {
    heads: [u32; RING],
    filled: [u64; RING / 64],
    /// An item and the next link of its bucket.
    links: Vec<(u32, u32)>,
    spare: u32,
    current: u64,
    /// Keys too far ahead for the ring, which slow terrain makes.
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Default for BucketQueue {
    fn default() -> Self {
        Self {
            heads: [END; RING],
            filled: [0; RING / 64],
            links: Vec::new(),
            spare: END,
            current: 0,
            far: BinaryHeap::new(),
        }
    }
}

impl BucketQueue {
    /// Empties the queue for keys from `lowest` up.
    pub fn reset(&mut self, lowest: u64) {
        self.heads = [END; RING];
        self.filled = [0; RING / 64];
        self.links.clear();
        self.far.clear();
        (self.spare, self.current) = (END, lowest);
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, item: u32) {
        let key = key.max(self.current);
        if key - self.current >= RING as u64 {
            return self.far.push(Reverse((key, item)));
        }
        let bucket = key as usize % RING;
        let link = (item, self.heads[bucket]);
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        if self.spare == END {
            self.add_spares();
        }
        self.heads[bucket] = self.spare;
        self.spare = std::mem::replace(&mut self.links[self.spare as usize], link).1;
    }

    #[cold]
    fn add_spares(&mut self) {
        self.spare = self.links.len() as u32;
        self.links.extend((self.spare + 1..self.spare + SPARES).chain([END]).map(|next| (0, next)));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        if self.heads[self.current as usize % RING] == END {
            self.advance()?;
        }
        let bucket = self.current as usize % RING;
        let link = self.heads[bucket];
        let (item, next) = self.links[link as usize];
        self.links[link as usize].1 = self.spare;
        (self.spare, self.heads[bucket]) = (link, next);
        Some((self.current, item))
    }

    #[inline]
    fn advance(&mut self) -> Option<()> {
        let bucket = self.current as usize % RING;
        self.filled[bucket / 64] &= !(1 << (bucket % 64));
        let ahead = (0..=RING / 64).find_map(|step| {
            let word =
                self.filled[(bucket / 64 + step) % (RING / 64)] & if step == 0 { !0 << (bucket % 64) } else { !0 };
            (word != 0).then(|| step * 64 + word.trailing_zeros() as usize - bucket % 64)
        });
        self.current = match ahead {
            Some(ahead) => self.current + ahead as u64,
            None => self.far.peek()?.0.0,
        };
        while let Some(&Reverse((key, item))) = self.far.peek()
            && key < self.current + RING as u64
        {
            self.far.pop();
            self.push(key, item);
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pops_in_order_across_the_ring_and_beyond() {
        let keys = [700, 5, 255, 260, 5_000_000, 6, 261, 511, 1000];
        let mut queue = BucketQueue::default();
        queue.reset(5);
        keys.iter().for_each(|&key| queue.push(key, key as u32));
        let mut sorted = keys.map(|key| (key, key as u32));
        sorted.sort_unstable();
        assert_eq!(std::iter::from_fn(|| queue.pop()).collect::<Vec<_>>(), sorted);
    }
}
