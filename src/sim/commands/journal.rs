//! What a simulation notes down while it is being recorded.

use std::sync::Arc;

use super::entry::Entry;
use super::wire::{Input, Wire};

/// A copy of a simulation shares the full pages, and copies no more than about this many bytes.
const PAGE_BYTES: usize = 4096;

/// The body of a recording so far.
#[derive(Clone, Debug)]
pub(crate) struct Journal {
    full_pages: Arc<Vec<Arc<[u8]>>>,
    page: Vec<u8>,
    /// In ticks. With 0, no tick has a checksum.
    checksum_interval: u32,
}

impl Journal {
    pub fn new(opening: Vec<u8>, checksum_interval: u32) -> Self {
        Self { full_pages: Arc::new(vec![opening.into()]), page: Vec::new(), checksum_interval }
    }

    pub fn add(&mut self, entry: &Entry) {
        let start = self.page.len();
        entry.write(&mut self.page);
        // Only a call that is about to be refused holds a number that has no byte form.
        if (Input { rest: &self.page[start..] }).read::<Entry>().is_err() {
            self.page.truncate(start);
        }
        if self.page.len() >= PAGE_BYTES {
            Arc::make_mut(&mut self.full_pages).push(self.page.drain(..).collect());
        }
    }

    pub fn wants_checksum_at(&self, tick: u64) -> bool {
        tick.checked_rem(self.checksum_interval.into()) == Some(0)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.full_pages.iter().map(|page| &**page).chain([&*self.page]).collect::<Vec<_>>().concat()
    }
}
