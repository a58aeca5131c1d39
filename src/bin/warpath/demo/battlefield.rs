//! Generating the demo's map.
//!
//! A river runs down each column of districts, and a road along each row, with a bridge where they
//! meet. Between the roads, on both banks, lie plateaus, villages and woods.

use std::f32::consts::TAU;

use warpath::{Axis, Map, MapBuilder, Result, Shape, Terrain};

use super::dice::Dice;
use super::layout::{DISTRICT, Layout, middle};

/// Within a step of the banks, so that whoever can swim gets in and out anywhere.
const RIVER_BED: f32 = -0.4;
const RIVER_WIDTH: u32 = 5;
const DECK_HEIGHT: f32 = 0.3;
const DECK_SIZE: [u32; 2] = [11, 5];
const ROAD_WIDTH: u32 = 3;
const RAMP_SIZE: [u32; 2] = [4, 5];
/// From the middle of a district to the landmarks on either bank, in cells.
const LANDMARK_OFFSET: f32 = 21.0;

/// What the dice are rolled for.
#[derive(Clone, Copy)]
enum Roll {
    River,
    Road,
    Ford,
    Landmark,
}

struct Battlefield {
    map: MapBuilder,
    layout: Layout,
    seed: u64,
}

pub fn generate(layout: Layout, seed: u64) -> Result<MapBuilder> {
    let [width, height] = layout.size();
    let mut field = Battlefield { map: Map::builder(width, height)?, layout, seed };
    for row in 0..=layout.rows {
        (0..2 * layout.columns).try_for_each(|bank| field.add_landmark(bank, row))?;
    }
    (0..layout.rows).try_for_each(|row| field.add_road(row))?;
    (0..layout.columns).try_for_each(|column| field.add_river(column))?;
    Ok(field.map)
}

impl Battlefield {
    fn dice(&self, roll: Roll, x: u32, y: u32) -> Dice {
        Dice::new(self.seed, &[roll as u64, x.into(), y.into()])
    }

    /// A smooth wander between -1 and 1 along a line, with bends about `length` cells apart.
    fn wander(&self, roll: Roll, line: u32, along: u32, length: u32) -> f32 {
        let [before, after] = [0, 1].map(|next| self.dice(roll, line, along / length + next).between(-1.0, 1.0));
        let share = (along % length) as f32 / length as f32;
        before + (after - before) * share * share * (3.0 - 2.0 * share)
    }

    fn river_x(&self, column: u32, y: u32) -> u32 {
        (middle(column, 0)[0] + 5.0 * self.wander(Roll::River, column, y, 20)) as u32
    }

    fn road_y(&self, row: u32, x: u32) -> u32 {
        (middle(0, row)[1] + 3.0 * self.wander(Roll::Road, row, x, 28)) as u32
    }

    fn add_road(&mut self, row: u32) -> Result<()> {
        for x in 0..self.layout.size()[0] {
            self.map.set_terrain(around([x, self.road_y(row, x)], [1, ROAD_WIDTH]), Terrain::ROAD)?;
        }
        Ok(())
    }

    fn add_river(&mut self, column: u32) -> Result<()> {
        for y in 0..self.layout.size()[1] {
            // Fords lie halfway between the bridges, and are the way round when one has fallen.
            let row = y / DISTRICT[1];
            let is_ford = y % DISTRICT[1] < 5 && (row == 0 || self.dice(Roll::Ford, column, row).below(2) == 0);
            let stretch = around([self.river_x(column, y), y], [RIVER_WIDTH, 1]);
            self.map.set_terrain(stretch, if is_ford { Terrain::ROUGH } else { Terrain::WATER })?;
            self.map.set_height(stretch, RIVER_BED)?;
        }
        for row in 0..self.layout.rows {
            let [x, _] = middle(column, row);
            let y = self.road_y(row, x as u32);
            self.map.add_bridge(around([self.river_x(column, y), y], DECK_SIZE), DECK_HEIGHT)?;
        }
        Ok(())
    }

