//! One query: locate its ends, search, refine, smooth, and go round standing units.

mod coarse;
mod detour;
mod fine;
mod locate;
mod range;
mod route;
mod standing;
mod strike;
mod table;

pub(crate) use fine::{CELL, Fine, Limits, Pace, Rules};
pub(crate) use locate::End;
pub(crate) use standing::{Bystanders, Disc, Discs};

use crate::nav::{Corner, NavHierarchy};
use crate::point::Point;
use fine::Aim;

/// Work is counted in fine expansions. These are worth as much time.
const WORK_PER_QUERY: u32 = 20;
const WORK_PER_CORNER: u32 = 6;

#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub from: Point,
    pub to: Point,
    pub within: f32,
    pub exact: bool,
    pub bystanders: Option<Bystanders<'a>>,
}

/// What standing units did to a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hindrance {
    #[default]
    None,
    /// It goes round them.
    Avoided,
    /// They cover its end, so it stops beside them.
    Occupied,
    /// They bar every way, so it stops where it comes closest.
    Blocked,
    /// The search round them reached its work limit, so it stops where it had come closest.
    Unfinished,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    /// Whether the bare map lets the unit reach its goal.
    pub reachable: bool,
    pub hindrance: Hindrance,
}

/// The memory of one thread's searches. Nothing in it outlives a query.
#[derive(Debug, Default)]
pub(crate) struct Searcher {
    /// The last query's result.
    pub path: Vec<Corner>,
    pub fine: Fine,
    spare: Vec<Corner>,
    tail: Vec<Corner>,
    goals: Vec<End>,
    coarse: coarse::Coarse,
    samples: Vec<detour::Sample>,
    strikes: strike::Strikes,
    smoothed: u32,
}

impl Searcher {
    /// `None` if the class has no place on the map.
    pub fn solve(&mut self, hierarchy: NavHierarchy, request: Request) -> Option<Outcome> {
        let (view, centre, within) = (hierarchy.view, request.to.at, request.within);
        (self.fine.work, self.coarse.work, self.smoothed) = (0, 0, 0);
        self.path.clear();
        self.goals.clear();
        let mut start = hierarchy.start_at(request.from)?;
        self.path.push(Corner::new(start.spot, 0.0));
        if within > 0.0 {
            if start.spot.at.distance(centre) <= within {
                return Some(Outcome { reachable: true, hindrance: Hindrance::None });
            }
            let stand = hierarchy.stand_end(start.sector, hierarchy.patch_of(start.sector).0, start.cell);
            self.goals.extend(Some(stand).filter(|stand| stand.spot.at.distance(centre) <= within));
            range::rim(hierarchy, hierarchy.surface_of(&start), centre, within, &mut self.goals);
        }
        let in_range = (!self.goals.is_empty()).then_some(Aim::Range { centre, range: within });
        let mut reachable = true;
        let aim = in_range.unwrap_or_else(|| {
            let (goal, is_target) = hierarchy.goal_for(&mut start, request.to);
            reachable = is_target;
            self.goals.push(goal);
            Aim::Node(goal.via, goal.cell)
        });

        if request.exact {
            self.route_exactly(hierarchy, &start, aim);
        } else {
            let goal = self.goals[0].spot;
            let direct = match in_range {
                Some(_) => range::straight_in(view, start.spot, centre, within),
                None => view.sight(start.spot, goal).map(|cost| Corner::new(goal, cost)),
            };
            self.route(hierarchy, &start, aim, direct);
        }
        self.path.dedup_by(|next, corner| next.spot() == corner.spot());
        if within > 0.0 && range::trim(view, &mut self.path, centre, within) {
            reachable = true;
            if !request.exact {
                range::straighten(view, &mut self.path, centre, within);
            }
        }
        let bystanders = request.bystanders.filter(|bystanders| !request.exact && !bystanders.discs.is_empty());
        let hindrance = bystanders.map_or(Hindrance::None, |bystanders| self.avoid(hierarchy, bystanders, in_range));
        Some(Outcome { reachable, hindrance })
    }

    /// The work that the last query took.
    pub fn work(&self) -> u32 {
        self.fine.work.saturating_add(WORK_PER_QUERY + self.coarse.work + self.smoothed * WORK_PER_CORNER)
    }
}
