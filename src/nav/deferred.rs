//! Data that edits outdate frame by frame, and that its next reader brings up to date.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use fixedbitset::FixedBitSet;
use glam::IVec2;

use crate::geometry::Area;
use crate::map::FRAME_SHIFT;

/// The value is either current or stale, never both.
#[derive(Debug)]
pub(super) struct Deferred<T> {
    bounds: Area,
    current: OnceLock<T>,
    /// With one bit for each frame to rebuild. Whoever rebuilds holds the lock until it is done.
    stale: Mutex<(Option<T>, FixedBitSet)>,
}

impl<T> Deferred<T> {
    /// A value of which every frame is still to be built.
    pub fn new(blank: T, bounds: Area) -> Self {
        let frames = FixedBitSet::with_capacity(bounds.blocks(FRAME_SHIFT).count());
        let deferred = Self { bounds, current: OnceLock::new(), stale: Mutex::new((Some(blank), frames)) };
        deferred.add(bounds);
        deferred
    }

    /// Makes the value stale, with no frame to rebuild yet.
    pub fn outdate(&mut self) {
        if let Some(value) = self.current.take() {
            self.lock().0 = Some(value);
        }
    }

    /// Makes the value stale, and gives it.
    pub fn value_mut(&mut self) -> Option<&mut T> {
        self.outdate();
        self.stale.get_mut().unwrap_or_else(PoisonError::into_inner).0.as_mut()
    }

    /// Adds the frames that an area touches to those of a stale value.
    pub fn add(&self, area: Area) {
        let (frames, mut stale) = (self.bounds.blocks(FRAME_SHIFT), self.lock());
        stale.1.extend(area.clipped(self.bounds).blocks(FRAME_SHIFT).cells().map(|frame| frames.index(frame)));
    }

    #[inline]
    pub fn is_current(&self) -> bool {
        self.current.get().is_some()
    }

    pub fn stale_frames(&self) -> usize {
        self.lock().1.count_ones(..)
    }

    /// The value, after `rebuild` has had its stale frames, if it has any.
    #[inline]
    pub fn get(&self, rebuild: impl FnOnce(&mut T, &[IVec2])) -> &T {
        self.current.get().unwrap_or_else(|| self.renew(rebuild))
    }

    #[cold]
    fn renew(&self, rebuild: impl FnOnce(&mut T, &[IVec2])) -> &T {
        let (stale, frames) = &mut *self.lock();
        self.current.get_or_init(|| {
            let mut value = stale.take().expect("a value that is not current is stale");
            let width = self.bounds.blocks(FRAME_SHIFT).size().x;
            let listed: Vec<_> =
                frames.ones().map(|index| IVec2::new(index as i32 % width, index as i32 / width)).collect();
            frames.clear();
            if !listed.is_empty() {
                rebuild(&mut value, &listed);
            }
            value
        })
    }

    fn lock(&self) -> MutexGuard<'_, (Option<T>, FixedBitSet)> {
        self.stale.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone> Clone for Deferred<T> {
    fn clone(&self) -> Self {
        let stale = self.lock();
        Self { bounds: self.bounds, current: self.current.clone(), stale: Mutex::new(stale.clone()) }
    }

    /// Copies into the value that it has, current or not, so that only what differs is copied.
    fn clone_from(&mut self, source: &Self) {
        self.outdate();
        let (own, stale) = (self.stale.get_mut().unwrap_or_else(PoisonError::into_inner), source.lock());
        self.bounds = source.bounds;
        own.1.clone_from(&stale.1);
        match (&mut own.0, source.current.get().or(stale.0.as_ref())) {
            (Some(value), Some(other)) => value.clone_from(other),
            (value, other) => *value = other.cloned(),
        }
        if source.is_current() {
            self.current = own.0.take().map_or_else(OnceLock::new, OnceLock::from);
        }
    }
}
