//! One class's walkable nodes, sectors, surfaces, the links between those, and portals, as a change for each edit of the map.
//!
//! `page/navigation.js` is the reader.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use super::blobs::{Blobs, Numbers, fixed};
use crate::map::{ClassId, Map};
use crate::plan::{DebugNode, Planner};

/// Portals stand on cell centres or corners.
const PORTAL_PRECISION: u32 = 2;

pub struct Navigation {
    class: ClassId,
    /// The version of the map that the first change is for.
    first_version: usize,
    /// Where in its cell a node stands: the centre for a class of odd width, else a corner.
    offset: [f32; 2],
    sectors: Vec<u32>,
    surfaces: Vec<u32>,
    /// Both ends' x and y, and the deck that the portal touches, counted from 1.
    portals: BTreeSet<[i64; 5]>,
    changes: Numbers,
}

impl Navigation {
    pub fn new(class: ClassId, first_version: usize) -> Self {
        let (sectors, surfaces, portals, changes) = Default::default();
        Self { class, first_version, offset: [0.5; 2], sectors, surfaces, portals, changes }
    }

    /// Appends what differs from the last call.
    pub fn record(&mut self, planner: &Planner) {
        let nodes = planner.debug_nodes(self.class).unwrap_or_default();
        if let Some(node) = nodes.first() {
            self.offset = [0, 1].map(|axis| node.position[axis] - node.cell[axis] as f32);
        }
        let layout = Layout::new(planner.map());
        replace_labels(&mut self.sectors, layout.label(&nodes, |node| node.sector), &mut self.changes);
        replace_labels(&mut self.surfaces, layout.label(&nodes, |node| node.surface), &mut self.changes);
        self.record_joints(planner, &nodes, &layout);

        let decks: HashMap<_, _> =
            nodes.iter().filter_map(|node| Some((node.sector, node.bridge?.index() + 1))).collect();
        let portals = planner.debug_portals(self.class).unwrap_or_default().into_iter().map(|portal| {
            let [[x0, y0, _], [x1, y1, _]] = portal.ends.map(|end| end.map(|length| fixed(length, PORTAL_PRECISION)));
            let layer = portal.sectors.iter().find_map(|sector| decks.get(sector));
            [x0, y0, x1, y1, layer.map_or(0, |&layer| layer as i64)]
        });
        let portals: BTreeSet<_> = portals.collect();
        self.changes.push_count(portals.symmetric_difference(&self.portals).count());
        portals.symmetric_difference(&self.portals).flatten().for_each(|&number| self.changes.push(number));
        self.portals = portals;
    }

    /// Appends the labels of each two surfaces that a link leads from and to.
    fn record_joints(&mut self, planner: &Planner, nodes: &[DebugNode], layout: &Layout) {
        let runs = nodes.chunk_by(|a, b| a.surface == b.surface);
        let labels: HashMap<_, _> =
            runs.map(|run| (run[0].surface, self.surfaces[layout.number(&run[0]) as usize])).collect();
        let linked = planner.network(self.class.index(), None).linked_surfaces().filter(|[from, to]| from != to);
        let joints: BTreeSet<_> =
            linked.filter_map(|[from, to]| Some([*labels.get(&from)?, *labels.get(&to)?])).collect();
        self.changes.push_count(joints.len());
        joints.into_iter().flatten().for_each(|label| self.changes.push(label.into()));
    }

    pub fn describe(&self, blobs: &mut Blobs) -> Value {
        json!({
            "firstVersion": self.first_version,
            "offset": self.offset,
            "portalPrecision": PORTAL_PRECISION,
            "blob": blobs.add(&self.changes.pack()),
        })
    }
}

/// Numbers the nodes: the ground row by row, then each deck in the same way.
struct Layout {
    /// Each layer's first number and rectangle.
    layers: Vec<(u32, [u32; 4])>,
    count: u32,
}

impl Layout {
    fn new(map: &Map) -> Self {
        let [width, height] = map.size();
        let mut layout = Self { layers: Vec::new(), count: 0 };
        for rect in [[0, 0, width, height]].into_iter().chain(map.bridges().map(|(_, bridge)| bridge.rect())) {
            layout.layers.push((layout.count, rect));
            layout.count += rect[2] * rect[3];
        }
        layout
    }

    /// For each node, 0 if it is not walkable, else 1 more than the number of the first node listed
    /// in its group. The planner's own group numbers may shift with every edit; these stay put.
    fn label(&self, nodes: &[DebugNode], group: impl Fn(&DebugNode) -> u32) -> Vec<u32> {
        let (mut labels, mut firsts) = (vec![0; self.count as usize], HashMap::new());
        for run in nodes.chunk_by(|a, b| group(a) == group(b)) {
            let label = *firsts.entry(group(&run[0])).or_insert(self.number(&run[0]) + 1);
            run.iter().for_each(|node| labels[self.number(node) as usize] = label);
        }
        labels
    }

    fn number(&self, node: &DebugNode) -> u32 {
        let (first, [x, y, width, _]) = self.layers[node.bridge.map_or(0, |bridge| bridge.index() + 1)];
        first + (node.cell[1] - y) * width + node.cell[0] - x
    }
}

/// Writes runs of (length, nodes skipped before it, label) that turn `old` into `new`, and then 0.
fn replace_labels(old: &mut Vec<u32>, new: Vec<u32>, changes: &mut Numbers) {
    old.resize(new.len(), 0);
    let (mut start, mut written) = (0, 0);
    for run in new.chunk_by(u32::eq) {
        let end = start + run.len();
        if old[start..end] != *run {
            changes.push_count(run.len());
            changes.push_count(start - written);
            changes.push(run[0].into());
            written = end;
        }
        start = end;
    }
    changes.push(0);
    *old = new;
}
