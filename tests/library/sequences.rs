//! Random sequences of calls.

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

#[test]
fn walkers_and_flyers_share_an_order_to_a_place_that_neither_can_reach() {
    let mut level = warpath::Map::builder(12, 12).unwrap();
    let classes =
        [false, true].map(|flying| level.add_class(warpath::Class::new(0.4, 4.0).with_flying(flying)).unwrap());
    level.add_bridge([6, 0, 6, 12], 0.25).unwrap();
    let mut sim = warpath::Sim::new(level.build().unwrap(), warpath::Config::default().with_threads(1)).unwrap();
    let units = classes.map(|class| sim.spawn(class, 0, [2.5, 6.5]).unwrap());
    sim.order(&units, warpath::Order::move_to([20.0, 6.5])).unwrap();
    let ends: Vec<_> = (0..200).flat_map(|_| sim.tick().to_vec()).map(|event| event.kind()).collect();
    assert_eq!(ends, [warpath::EventKind::Nearest; 2]);
}
