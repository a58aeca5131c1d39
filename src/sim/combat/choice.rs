//! Which enemy one unit would go for. It changes nothing, so that many units can choose at once.

use std::cmp::Reverse;
use std::f32::consts::PI;

use super::muster::{Muster, Sighting};
use super::stance::{Lookout, Stance};
use crate::point::Point;
use crate::search::{Cap, Destination, Mark, Request};
use crate::sim::tuning::{CANDIDATES, MOST_TRIES, PACKING, SLACK, SLOW_SHARE, SMALL_SEARCH, TOUCH};
use crate::sim::units::{Activity, Placing, UnitId};

/// The work that a search for a way round may take for each cell of the longest such way.
const SEARCH_WORK_A_CELL: f32 = 100.0;

/// An enemy, and how far the unit has to walk to have it in range.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub row: u32,
    walk: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Choice {
    /// It goes on as it is.
    #[default]
    Keep,
    /// It has this target, or nobody, and no sortie against any.
    Face(UnitId),
    /// Its enemy has led it too far from its way.
    TurnBack,
    /// It keeps several, since others that choose in the same tick may fill the ring round its first.
    Engage([Option<Prospect>; CANDIDATES]),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Decision {
    pub choice: Choice,
    /// The work of its search for a way round, if it made one, and whether that found none.
    pub search: Option<(u32, bool)>,
}

/// A thread's working memory.
#[derive(Debug, Default)]
pub(super) struct Sighted {
    all: Vec<Sighting>,
    /// Those that a unit may go for, each after what sorts them: rank, gap and index.
    ranked: Vec<(Reverse<i64>, u64, u32)>,
}

impl Lookout<'_> {
    #[inline]
    pub fn decide(&self, muster: &Muster, sighted: &mut Sighted) -> Decision {
        let (world, units) = (self.world, self.world.units());
        let choice = match self.stance() {
            _ if units.activities[self.row] == Activity::Crossing => Choice::Keep,
            Stance::Peace => self.face(None),
            Stance::Attack(target) => self.face(world.find(target).filter(|&other| self.is_fair_game(other))),
            Stance::Hold => self.face(self.target_in_range(muster, sighted)),
            stance => return self.seek(stance, muster, sighted),
        };
        Decision { choice, search: None }
    }

    fn face(&self, other: Option<usize>) -> Choice {
        let units = self.world.units();
        match other {
            None if units.targets[self.row] == UnitId::NOBODY && self.engaged().is_none() => Choice::Keep,
            _ => Choice::Face(other.map_or(UnitId::NOBODY, |other| units.ids[other])),
        }
    }

    /// Ranks the enemies within a gap that a stance allows, in the order in which they are weighed. It may leave out
    /// all but the first `wanted`.
    #[inline]
    fn sight(
        &self,
        stance: Stance,
        (range, wanted): (f32, usize),
        muster: &Muster,
        Sighted { all, ranked }: &mut Sighted,
    ) {
        let rank = |&Sighting { gap, row }: &Sighting| {
            let (nearness, other) = (u64::from(gap.max(0.0).abs().to_bits()) << u32::BITS, row as usize);
            let index = || u64::from(self.world.units().ids[other].index);
            self.may_go_for(stance, other).then(|| (Reverse(self.rank_of(other)), nearness | index(), row))
        };
        muster.list_enemies(self.world, self.row, range, all);
        ranked.clear();
        // Where all rank alike, the far ones count only if too few of the near ones will do.
        let near = if self.world.state.armoury.has_priorities() { range } else { gap_that_holds(all, wanted, range) };
        ranked.extend(all.iter().filter(|enemy| enemy.gap <= near).filter_map(rank));
        if ranked.len() < wanted && near < range {
            ranked.extend(all.iter().filter(|enemy| enemy.gap > near).filter_map(rank));
        }
        if ranked.is_empty() && self.is_halted_in_formation() {
            ranked.extend(self.enemies_of_comrades().filter_map(|enemy| rank(&enemy)));
            ranked.sort_unstable();
            ranked.dedup();
        }
        if ranked.len() > wanted.saturating_mul(2) {
            ranked.select_nth_unstable(wanted);
            ranked.truncate(wanted);
        }
        ranked.sort_unstable();
    }

    #[inline]
    fn is_halted_in_formation(&self) -> bool {
        let (units, row) = (self.world.units(), self.row);
        units.task(row).is_some_and(|task| task.placing == Placing::Station)
            && units.group_paces[row] < self.world.pace_of(row) * SLOW_SHARE
    }

    /// The targets of those who share its order, as far as it may walk, with their gaps. A formation halts for a fight,
    /// and would otherwise stand by and watch it.
    fn enemies_of_comrades(&self) -> impl Iterator<Item = Sighting> {
        let (world, units) = (self.world, self.world.units());
        let comrades = units.task(self.row).into_iter().flat_map(|task| &world.state.orders[task.record].members);
        let enemies = comrades.filter_map(|&comrade| world.find(units.targets[world.find(comrade)?]));
        let enemies =
            enemies.map(|other| Sighting { gap: self.gap_from(units.at(self.row), other), row: other as u32 });
        enemies.filter(|enemy| enemy.gap <= self.leash())
    }

    /// One that does not move keeps its target while that is in range, unless another outranks it.
    fn target_in_range(&self, muster: &Muster, sighted: &mut Sighted) -> Option<usize> {
        let present = self.world.find(self.world.units().targets[self.row]);
        let present = present.filter(|&other| self.is_fair_game(other) && self.has_in_range(other));
        if present.is_some() && !self.world.state.armoury.has_priorities() {
            return present;
        }
        self.sight(Stance::Hold, (self.arms.within.min(self.arms.sight), usize::MAX), muster, sighted);
        let rows = sighted.ranked.iter().map(|&(_, _, other)| other as usize);
        let mut better =
            rows.take_while(|&other| present.is_none_or(|present| self.rank_of(other) > self.rank_of(present)));
        better.find(|&other| self.has_in_range(other)).or(present)
    }

    #[inline]
    fn seek(&self, stance: Stance, muster: &Muster, sighted: &mut Sighted) -> Decision {
        let (world, units, row) = (self.world, self.world.units(), self.row);
        let decided = |choice| Decision { choice, search: None };
        let engaged = self.engaged().and_then(|enemy| world.find(enemy));
        let present = engaged.and_then(|enemy| self.still_after(stance, enemy));
        if engaged.is_some()
            && self.fighter.post.is_none()
            && units.at(row).distance(self.fighter.left_at) > self.leash()
        {
            return decided(Choice::TurnBack);
        }
        let is_settled = units.activities[row] == Activity::InRange && present.is_some();
        if is_settled && !world.state.armoury.has_priorities()
            || units.activities[row] == Activity::MakingWay && engaged.is_none()
        {
            return decided(Choice::Keep);
        }
        let range = if units.is_fixed(row) { self.arms.within.min(self.arms.sight) } else { self.arms.sight };
        let bar = present.map(|present| self.cost_of_staying(present));
        // Only one that is sooner to reach can take the place of an enemy of the same rank that has room.
        let to_beat = bar.filter(|bar| !bar.is_full && !world.state.armoury.has_priorities());
        let range = to_beat.map_or(range, |bar| range.min(self.arms.within + bar.walk + TOUCH));
        self.sight(stance, (range, MOST_TRIES), muster, sighted);
        if sighted.ranked.is_empty() {
            return decided(if present.is_some() { Choice::Keep } else { self.face(None) });
        }
        self.weigh(present, sighted)
    }

    /// Its present enemy, unless it must let go of that.
    fn still_after(&self, stance: Stance, enemy: usize) -> Option<Prospect> {
        let (units, row) = (self.world.units(), self.row);
        let task = units.task(row)?;
        let straight = self.gap_from(units.at(row), enemy) - self.arms.within;
        let walk = if units.activities[row] == Activity::InRange { 0.0 } else { straight.max(0.0) };
        // A route may lead to the enemy itself, and not only into range of it.
        let is_far = walk.max(units.remaining(row) - self.zone_round(enemy).reach()) > self.leash();
        let is_stuck = units.is_fixed(row) && units.activities[row] != Activity::InRange && !self.has_in_range(enemy);
        let is_unchanged = self.world.state.orders[task.record].order == self.order_against(enemy);
        let goes_on = self.may_go_for(stance, enemy) && task.reachable && is_unchanged && !is_far && !is_stuck;
        goes_on.then_some(Prospect { row: enemy as u32, walk })
    }

    #[inline(never)]
    fn weigh(&self, present: Option<Prospect>, sighted: &Sighted) -> Decision {
        let (view, spot) = (self.world.view_of(self.row), self.world.units().spot(self.row));
        let mut best = Shortlist::default();
        let (mut hidden, mut hidden_count) = ([Prospect { row: 0, walk: 0.0 }; CANDIDATES], 0);
        let bar = present.map(|present| self.cost_of_staying(present));
        for other in sighted.ranked.iter().take(MOST_TRIES).map(|&(_, _, other)| other as usize) {
            let zone = self.zone_round(other);
            let prospect = Prospect { row: other as u32, walk: zone.excess(spot.at).max(0.0) };
            // Those that follow cost no less than this one would with nobody round it.
            let least = Cost { is_full: false, rank: Reverse(self.rank_of(other)), walk: prospect.walk };
            if bar.is_some_and(|bar| bar <= least) || best.is_closed_to(least) {
                break;
            }
            if present.is_some_and(|present| present.row == prospect.row) {
                continue;
            }
            // Whether the way is open is the dearer question, so it comes last.
            let cost = self.cost_of(prospect);
            if bar.is_some_and(|bar| bar <= cost) || best.is_closed_to(cost) {
                continue;
            }
            let is_open = if prospect.walk > 0.0 { zone.step_in(view, spot).is_some() } else { zone.holds(view, spot) };
            if is_open {
                best.add(cost, prospect);
            } else if hidden_count < CANDIDATES && !self.world.units().is_fixed(self.row) {
                hidden[hidden_count] = Prospect { walk: prospect.walk + SLACK, ..prospect };
                hidden_count += 1;
            }
        }
        let to_beat = best.first().into_iter().chain(bar).reduce(|a, b| if b < a { b } else { a });
        let may_win = |prospect: &Prospect| to_beat.is_none_or(|cost| self.cost_of(*prospect) < cost);
        let hidden = &hidden[..hidden_count];
        let mut search = None;
        if self.world.state.ticks >= self.fighter.searches_at && hidden.iter().any(may_win) {
            let (found, work) = self.find_way_round(hidden);
            found.into_iter().for_each(|prospect| best.add(self.cost_of(prospect), prospect));
            search = Some((work, found.is_none()));
        }
        let better = best
            .0
            .map(|entry| entry.filter(|(cost, _)| bar.is_none_or(|bar| *cost < bar)).map(|(_, prospect)| prospect));
        let choice = match (better[0], present) {
            (Some(_), _) => Choice::Engage(better),
            (None, Some(_)) => Choice::Keep,
            (None, None) => self.face(None),
        };
        Decision { choice, search }
    }

    /// The quickest of some enemies that it has no straight way to, if that is near enough on foot. Also gives the work.
    fn find_way_round(&self, hidden: &[Prospect]) -> (Option<Prospect>, u32) {
        let (world, first) = (self.world, hidden[0].row as usize);
        let marks: [Mark; CANDIDATES] =
            std::array::from_fn(|place| self.mark_of(hidden[place % hidden.len()].row as usize));
        let marks = &marks[..hidden.len()];
        let to = match self.sight_of(first) {
            Some(sight) => Destination::InSight(marks, self.arms.within, sight),
            None => Destination::Quickest(marks, self.arms.within),
        };
        let from = Point::of(&world.planner.map, world.units().spot(self.row));
        let cap = Cap { work: SMALL_SEARCH + (SEARCH_WORK_A_CELL * self.leash()) as u32, must_find_a_way: false };
        let mut searcher = world.planner.searchers.borrow();
        let outcome = searcher.solve_within(
            world.network_of(self.row),
            Request { from, to, exact: false, bystanders: None },
            cap,
        );
        let walk: f32 = searcher.path.windows(2).map(|leg| leg[0].at.distance(leg[1].at)).sum();
        let found = outcome.ok().flatten().filter(|outcome| outcome.reachable && walk <= self.leash());
        (found.map(|outcome| Prospect { row: hidden[outcome.mark].row, walk }), searcher.work())
    }

    /// What it would take to join those who are after an enemy now.
    pub fn cost_of(&self, prospect: Prospect) -> Cost {
        let (other, team) = (prospect.row as usize, self.world.units().teams[self.row]);
        let rank = Reverse(self.rank_of(other));
        if prospect.walk == 0.0 {
            return Cost { is_full: false, rank, walk: 0.0 };
        }
        let orders = &self.world.state.orders;
        let attackers =
            orders.find(self.order_against(other).into(), team).map_or(0, |slot| orders[slot].members.len());
        let radius = self.world.kind_of(self.row).radius;
        let half_ring = PI * (self.arms.within + radius + self.world.kind_of(other).radius);
        // Those before it stand on the near side, and it has to pass half of them.
        let round = attackers as f32 * radius;
        Cost { is_full: (round + radius) * PACKING > half_ring, rank, walk: prospect.walk + round }
    }

    fn cost_of_staying(&self, present: Prospect) -> Cost {
        let (units, rank) = (self.world.units(), Reverse(self.rank_of(present.row as usize)));
        match units.activities[self.row] {
            Activity::InRange => Cost { is_full: false, rank, walk: 0.0 },
            Activity::Waiting | Activity::Barred => Cost { is_full: true, rank, walk: present.walk },
            // Whatever it has in range already is better than a walk.
            _ => Cost { is_full: false, rank, walk: (present.walk - SLACK).max(f32::MIN_POSITIVE) },
        }
    }
}

