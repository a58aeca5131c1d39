//! Takes units onto links, across them, and off them.

use glam::{Vec2, Vec3};

use crate::geometry::sunflower;
use crate::map::Spot;
use crate::sim::tuning::{FRIEND_LIMIT, JUMP_SPEED, LINK_PATIENCE, LINK_REACH, SQUEEZED};
use crate::sim::units::{Activity, Crossing, Travel, UnitState};
use crate::sim::world::World;

/// The places round a link's end that a unit tries.
const EXITS: u32 = 24;

impl World {
    pub(super) fn enter_link(&mut self, row: usize) {
        let (corners, mut unit) = (self.state.arena.corners(), self.state.roster.columns.row(row));
        let link = unit.route.link.and_then(|slot| Some((slot, self.planner.map.link_in_slot(slot.into())?.1)));
        let Some((slot, link)) = link.filter(|(_, link)| link.open) else {
            unit.drop_route();
            return unit.ask_for_path();
        };
        // The leg after the link begins at its far end.
        unit.route.pass_target(corners);
        let (exit, left) = (unit.route.target, unit.route.left);
        if unit.route.link.is_none() && left > 0 {
            unit.route.pass_target(corners);
        }
        unit.route.from = exit;
        let (from, duration) =
            ([unit.position[0], unit.position[1], *unit.height], self.state.clock.ticks_in(link.seconds));
        unit.begin(Activity::Crossing(Crossing { link: slot, from, elapsed: 0, duration, then_holds: false }));
        (unit.gait.velocity, unit.gait.rolling, unit.gait.shoved) = Default::default();
    }

    /// Moves every crossing unit on by a tick.
    pub(in crate::sim) fn cross_links(&mut self) {
        let states = bytemuck::cast_slice::<_, u8>(&self.state.roster.columns.states);
        if !states.contains(&(UnitState::Crossing as u8)) {
            return;
        }
        for row in 0..self.state.roster.columns.len() {
            let Activity::Crossing(crossing) = &mut self.state.roster.columns.activities[row] else { continue };
            crossing.elapsed = crossing.elapsed.saturating_add(1);
            let crossing = *crossing;
            let has_waited =
                crossing.elapsed.saturating_sub(crossing.duration) >= self.state.clock.ticks_in(LINK_PATIENCE);
            match (crossing.elapsed > crossing.duration).then(|| self.room_at_exit(row, has_waited)).flatten() {
                Some(exit) => self.leave_link(row, exit, crossing.then_holds),
                None => self.slide_along_link(row, &crossing),
            }
        }
    }

    fn slide_along_link(&mut self, row: usize, crossing: &Crossing) {
        let (from, hz) = (Vec3::from(crossing.from), self.state.clock.hz);
        let to = Vec3::from(self.view_of(row).position(self.state.roster.columns.footing(row)));
        let (way, speed) = ((to - from).truncate(), self.kind_of(row).speed);
        if way.length() * hz > JUMP_SPEED * speed * crossing.duration as f32 {
            return;
        }
        let place = from.lerp(to, (crossing.elapsed as f32 / crossing.duration as f32).min(1.0));
        let unit = self.state.roster.columns.row(row);
        *unit.velocity = ((place.truncate() - Vec2::from(*unit.position)) * hz).into();
        (*unit.position, *unit.height) = (place.truncate().into(), place.z);
    }

    /// The free place nearest to the far end, or if `must` the one where it overlaps least.
    /// Even then it lets traffic pass first, if they would have too much overlap to part in time.
    fn room_at_exit(&self, row: usize, must: bool) -> Option<Spot> {
        let (units, view, kind) = (&self.state.roster.columns, self.view_of(row), self.kind_of(row));
        let exit = units.footing(row);
        let exit =
            if view.is_clear(exit) { exit } else { view.closest_clear(crate::Point::of(&self.planner.map, exit))? };
        let spacing = (kind.radius + LINK_REACH) * 0.8 / sunflower(EXITS).length();
        let places = (0..EXITS).filter_map(|seed| {
            let at = exit.at + if seed == 0 { Vec2::ZERO } else { sunflower(seed) * spacing };
            view.passage(exit, at).map(|slide| Spot { at, node: slide.node })
        });
        let crowding = |spot: &Spot| {
            let (mut deepest, mut has_traffic) = (0.0_f32, false);
            self.for_each_within(spot.at, kind.radius * SQUEEZED, None, |other, gap| {
                if self.disc_of(other, units.spot(other), None).shares_layer(view, spot.node, kind.body_height) {
                    deepest = deepest.max((kind.radius - gap) / (kind.radius + self.kind_of(other).radius));
                    has_traffic |= matches!(units.activities[other], Activity::Travelling(_));
                }
            });
            (deepest, has_traffic)
        };
        if must {
            let best = places.min_by_key(|spot| crowding(spot).0.to_bits()).unwrap_or(exit);
            let (deepest, has_traffic) = crowding(&best);
            (!has_traffic || deepest <= 1.0 - FRIEND_LIMIT).then_some(best)
        } else {
            places.into_iter().find(|spot| crowding(spot).0 == 0.0)
        }
    }

    fn leave_link(&mut self, row: usize, exit: Spot, holds: bool) {
        let has_outdated_route = self.state.roster.columns.waits[row] > 0;
        self.come_back(row, exit, holds, !has_outdated_route);
    }

    /// Puts a unit that was off the map on a spot, where it takes up its order if it has one.
    pub(in crate::sim) fn come_back(&mut self, row: usize, spot: Spot, holds: bool, keeps_route: bool) {
        let resting = if holds { self.fresh_hold() } else { Activity::IDLE };
        let mut unit = self.state.roster.columns.row(row);
        unit.begin(Activity::Travelling(Travel::FRESH));
        if !keeps_route || unit.duty.task().is_none() {
            unit.drop_route();
        }
        self.set_down(row, spot);
        let mut unit = self.state.roster.columns.row(row);
        if unit.duty.task().is_none() {
            unit.begin(resting);
        }
    }
}
