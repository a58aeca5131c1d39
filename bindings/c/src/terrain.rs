//! Kinds of ground.

use warpath::Terrain;

use crate::status::Outcome;

/// The number of terrains, the game's own included.
pub const TERRAIN_COUNT: usize = 32;

/// A kind of ground.
#[repr(u8)]
#[expect(dead_code, reason = "it names numbers for C")]
pub enum TerrainKind {
    /// Plain ground, and every deck.
    Ground = 0,
    /// No class enters it unless it is given a factor for it.
    Water = 1,
    /// Rough ground.
    Rough = 2,
    /// A road.
    Road = 3,
    /// The first of the game's own 28.
    Custom = 4,
}

pub fn terrain(number: u8) -> Outcome<Terrain> {
    match [Terrain::GROUND, Terrain::WATER, Terrain::ROUGH, Terrain::ROAD].get(usize::from(number)) {
        Some(&terrain) => Ok(terrain),
        None => Ok(Terrain::custom(number - TerrainKind::Custom as u8)?),
    }
}