    /// Landmarks straddle the northern edge of a row of districts. Banks count from the west.
    fn add_landmark(&mut self, bank: u32, row: u32) -> Result<()> {
        let mut dice = self.dice(Roll::Landmark, bank, row);
        let side = if bank.is_multiple_of(2) { -1.0 } else { 1.0 };
        let x = middle(bank / 2, 0)[0] + side * LANDMARK_OFFSET + dice.between(-2.0, 2.0);
        let centre = [x.round(), (row * DISTRICT[1]) as f32];
        // The first district shows every kind, because the smallest battle has no other.
        match if bank < 2 && row < 2 { bank + 2 * row } else { dice.below(5) } {
            0 | 3 => self.add_plateau(centre, &mut dice),
            1 | 4 => self.add_village(centre, &mut dice),
            _ => self.add_wood(centre, &mut dice),
        }
    }

    fn add_plateau(&mut self, centre: [f32; 2], dice: &mut Dice) -> Result<()> {
        let (reach, height) = (8 + dice.below(3), dice.between(1.5, 2.4));
        for cell in self.blob(centre, [dice.between(7.0, 10.0), reach as f32], dice) {
            self.map.set_height(cell, height)?;
        }
        // One ramp is cut into each end that faces a road, from the foot of the cliff inward.
        let ([x, y], [width, length]) = (centre.map(|value| value as u32), RAMP_SIZE);
        let ends = [y.checked_sub(reach), (y < self.layout.size()[1]).then(|| y + reach - length)];
        for top in ends.into_iter().flatten() {
            self.map.add_ramp([x - width / 2, top, width, length], Axis::Y)?;
        }
        Ok(())
    }

    fn add_village(&mut self, [x, y]: [f32; 2], dice: &mut Dice) -> Result<()> {
        let street = dice.between(0.0, 90.0);
        for [dx, dy] in [[-6.0, -6.0], [1.0, -7.0], [7.0, -4.0], [-7.0, 3.0], [-1.0, 7.0], [6.0, 5.0]] {
            let size = [dice.between(3.0, 5.0), dice.between(2.0, 3.0)];
            self.place(Shape::rectangle([x + dx, y + dy], size, street + dice.between(-20.0, 20.0)))?;
        }
        self.place(Shape::circle([x, y], 1.2))
    }

    fn add_wood(&mut self, centre: [f32; 2], dice: &mut Dice) -> Result<()> {
        for cell in self.blob(centre, [10.0, 10.0], dice) {
            self.map.set_terrain(cell, Terrain::ROUGH)?;
        }
        for _ in 0..5 {
            self.place(Shape::circle(centre.map(|value| value + dice.between(-6.0, 6.0)), dice.between(0.6, 1.4)))?;
        }
        Ok(())
    }

    /// Leaves out what belongs to the half of a landmark that is off the map.
    fn place(&mut self, shape: Shape) -> Result<()> {
        if (0.0..self.layout.size()[1] as f32).contains(&shape.centre()[1]) {
            self.map.place_obstacle(shape)?;
        }
        Ok(())
    }

    /// The cells of a lumpy ellipse, each as a rectangle. It reaches no farther than `radii`.
    fn blob(&self, [x, y]: [f32; 2], radii: [f32; 2], dice: &mut Dice) -> Vec<[u32; 4]> {
        let (lobes, turn) = (3 + dice.below(3), dice.between(0.0, TAU));
        let is_inside = |&[column, row, ..]: &[u32; 4]| {
            let (dx, dy) = ((column as f32 + 0.5 - x) / radii[0], (row as f32 + 0.5 - y) / radii[1]);
            // `libm` gives the same bits on every platform, which the system's `sin` does not.
            (dx * dx + dy * dy).sqrt() < 0.9 + 0.1 * libm::sinf(lobes as f32 * libm::atan2f(dy, dx) + turn)
        };
        let rows = (y - radii[1]) as u32..((y + radii[1]) as u32).min(self.layout.size()[1]);
        let columns = (x - radii[0]) as u32..=(x + radii[0]) as u32;
        rows.flat_map(|row| columns.clone().map(move |column| [column, row, 1, 1])).filter(is_inside).collect()
    }
}

fn around([x, y]: [u32; 2], [width, height]: [u32; 2]) -> [u32; 4] {
    [x - width / 2, y - height / 2, width, height]
}
