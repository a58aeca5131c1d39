//! Whether shots are clear.

use glam::Vec3;

use super::Planner;
use super::batch::numbered;
use crate::error::{Error, Result};
use crate::map::{Map, ObstacleId};
use crate::point::Point;
use crate::profile::zone;
use crate::search::Ray;

/// The shots that make one job.
const CHUNK: usize = 512;

/// A straight line through the air, for [`Planner::is_shot_clear`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    ends: [[f32; 3]; 2],
    target: Option<ObstacleId>,
}

impl Shot {
    /// Between two points of x, y and height. For a unit, add half of its body height to its position.
    pub fn new(from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>) -> Self {
        Self { ends: [from.into(), to.into()], target: None }
    }

    /// Names the obstacle that it is aimed at. That one does not stop it, and it ends where it enters it.
    #[must_use]
    pub fn at_obstacle(mut self, target: ObstacleId) -> Self {
        self.target = Some(target);
        self
    }

    fn ray(&self, map: &Map) -> Result<Ray> {
        self.ends.into_iter().try_for_each(|end| Point::from_xyz(end).check("an end of a shot"))?;
        let [from, to] = self.ends.map(Vec3::from);
        Ok(Ray { target: self.target.map(|id| map.obstacle(id).copied()).transpose()?, ..Ray::new(from, to) })
    }
}

impl Planner {
    /// Whether a shot passes no solid cell, no obstacle and no higher ground. It passes over what is marked as
    /// low, and through units and decks. One with an end off the map is not clear.
    ///
    /// # Errors
    /// If a number is not finite, or its target is stale or of another map.
    pub fn is_shot_clear(&self, shot: Shot) -> Result<bool> {
        Ok(shot.ray(&self.map)?.is_clear(&self.map))
    }

    /// Sets each of `clear` to whether the same place of `shots` [is clear](Self::is_shot_clear), in parallel.
    ///
    /// # Errors
    /// As `is_shot_clear`, or if the slices differ in length. The error names the shot, and `clear` is left as it was.
    pub fn are_shots_clear(&self, shots: &[Shot], clear: &mut [bool]) -> Result<()> {
        zone!("test shots");
        if shots.len() != clear.len() {
            return Err(Error::invalid(format!("room for {} answers, but {} shots", clear.len(), shots.len())));
        }
        for (index, shot) in shots.iter().enumerate() {
            shot.ray(&self.map).map_err(numbered("shot", index))?;
        }
        self.workers.run(shots.chunks(CHUNK).zip(clear.chunks_mut(CHUNK)), |(shots, clear)| {
            for (&shot, clear) in shots.iter().zip(clear) {
                *clear = self.is_shot_clear(shot) == Ok(true);
            }
        });
        Ok(())
    }
}
