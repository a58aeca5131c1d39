//! Some of the numbers below a small limit, picked without a branch.

use crate::simd::{LANES, fours};

/// Larger keys count as this one.
const GREATEST_KEY: usize = 15;

pub(super) struct Picked<const LIMIT: usize> {
    numbers: [u8; LIMIT],
    count: usize,
}

impl<const LIMIT: usize> Picked<LIMIT> {
    pub const NONE: Self = {
        assert!(LIMIT <= 1 << u8::BITS);
        Self { numbers: [0; _], count: 0 }
    };

    /// Each number is offered at most once.
    #[inline(always)]
    pub fn add_if(&mut self, number: usize, is_picked: bool) {
        self.numbers[self.count % LIMIT] = number as u8;
        self.count += usize::from(is_picked);
    }

    pub fn len(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.numbers[..self.count].iter().map(|&number| usize::from(number) % LIMIT)
    }

    #[inline(always)]
    pub fn fours(&self) -> impl Iterator<Item = [usize; LANES]> {
        fours(self.count, |place| usize::from(self.numbers[place % LIMIT]) % LIMIT)
    }

    /// In the order of a small key.
    #[inline(always)]
    pub fn sorted_by(&self, key: impl Fn(usize) -> usize) -> Self {
        let (mut places, mut sorted) = ([0; GREATEST_KEY + 2], Self { count: self.count, ..Self::NONE });
        let key = |number: usize| key(number).min(GREATEST_KEY);
        self.iter().for_each(|number| places[key(number) + 1] += 1);
        (1..places.len()).for_each(|key| places[key] += places[key - 1]);
        for number in self.iter() {
            sorted.numbers[places[key(number)] % LIMIT] = number as u8;
            places[key(number)] += 1;
        }
        sorted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picked_come_in_the_order_of_their_keys_and_the_last_fills_its_four() {
        let mut picked = Picked::<8>::NONE;
        (0..8).for_each(|number| picked.add_if(number, number % 3 != 0));
        let sorted = picked.sorted_by(|number| if number == 2 { 1000 } else { 7 - number });
        assert_eq!(sorted.fours().collect::<Vec<_>>(), [[7, 5, 4, 1], [2; 4]]);
    }
}
