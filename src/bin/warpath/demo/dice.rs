//! Seeded random numbers that are the same on every platform and in every release.

/// A SplitMix64 generator.
pub struct Dice(u64);

impl Dice {
    /// The dice for one decision, which `keys` name. No roll depends on those made for another, so
    /// a resumed battle needs no record of them.
    pub fn new(seed: u64, keys: &[u64]) -> Self {
        keys.iter().fold(Self(seed), |mut dice, key| Self(dice.roll() ^ key))
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        (self.roll() % u64::from(limit)) as u32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        const STEPS: u32 = 1 << 16;
        low + (high - low) * self.below(STEPS) as f32 / STEPS as f32
    }

    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }
}
