//! The questions about units near a place, held against a look at every unit.

use glam::Vec2;
use warpath::*;

use crate::orders::{field, soldier};
use crate::support::seeds::{between, for_seeds, pick};
use crate::support::worlds::random_point;

#[test]
fn every_question_matches_a_look_at_every_unit_whatever_has_changed_since_the_tick() {
    for_seeds(6, |rng| {
        let (mut sim, small) = field(soldier(), |_| {});
        let classes = [
            small,
            small,
            sim.add_class(Class::new(1.5, 9.0)).unwrap(),
            sim.add_class(soldier().with_flying(true)).unwrap(),
        ];
        let (mut found, mut enemies) = (Vec::new(), Vec::new());
        for _ in 0..200 {
            let (ids, at) = (sim.units().ids().to_vec(), random_point(rng, [40, 30]));
            match rng.u32(..11) {
                _ if ids.len() < 20 => _ = sim.spawn_near(pick(rng, &classes), rng.u32(..3), at, 12),
                0 => _ = sim.spawn(pick(rng, &classes), rng.u32(..3), at),
                1 => sim.remove(&[pick(rng, &ids)]).unwrap(),
                2 => sim.teleport(pick(rng, &ids), at).unwrap(),
                3 => sim.stow(&[pick(rng, &ids)]).unwrap(),
                4 => sim.set_team(pick(rng, &ids), rng.u32(..3)).unwrap(),
                8 => sim.set_allied(rng.u32(..3), rng.u32(..3), rng.bool()).unwrap(),
                // More teams have fog than one pass of the search serves.
                9 => (0..40).for_each(|team| sim.set_unseen(pick(rng, &ids), team, rng.bool()).unwrap()),
                10 => sim.set_team(pick(rng, &ids), rng.u32(30..45)).unwrap(),
                5 => _ = sim.order(&ids[..10], Order::move_to(at)).unwrap(),
                _ => _ = sim.tick(),
            }
            let units = sim.units();
            let radius_of = |row: usize| sim.map().class(units.classes()[row]).unwrap().radius();
            let place = |row: usize| Vec2::from(units.positions()[row]);
            let nearest = |at: Vec2, range: f32, admit: &dyn Fn(usize) -> bool| {
                let rows = (0..units.len()).filter(|&row| units.states()[row] != UnitState::Stowed && admit(row));
                let mut all =
                    Vec::from_iter(rows.map(|row| (at.distance(place(row)) - radius_of(row), units.ids()[row])));
                all.sort_by(|a, b| a.partial_cmp(b).unwrap());
                Vec::from_iter(all.into_iter().filter(|&(gap, _)| gap <= range).map(|(_, id)| id))
            };
            let sorted = |mut ids: Vec<UnitId>| (ids.sort(), ids).1;
            let range = between(rng, 0.0, 15.0) * pick(rng, &[1.0, 1.0, 4.0]);

            sim.units_in_circle(at, range, TeamFilter::Only(1), &mut found).unwrap();
            assert_eq!(found, sorted(nearest(at.into(), range, &|row| units.teams()[row] == 1)));
            sim.nearest_units(at, range, 3, TeamFilter::Except(1), &mut found).unwrap();
            assert!(found.iter().eq(nearest(at.into(), range, &|row| units.teams()[row] != 1).iter().take(3)));
            sim.units_in_rect([at[0], at[1], range, 4.0], TeamFilter::Any, &mut found).unwrap();
            let is_inside = |row: usize| {
                place(row).distance(place(row).clamp(at.into(), Vec2::from(at) + Vec2::new(range, 4.0)))
                    <= radius_of(row)
            };
            assert_eq!(found, sorted(nearest(at.into(), 99.0, &is_inside)));
            sim.units_in_shape(Shape::circle(at, range + 0.1), TeamFilter::Any, &mut found).unwrap();
            assert_eq!(found, sorted(nearest(at.into(), range + 0.1, &|_| true)));
            for (filter, are_friends) in [(TeamFilter::FriendsOf(1), true), (TeamFilter::EnemiesOf(1), false)] {
                sim.units_in_circle(at, range, filter, &mut found).unwrap();
                let is_wanted = |row: usize| sim.are_friends(1, units.teams()[row]) == are_friends;
                assert_eq!(found, sorted(nearest(at.into(), range, &is_wanted)));
            }
            sim.nearest_enemies(range, &mut enemies).unwrap();
            for (row, enemy) in enemies.iter().enumerate().filter(|&(row, _)| units.states()[row] != UnitState::Stowed)
            {
                let team = units.teams()[row];
                let counts = |other: usize| {
                    !sim.are_friends(team, units.teams()[other]) && sim.is_unseen(units.ids()[other], team) == Ok(false)
                };
                let all = nearest(place(row), range + radius_of(row), &counts);
                assert_eq!(enemy.as_ref(), all.first());
            }
        }
    });
}
