//! The changes that a level and a simulation both take.

use warpath::{AvoidanceId, BridgeId, LinkId, ObstacleId};
use wasm_bindgen::prelude::*;

use crate::input::{read, whole};
use crate::level::Level;
use crate::output::Result;
use crate::sim::Sim;
use crate::types::{JsArea, JsAxis, JsClass, JsLink, JsNumbers, JsShape, JsTerrain};

macro_rules! edits {
    ($world:ident) => {
        #[wasm_bindgen]
        impl $world {
            /// Adds a kind of unit, and gives its id.
            #[wasm_bindgen(js_name = addClass)]
            pub fn add_class(&mut self, options: &JsClass) -> Result<u64> {
                Ok(self.inner.add_class(read(options, "class")?)?.to_bits())
            }

            /// Sets the terrain of some cells.
            #[wasm_bindgen(js_name = setTerrain)]
            pub fn set_terrain(&mut self, rect: &JsArea, terrain: &JsTerrain) -> Result {
                Ok(self.inner.set_terrain(read(rect, "rect")?, read(terrain, "terrain")?)?)
            }

            /// Sets the height of the ground in some cells.
            #[wasm_bindgen(js_name = setHeight)]
            pub fn set_height(&mut self, rect: &JsArea, height: f32) -> Result {
                Ok(self.inner.set_height(read(rect, "rect")?, height)?)
            }

            /// Removes or restores the ground in some cells.
            #[wasm_bindgen(js_name = setSolid)]
            pub fn set_solid(&mut self, rect: &JsArea, solid: bool) -> Result {
                Ok(self.inner.set_solid(read(rect, "rect")?, solid)?)
            }

            /// Slopes some cells evenly between those just before and just after them.
            #[wasm_bindgen(js_name = addRamp)]
            pub fn add_ramp(&mut self, rect: &JsArea, axis: &JsAxis) -> Result {
                Ok(self.inner.add_ramp(read(rect, "rect")?, read(axis, "axis")?)?)
            }

            /// Removes a bridge's deck. Units on it drop to the ground, or leave the simulation.
            #[wasm_bindgen(js_name = destroyBridge)]
            pub fn destroy_bridge(&mut self, bridge: u64) -> Result {
                Ok(self.inner.destroy_bridge(BridgeId::from_bits(bridge))?)
            }

            /// Puts a bridge's deck back.
            #[wasm_bindgen(js_name = repairBridge)]
            pub fn repair_bridge(&mut self, bridge: u64) -> Result {
                Ok(self.inner.repair_bridge(BridgeId::from_bits(bridge))?)
            }

            /// Places an obstacle on the ground layer, and gives its id.
            #[wasm_bindgen(js_name = placeObstacle)]
            pub fn place_obstacle(&mut self, shape: &JsShape) -> Result<u64> {
                Ok(self.inner.place_obstacle(read(shape, "shape")?)?.to_bits())
            }

            /// Places an obstacle that does not exist for some teams, and gives its id.
            #[wasm_bindgen(js_name = placeGate)]
            pub fn place_gate(&mut self, shape: &JsShape, teams: &JsNumbers) -> Result<u64> {
                Ok(self.inner.place_gate(read(shape, "shape")?, &read::<Vec<_>>(teams, "teams")?)?.to_bits())
            }

            /// Opens a gate to some teams, and shuts it to all others.
            #[wasm_bindgen(js_name = setGate)]
            pub fn set_gate(&mut self, gate: u64, teams: &JsNumbers) -> Result {
                Ok(self.inner.set_gate(ObstacleId::from_bits(gate), &read::<Vec<_>>(teams, "teams")?)?)
            }

            /// Removes an obstacle or a gate.
            #[wasm_bindgen(js_name = removeObstacle)]
            pub fn remove_obstacle(&mut self, obstacle: u64) -> Result {
                Ok(self.inner.remove_obstacle(ObstacleId::from_bits(obstacle))?)
            }

            /// Adds a ladder, drop or teleporter, and gives its id.
            #[wasm_bindgen(js_name = addLink)]
            pub fn add_link(&mut self, options: &JsLink) -> Result<u64> {
                Ok(self.inner.add_link(read(options, "link")?)?.to_bits())
            }

            /// Opens or closes a link. Units that are on it finish crossing.
            #[wasm_bindgen(js_name = setLinkOpen)]
            pub fn set_link_open(&mut self, link: u64, open: bool) -> Result {
                let link = LinkId::from_bits(link);
                Ok(if open { self.inner.open_link(link) } else { self.inner.close_link(link) }?)
            }

            /// Removes a link. Units that are on it finish crossing.
            #[wasm_bindgen(js_name = removeLink)]
            pub fn remove_link(&mut self, link: u64) -> Result {
                Ok(self.inner.remove_link(LinkId::from_bits(link))?)
            }

            /// Has a team's paths go up to `cost` cells farther to spare a unit one cell inside an area. Gives its id.
            #[wasm_bindgen(js_name = addAvoidance)]
            pub fn add_avoidance(&mut self, team: f64, shape: &JsShape, cost: f32) -> Result<u64> {
                Ok(self.inner.add_avoidance(whole(team, "team")?, read(shape, "shape")?, cost)?.to_bits())
            }

            /// Removes an area to avoid.
            #[wasm_bindgen(js_name = removeAvoidance)]
            pub fn remove_avoidance(&mut self, area: u64) -> Result {
                Ok(self.inner.remove_avoidance(AvoidanceId::from_bits(area))?)
            }
        }
    };
}

edits!(Level);
edits!(Sim);
