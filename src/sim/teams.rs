//! Who is whose friend, and which units each team does not see.

use fixedbitset::FixedBitSet;

use crate::error::{Result, check_count};
use crate::limits::MAX_ALLIED_TEAMS;

/// A team, in a form that tells its friends in a few instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side {
    pub team: u32,
    /// Its own bit if it has allies, and theirs.
    pub badge: u32,
    pub allies: u32,
}

impl Side {
    #[inline(always)]
    pub fn is_friend_of(self, other: Self) -> bool {
        (self.team == other.team) | (self.allies & other.badge != 0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Teams {
    /// Each pair once, with the lower team first, in rising order.
    alliances: Vec<[u32; 2]>,
    /// Those of the teams that have allies, in rising order.
    sides: Vec<Side>,
    /// For each team that has any, the indices of the units that it does not see. In rising order of teams.
    unseen: Vec<(u32, FixedBitSet)>,
}

impl Teams {
    #[inline(always)]
    pub fn side(&self, team: u32) -> Side {
        self.sides.iter().find(|side| side.team == team).copied().unwrap_or(Side { team, badge: 0, allies: 0 })
    }

    #[inline]
    pub fn are_friends(&self, a: u32, b: u32) -> bool {
        a == b || self.side(a).is_friend_of(self.side(b))
    }

    pub fn alliances(&self) -> &[[u32; 2]] {
        &self.alliances
    }

    /// Says whether that is a change.
    pub fn set_allied(&mut self, a: u32, b: u32, allied: bool) -> Result<bool> {
        let (pair, mut alliances) = ([a.min(b), a.max(b)], self.alliances.clone());
        match (alliances.binary_search(&pair), allied && a != b) {
            (Err(place), true) => alliances.insert(place, pair),
            (Ok(place), false) => _ = alliances.remove(place),
            _ => return Ok(false),
        }
        let mut teams = alliances.as_flattened().to_vec();
        teams.sort_unstable();
        teams.dedup();
        check_count("teams with allies", teams.len(), MAX_ALLIED_TEAMS)?;
        let badge = |team: u32| 1 << teams.partition_point(|&lower| lower < team);
        let side = |&team: &u32| {
            let allies = alliances.iter().filter(|pair| pair.contains(&team)).map(|&[a, b]| badge(a ^ b ^ team));
            Side { team, badge: badge(team), allies: allies.sum() }
        };
        (self.sides, self.alliances) = (teams.iter().map(side).collect(), alliances);
        Ok(true)
    }

    /// The indices of the units that a team does not see, if there may be any.
    #[inline]
    pub fn unseen_by(&self, team: u32) -> Option<&FixedBitSet> {
        self.unseen.iter().find(|(blind, _)| *blind == team).map(|(_, units)| units)
    }

    #[inline]
    pub fn sees(&self, team: u32, unit_index: u32) -> bool {
        self.unseen_by(team).is_none_or(|units| !units.contains(unit_index as usize))
    }

    /// The teams that may miss a unit.
    pub fn fogged(&self) -> impl Iterator<Item = u32> {
        self.unseen.iter().map(|(team, _)| *team)
    }

    /// Each unit's index with a team that does not see it.
    pub fn marks(&self) -> impl Iterator<Item = [u32; 2]> {
        self.unseen.iter().flat_map(|(team, units)| units.ones().map(|index| [index as u32, *team]))
    }

    pub fn set_unseen(&mut self, unit_index: u32, team: u32, unseen: bool) {
        let (place, index) = (self.unseen.binary_search_by_key(&team, |(blind, _)| *blind), unit_index as usize);
        match (place, unseen) {
            (Ok(place), true) => self.unseen[place].1.grow_and_insert(index),
            (Err(place), true) => self.unseen.insert(place, (team, FixedBitSet::from_iter([index]))),
            (Ok(place), false) if index < self.unseen[place].1.len() => self.unseen[place].1.remove(index),
            _ => {}
        }
    }

    /// Takes all marks off a unit that leaves.
    pub fn forget(&mut self, unit_index: u32) {
        let marked = self.unseen.iter_mut().filter(|(_, units)| units.contains(unit_index as usize));
        marked.for_each(|(_, units)| units.remove(unit_index as usize));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ally_of_an_ally_is_no_friend() {
        let mut teams = Teams::default();
        [[7, 3], [7, 900]].into_iter().for_each(|[a, b]| assert!(teams.set_allied(a, b, true).unwrap()));
        let friends_of = |teams: &Teams, a| [3, 5, 7, 900].map(|b| teams.are_friends(a, b));
        assert_eq!(friends_of(&teams, 3), [true, false, true, false]);
        assert_eq!(friends_of(&teams, 7), [true, false, true, true]);
        teams.set_allied(3, 7, false).unwrap();
        assert_eq!(friends_of(&teams, 7), [false, false, true, true]);
    }
}
