//! Seeded randomness. `WARPATH_SEEDS=2000` runs every seeded test on seeds 0 to 1999 in place of its
//! own few, and `WARPATH_SEEDS=17..18` on seed 17 alone.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use fastrand::Rng;

/// Runs `test` once for each seed, and then fails with all the seeds that failed.
pub fn for_seeds(default_count: u64, test: impl Fn(&mut Rng)) {
    let fails = |&seed: &u64| {
        let failed = catch_unwind(AssertUnwindSafe(|| test(&mut Rng::with_seed(seed)))).is_err();
        if failed {
            eprintln!("That was WARPATH_SEEDS={seed}..{}", seed + 1);
        }
        failed
    };
    let failed: Vec<u64> = seeds(default_count).filter(fails).collect();
    assert!(failed.is_empty(), "{} seeds failed: {failed:?}", failed.len());
}

fn seeds(default_count: u64) -> Range<u64> {
    let Ok(text) = std::env::var("WARPATH_SEEDS") else { return 0..default_count };
    let (first, end) = text.split_once("..").unwrap_or(("0", &text));
    let number = |text: &str| text.parse().expect("WARPATH_SEEDS is a count, or a range such as 17..18");
    number(first)..number(end)
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    // `usize` draws differ between 32-bit and 64-bit targets.
    items[rng.u32(..items.len() as u32) as usize].clone()
}

/// True once in `times`.
pub fn one_in(rng: &mut Rng, times: u32) -> bool {
    rng.u32(..times) == 0
}
