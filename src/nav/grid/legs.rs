//! Small steps in putting a path together.

use super::smooth::Corner;
use super::view::NavGrid;
use crate::map::Spot;

/// Adds a leg that is known to be passable, unless it has no length.
pub(crate) fn extend_to(view: NavGrid, path: &mut Vec<Corner>, to: Spot) {
    match path.last() {
        Some(last) if last.at == to.at => {}
        Some(last) => {
            let traced = view.trace(last.spot(), to.at, |_, _, _, _| true);
            path.push(Corner::new(
                to,
                traced.map_or_else(|| last.at.distance(to.at) * view.weight(to.node), |slide| slide.cost),
            ));
        }
        None => path.push(Corner::new(to, 0.0)),
    }
}

/// Sets `copy` to a path with the costs of its legs measured anew.
pub(crate) fn reprice(view: NavGrid, path: &[Corner], copy: &mut Vec<Corner>) {
    copy.clear();
    for corner in path {
        // Sight passes whole rows at once where the pace is even.
        match copy.last().and_then(|last| view.sight(last.spot(), corner.spot()).filter(|&cost| cost > 0.0)) {
            _ if corner.link().is_some() => copy.push(*corner),
            Some(cost) => copy.push(Corner::new(corner.spot(), cost)),
            None => extend_to(view, copy, corner.spot()),
        }
    }
}

/// Turns a path round, with each leg's cost and link moved to its new end.
pub(crate) fn reverse(path: &mut [Corner]) {
    path.reverse();
    let mut before = Corner::new(Spot::default(), 0.0);
    for corner in path {
        before = std::mem::replace(corner, corner.after_leg_of(&before));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_is_turned_round_keeps_each_legs_cost_and_link() {
        let [a, b, c] = [0, 1, 2].map(|node| Spot { node, ..Spot::default() });
        let mut path = [Corner::new(a, 0.0), Corner::over_link(b, 5.0, 7), Corner::new(c, 2.0)];
        reverse(&mut path);
        assert_eq!(path, [Corner::new(c, 0.0), Corner::new(b, 2.0), Corner::over_link(a, 5.0, 7)]);
    }
}