/// A gap up to `range` within which at least so many enemies lie, and seldom many more.
fn gap_that_holds(enemies: &[Sighting], count: usize, range: f32) -> f32 {
    const BANDS: usize = 32;
    if enemies.len() <= count.saturating_mul(2) {
        return range;
    }
    let (mut bands, width, mut sum) = ([0; BANDS], range / BANDS as f32, 0);
    let per_cell = width.recip();
    enemies.iter().for_each(|enemy| bands[usize::from((enemy.gap * per_cell) as u8).min(BANDS - 1)] += 1);
    let last = bands.iter().position(|band| {
        sum += band;
        sum >= count
    });
    last.map_or(range, |last| ((last + 1) as f32 * width).min(range))
}

/// Lower is better, field by field.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Cost {
    /// The ring round the enemy has no room.
    is_full: bool,
    rank: Reverse<i64>,
    walk: f32,
}

/// The best so far, in order.
#[derive(Default)]
struct Shortlist([Option<(Cost, Prospect)>; CANDIDATES]);

impl Shortlist {
    fn add(&mut self, cost: Cost, prospect: Prospect) {
        if let Some(place) = self.0.iter().position(|entry| entry.is_none_or(|(other, _)| cost < other)) {
            self.0[place..].rotate_right(1);
            self.0[place] = Some((cost, prospect));
        }
    }

    fn first(&self) -> Option<Cost> {
        self.0[0].map(|(cost, _)| cost)
    }

    /// Whether nothing of at least this cost is of use. An enemy in range needs no second choice.
    fn is_closed_to(&self, least: Cost) -> bool {
        self.first().is_some_and(|first| first.walk == 0.0 && first <= least)
            || self.0[CANDIDATES - 1].is_some_and(|(last, _)| last <= least)
    }
}
