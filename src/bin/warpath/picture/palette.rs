//! The colours of what stands on the ground. The replay page uses the same.

/// Red, green, blue and opacity.
pub type Colour = [u8; 4];

/// Team `n` takes entry `n`, wrapping round.
pub const TEAMS: [Colour; 8] = [
    [255, 84, 72, 255],
    [72, 190, 255, 255],
    [255, 216, 64, 255],
    [214, 132, 255, 255],
    [255, 255, 255, 255],
    [255, 150, 50, 255],
    [84, 245, 200, 255],
    [255, 150, 200, 255],
];
pub const OUTLINE: Colour = [14, 17, 22, 230];
pub const SHADOW: Colour = [0, 0, 0, 70];
pub const ROOF: Colour = [176, 168, 160, 255];
pub const GATE: Colour = [60, 52, 44, 255];
/// Not quite opaque, so that traffic beneath shows faintly.
pub const DECK: Colour = [172, 134, 88, 220];
pub const PLANK: Colour = [70, 46, 22, 70];
pub const RAIL: Colour = [62, 42, 22, 255];
pub const FALLEN_DECK: Colour = [240, 200, 150, 200];
pub const LINK: Colour = [120, 255, 230, 255];
pub const CLOSED_LINK: Colour = [150, 156, 166, 255];

pub fn team(team: u32) -> Colour {
    TEAMS[team as usize % TEAMS.len()]
}

pub fn with_opacity([red, green, blue, _]: Colour, opacity: f32) -> Colour {
    [red, green, blue, (opacity * 255.0) as u8]
}
