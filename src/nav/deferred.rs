//! Data that edits outdate area by area, and that its next reader brings up to date.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::geometry::Area;
use crate::map::{FRAME_SHIFT, clone_by_fields};

/// The value is either current or stale, never both.
#[derive(Debug)]
pub(super) struct Deferred<T> {
    current: OnceLock<T>,
    /// Whoever rebuilds holds the lock until it is done.
    stale: Mutex<(Option<T>, Outdated)>,
}

/// What there is to rebuild: a box in each of some frames.
#[derive(Debug)]
pub(super) struct Outdated {
    bounds: Area,
    boxes: Vec<Area>,
    /// The last areas, which are not among the boxes yet.
    latest: Option<Area>,
    /// For each frame, one more than the place of its box. Empty while there are only a few.
    places: Vec<u16>,
}

clone_by_fields!(Outdated { bounds, boxes, latest, places });

impl Outdated {
    /// So many boxes are searched faster than a table of all frames is made.
    const FEW: usize = 8;

    #[inline]
    pub fn add(&mut self, area: Area) {
        // The rows of a patch of map come one after another, and with their margins overlap.
        let both = self.latest.map(|latest| (latest.union(area), latest.count() + area.count()));
        match both.filter(|&(both, apart)| both.count() <= apart) {
            Some((both, _)) => self.latest = Some(both),
            None => self.latest.replace(area).into_iter().for_each(|earlier| self.share_out(earlier)),
        }
    }

    fn settle(&mut self) -> &mut Self {
        self.latest.take().into_iter().for_each(|latest| self.share_out(latest));
        self
    }

    /// Adds an area to the boxes of its frames.
    fn share_out(&mut self, area: Area) {
        let (area, frames) = (area.clipped(self.bounds), self.bounds.blocks(FRAME_SHIFT));
        let number_of = |part: &Area| frames.index(part.min >> FRAME_SHIFT);
        for part in area.blocks(FRAME_SHIFT).cells().map(|frame| area.clipped(Area::of_block(frame, FRAME_SHIFT))) {
            let place = match self.places.get(number_of(&part)) {
                Some(&place) => usize::from(place).checked_sub(1),
                None => self.boxes.iter().position(|known| number_of(known) == number_of(&part)),
            };
            if let Some(place) = place {
                self.boxes[place] = self.boxes[place].union(part);
                continue;
            }
            self.boxes.push(part);
            if self.boxes.len() > Self::FEW {
                let unlisted = if self.places.is_empty() { 0 } else { self.boxes.len() - 1 };
                self.places.resize(frames.count(), 0);
                (unlisted..self.boxes.len())
                    .for_each(|place| self.places[number_of(&self.boxes[place])] = place as u16 + 1);
            }
        }
    }

    /// Frame by frame, row by row.
    fn take(&mut self) -> Vec<Area> {
        self.settle().places.clear();
        self.boxes.sort_unstable_by_key(|part| (part.min.y >> FRAME_SHIFT, part.min.x));
        std::mem::take(&mut self.boxes)
    }
}

impl<T> Deferred<T> {
    /// A value of which every frame is still to be built.
    pub fn new(blank: T, bounds: Area) -> Self {
        let mut outdated = Outdated { bounds, boxes: Vec::new(), latest: None, places: Vec::new() };
        outdated.add(bounds);
        Self { current: OnceLock::new(), stale: Mutex::new((Some(blank), outdated)) }
    }

    /// Makes the value stale. Gives it, and what there is to rebuild.
    #[inline]
    pub fn outdate(&mut self) -> (Option<&mut T>, &mut Outdated) {
        let (value, outdated) = self.stale.get_mut().unwrap_or_else(PoisonError::into_inner);
        if value.is_none() {
            *value = self.current.take();
        }
        (value.as_mut(), outdated)
    }

    /// Adds to what there is to rebuild of a stale value.
    pub fn add(&self, areas: impl Iterator<Item = Area>) {
        let mut stale = self.lock();
        areas.for_each(|area| stale.1.add(area));
    }

    #[inline]
    pub fn is_current(&self) -> bool {
        self.current.get().is_some()
    }

    pub fn stale_frames(&self) -> usize {
        self.lock().1.settle().boxes.len()
    }

    /// The value, after `rebuild` has had the box in each stale frame, if there are any.
    #[inline]
    pub fn get(&self, rebuild: impl FnOnce(&mut T, &[Area])) -> &T {
        self.current.get().unwrap_or_else(|| self.renew(rebuild))
    }

    #[cold]
    fn renew(&self, rebuild: impl FnOnce(&mut T, &[Area])) -> &T {
        let (stale, outdated) = &mut *self.lock();
        self.current.get_or_init(|| {
            let (mut value, boxes) = (stale.take().expect("a value that is not current is stale"), outdated.take());
            if !boxes.is_empty() {
                rebuild(&mut value, &boxes);
            }
            value
        })
    }

    fn lock(&self) -> MutexGuard<'_, (Option<T>, Outdated)> {
        self.stale.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone> Clone for Deferred<T> {
    fn clone(&self) -> Self {
        let stale = self.lock();
        Self { current: self.current.clone(), stale: Mutex::new(stale.clone()) }
    }

    /// Copies into the value that it has, current or not, so that only what differs is copied.
    fn clone_from(&mut self, source: &Self) {
        self.outdate();
        let (own, stale) = (self.stale.get_mut().unwrap_or_else(PoisonError::into_inner), source.lock());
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
