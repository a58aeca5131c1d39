//! Every call. Its comment becomes its documentation in each language.

mod changes;
mod columns;
mod edits;
mod level;
mod life;
mod lockstep;
mod map;
mod nearby;
mod orders;
mod paths;
mod units;
mod war;

use crate::Call;

pub fn calls() -> impl Iterator<Item = &'static Call> {
    let modules = [
        level::CALLS,
        life::CALLS,
        edits::CALLS,
        map::CALLS,
        paths::CALLS,
        units::CALLS,
        columns::CALLS,
        changes::CALLS,
        orders::CALLS,
        nearby::CALLS,
        war::CALLS,
        lockstep::CALLS,
    ];
    modules.into_iter().flatten().copied().flatten()
}

type Tables = &'static [&'static [Call]];
