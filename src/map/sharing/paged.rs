//! A large array that is read as one flat slice, and kept in step with its copies page by page.
//!
//! `clone` shares the values, so the first edit of either side copies them all. `clone_from` then
//! gives its target values of its own, and from there on copies only the pages that differ. A ring of
//! copies for rollback thus settles down to paying for what was edited.

use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// Values on a page.
const PAGE: usize = 512;

/// One that no page has had before. Stamps only say what need not be copied, and reach no result.
fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Debug)]
pub(crate) struct Paged<T> {
    values: Arc<[T]>,
    /// For each page. Where two arrays have the same stamp, they have the same values.
    stamps: Arc<[u64]>,
    /// Whether it is known that all values are the same.
    is_even: bool,
}

impl<T: Copy> Paged<T> {
    pub fn new(value: T, len: usize) -> Self {
        Self { is_even: true, ..Self::of(std::iter::repeat_n(value, len).collect()) }
    }

    fn of(values: Arc<[T]>) -> Self {
        Self { stamps: std::iter::repeat_n(new_stamp(), values.len().div_ceil(PAGE)).collect(), values, is_even: false }
    }

    /// Whether all values are the same. It may say no although they are, so it can only spare work.
    #[inline]
    pub fn is_known_even(&self) -> bool {
        self.is_even
    }

    /// If it is shorter than `len`, fills it up to that and `spare` more.
    pub fn reserve(&mut self, len: usize, spare: usize, value: T) {
        if self.len() < len {
            *self =
                Self::of(self.iter().copied().chain(std::iter::repeat_n(value, len + spare - self.len())).collect());
        }
    }

    /// For a run of edits.
    pub fn edit(&mut self) -> Editor<'_, T> {
        self.is_even = false;
        Editor { values: Arc::make_mut(&mut self.values), stamps: Arc::make_mut(&mut self.stamps), stamp: new_stamp() }
    }
}

/// The values of a [`Paged`], which no copy shares.
pub(crate) struct Editor<'a, T> {
    values: &'a mut [T],
    stamps: &'a mut [u64],
    stamp: u64,
}

impl<T> Editor<'_, T> {
    #[inline]
    pub fn run(&mut self, range: Range<usize>) -> &mut [T] {
        match &mut self.stamps[range.start / PAGE..range.end.div_ceil(PAGE)] {
            [only] => *only = self.stamp,
            stamps => stamps.fill(self.stamp),
        }
        &mut self.values[range]
    }
}

impl<T> Deref for Paged<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T: Copy> Clone for Paged<T> {
    fn clone(&self) -> Self {
        Self { values: Arc::clone(&self.values), stamps: Arc::clone(&self.stamps), is_even: self.is_even }
    }

    fn clone_from(&mut self, source: &Self) {
        self.is_even = source.is_even;
        if self.len() != source.len() {
            *self = source.clone();
        } else if !Arc::ptr_eq(&self.stamps, &source.stamps) {
            let pages = Arc::make_mut(&mut self.values).chunks_mut(PAGE).zip(source.chunks(PAGE));
            for ((own, other), stamps) in pages.zip(self.stamps.iter().zip(&*source.stamps)) {
                if stamps.0 != stamps.1 {
                    own.copy_from_slice(other);
                }
            }
            self.stamps = Arc::clone(&source.stamps);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn copies_follow_each_other_both_ways_and_keep_their_own_memory() {
        let mut live = Paged::new(0_u8, 5 * PAGE + 7);
        let mut saved = live.clone();
        live.edit().run(PAGE - 1..PAGE + 1).fill(1);
        assert!(saved.iter().all(|&value| value == 0));

        let memory = [live.as_ptr(), saved.as_ptr()];
        saved.clone_from(&live);
        assert_eq!(*saved, *live);
        live.edit().run(5 * PAGE..5 * PAGE + 7).fill(2);
        live.clone_from(&saved);
        assert_eq!(live.iter().sum::<u8>(), 2);
        assert_eq!([live.as_ptr(), saved.as_ptr()], memory);

        saved.clone_from(&Paged::new(3, live.len()));
        assert!(saved.iter().all(|&value| value == 3));
    }
}
