//! Random sequences of calls, and those on which the fuzzer once found a fault.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::calls::play;
use crate::support::seeds::for_seeds;

#[test]
fn any_sequence_of_calls_keeps_the_simulation_sound() {
    let totals = [AtomicUsize::new(0), AtomicUsize::new(0)];
    for_seeds(300, |rng| {
        let bytes: Vec<u8> = (0..1000).map(|_| rng.u8(..)).collect();
        totals.iter().zip(play(&bytes)).for_each(|(total, count)| _ = total.fetch_add(count, Relaxed));
    });
    let [accepted, refused] = totals.map(AtomicUsize::into_inner);
    assert!(accepted > refused && refused > 0, "{accepted} calls were accepted and {refused} refused");
}
