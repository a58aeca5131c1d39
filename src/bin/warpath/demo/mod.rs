//! `warpath demo`: two armies on a generated battlefield.

mod battle;
mod battlefield;
mod dice;
mod layout;

use crate::Result;
use crate::args::DemoArgs;
use crate::run::{Billing, play};
use battle::Battle;
use layout::Layout;

/// As many as the largest map holds at the demo's density.
pub const MAX_UNITS: u32 = 400_000;
const DEFAULT_TICKS: u32 = 600;

pub fn run(args: &DemoArgs) -> Result<()> {
    let billing = Billing {
        title: "demo",
        class_names: &battle::CLASS_NAMES.map(str::to_owned),
        input: None,
        units: args.units as usize,
        last_tick: args.play.ticks.unwrap_or(DEFAULT_TICKS).into(),
    };
    play(&args.play, &billing, |opening| Battle::open(Layout::new(args.units), args.seed, opening))
}
