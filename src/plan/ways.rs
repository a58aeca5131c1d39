//! Shares a large order between passages.

use glam::Vec2;

use super::Planner;
use super::narrows::{Gauge, Narrow};
use crate::geometry::Area;
use crate::map::Spot;
use crate::nav::{Corner, NavGrid, total_cost};
use crate::point::Point;
use crate::search::{Bystanders, Cap, Destination, Disc, Discs, Hindrance, Request};

/// The distance between the centres of units that file through a passage, in radii.
const SPACING: f32 = 3.0;
/// A way must bring the last unit in this many seconds sooner to be worth splitting an order for.
const LEAST_GAIN: f32 = 1.0;
/// A queue of this many seconds is not worth a search for another way.
const SHORT_QUEUE: f32 = 4.0;
/// Ground that is this many cells wide is open, and no passage, for an order of any size.
const OPEN_WIDTH: f32 = 32.0;
/// The radius of the posts of a fence, and the distance between them, in cells.
const POST: f32 = 0.5;
/// The work that a search for another way may take, and more for each second that a unit would queue.
const LEAST_WORK: f32 = 400.0;
const WORK_FOR_A_SECOND: f32 = 4.0;
/// The seconds that are reckoned with before any way is known.
const USUAL_QUEUE: f32 = 2.0;
/// So many standing units are copied in the time of one fine expansion.
const DISCS_PER_WORK: usize = 8;

/// A route, known by its narrowest passage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Way {
    /// The middle of that passage.
    pub narrow: Spot,
    /// From the middle to one side.
    pub half_width: Vec2,
    /// The units that it lets through in a second.
    pub flow: f32,
    /// How long the whole trip takes one unit.
    pub seconds: f32,
}

impl Planner {
    /// The best way for `count` units beside the `known` ones, if it is worth taking, and the work.
    ///
    /// With none known, that is the plain route. A way over open ground has no width, and lets all
    /// through in a second. `work_limit` is for going round the known ways and the standing units, and `most_work` for all.
    #[expect(clippy::too_many_arguments)]
    pub(crate) fn next_way(
        &self,
        class: usize,
        team: Option<u32>,
        from: Spot,
        to: Spot,
        count: usize,
        known: &[Way],
        standing: &Discs,
        [work_limit, most_work]: [u32; 2],
    ) -> (Option<Way>, u32) {
        let finish = finish_time(known.iter().copied(), count);
        // No further way is shorter than the known ones, so only a queue on each leaves a gain.
        if count == 0 || known.iter().any(|way| way.half_width == Vec2::ZERO || finish - way.seconds <= SHORT_QUEUE) {
            return (None, 0);
        }
        // The search may cost more, the longer the queue that it could spare.
        let queueing = known.first().map_or(USUAL_QUEUE, |way| finish - way.seconds);
        let work_limit = work_limit.min((LEAST_WORK + count as f32 * queueing * WORK_FOR_A_SECOND) as u32);
        let (network, mut searcher, mut fences) =
            (self.network(class, team).rough(true), self.searchers.borrow(), self.fences.borrow());
        let (view, bystanders) = (network.view, self.bystanders(class, team, standing));
        bystanders.copy_blockers(Area::around(from.at, to.at, from.at.distance(to.at) * 0.5 + OPEN_WIDTH), &mut fences);
        let blockers = fences.len();
        known.iter().for_each(|way| fence_off(view, way, bystanders.body_height, &mut fences));
        let request = Request {
            from: Point::of(view.map, from),
            to: Destination::Point(Point::of(view.map, to), 0.0),
            exact: false,
            bystanders: Some(Bystanders { discs: &fences, work_limit, ..bystanders }),
        };
        let Ok(outcome) = searcher.solve_within(network, request, Cap { work: most_work, must_find_a_way: false })
        else {
            return (None, most_work);
        };
        let work = searcher.work().saturating_add((standing.len() / DISCS_PER_WORK) as u32);
        if outcome.is_none_or(|outcome| outcome.hindrance > Hindrance::Occupied) {
            return (None, work);
        }

        fences.truncate(blockers);
        let (speed, spacing) = (self.movers[class].speed, SPACING * view.grid.traits.radius);
        let flow_per_cell = speed / (spacing * spacing);
        let width =
            (count as f32 / (if known.is_empty() { SHORT_QUEUE } else { LEAST_GAIN } * flow_per_cell)).min(OPEN_WIDTH);
        let bystanders = Bystanders { discs: &fences, ..bystanders };
        let mut gauge = Gauge {
            hierarchy: network.hierarchy,
            bystanders,
            width,
            steps: 0,
            work_limit: most_work.saturating_sub(work),
        };
        // What lies within the crowd at either end is not a passage that all must take.
        let margin = (count as f32).sqrt() * view.grid.traits.radius * 0.5;
        let seconds = total_cost(&searcher.path) / speed;
        let way = match gauge.narrowest(&searcher.path, margin) {
            Some(Narrow { middle, half_width }) => {
                let flow = (2.0 * half_width.length()).max(spacing) * flow_per_cell / view.weight(middle.node);
                Way { narrow: middle, half_width, flow, seconds }
            }
            None => {
                let narrow = abreast(view, &searcher.path, known.first().map_or(to, |way| way.narrow));
                Way { narrow, half_width: Vec2::ZERO, flow: count as f32 / LEAST_GAIN, seconds }
            }
        };
        let gain = finish - finish_time(known.iter().copied().chain([way]), count);
        ((gain >= LEAST_GAIN).then_some(way), work.saturating_add(gauge.work()))
    }
}

