//! Reads what JavaScript passes. Nothing is coerced, and an error names the argument or key.

use js_sys::{Array, BigUint64Array, Object, Reflect};
use warpath::{ClassId, ObstacleId, Point, Target, UnitId};
use wasm_bindgen::prelude::*;

use crate::output::{Failure, Result};

pub trait Input: Sized {
    fn read(value: &JsValue, name: &str) -> Result<Self>;
}

pub fn read<T: Input>(value: &JsValue, name: &str) -> Result<T> {
    T::read(value, name)
}

/// An argument that must be a whole number. Taken as an integer, -1 or 0.5 would pass for another.
pub fn whole(number: f64, name: &str) -> Result<u32> {
    Some(number as u32)
        .filter(|&whole| f64::from(whole) == number)
        .ok_or_else(|| must_be(name, "a whole number from 0"))
}

pub fn must_be(name: &str, what: &str) -> Failure {
    Failure::invalid(format!("`{name}` must be {what}"))
}

impl Input for JsValue {
    fn read(value: &JsValue, _: &str) -> Result<Self> {
        Ok(value.clone())
    }
}

impl Input for f32 {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        value.as_f64().map(|number| number as f32).ok_or_else(|| must_be(name, "a number"))
    }
}

impl Input for u32 {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        whole(value.as_f64().unwrap_or(f64::NAN), name)
    }
}

impl Input for bool {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        value.as_bool().ok_or_else(|| must_be(name, "true or false"))
    }
}

macro_rules! read_ids {
    ($($id:ty),*) => {$(
        impl Input for $id {
            fn read(value: &JsValue, name: &str) -> Result<Self> {
                u64::try_from(value.clone()).map(Self::from_bits).map_err(|_| must_be(name, "an id"))
            }
        }
    )*};
}
read_ids!(UnitId, ClassId, ObstacleId);

impl<T: Input> Input for Vec<T> {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        let is_list = match value.dyn_ref::<BigUint64Array>() {
            // A view that has lost its memory has no bytes, and cannot be copied.
            Some(ids) if ids.byte_length() == 0 => return Ok(Vec::new()),
            Some(_) => true,
            None => value.is_array(),
        };
        if !is_list {
            return Err(must_be(name, "an array"));
        }
        // It is copied first, since it may be a column, which the next allocation can move.
        Array::from(value).iter().map(|entry| read(&entry, name)).collect()
    }
}

impl<T: Input, const N: usize> Input for [T; N] {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        Vec::read(value, name)?.try_into().map_err(|_| must_be(name, &format!("{N} numbers")))
    }
}

impl Input for Point {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        match Vec::<f32>::read(value, name)?[..] {
            [x, y] => Ok([x, y].into()),
            [x, y, height] => Ok(Self::at_height([x, y], height)),
            _ => Err(must_be(name, "[x, y] or [x, y, height]")),
        }
    }
}

impl Input for Target {
    fn read(value: &JsValue, name: &str) -> Result<Self> {
        if value.is_bigint() { read(value, name).map(Self::Obstacle) } else { read(value, name).map(Self::Point) }
    }
}

/// An object of options, in which a key that nothing reads is a mistake.
pub struct Fields<'a> {
    object: &'a JsValue,
    name: &'a str,
    unread: Vec<String>,
}

impl<'a> Fields<'a> {
    pub fn read<T>(object: &'a JsValue, name: &'a str, build: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut fields = Self { object, name, unread: keys(object, name)? };
        let value = build(&mut fields)?;
        match fields.unread.first() {
            Some(key) => Err(Failure::invalid(format!("`{name}` has no use for the key `{key}`"))),
            None => Ok(value),
        }
    }

    pub fn optional<T: Input>(&mut self, key: &str) -> Result<Option<T>> {
        self.unread.retain(|unread| unread != key);
        let value = Reflect::get(self.object, &key.into()).unwrap_or_default();
        (!value.is_undefined()).then(|| read(&value, &format!("{}.{key}", self.name))).transpose()
    }

    pub fn needed<T: Input>(&mut self, key: &str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| Failure::invalid(format!("`{}` lacks the key `{key}`", self.name)))
    }

    /// Changes a value by one of its builder's methods, if the key is there.
    pub fn apply<T, V: Input>(&mut self, value: T, key: &str, with: impl FnOnce(T, V) -> T) -> Result<T> {
        Ok(match self.optional(key)? {
            Some(option) => with(value, option),
            None => value,
        })
    }
}

pub fn keys(object: &JsValue, name: &str) -> Result<Vec<String>> {
    let object = Object::try_from(object).ok_or_else(|| must_be(name, "an object"))?;
    Ok(Object::keys(object).iter().filter_map(|key| key.as_string()).collect())
}
