//! Decks, obstacles and links, each with the versions of the map over which it stays as it is.
//!
//! `page/level.js` is the reader.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::map::Map;

/// Things of one kind. One that changes, such as a gate that opens, ends and begins again.
#[derive(Default)]
struct Spans {
    /// How each looks, its first version, and the first version without it.
    all: Vec<(Value, usize, Option<usize>)>,
    /// From the ids of those that are there now to their places in `all`.
    present: BTreeMap<u64, usize>,
}

#[derive(Default)]
pub struct Structures {
    decks: Spans,
    obstacles: Spans,
    links: Spans,
}

impl Structures {
    /// Returns whether a deck has come or gone.
    pub fn record(&mut self, map: &Map, version: usize) -> bool {
        let obstacles = map.obstacles().filter_map(|(id, shape)| {
            let obstacle = map.obstacle_properties(id).ok()?;
            let look = json!({
                "index": id.index(),
                "centre": shape.centre(),
                "size": shape.size(),
                "degrees": shape.degrees(),
                "round": shape.radius().is_some(),
                "layer": obstacle.bridge().map_or(0, |bridge| bridge.index() + 1),
                "openTo": obstacle.open_to(),
                "hiddenFrom": obstacle.hidden_from(),
                "breach": obstacle.breach(),
                "low": obstacle.is_low(),
                "walkable": obstacle.is_walkable(),
            });
            Some((id.to_bits(), look))
        });
        self.obstacles.record(obstacles, version);
        let links = map.links().map(|(id, link)| {
            let users = Vec::from_iter(map.classes().filter(|&(id, _)| link.admits(id)).map(|(id, _)| id.index()));
            let look = json!({
                "from": link.from().position(),
                "to": link.to().position(),
                "seconds": link.seconds(),
                "bothWays": link.is_both_ways(),
                "open": link.is_open(),
                "capacity": link.capacity(),
                "classes": (users.len() < map.classes().len()).then_some(users),
            });
            (id.to_bits(), look)
        });
        self.links.record(links, version);
        let decks = map.bridges().map(|(id, bridge)| {
            let (rect, height, intact) = (bridge.rect(), bridge.height(), bridge.is_intact());
            (id.to_bits(), json!({ "layer": id.index() + 1, "rect": rect, "height": height, "intact": intact }))
        });
        self.decks.record(decks, version)
    }

    pub fn describe(&self) -> Value {
        json!({ "decks": self.decks.all, "obstacles": self.obstacles.all, "links": self.links.all })
    }
}

impl Spans {
    /// Returns whether anything differs from the last call.
    fn record(&mut self, things: impl Iterator<Item = (u64, Value)>, version: usize) -> bool {
        let (mut ended, count) = (std::mem::take(&mut self.present), self.all.len());
        for (id, look) in things {
            let unchanged = ended.get(&id).is_some_and(|&index| self.all[index].0 == look);
            let index = unchanged.then(|| ended.remove(&id)).flatten().unwrap_or_else(|| {
                self.all.push((look, version, None));
                self.all.len() - 1
            });
            self.present.insert(id, index);
        }
        ended.values().for_each(|&index| self.all[index].2 = Some(version));
        !ended.is_empty() || self.all.len() > count
    }
}
