//! A fast hash that is the same on every platform. It detects accidents, not attacks.

use std::hash::{BuildHasherDefault, Hasher};

/// A hash map for integer keys. Only ever looked up: its order must not reach a result.
pub(crate) type LookupMap<K, V> = std::collections::HashMap<K, V, BuildHasherDefault<Mixer>>;

#[derive(Clone, Copy, Default)]
pub(crate) struct Mixer(u64);

impl Mixer {
    #[inline]
    pub fn word(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_add(1);
    }

    pub fn of_words(words: impl IntoIterator<Item = u32>) -> u64 {
        let mut mixer = Self::default();
        words.into_iter().for_each(|word| mixer.word(word.into()));
        mixer.finish()
    }

    pub fn of_bytes(bytes: &[u8]) -> u64 {
        let mut mixer = Self::default();
        mixer.write(bytes);
        mixer.finish()
    }
}

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        words.iter().for_each(|word| self.word(u64::from_le_bytes(*word)));
        let mut last = [0; 8];
        last[..rest.len()].copy_from_slice(rest);
        self.word(u64::from_le_bytes(last));
        self.word(bytes.len() as u64);
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.word(word.into());
    }

    #[inline]
    fn finish(&self) -> u64 {
        let mixed = (self.0 ^ (self.0 >> 32)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        mixed ^ (mixed >> 32)
    }
}
