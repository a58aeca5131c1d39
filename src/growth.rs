//! Grows the lists that hold something for each unit. Doubling would waste up to half of them.

/// A list has room for one more in so many, and so many more.
pub(crate) const SPARE_SHARE: usize = 64;

#[inline]
pub(crate) fn reserve_closely<T>(list: &mut Vec<T>, more: usize) {
    if list.len() + more > list.capacity() {
        list.reserve_exact(more.max(list.len() / SPARE_SHARE + SPARE_SHARE));
    }
}

/// Also gives memory back, once the list has shrunk to less than half.
pub(crate) fn resize_closely<T: Default + Clone>(list: &mut Vec<T>, length: usize) {
    reserve_closely(list, length.saturating_sub(list.len()));
    list.resize(length, T::default());
    trim(list, length);
}

/// Gives back the room of a list that is far beyond what it usually `needs`.
pub(crate) fn trim<T>(list: &mut Vec<T>, needs: usize) {
    if list.capacity() > 2 * (needs + SPARE_SHARE) {
        list.shrink_to(needs + SPARE_SHARE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_stays_close_to_its_length_both_ways() {
        let mut list = Vec::<u8>::new();
        (0..=3300).for_each(|length| resize_closely(&mut list, length));
        assert!(list.capacity() < 3450);
        resize_closely(&mut list, 100);
        assert!(list.len() == 100 && list.capacity() < 200);
    }
}
