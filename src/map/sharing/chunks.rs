//! A long list, of which an edit copies and rehashes one short piece.

use super::shared::Shared;
use crate::hash::Mixer;

const CHUNK: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Chunks<T> {
    /// The last is filled up with defaults.
    chunks: Shared<Vec<Shared<[T; CHUNK]>>>,
    len: usize,
}

impl<T: Clone + Default> Chunks<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds defaults, if it is shorter.
    pub fn grow(&mut self, len: usize) {
        self.len = self.len.max(len);
        if self.chunks.len() * CHUNK < len {
            self.chunks.edit().resize(len.div_ceil(CHUNK), Shared::default());
        }
    }

    /// Just past the end, this can give a default.
    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        Some(&self.chunks.get(index / CHUNK)?[index % CHUNK])
    }

    pub fn edit(&mut self, index: usize) -> &mut T {
        &mut self.chunks.edit()[index / CHUNK].edit()[index % CHUNK]
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        (0..self.len).map(|index| &self.chunks[index / CHUNK][index % CHUNK])
    }

    /// The hash of what `write` makes of each item.
    pub fn hash(&self, write: impl Fn(&mut Mixer, &T)) -> u64 {
        let write_all = |mixer: &mut Mixer, items: &[T; CHUNK]| items.iter().for_each(|item| write(mixer, item));
        let hash = self.chunks.hash(|mixer, chunks| chunks.iter().for_each(|chunk| mixer.word(chunk.hash(write_all))));
        hash.wrapping_add(self.len as u64)
    }
}
