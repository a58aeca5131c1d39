//! Lists each unit's neighbours, and has it meet them.

use super::answer::{Answers, Guards};
use super::group::Group;
use super::lanes::Bodies;
use super::report::PILE;
use crate::geometry::bits;
use crate::sim::spatial::{Body, Index, Lists, Seekers};
use crate::sim::units::flag;
use crate::simd::{MOST_LANES, Mask, Simd, Words, lanes};

/// A unit is in a pile if its neighbours are this many times as many as would fit round it, and twice a pile more.
const MOST_LAYERS: f32 = 4.0;
/// The sums of so many of the largest overlaps still fit in their words.
const LONGEST_LIST: f32 = 16_384.0;

/// Gives the lanes that have too many to heed, and leaves their lists empty.
#[inline(always)]
pub(super) fn list_neighbours<S: Simd>(
    group: &Group<S>,
    index: &Index,
    least_radius: f32,
    lists: &mut Lists,
) -> Mask<S> {
    let (units, me, simd) = (&group.units, &group.units.me, group.units.rows.simd());
    // A neighbour that it does not list must be too far for any guard, which leaves it half of the room.
    let reach = me.radius + units.look.only(me.has(flag::GOES)).at_least(me.stride * 2.0);
    let smallest = reach * (1.0 / least_radius);
    let most = (smallest * smallest * MOST_LAYERS + (2 * PILE) as f32).at_most(LONGEST_LIST);
    let lanes = (group.seats.used() & !me.has(flag::GHOST)).to_bits();
    let seekers = Seekers { rows: units.rows.to_line(), at: me.at.to_lines(), reaches: reach.to_line(), lanes };
    lists.reset(most.greatest() as usize);
    index.list(simd, &seekers, lists);
    let counts = Words::load(simd, &lists.counts);
    let is_in_a_pile = counts.above(most.whole());
    lists.counts = is_in_a_pile.pick_words(0, counts).to_line();
    is_in_a_pile
}

/// Has every lane meet its first neighbour, then its second, and so on. Adds the sleepers that are pressed on to `woken`.
#[inline(always)]
pub(super) fn answer_neighbours<S: Simd>(
    Group { units, .. }: &Group<S>,
    (lists, bodies): (&Lists, &[Body]),
    guards: &mut Vec<Guards>,
    woken: &mut Vec<u32>,
) -> Answers<S> {
    let simd = units.rows.simd();
    let (counts, pitch, mut answers) =
        (Words::load(simd, &lists.counts), lists.pitch(), Answers::new(simd, units.speed));
    guards.clear();
    for number in 0..counts.to_floats().greatest() as usize {
        // What lies beyond the end of a list may be no row. Any body will do for those lanes.
        let (listed, mut rows) = (&lists.rows[number..][..(lanes::<S>() - 1) * pitch + 1], [0; MOST_LANES]);
        (0..lanes::<S>()).for_each(|lane| rows[lane] = listed[lane * pitch]);
        let other = Bodies::of(simd, |lane| bodies.get(rows[lane] as usize).unwrap_or(&bodies[0]));
        let (found, is_listed) = (Words::load(simd, &rows), counts.above(number as u32));
        let (guard, wakes) = units.answer(other, found, is_listed, &mut answers);
        guards.push(guard);
        if wakes.any() {
            woken.extend(bits(wakes.to_bits()).map(|lane| rows[lane]));
        }
    }
    answers
}
