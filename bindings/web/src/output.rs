//! Values and errors for JavaScript.

use js_sys::{Array, Reflect};
use warpath::ErrorKind;
use wasm_bindgen::prelude::*;

pub type Result<T = ()> = std::result::Result<T, Failure>;

/// What JavaScript catches as a `WarpathError`.
pub struct Failure {
    kind: ErrorKind,
    message: String,
}

impl Failure {
    pub fn invalid(message: String) -> Self {
        Self { kind: ErrorKind::InvalidValue, message }
    }
}

impl From<warpath::Error> for Failure {
    fn from(error: warpath::Error) -> Self {
        Self { kind: error.kind(), message: error.to_string() }
    }
}

impl From<Failure> for JsValue {
    fn from(Failure { kind, message }: Failure) -> Self {
        let error = js_sys::Error::new(&message);
        error.set_name("WarpathError");
        set(&error, "kind", &format!("{kind:?}").into());
        error.into()
    }
}

pub fn set(object: &JsValue, key: &str, value: &JsValue) {
    // A new object takes any key.
    _ = Reflect::set(object, &key.into(), value);
}

/// A plain object.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {{
        let object = wasm_bindgen::JsValue::from(js_sys::Object::new());
        $($crate::output::set(&object, $key, &$value.into());)*
        object
    }};
}
pub(crate) use object;

pub fn array(values: impl IntoIterator<Item = impl Into<JsValue>>) -> JsValue {
    values.into_iter().map(Into::into).collect::<Array>().into()
}
