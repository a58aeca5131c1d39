//! The cells that a line passes.

use glam::{IVec2, Vec2};

use crate::geometry::cell_of;

/// One cell of a line, and the shares of the way at which the line enters and leaves it.
#[derive(Clone, Copy)]
pub(crate) struct Passed {
    pub cell: IVec2,
    pub enter: f32,
    pub leave: f32,
}

/// In order, each beside the one before.
#[inline]
pub(crate) fn cells_along(from: Vec2, to: Vec2) -> impl Iterator<Item = Passed> {
    let (mut cell, goal, along) = (cell_of(from), cell_of(to), to - from);
    let (step, per_cell) = ((goal - cell).signum(), along.recip());
    let exit = move |cell: IVec2, axis: usize| match cell[axis] == goal[axis] {
        true => f32::INFINITY,
        false => ((cell[axis] + step[axis].max(0)) as f32 - from[axis]) * per_cell[axis],
    };
    let (mut exit_x, mut exit_y, mut done) = (exit(cell, 0), exit(cell, 1), Some(0.0));
    std::iter::from_fn(move || {
        let (here, enter) = (cell, done?);
        if here == goal {
            done = None;
        } else if here.y == goal.y || here.x != goal.x && exit_x <= exit_y {
            cell.x += step.x;
            done = Some(std::mem::replace(&mut exit_x, exit(cell, 0)));
        } else {
            cell.y += step.y;
            done = Some(std::mem::replace(&mut exit_y, exit(cell, 1)));
        }
        Some(Passed { cell: here, enter, leave: done.unwrap_or(1.0) })
    })
}
