//! Deals places to units so that they keep their places relative to each other.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec2Swizzles};

use crate::geometry::point_key;
use crate::map::Spot;

/// All that halving moves about: a point, what breaks a tie, and the item's place in its list.
#[derive(Clone, Copy)]
struct Token {
    /// Its [`point_key`], but with the axis of the last cut first.
    point: u64,
    tie: u32,
    index: u32,
}

impl Token {
    fn new(at: Vec2, tie: u32, index: u32) -> Self {
        Self { point: point_key(at), tie, index }
    }

    fn key(&self) -> u128 {
        u128::from(self.point) << 32 | u128::from(self.tie)
    }
}

/// Takes where each unit stands with a number of its own, and as many places. Gives each place with the index of its unit.
pub(super) fn pair_up(
    units: impl Iterator<Item = (Vec2, u32)>,
    places: &[Spot],
) -> impl Iterator<Item = (usize, Spot)> {
    let units = (0..).zip(units).map(|(index, (at, number))| Token::new(at, number, index));
    let spots = (0..).zip(places).map(|(index, spot)| Token::new(spot.at, spot.node, index));
    let (mut units, mut spots): (Vec<Token>, Vec<Token>) = (units.collect(), spots.collect());
    halve(&mut units, &mut spots, false);
    units.into_iter().zip(spots).map(|(unit, spot)| (unit.index as usize, places[spot.index as usize]))
}

/// Halves units and places alike, across the longer side of the places, down to single pairs.
fn halve(units: &mut [Token], places: &mut [Token], was_by_y: bool) {
    if places.len() <= 1 {
        return;
    }
    let parts =
        places.iter().map(|place| bytemuck::cast::<_, Vec2>([place.point >> 32, place.point].map(|part| part as u32)));
    let (low, high) = parts.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let size = if was_by_y { (high - low).yx() } else { high - low };
    let (by_y, half) = (size.y > size.x, places.len() / 2);
    for tokens in [&mut *units, places] {
        if by_y != was_by_y {
            tokens.iter_mut().for_each(|token| token.point = token.point.rotate_left(32));
        }
        match tokens {
            [first, second] => {
                (*first, *second) =
                    select_unpredictable(second.key() < first.key(), (*second, *first), (*first, *second));
            }
            _ => _ = tokens.select_nth_unstable_by_key(half, Token::key),
        }
    }
    let (units, places) = (units.split_at_mut(half), places.split_at_mut(half));
    halve(units.0, places.0, by_y);
    halve(units.1, places.1, by_y);
}
