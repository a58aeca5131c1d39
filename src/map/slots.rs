//! A short list whose entries keep their place, and whose ids go stale when they are removed.

use super::sharing::Shared;
use crate::error::{Error, Result, check_count};
use crate::hash::Mixer;

/// What a [`Slots`] holds.
pub(crate) trait Slotted: Clone {
    /// What errors call one, and several.
    const NAMES: [&str; 2];
    const LIMIT: usize;

    /// Tells it from what another map holds in the same slot.
    fn fingerprint(&self) -> u32;
}

#[derive(Clone, Debug)]
pub(crate) struct Slot<T> {
    pub generation: u32,
    pub value: Option<T>,
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self { generation: 0, value: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Slots<T>(Shared<Vec<Slot<T>>>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(Shared::default())
    }
}

impl<T: Slotted> Slots<T> {
    /// Every slot that was ever used, as a snapshot holds them.
    pub fn slots(&self) -> &[Slot<T>] {
        &self.0
    }

    pub fn restore(slots: Vec<Slot<T>>) -> Self {
        Self(Shared::new(slots))
    }

    /// The hash of what `write` makes of it, which is kept until the next edit.
    pub fn hash(&self, write: impl FnOnce(&mut Mixer, &Self)) -> u64 {
        self.0.hash(|mixer, _| write(mixer, self))
    }

    /// The index and check word that `value` gets if it is inserted next.
    pub fn next_id(&self, value: &T) -> Result<(u32, u32)> {
        let index = self.0.iter().position(|slot| slot.value.is_none()).unwrap_or(self.0.len());
        check_count(T::NAMES[1], index + 1, T::LIMIT)?;
        let generation = self.0.get(index).map_or(0, |slot| slot.generation);
        Ok((index as u32, value.fingerprint().wrapping_add(generation)))
    }

    pub fn insert(&mut self, value: T) -> Result<()> {
        let (index, _) = self.next_id(&value)?;
        match self.0.edit().get_mut(index as usize) {
            Some(slot) => slot.value = Some(value),
            None => self.0.edit().push(Slot { generation: 0, value: Some(value) }),
        }
        Ok(())
    }

    pub fn remove(&mut self, index: u32) {
        let slot = &mut self.0.edit()[index as usize];
        *slot = Slot { generation: slot.generation.wrapping_add(1), value: None };
    }

    #[inline]
    pub fn value(&self, index: u32) -> Option<&T> {
        self.0.get(index as usize)?.value.as_ref()
    }

    pub fn value_mut(&mut self, index: u32) -> Option<&mut T> {
        self.0.edit().get_mut(index as usize)?.value.as_mut()
    }

    /// What a slot holds, with its check word.
    pub fn entry(&self, index: u32) -> Option<(u32, &T)> {
        let value = self.value(index)?;
        Some((value.fingerprint().wrapping_add(self.0[index as usize].generation), value))
    }

    pub fn get(&self, index: u32, check: u32) -> Result<&T> {
        let entry = self.entry(index).filter(|entry| entry.0 == check);
        entry.map(|(_, value)| value).ok_or_else(|| Error::unknown(T::NAMES[0]))
    }

    /// Each value with its index and check word.
    pub fn iter(&self) -> impl Iterator<Item = (u32, u32, &T)> {
        (0..self.0.len() as u32).filter_map(|index| self.entry(index).map(|(check, value)| (index, check, value)))
    }
}
