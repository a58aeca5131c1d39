//! Finding where two peers part.

use std::fmt;

use super::file::Recording;
use super::player::Player;
use super::rows::{self, UnitDifference};
use crate::error::{Error, Result};
use crate::plan::Config;

/// More units would only hide the first in a message.
const MOST_UNITS_SHOWN: usize = 10;

/// Where two recordings or snapshots part. It displays as a few lines for a log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    tick: u64,
    units: Vec<UnitDifference>,
    fields: Vec<&'static str>,
    cause: Option<Box<Difference>>,
}

/// Plays two recordings side by side, over the ticks that both cover, and gives where they part, if they do. Either
/// may be a bare snapshot.
///
/// # Errors
/// If either is refused by [`Recording::read`] or [`Recording::play`]. The message says which.
pub fn diff(first: &[u8], second: &[u8], config: Config) -> Result<Option<Difference>> {
    let open = |bytes, which| {
        let opened = Recording::read(bytes).and_then(|recording| Ok((recording.play(config.clone())?, recording)));
        opened.map_err(|error| Error::new(error.kind(), format!("the {which} of the two: {error}")))
    };
    let ((first, first_file), (second, second_file)) = (open(first, "first")?, open(second, "second")?);
    let mut players = [first, second];
    let [start, end] =
        [players[0].sim().ticks().max(players[1].sim().ticks()), players[0].last_tick().min(players[1].last_tick())];
    for player in &mut players {
        while player.sim().ticks() < start.min(player.last_tick()) {
            player.tick();
        }
    }
    let mut search = Search { cause: None, are_checksums_alike: first_file.version() == second_file.version() };
    let mut found = search.look(&players);
    while found.is_none() && (start..end).contains(&players[0].sim().ticks()) {
        players.iter_mut().for_each(|player| _ = player.tick());
        found = search.look(&players);
    }
    if found.is_none() && players[0].last_tick() == players[1].last_tick() {
        players.iter_mut().for_each(Player::finish);
        found = search.look(&players);
    }
    Ok(found.or(search.cause))
}

struct Search {
    /// The first difference, while no unit stands elsewhere for it.
    cause: Option<Difference>,
    /// Whether one version made the checksums of both recordings.
    are_checksums_alike: bool,
}

impl Search {
    /// Gives the difference once it shows in where units stand.
    fn look(&mut self, [first, second]: &[Player; 2]) -> Option<Difference> {
        let recorded = first.recorded_checksum().zip(second.recorded_checksum()).filter(|_| self.are_checksums_alike);
        let (first, second) = (first.sim(), second.sim());
        let tick = first.ticks().min(second.ticks());
        if self.cause.is_none() && first.checksum() == second.checksum() {
            let fields = vec!["recorded_checksum"];
            return recorded.filter(|(one, other)| one != other).map(|_| Difference {
                tick,
                units: Vec::new(),
                fields,
                cause: None,
            });
        }
        let units = rows::of_units(first, second, true);
        if !units.is_empty() {
            return Some(Difference {
                tick,
                units,
                fields: rows::of_world(first, second),
                cause: self.cause.take().map(Box::new),
            });
        }
        if self.cause.is_none() {
            let (units, mut fields) = (rows::of_units(first, second, false), rows::of_world(first, second));
            if units.is_empty() && fields.is_empty() {
                fields.push("checksum");
            }
            self.cause = Some(Difference { tick, units, fields, cause: None });
        }
        None
    }
}

impl Difference {
    /// The first tick at which a unit stands elsewhere, or is missing. If none ever does, the first with any difference.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The units that differ so at that tick, by index.
    pub fn units(&self) -> &[UnitDifference] {
        &self.units
    }

    /// What else differs then: `ticks`, `tick_hz`, `alliances`, `class_priority`, or `map` with those of `classes`, `bridges`, `obstacles`, `links` and
    /// `avoidances` that do.
    ///
    /// `checksum` alone means state that no call reads. `recorded_checksum` means that both play the same here, although
    /// the games had different checksums: the calls were alike, and one of the machines is at fault.
    pub fn fields(&self) -> &[&'static str] {
        &self.fields
    }

    /// The first difference of any kind, if that came earlier and left every unit in its place.
    pub fn cause(&self) -> Option<&Self> {
        self.cause.as_deref()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(cause) = &self.cause {
            writeln!(f, "{cause}")?;
        }
        write!(f, "at tick {}:", self.tick)?;
        if !self.fields.is_empty() {
            write!(f, "\n  {}", self.fields.join(", "))?;
        }
        for unit in self.units.iter().take(MOST_UNITS_SHOWN) {
            write!(f, "\n  unit {}: {}", unit.index(), unit.fields().join(", "))?;
        }
        match self.units.len().saturating_sub(MOST_UNITS_SHOWN) {
            0 => Ok(()),
            more => write!(f, "\n  and {more} more units"),
        }
    }
}