/// Closes a way's narrowest passage with a row of posts.
fn fence_off(view: NavGrid, way: &Way, body_height: f32, fences: &mut Discs) {
    let (along, reach) = way.half_width.normalize_and_length();
    let posts = (reach / POST) as i32;
    for post in -posts..=posts {
        let at = way.narrow.at + along * (post as f32 * POST);
        if let Some(slide) = view.trace(way.narrow, at, |_, _, _, _| true) {
            fences.add(Disc { radius: POST, ..Disc::new(view, Spot { at, node: slide.node }, body_height, None) });
        }
    }
}

/// The place on the walked legs of a path that is nearest to a spot, or else that spot.
fn abreast(view: NavGrid, path: &[Corner], spot: Spot) -> Spot {
    let places = path.windows(2).filter(|leg| leg[1].link().is_none()).filter_map(|leg| {
        let (along, length) = (leg[1].at - leg[0].at).normalize_and_length();
        let at = leg[0].at + along * (spot.at - leg[0].at).dot(along).clamp(0.0, length);
        view.leeway(leg[0].spot(), at).map(|slide| Spot { at, node: slide.node })
    });
    places.min_by_key(|place| place.at.distance_squared(spot.at).to_bits()).unwrap_or(spot)
}

/// When the last of `count` units arrives, if they share the ways as well as they can.
fn finish_time(ways: impl Iterator<Item = Way> + Clone, count: usize) -> f32 {
    // Each round leaves out the ways that are too long to be of use.
    let mut time = f32::INFINITY;
    loop {
        let used = ways.clone().filter(|way| way.seconds <= time);
        let (flow, lead) = used.fold((0.0, 0.0), |(flow, lead), way| (flow + way.flow, lead + way.flow * way.seconds));
        let sooner = (count as f32 + lead) / flow;
        if sooner < time {
            time = sooner;
        } else {
            return time;
        }
    }
}

