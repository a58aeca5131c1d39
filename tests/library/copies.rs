//! Copies share their map, and never see each other's edits.

use warpath::Sim;

use crate::common::{one_thread, planner_of};
use crate::edits::{assert_same_answers, rebuilt};
use crate::support::change::Change;
use crate::support::seeds::{Rng, for_seeds, one_in};
use crate::support::worlds::{any_world, class_ids, random_queries};

fn any_change(rng: &mut Rng, map: &warpath::Map) -> Change {
    if one_in(rng, 5) { Change::random_siege(rng, map) } else { Change::any(rng, map) }
}

#[test]
fn planners_that_are_edited_and_copied_over_each_other_answer_as_fresh_ones() {
    for_seeds(8, |rng| {
        let first = planner_of(any_world(rng));
        let mut ring = [first.clone(), first.clone(), first, planner_of(any_world(rng))];
        // Each is kept beside its map as it was at its last change, which shares nothing with it.
        let mut maps = ring.each_ref().map(|planner| rebuilt(planner.map()));
        for _ in 0..40 {
            let (one, other) = (rng.usize(..4), rng.usize(..4));
            match ring.get_disjoint_mut([one, other]) {
                Ok([target, source]) if one_in(rng, 2) => {
                    target.clone_from(source);
                    maps[one] = maps[other].clone();
                }
                _ => {
                    any_change(rng, ring[one].map()).on_planner(&mut ring[one]).unwrap();
                    maps[one] = rebuilt(ring[one].map());
                }
            }
            if rng.bool() {
                ring[one].prepare();
            }
        }
        for (planner, map) in ring.iter().zip(maps) {
            let queries = random_queries(rng, &map, &class_ids(&map), 40);
            assert_same_answers(planner, &planner_of(map), &queries);
        }
    });
}

#[test]
fn a_checksum_that_follows_edits_equals_one_that_is_taken_afresh() {
    for_seeds(10, |rng| {
        let mut sim = Sim::new(any_world(rng), one_thread()).unwrap();
        let (before, first) = (sim.clone(), sim.checksum());
        for _ in 0..30 {
            any_change(rng, sim.map()).on_sim(&mut sim).unwrap();
            _ = sim.checksum();
        }
        assert_eq!(Sim::restore(&sim.save(), one_thread()).unwrap().checksum(), sim.checksum());
        assert!(before.checksum() == first && sim.checksum() != first);
    });
}
