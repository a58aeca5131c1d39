//! `warpath demo`: two armies on a generated battlefield.

mod armies;
mod battle;
mod battlefield;
mod dice;
mod layout;
mod march;
mod raids;

use crate::Result;
use crate::args::DemoArgs;
use crate::game::Billing;
use crate::run::play;
use battle::Battle;
use layout::Layout;
use march::March;

const DEFAULT_TICKS: u32 = 600;

pub fn run(args: &DemoArgs) -> Result<()> {
    let billing = Billing {
        title: if args.battle { "battle" } else { "demo" },
        class_names: &armies::CLASS_NAMES.map(str::to_owned),
        input: None,
        units: args.units as usize,
        last_tick: args.play.ticks.unwrap_or(DEFAULT_TICKS).into(),
    };
    let layout = Layout::new(args.units);
    if args.battle {
        play(&args.play, &billing, |opening| Battle::open(layout, args.seed, opening))
    } else {
        play(&args.play, &billing, |opening| March::open(layout, args.seed, opening))
    }
}
