//! Which units are where. The answers come in a fixed order, and leave out units that are stowed or on a link.

use warpath::{Shape, Sim, TeamFilter, UnitId};

use super::Tables;
use crate::array::{Column, column};
use crate::call::table;
use crate::output::Table;
use crate::results::or_minus_one;
use crate::{Failure, Result};

/// The most entries in a table of nearest units, which is 256 MB.
const MOST_ENTRIES: usize = 1 << 26;

pub const CALLS: Tables = &[table! {
    [Sim] reads(sim: Sim);

    /// The units whose discs reach into a circle or a turned rectangle, at any height.
    fn units_in_shape(shape: Shape, teams: Option<TeamFilter>) -> Column<UnitId> {
        list(teams, |teams, found| sim.units_in_shape(shape, teams, found))?
    }

    /// The same for an area.
    fn units_in_rect(area: [f32; 4], teams: Option<TeamFilter>) -> Column<UnitId> {
        list(teams, |teams, found| sim.units_in_rect(area, teams, found))?
    }

    /// Up to `count` units whose rims are within `range` of a point, the nearest first.
    fn nearest_units(to: [f32; 2], range: f32, count: u32, teams: Option<TeamFilter>) -> Column<UnitId> {
        list(teams, |teams, found| sim.nearest_units(to, range, count as usize, teams, found))?
    }

    /// The same for many points: `count` rows of the columns for each, filled up with -1.
    long nearest_rows(to: Vec<[f32; 2]>, range: f32, count: u32, teams: Option<TeamFilter>) -> Table<i32> {
        let (count, teams, units) = (count as usize, teams.unwrap_or(TeamFilter::Any), sim.units());
        if count == 0 || count.saturating_mul(to.len()) > MOST_ENTRIES {
            return Err(Failure::invalid(format!("`count` must be from 1, and give at most {MOST_ENTRIES} rows in all")));
        }
        let (mut rows, mut found) = (vec![-1; count * to.len()], Vec::new());
        for (point, rows) in to.into_iter().zip(rows.chunks_mut(count)) {
            sim.nearest_units(point, range, count, teams, &mut found)?;
            rows.iter_mut().zip(&found).for_each(|(row, &unit)| *row = or_minus_one(units.row_of(unit)));
        }
        Table(Column(rows), count)
    }

    /// For each row, the row of its nearest enemy that it sees within `range` of its rim, or -1.
    long nearest_enemies(range: f32) -> Column<i32> {
        let mut enemies = Vec::new();
        sim.nearest_enemies(range, &mut enemies)?;
        column(enemies.into_iter().map(|enemy| or_minus_one(enemy.and_then(|enemy| sim.units().row_of(enemy)))))
    }
}];

fn list(
    teams: Option<TeamFilter>,
    find: impl FnOnce(TeamFilter, &mut Vec<UnitId>) -> warpath::Result<()>,
) -> Result<Column<UnitId>> {
    let mut found = Vec::new();
    find(teams.unwrap_or(TeamFilter::Any), &mut found)?;
    Ok(Column(found))
}
