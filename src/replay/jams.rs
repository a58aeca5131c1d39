//! The stretches of time in which units are held up for long, each with the head of its worst jam.
//!
//! `page/jams.js` is the reader.

use serde_json::{Value, json};

use crate::sim::{Aim, Sim, UnitId, UnitState, Wait, WaitReason};

/// A unit that has been held up for so many seconds is in a jam.
const JAM_SECONDS: f32 = 3.0;
/// Jams with no more seconds between them than this make one stretch.
const LULL_SECONDS: f32 = 2.0;

/// The units whose chains of waiting lead to one head, at one tick.
#[derive(Clone, Copy, Default)]
struct Jam {
    tick: u64,
    /// A slot.
    head: usize,
    units: u32,
    /// Those of all its units together. The more, the worse it is.
    seconds: f32,
}

struct Stretch {
    first: u64,
    last: u64,
    worst: Jam,
}

#[derive(Default)]
pub struct Jams(Vec<Stretch>);

impl Jams {
    /// `slots` and `waits` are by row.
    pub fn record(&mut self, sim: &Sim, slots: &[usize], waits: &[Option<Wait>]) {
        let (tick, Some(worst)) = (sim.ticks(), worst_jam(sim, slots, waits)) else { return };
        match self.0.last_mut().filter(|stretch| (tick - stretch.last) as f32 <= LULL_SECONDS * sim.tick_hz()) {
            Some(stretch) if worst.seconds > stretch.worst.seconds => (stretch.last, stretch.worst) = (tick, worst),
            Some(stretch) => stretch.last = tick,
            None => self.0.push(Stretch { first: tick, last: tick, worst }),
        }
    }

    pub fn describe(&self) -> Value {
        Value::from_iter(self.0.iter().map(|&Stretch { first, last, worst: Jam { tick, head, units, seconds } }| {
            json!({ "first": first, "last": last, "tick": tick, "head": head, "units": units, "seconds": seconds })
        }))
    }
}

fn worst_jam(sim: &Sim, slots: &[usize], waits: &[Option<Wait>]) -> Option<Jam> {
    let is_long = |wait: &Wait| wait.seconds >= JAM_SECONDS;
    if !waits.iter().flatten().any(is_long) {
        return None;
    }
    let units = sim.units();
    let blockers: Vec<_> = waits.iter().map(|wait| units.row_of(wait.as_ref()?.unit?)).collect();
    // To wait for room in range, or behind those who have it, is how a fight looks.
    let is_in_a_fight = |row: usize| match &waits[row] {
        Some(wait) => wait.reason == WaitReason::Queue && wait.unit.is_none() && has_quarry(sim, units.ids()[row]),
        None => units.states()[row] == UnitState::InRange,
    };
    let mut jams = vec![Jam::default(); waits.len()];
    for (wait, head) in waits.iter().zip(heads(&blockers)).filter(|&(_, head)| !is_in_a_fight(head)) {
        if let Some(wait) = wait.as_ref().filter(|wait| is_long(wait)) {
            let Jam { units, seconds, .. } = jams[head];
            jams[head] =
                Jam { tick: sim.ticks(), head: slots[head], units: units + 1, seconds: seconds + wait.seconds };
        }
    }
    jams.into_iter().filter(|jam| jam.units > 0).max_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

fn has_quarry(sim: &Sim, unit: UnitId) -> bool {
    let order = sim.order_of(unit).ok().flatten();
    order.is_some_and(|order| matches!(order.aim, Some(Aim::Unit(_)))) || matches!(sim.target(unit), Ok(Some(_)))
}

/// For each row, the one at which its chain of blockers ends. Of a ring, that is where the first chain enters it.
fn heads(blockers: &[Option<usize>]) -> Vec<usize> {
    let (mut heads, mut is_seen, mut chain) = (vec![None; blockers.len()], vec![false; blockers.len()], Vec::new());
    for mut row in 0..blockers.len() {
        while !std::mem::replace(&mut is_seen[row], true) {
            chain.push(row);
            row = blockers[row].unwrap_or(row);
        }
        let head = heads[row].or(Some(row));
        chain.drain(..).for_each(|row| heads[row] = head);
    }
    heads.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chains_that_meet_have_one_head_and_a_ring_ends() {
        let blockers = [Some(1), Some(2), None, Some(1), Some(5), Some(6), Some(5), None];
        assert_eq!(heads(&blockers), [2, 2, 2, 2, 5, 5, 5, 7]);
    }
}