/// Sets how many of `count` units take each way, so that the last of each arrive together.
pub(crate) fn share_between(ways: &[Way], count: usize, shares: &mut Vec<usize>) {
    let time = finish_time(ways.iter().copied(), count);
    let mut left = count;
    shares.clear();
    for way in ways {
        let share = (((time - way.seconds) * way.flow) as usize).min(left);
        shares.push(share);
        left -= share;
    }
    // Rounding leaves about one for each way.
    for _ in 0..left {
        let arrival = |&index: &usize| (ways[index].seconds + (shares[index] + 1) as f32 / ways[index].flow).to_bits();
        let Some(soonest) = (0..ways.len()).min_by_key(arrival) else { return };
        shares[soonest] += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Class, Config, Map, Shape, Standing};

    const GATES: [u32; 5] = [20, 30, 40, 50, 60];

    /// A field parted by a wall, which has gaps of two cells.
    fn walled(gaps: &[u32]) -> Planner {
        let mut level = Map::builder(128, 80).unwrap();
        level.add_class(Class::new(0.4, 4.0)).unwrap();
        level.set_solid([60, 0, 3, 80], true).unwrap();
        gaps.iter().for_each(|&y| level.set_solid([60, y, 3, 2], false).unwrap());
        Planner::new(level.build().unwrap(), Config::default().with_threads(1)).unwrap()
    }

    fn ways(planner: &Planner, team: Option<u32>, count: usize, work_limit: u32) -> Vec<Way> {
        let [from, to] = [20.5, 112.5].map(|x| planner.view(0).locate(Vec2::new(x, 40.5), None).unwrap());
        let (mut ways, limits) = (Vec::new(), [work_limit, u32::MAX]);
        while let (Some(way), _) = planner.next_way(0, team, from, to, count, &ways, &planner.standing, limits) {
            ways.push(way);
            assert!(ways.len() <= GATES.len(), "{ways:?}");
        }
        ways
    }

    fn gaps_taken(ways: &[Way]) -> Vec<u32> {
        let mut gaps: Vec<_> = ways.iter().map(|way| way.narrow.at.y as u32 - 1).collect();
        gaps.sort_unstable();
        gaps
    }

    #[test]
    fn an_army_shares_five_gates_and_the_nearest_takes_most() {
        let ways = ways(&walled(&GATES), None, 400, 20_000);
        assert_eq!(gaps_taken(&ways), GATES);
        for way in &ways {
            assert_eq!(way.half_width, Vec2::Y);
            assert!((23.0..26.0).contains(&way.seconds) && (4.0..8.0).contains(&way.flow), "{way:?}");
        }
        let mut shares = Vec::new();
        share_between(&ways, 400, &mut shares);
        assert_eq!(shares.iter().sum::<usize>(), 400);
        assert!(shares.iter().all(|&share| (60..=shares[0]).contains(&share)), "{shares:?}");
    }

    #[test]
    fn a_squad_keeps_to_one_gate_and_so_does_an_army_that_has_no_other() {
        assert_eq!(ways(&walled(&GATES), None, 8, u32::MAX).len(), 1);
        assert_eq!(gaps_taken(&ways(&walled(&[20]), None, 400, u32::MAX)), [20]);
        assert_eq!(gaps_taken(&ways(&walled(&GATES), None, 400, 10)), [40]);
    }

    #[test]
    fn a_survey_without_the_work_for_the_plain_route_finds_nothing_and_spends_no_more() {
        let planner = walled(&GATES);
        let [from, to] = [20.5, 112.5].map(|x| planner.view(0).locate(Vec2::new(x, 45.5), None).unwrap());
        assert_eq!(planner.next_way(0, None, from, to, 400, &[], &planner.standing, [10, 10]), (None, 10));
    }

    #[test]
    fn gates_that_are_held_or_shut_are_left_out() {
        let mut planner = walled(&GATES);
        let soldier = planner.map.classes[0].0;
        planner.set_standing(&[30.5, 31.5].map(|y| Standing::new(soldier, [61.5, y]))).unwrap();
        planner.place_gate(Shape::rectangle([61.5, 51.0], [1.0, 2.0], 0.0), &[1]).unwrap();
        assert_eq!(gaps_taken(&ways(&planner, Some(0), 400, u32::MAX)), [20, 40, 60]);
        assert_eq!(gaps_taken(&ways(&planner, Some(1), 400, u32::MAX)), [20, 40, 50, 60]);
    }

    #[test]
    fn open_ground_is_one_way_for_any_number() {
        let mut planner = walled(&[]);
        planner.set_solid([60, 0, 3, 80], false).unwrap();
        let ways = ways(&planner, None, 4000, u32::MAX);
        assert!(matches!(ways[..], [Way { half_width: Vec2::ZERO, seconds: 23.0, .. }]), "{ways:?}");
    }
}
