//! Picks the few of a query's zones that are worth a search, the nearest first.

use glam::Vec2;

use crate::geometry::at_least;
use crate::search::Destination;
use crate::search::ends::{Candidate, Mark, Zone};
use crate::search::network::Network;

/// The most links that ranks allow for one by one.
const MOST_EXITS: u32 = 64;

/// The zones that a query would take, any one of them.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub to: Destination<'a>,
    /// The unit's.
    pub radius: f32,
    pub team: Option<u32>,
    /// Given if each is moved outward by so much, whatever lies in between.
    pub widened: Option<f32>,
}

impl Wanted<'_> {
    pub fn count(&self) -> usize {
        self.marks().map_or(1, <[Mark]>::len)
    }

    fn marks(&self) -> Option<&[Mark]> {
        match self.to {
            Destination::Quickest(marks, _) | Destination::InSight(marks, ..) => Some(marks),
            Destination::Point(..) | Destination::Away(..) => None,
        }
    }

    pub fn zone(&self, number: usize) -> Zone {
        let zone = match self.to {
            Destination::Point(point, within) => Zone::around(Mark::Point(point), within, self.radius),
            Destination::Quickest(marks, within) => Zone::around(marks[number], within, self.radius),
            Destination::InSight(marks, within, sight) => {
                Zone::around(marks[number], within, self.radius).in_sight(sight, self.team)
            }
            Destination::Away(from, distance) => Zone::away(from, distance),
        };
        self.widened.map_or(zone, |by| zone.widened(by))
    }
}

/// A zone's rank has a lower bound on how far off it lies in its high half, and its number in the low one.
#[derive(Debug, Default)]
pub(crate) struct Shortlist {
    /// Those picked so far.
    pub(super) candidates: Vec<Candidate>,
    ranks: Vec<u64>,
    /// All ranks below this have been picked.
    next_rank: u64,
    /// The lowest ranks from there on, sorted.
    upcoming: Vec<u64>,
    /// The exits of links, each with a lower bound on the cells that the way there is worth.
    exits: Vec<Exit>,
}

#[derive(Clone, Copy, Debug)]
struct Exit {
    /// Its link's entry, and what crossing is worth.
    entry: Vec2,
    crossing: f32,
    at: Vec2,
    spent: f32,
}

fn rank(cells: f32, number: usize) -> u64 {
    u64::from(at_least(cells, 0.0).to_bits()) << 32 | number as u64
}

fn cells_of(rank: u64) -> f32 {
    f32::from_bits((rank >> 32) as u32)
}

impl Shortlist {
    pub(super) fn begin(&mut self, wanted: &Wanted, from: Vec2) {
        self.candidates.clear();
        self.ranks.clear();
        self.upcoming.clear();
        self.next_rank = 0;
        self.ranks.resize(wanted.count(), u64::MAX);
        self.lower_ranks(wanted, from, 0.0);
    }

    /// Allows for ways that go on from a point, after so many cells.
    #[inline]
    fn lower_ranks(&mut self, wanted: &Wanted, from: Vec2, spent: f32) {
        match wanted.to {
            Destination::Quickest(marks, within) | Destination::InSight(marks, within, _) => {
                let range = within + wanted.widened.unwrap_or(0.0);
                for (number, (mark, least)) in marks.iter().zip(&mut self.ranks).enumerate() {
                    let cells = at_least(Zone::least_excess(mark, range, wanted.radius, from), 0.0);
                    *least = rank(spent + cells, number).min(*least);
                }
            }
            Destination::Point(..) | Destination::Away(..) => self.ranks[0] = rank(wanted.zone(0).excess(from), 0),
        }
    }

    /// Ranks the zones that are left by the ways over links too, of those that are worth fewer than `cells`. Gives
    /// the number of links that it has allowed for.
    pub(super) fn allow_for_links(&mut self, network: Network, wanted: &Wanted, from: Vec2, cells: f32) -> u32 {
        let mut exits = std::mem::take(&mut self.exits);
        exits.clear();
        exits.extend(network.open_ways().map(|way| {
            let (entry, crossing) = (way.entry.spot.at, way.cost / network.graph.fastest);
            Exit { entry, crossing, at: way.exit.spot.at, spent: from.distance(entry) + crossing }
        }));
        let mut count = 0;
        // Dijkstra, with straight lines between the links.
        while let Some(next) = (0..exits.len()).min_by_key(|&index| exits[index].spent.to_bits())
            && exits[next].spent < cells
        {
            let Exit { at, spent, .. } = exits.swap_remove(next);
            if count == MOST_EXITS {
                // No way over any of the rest is worth less.
                let ranks = self.ranks.iter_mut().enumerate();
                ranks.for_each(|(number, least)| *least = rank(spent, number).min(*least));
                break;
            }
            count += 1;
            self.lower_ranks(wanted, at, spent);
            exits
                .iter_mut()
                .for_each(|exit| exit.spent = exit.spent.min(spent + at.distance(exit.entry) + exit.crossing));
        }
        self.candidates.iter().for_each(|picked| self.ranks[picked.number] = u64::MAX);
        self.upcoming.clear();
        (self.exits, self.next_rank) = (exits, 0);
        count
    }

    /// No zone that has not been picked lies fewer cells off.
    pub(super) fn least_left(&mut self) -> f32 {
        self.look_ahead(1);
        self.upcoming.first().map_or(f32::INFINITY, |&rank| cells_of(rank))
    }

    /// Picks up to `most` more, of those that may lie fewer than `cells` off.
    pub(super) fn pick(&mut self, wanted: &Wanted, from: Vec2, most: usize, cells: f32) {
        if self.least_left() >= cells {
            return;
        }
        self.look_ahead(most);
        let count = self.upcoming.iter().take(most).take_while(|&&rank| cells_of(rank) < cells).count();
        for rank in self.upcoming.drain(..count) {
            let number = rank as u32 as usize;
            let zone = wanted.zone(number);
            self.candidates.push(Candidate { zone, number, excess: zone.excess(from) });
            self.next_rank = rank + 1;
        }
    }

    /// Has at least so many ranks be upcoming, if there are that many.
    fn look_ahead(&mut self, count: usize) {
        /// A pass over all ranks finds at least this many.
        const FEWEST: usize = 5;
        if self.upcoming.len() >= count.min(self.ranks.len() - self.candidates.len()) {
            return;
        }
        let (count, upcoming, mut limit) = (count.max(FEWEST), &mut self.upcoming, u64::MAX);
        upcoming.clear();
        for &rank in &self.ranks {
            if (self.next_rank..limit).contains(&rank) {
                upcoming.push(rank);
                if upcoming.len() == 2 * count {
                    limit = *upcoming.select_nth_unstable(count).1;
                    upcoming.truncate(count);
                }
            }
        }
        upcoming.sort_unstable();
    }
}
