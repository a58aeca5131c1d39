//! JavaScript's values, as the calls read them.

use js_sys::{Array, ArrayBuffer, Object, Reflect, Symbol, Uint8Array};
use warpath_script::{Element, Value};
use wasm_bindgen::prelude::*;

/// `world.js` has copied any view of the module's own memory, which an allocation here could move.
pub fn value(given: JsValue) -> Value<'static> {
    if let Some(number) = given.as_f64() {
        Value::Number(number)
    } else if given.is_bigint() {
        u64::try_from(given).map_or(Value::Other, Value::Id)
    } else if given.is_array() {
        Value::List(given.unchecked_ref::<Array>().iter().map(value).collect())
    } else if given.is_null_or_undefined() {
        Value::Nothing
    } else if ArrayBuffer::is_view(&given) {
        typed_array(given.unchecked_ref())
    } else if let Some(object) = Object::try_from(&given) {
        let entries = Object::entries(object).into_iter().map(JsCast::unchecked_into::<Array>);
        Value::Object(
            entries.map(|entry| (entry.get(0).as_string().unwrap_or_default(), value(entry.get(1)))).collect(),
        )
    } else if let Some(truth) = given.as_bool() {
        Value::Bool(truth)
    } else {
        given.as_string().map_or(Value::Other, |text| Value::Text(text.into()))
    }
}

/// It may be any typed array, since they all have the same properties.
fn typed_array(view: &Uint8Array) -> Value<'static> {
    let name = Reflect::get(view, &Symbol::to_string_tag()).ok().and_then(|name| name.as_string()).unwrap_or_default();
    let name = name.replace("Clamped", "");
    // One that has lost its memory has no bytes, and cannot be viewed again.
    if view.byte_length() == 0 {
        return Value::Array(warpath_script::Array::new(Element::U8, None, []));
    }
    match Element::ALL.into_iter().find(|element| element.typed_array() == name) {
        Some(element) => {
            let bytes =
                Uint8Array::new_with_byte_offset_and_length(&view.buffer(), view.byte_offset(), view.byte_length());
            Value::Array(warpath_script::Array::new(element, None, bytes.to_vec()))
        }
        None if name == "DataView" => Value::Other,
        None => value(Array::from(view).into()),
    }
}
