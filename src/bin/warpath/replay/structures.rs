//! Bridges and obstacles, and the spans of edits over which each one stands.
//!
//! The map has a *version* for the first tick and for each tick that changed it. `page/structures.js`
//! is the reader.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use warpath::{Map, ObstacleId, Shape};

struct Deck {
    rect: [u32; 4],
    height: f32,
    /// The versions in which it appears and falls, by turns.
    toggles: Vec<usize>,
}

#[derive(Default)]
pub struct Structures {
    /// The first tick of each version.
    versions: Vec<u64>,
    decks: Vec<Deck>,
    /// Every obstacle that ever stood, with the versions in which it appears and goes.
    obstacles: Vec<(Shape, Vec<usize>)>,
    /// Those that stand now, in the map's order, with their indices in `obstacles`.
    standing: Vec<(ObstacleId, usize)>,
}

impl Structures {
    /// Starts a new version, and returns true, on the first call and whenever the map has changed.
    pub fn record(&mut self, map: &Map, tick: u64) -> bool {
        let version = self.versions.len();
        let changed = self.record_decks(map, version) | self.record_obstacles(map, version) | (version == 0);
        if changed {
            self.versions.push(tick);
        }
        changed
    }

    pub fn describe(self) -> Value {
        let deck = |deck: &Deck| json!({ "rect": deck.rect, "height": deck.height, "toggles": deck.toggles });
        let obstacle = |(shape, toggles): &(Shape, Vec<usize>)| {
            let (centre, size, degrees, round) =
                (shape.centre(), shape.size(), shape.degrees(), shape.radius().is_some());
            json!({ "centre": centre, "size": size, "degrees": degrees, "round": round, "toggles": toggles })
        };
        json!({
            "versions": self.versions,
            "decks": Value::from_iter(self.decks.iter().map(deck)),
            "obstacles": Value::from_iter(self.obstacles.iter().map(obstacle)),
        })
    }

    fn record_decks(&mut self, map: &Map, version: usize) -> bool {
        let mut changed = false;
        for (id, bridge) in map.bridges() {
            if id.index() == self.decks.len() {
                self.decks.push(Deck { rect: bridge.rect(), height: bridge.height(), toggles: Vec::new() });
            }
            let toggles = &mut self.decks[id.index()].toggles;
            if bridge.is_intact() == toggles.len().is_multiple_of(2) {
                toggles.push(version);
                changed = true;
            }
        }
        changed
    }

    fn record_obstacles(&mut self, map: &Map, version: usize) -> bool {
        if map.obstacles().map(|(id, _)| id).eq(self.standing.iter().map(|&(id, _)| id)) {
            return false;
        }
        let mut gone: BTreeMap<_, _> = self.standing.drain(..).collect();
        for (id, shape) in map.obstacles() {
            let index = gone.remove(&id).unwrap_or_else(|| {
                self.obstacles.push((*shape, vec![version]));
                self.obstacles.len() - 1
            });
            self.standing.push((id, index));
        }
        gone.into_values().for_each(|index| self.obstacles[index].1.push(version));
        true
    }
}
