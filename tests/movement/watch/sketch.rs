//! With `WARPATH_SKETCH` set, a failing test draws the map with the first letter of each unit's state.

use super::Watch;
use crate::support::reference::Reference;

impl Drop for Watch {
    fn drop(&mut self) {
        if !std::thread::panicking() || std::env::var_os("WARPATH_SKETCH").is_none() {
            return;
        }
        let (map, units) = (self.sim.map(), self.sim.units());
        let [width, height] = map.size();
        let reference = Reference::new(map, map.classes().next().unwrap().0);
        let ground = |x, y| match reference.stack(glam::IVec2::new(x as i32, y as i32)).len() {
            0 => '#',
            1 if map.height_at(x, y) == Some(0.0) => '.',
            1 => '^',
            _ => '=',
        };
        let mut rows: Vec<Vec<char>> = (0..height).map(|y| (0..width).map(|x| ground(x, y)).collect()).collect();
        for (&[x, y], state) in units.positions().iter().zip(units.states()) {
            rows[y as usize][x as usize] = state.name().chars().next().unwrap();
        }
        rows.iter().for_each(|row| eprintln!("{}", String::from_iter(row)));
        units.ids().iter().for_each(|&unit| eprintln!("{}", self.describe(unit)));
    }
}
