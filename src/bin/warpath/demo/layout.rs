//! How the battlefield is divided, and where each squad belongs.
//!
//! The map is a grid of districts. Each has a camp at either end, a stretch of river between them
//! and the same number of units, so density and marches do not change with the size of the battle.

/// The width and height of a district, in cells.
pub const DISTRICT: [u32; 2] = [96, 32];
/// A squad is a square of this many units a side.
const RANKS: u32 = 5;
pub const SQUAD_SIZE: u32 = RANKS * RANKS;
const SQUADS_IN_DISTRICT: u32 = 4;
/// From the middle of a district to the middle of a camp, in cells.
const CAMP_OFFSET: f32 = 40.0;
/// Between neighbours in a camp, in cells.
const SPACING: f32 = 2.0;

#[derive(Clone, Copy)]
pub struct Layout {
    pub units: u32,
    pub columns: u32,
    pub rows: u32,
}

impl Layout {
    /// Enough districts for `units`, on a map that is about square.
    pub fn new(units: u32) -> Self {
        let districts = units.div_ceil(SQUAD_SIZE * SQUADS_IN_DISTRICT);
        let columns = (districts * DISTRICT[1] / DISTRICT[0]).isqrt().max(1);
        Self { units, columns, rows: districts.div_ceil(columns) }
    }

    pub fn size(self) -> [u32; 2] {
        [self.columns * DISTRICT[0], self.rows * DISTRICT[1]]
    }

    pub fn squads(self) -> u32 {
        self.units.div_ceil(SQUAD_SIZE)
    }

    /// The middle of the district that a squad fights in.
    pub fn home(self, squad: u32) -> [f32; 2] {
        let district = squad / SQUADS_IN_DISTRICT;
        middle(district % self.columns, district / self.columns)
    }

    pub fn team(self, squad: u32) -> u32 {
        squad % 2
    }

    /// Where a unit stands at tick 0.
    pub fn start(self, unit: u32) -> [f32; 2] {
        let (squad, place) = (unit / SQUAD_SIZE, unit % SQUAD_SIZE);
        // Sides alternate between columns, so that camps which stand back to back are friends.
        let column = squad / SQUADS_IN_DISTRICT % self.columns;
        let side = if self.team(squad) == column % 2 { -1.0 } else { 1.0 };
        let flank = if squad % SQUADS_IN_DISTRICT < 2 { -0.25 } else { 0.25 };
        let [rank, file] = [place / RANKS, place % RANKS].map(|index| (index as f32 - (RANKS / 2) as f32) * SPACING);
        let [x, y] = self.home(squad);
        [x + side * (CAMP_OFFSET + rank), y + flank * DISTRICT[1] as f32 + file]
    }
}

pub fn middle(column: u32, row: u32) -> [f32; 2] {
    [(column as f32 + 0.5) * DISTRICT[0] as f32, (row as f32 + 0.5) * DISTRICT[1] as f32]
}

#[test]
fn density_hardly_changes_with_size() {
    for units in [100, 1_000, 10_000, 100_000, 250_000, crate::args::MOST_DEMO_UNITS] {
        let layout = Layout::new(units);
        let [width, height] = layout.size();
        assert!((30..=33).contains(&(width * height / units)), "{units} units on {width} x {height}");
        assert!(width.max(height) <= warpath::limits::MAX_SIDE);
        assert!((layout.columns * layout.rows) as usize <= warpath::limits::MAX_BRIDGES);
    }
}
