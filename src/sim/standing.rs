//! The units that paths and places must reckon with. Only those that have changed are looked at again.

use fixedbitset::FixedBitSet;

use super::kinds::Kind;
use super::state::State;
use super::units::Activity;
use crate::plan::Planner;
use crate::search::{Disc, Discs, Firmness};

/// The place of a unit that is in no list.
const UNLISTED: u32 = u32::MAX;

/// Those that a team sees.
#[derive(Debug, Default)]
struct Sight {
    discs: Discs,
    /// The index of each disc's unit, and by that index the place of each unit's disc.
    owners: Vec<u32>,
    places: Vec<u32>,
}

impl Sight {
    fn new(planner: &Planner) -> Self {
        let mut sight = Self::default();
        sight.discs.reset(&planner.map);
        sight
    }

    #[inline]
    fn holds(&self, index: u32) -> bool {
        self.places.get(index as usize).is_some_and(|&place| place != UNLISTED)
    }

    #[inline]
    fn set(&mut self, index: u32, disc: Option<Disc>) {
        let place =
            self.places.get(index as usize).copied().filter(|&place| place != UNLISTED).map(|place| place as usize);
        if place.map(|place| *self.discs.get(place)) == disc {
            return;
        }
        if let Some(place) = place {
            if disc.is_some_and(|disc| self.discs.replace(place, disc)) {
                return;
            }
            self.discs.swap_remove(place);
            self.owners.swap_remove(place);
            self.places[index as usize] = UNLISTED;
            self.owners.get(place).into_iter().for_each(|&moved| self.places[moved as usize] = place as u32);
        }
        if let Some(disc) = disc {
            self.places.resize(self.places.len().max(index as usize + 1), UNLISTED);
            self.places[index as usize] = self.owners.len() as u32;
            self.owners.push(index);
            self.discs.add(disc);
        }
    }
}

/// What it holds depends on the state alone. The order in which it does so depends on what went before.
#[derive(Debug, Default)]
pub(super) struct Standing {
    /// `None` until it is first needed.
    all: Option<Sight>,
    /// The same without the units that a team does not see, for each team that has any.
    fogged: Vec<(u32, Sight)>,
    /// The indices of the units that may have changed, beside those that are awake.
    changed: FixedBitSet,
    /// Those of the units that cannot move, and so stand whatever they are doing.
    rooted: FixedBitSet,
    is_current: bool,
    nobody: Discs,
}

/// A copy lists its own when it first needs them.
impl Clone for Standing {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Standing {
    /// The awake have moved, or changed what they do.
    pub fn outdate(&mut self) {
        self.is_current = false;
    }

    /// A unit has fallen asleep, left, been hidden or shown, or got another speed factor.
    pub fn note(&mut self, unit_index: u32) {
        self.changed.grow_and_insert(unit_index as usize);
    }

    /// Those that a team sees. [`update`](Self::update) comes first.
    #[inline]
    pub fn seen_by(&self, team: u32) -> &Discs {
        let fogged = self.fogged.iter().find(|(blind, _)| *blind == team).map(|(_, sight)| sight);
        fogged.or(self.all.as_ref()).map_or(&self.nobody, |sight| &sight.discs)
    }

    pub fn update(&mut self, state: &State, planner: &Planner, kinds: &[Kind]) {
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        crate::profile::zone!("list standing units");
        let (roster, units) = (&state.roster, &state.roster.columns);
        if self.all.is_none() || !state.teams.fogged().eq(self.fogged.iter().map(|(team, _)| *team)) {
            self.all = Some(Sight::new(planner));
            self.fogged = state.teams.fogged().map(|team| (team, Sight::new(planner))).collect();
            self.changed.grow(roster.slots.len());
            self.changed.insert_range(..roster.slots.len());
        }
        let Self { all: Some(all), fogged, changed, rooted, .. } = self else { return };
        let mut set = |all: &mut Sight, index: u32, row: Option<usize>| {
            let disc = row.and_then(|row| disc_of(state, planner, kinds, row));
            if disc.is_some() || all.holds(index) {
                all.set(index, disc);
                for (team, sight) in &mut *fogged {
                    sight.set(index, disc.filter(|_| state.teams.sees(*team, index)));
                }
            }
        };
        rooted.grow(roster.slots.len());
        for index in changed.ones() {
            let row = roster.slots[index].row();
            rooted.set(index, row.is_some_and(|row| units.gaits[row].factor == 0.0));
            set(all, index as u32, row);
        }
        changed.clear();
        for row in roster.awake().ones() {
            let index = units.ids[row].index;
            if units.activities[row].stands() || all.holds(index) || rooted[index as usize] {
                set(all, index, Some(row));
            }
        }
    }
}

#[inline]
fn disc_of(state: &State, planner: &Planner, kinds: &[Kind], row: usize) -> Option<Disc> {
    let units = &state.roster.columns;
    let firmness = match units.activities[row] {
        Activity::Crossing | Activity::Stowed(_) => return None,
        _ if units.is_fixed(row) => Firmness::Fixed,
        Activity::Resting => Firmness::Idle,
        Activity::Waiting => Firmness::Waiting,
        Activity::InRange if !units.gaits[row].has(super::units::flag::GOES) => Firmness::InRange,
        _ => return None,
    };
    let (class, team) = (units.classes[row].index(), units.teams[row]);
    let disc = Disc::new(planner.view(class), units.spot(row), kinds[class].body_height, Some(team));
    Some(Disc { firmness, mass: kinds[class].mass, allies: state.teams.side(team).allies, ..disc })
}
