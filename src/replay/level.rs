//! The map through time. It has a *version* for the first tick and for each tick that changed it.

use serde_json::{Value, json};

use super::blobs::Blobs;
use super::ground::Ground;
use super::navigation::Navigation;
use super::structures::Structures;
use crate::map::{BridgeId, Class, ClassId, Map};
use crate::sim::Sim;

pub struct Level {
    size: [u32; 2],
    tick_hz: f32,
    bridges: Vec<BridgeId>,
    classes: Vec<(ClassId, Class)>,
    /// Of the latest version.
    checksum: Option<u64>,
    /// The first tick of each version.
    versions: Vec<u64>,
    ground: Ground,
    structures: Structures,
    /// By class, if overlays are wanted.
    navigations: Option<Vec<Navigation>>,
}

impl Level {
    pub fn new(sim: &Sim, overlays: bool) -> Self {
        let mut level = Self {
            size: sim.map().size(),
            tick_hz: sim.tick_hz(),
            bridges: Vec::new(),
            classes: Vec::new(),
            checksum: None,
            versions: Vec::new(),
            ground: Ground::default(),
            structures: Structures::default(),
            navigations: overlays.then(Vec::new),
        };
        level.record(sim);
        level
    }

    /// Whether edits can have turned the recorded map into this one.
    pub fn has_layout_of(&self, map: &Map) -> bool {
        map.size() == self.size
            && map.bridges().map(|(id, _)| id).take(self.bridges.len()).eq(self.bridges.iter().copied())
            && self.classes.iter().all(|&(id, _)| map.class(id).is_ok())
    }

    /// Starts a new version if the map has changed. Returns whether a deck has come or gone.
    pub fn record(&mut self, sim: &Sim) -> bool {
        let (map, version) = (sim.map(), self.versions.len());
        let checksum = Some(map.checksum());
        if std::mem::replace(&mut self.checksum, checksum) == checksum {
            return false;
        }
        self.versions.push(sim.ticks());
        self.bridges = map.bridges().map(|(id, _)| id).collect();
        self.classes = map.classes().map(|(id, class)| (id, class.clone())).collect();
        self.ground.record(map, version);
        if let Some(navigations) = &mut self.navigations {
            let added = &self.classes[navigations.len()..];
            navigations.extend(added.iter().map(|&(id, _)| Navigation::new(id, version)));
            navigations.iter_mut().for_each(|navigation| navigation.record(sim.planner()));
        }
        self.structures.record(map, version)
    }

    pub fn describe(&self, class_names: &[String], blobs: &mut Blobs) -> Value {
        let classes = self.classes.iter().map(|(id, class)| {
            json!({
                "name": class_names.get(id.index()).cloned().unwrap_or_else(|| format!("class {}", id.index())),
                "radius": class.radius(),
                "speed": class.speed(),
                "maxStep": class.max_step(),
                "height": class.height(),
                "build": build_of(class),
            })
        });
        let navigations = self.navigations.iter().flatten().map(|navigation| navigation.describe(blobs));
        let navigations = Value::from_iter(navigations);
        json!({
            "size": self.size,
            "tickHz": self.tick_hz,
            "classes": Value::from_iter(classes),
            "versions": self.versions,
            "ground": self.ground.describe(blobs),
            "structures": self.structures.describe(),
            "navigations": navigations,
        })
    }
}

/// Which picture the page draws for a class.
fn build_of(class: &Class) -> &'static str {
    match class.turn_rate() {
        _ if class.is_flying() => "flyer",
        _ if class.turn_radius() > 0.0 => "wheeled",
        Some(_) => "tracked",
        None => "walker",
    }
}
