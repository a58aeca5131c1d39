//! warpath for JavaScript: runs the calls of `bindings/script`. Only `world.js` uses what this exports.

mod input;
mod output;

use std::sync::LazyLock;

use warpath_script::{Call, Failure, Language, Run, World, calls};
use wasm_bindgen::prelude::*;

static CALLS: LazyLock<Vec<&Call>> = LazyLock::new(|| calls().collect());

/// What a `Level` or a `Sim` holds.
#[wasm_bindgen]
pub struct Handle(World);

#[wasm_bindgen]
impl Handle {
    /// Runs the call with this index in the table.
    pub fn call(&mut self, index: usize, values: &js_sys::Array) -> Result<JsValue, JsValue> {
        run(index, Some(&mut self.0), values)
    }
}

/// The same for a call that has no world.
#[wasm_bindgen(js_name = callStatic)]
pub fn call_static(index: usize, values: &js_sys::Array) -> Result<JsValue, JsValue> {
    run(index, None, values)
}

fn run(index: usize, world: Option<&mut World>, values: &js_sys::Array) -> Result<JsValue, JsValue> {
    let values: Vec<_> = values.iter().map(input::value).collect();
    let outcome = match (CALLS[index].run, world) {
        (Run::Static(call), _) => call(&values, Language::JavaScript),
        (Run::Read(call), Some(world)) => call(world, &values, Language::JavaScript),
        (Run::Change(call), Some(world)) => call(world, &values, Language::JavaScript),
        (_, None) => Err(Failure::invalid("this call needs a Level or a Sim")),
    };
    outcome.map(output::value).map_err(|failure| output::error(&format!("{:?}", failure.kind), &failure.message))
}

/// Has a panic pass its message on as an error, since the trap that follows has none.
#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics(listener: js_sys::Function) {
    thread_local!(static LISTENER: std::cell::OnceCell<js_sys::Function> = const { std::cell::OnceCell::new() });
    LISTENER.with(|slot| _ = slot.set(listener));
    std::panic::set_hook(Box::new(|panic| {
        let error = output::error("Panic", &format!("warpath met a bug: {panic}"));
        LISTENER.with(|slot| _ = slot.get().map(|listener| listener.call1(&JsValue::UNDEFINED, &error)));
    }));
}
