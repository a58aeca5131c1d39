//! A value that is copied whole by its first edit after a clone.

use std::hash::Hasher;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use crate::hash::Mixer;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shared<T>(Arc<(T, OnceLock<u64>)>);

impl<T: Clone> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new((value, OnceLock::new())))
    }

    pub fn edit(&mut self) -> &mut T {
        let (value, hash) = Arc::make_mut(&mut self.0);
        hash.take();
        value
    }

    /// The hash of what `write` makes of it, which is kept until the next edit.
    pub fn hash(&self, write: impl FnOnce(&mut Mixer, &T)) -> u64 {
        *self.0.1.get_or_init(|| {
            let mut mixer = Mixer::default();
            write(&mut mixer, self);
            mixer.finish()
        })
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0.0
    }
}
