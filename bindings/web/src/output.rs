//! The calls' results, as JavaScript's values.

use std::cell::RefCell;
use std::collections::BTreeMap;

use js_sys::{
    Array, BigInt64Array, BigUint64Array, Float32Array, Float64Array, Int32Array, Object, Reflect, Uint8Array,
    Uint32Array, WebAssembly,
};
use warpath_script::{Element, Language, Value};
use wasm_bindgen::prelude::*;

use crate::Handle;

pub fn value(result: Value) -> JsValue {
    match result {
        Value::Nothing | Value::Object(_) | Value::Other => JsValue::UNDEFINED,
        Value::Bool(truth) => truth.into(),
        Value::Number(number) => number.into(),
        Value::Id(id) => id.into(),
        Value::Count(count) => (count as f64).into(),
        Value::Text(text) => JsValue::from_str(&text),
        Value::Bytes(bytes) => Uint8Array::new_from_slice(&bytes).into(),
        Value::Array(array) => typed_array(&array),
        Value::List(values) | Value::Tuple(values) => values.into_iter().map(value).collect::<Array>().into(),
        Value::Record(entries) => {
            let object = Object::new().into();
            entries.into_iter().for_each(|(name, entry)| set(&object, name, &value(entry)));
            object
        }
        Value::World(world) => Handle(world).into(),
    }
}

/// A `WarpathError`.
pub fn error(kind: &str, message: &str) -> JsValue {
    let error = js_sys::Error::new(message);
    error.set_name("WarpathError");
    set(&error, "kind", &kind.into());
    error.into()
}

fn set(object: &JsValue, name: &'static str, value: &JsValue) {
    // Making a key's string takes longer than all else.
    thread_local!(static KEYS: RefCell<BTreeMap<&'static str, JsValue>> = RefCell::default());
    KEYS.with_borrow_mut(|keys| {
        let key = keys.entry(name).or_insert_with(|| Language::JavaScript.name(name).into());
        // A new object takes any key.
        _ = Reflect::set(object, key, value);
    });
}

fn typed_array(array: &warpath_script::Array) -> JsValue {
    let (bytes, size) = (array.bytes(), array.element.size());
    // Ids are pairs of 32-bit words, which need not lie where a 64-bit array can begin.
    let (buffer, start) = if array.is_lent && bytes.as_ptr().addr().is_multiple_of(size) {
        (wasm_bindgen::memory().unchecked_into::<WebAssembly::Memory>().buffer(), bytes.as_ptr().addr() as u32)
    } else {
        (Uint8Array::new_from_slice(bytes).buffer().into(), 0)
    };
    let length = (bytes.len() / size) as u32;
    match array.element {
        Element::U8 => Uint8Array::new_with_byte_offset_and_length(&buffer, start, length).into(),
        Element::I32 => Int32Array::new_with_byte_offset_and_length(&buffer, start, length).into(),
        Element::U32 => Uint32Array::new_with_byte_offset_and_length(&buffer, start, length).into(),
        Element::I64 => BigInt64Array::new_with_byte_offset_and_length(&buffer, start, length).into(),
        Element::U64 => BigUint64Array::new_with_byte_offset_and_length(&buffer, start, length).into(),
        Element::F32 => Float32Array::new_with_byte_offset_and_length(&buffer, start, length).into(),
        Element::F64 => Float64Array::new_with_byte_offset_and_length(&buffer, start, length).into(),
    }
}
