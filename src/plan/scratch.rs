//! Working memory that threads borrow and give back, so that it stays warm.

use std::ops::{Deref, DerefMut};

use crossbeam::queue::SegQueue;

#[derive(Debug, Default)]
pub(crate) struct Pool<T>(SegQueue<Box<T>>);

impl<T: Default> Pool<T> {
    pub fn borrow(&self) -> Loan<'_, T> {
        Loan { pool: self, item: Some(self.0.pop().unwrap_or_default()) }
    }
}

/// A copy starts cold: nothing in a pool reaches a result.
impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self(SegQueue::new())
    }
}

pub(crate) struct Loan<'a, T> {
    pool: &'a Pool<T>,
    item: Option<Box<T>>,
}

impl<T> Deref for Loan<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.item.as_ref().expect("only `drop` takes the item")
    }
}

impl<T> DerefMut for Loan<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.item.as_mut().expect("only `drop` takes the item")
    }
}

impl<T> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        self.item.take().into_iter().for_each(|item| self.pool.0.push(item));
    }
}
