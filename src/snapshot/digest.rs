//! The hash of a simulation's state. It is taken in every tick, so it works in several lanes at once.

use std::hash::Hasher;

use fixedbitset::FixedBitSet;

use super::codec::{Plain, Sink};
use crate::hash::Mixer;
use crate::simd::{Level, dispatch};

/// The words of a plain column that are hashed side by side. It is the same whatever the processor's lanes.
const BLOCK: usize = 64;
const NEGATIVE_ZERO: u32 = (-0.0_f32).to_bits();

/// Any odd number with well mixed bits.
const MULTIPLIER: u64 = 0xD6E8_FEB8_6659_FD93;

#[derive(Clone, Copy, Default)]
pub(super) struct Digest {
    /// Values go to these in turn, so that none waits for the one before it.
    mixers: [Mixer; 4],
    /// The values of up to 32 bits since the last item of a list, as a polynomial. That takes half the time of mixing each.
    short: u64,
}

impl Digest {
    #[inline(always)]
    fn word(&mut self, word: u64) {
        let [mut first, second, third, fourth] = self.mixers;
        first.word(word);
        self.mixers = [second, third, fourth, first];
    }

    #[inline(always)]
    fn mix_short_values(&mut self) {
        let short = std::mem::take(&mut self.short);
        self.word(short);
    }

    pub fn finish(mut self) -> u64 {
        self.mix_short_values();
        let mut all = Mixer::default();
        self.mixers.iter().for_each(|mixer| all.word(mixer.finish()));
        all.finish()
    }
}

impl Sink for Digest {
    fn bytes(&mut self, bytes: &[u8]) {
        self.word(Mixer::of_bytes(bytes));
    }

    #[inline(always)]
    fn u8(&mut self, value: u8) {
        self.u32(value.into());
    }

    #[inline(always)]
    fn u32(&mut self, value: u32) {
        self.short = self.short.wrapping_mul(MULTIPLIER).wrapping_add(u64::from(value) + 1);
    }

    #[inline(always)]
    fn u64(&mut self, value: u64) {
        self.word(value);
    }

    /// A copy stays in registers.
    #[inline(always)]
    fn each<T>(&mut self, values: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let mut copy = Self { short: 0, ..*self };
        for value in values {
            write(&mut copy, value);
            copy.mix_short_values();
        }
        self.mixers = copy.mixers;
    }

    /// In words of 32 bits, whatever those of the set are.
    fn flags(&mut self, set: &FixedBitSet, count: usize) {
        let halves = |&block: &usize| (0..usize::BITS).step_by(32).map(move |shift| (block >> shift) as u32);
        self.each(
            set.as_slice().iter().flat_map(halves).chain(std::iter::repeat(0)).take(count.div_ceil(32)),
            Self::u32,
        );
    }

    fn take_whole(&mut self, column: Plain) -> bool {
        let (words, as_zero) = match column {
            Plain::Bytes(bytes) => {
                self.bytes(bytes);
                return true;
            }
            Plain::Words(words) => (words, 0),
            Plain::Floats(words) => (words, NEGATIVE_ZERO),
        };
        let (blocks, rest) = words.as_chunks();
        if !blocks.is_empty() {
            self.words(&dispatch!(Level::new(), _simd => hash_blocks(blocks, as_zero)));
        }
        self.each(rest, |digest, &word| digest.u32(if word == as_zero { 0 } else { word }));
        true
    }
}

/// One hash for each place in a block. Each step can be undone, so a single changed word always shows.
#[inline(always)]
fn hash_blocks(blocks: &[[u32; BLOCK]], as_zero: u32) -> [u32; BLOCK] {
    let mut lanes = [1_u32; BLOCK];
    for block in blocks {
        for (lane, &word) in lanes.iter_mut().zip(block) {
            // The shift comes first, since a product would hand a changed sign bit on as one bit.
            let mixed = *lane ^ if word == as_zero { 0 } else { word };
            *lane = (mixed ^ mixed >> 15).wrapping_mul(0x9E37_79B1);
        }
    }
    lanes
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::simd::all_levels;

    fn hash(column: Plain) -> u64 {
        let mut digest = Digest::default();
        digest.take_whole(column);
        digest.finish()
    }

    #[test]
    fn only_floats_lose_the_sign_of_a_zero() {
        let (plus, minus) = ([0; BLOCK + 3], [NEGATIVE_ZERO; BLOCK + 3]);
        assert_eq!(hash(Plain::Floats(&plus)), hash(Plain::Floats(&minus)));
        assert_ne!(hash(Plain::Words(&plus)), hash(Plain::Words(&minus)));
    }

    #[test]
    fn any_two_changed_signs_or_last_bits_give_another_hash() {
        const LENGTH: usize = 2 * BLOCK + 9;
        let flips: Vec<(usize, u32)> = (0..LENGTH).flat_map(|place| [(place, 1), (place, 1 << 31)]).collect();
        let mut hashes = BTreeSet::new();
        for (index, &first) in flips.iter().enumerate() {
            for &second in &flips[..index] {
                let mut words = [1.5_f32.to_bits(); LENGTH];
                [first, second].into_iter().for_each(|(place, bit)| words[place] ^= bit);
                assert!(hashes.insert(hash(Plain::Floats(&words))), "{first:?} and {second:?}");
            }
        }
    }

    #[test]
    fn short_values_count_by_their_places_and_flags_whatever_room_their_set_has() {
        let of_items = |items: &[&[u32]]| {
            let mut digest = Digest::default();
            digest.each(items, |digest, item| item.iter().for_each(|&value| digest.u32(value)));
            digest.finish()
        };
        let lists: [&[&[u32]]; 5] = [&[&[1, 5]], &[&[5, 1]], &[&[0, 1, 5]], &[&[1], &[5]], &[&[1, 5, 0]]];
        assert_eq!(BTreeSet::from(lists.map(of_items)).len(), lists.len());

        let of_flags = |room: usize, number: usize| {
            let (mut digest, mut set) = (Digest::default(), FixedBitSet::with_capacity(room));
            set.insert(number);
            digest.flags(&set, 70);
            digest.finish()
        };
        assert_eq!(of_flags(70, 69), of_flags(500, 69));
        assert_eq!((0..70).map(|number| of_flags(70, number)).collect::<BTreeSet<_>>().len(), 70);
    }

    #[test]
    fn every_processor_gives_the_same() {
        let blocks: Vec<[u32; BLOCK]> = (0..5).map(|block| std::array::from_fn(|word| block << (word % 32))).collect();
        for level in all_levels() {
            let hashed = dispatch!(level, _simd => hash_blocks(&blocks, NEGATIVE_ZERO));
            assert_eq!(hashed, hash_blocks(&blocks, NEGATIVE_ZERO));
        }
    }
}
