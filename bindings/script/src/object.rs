//! Arguments with keys: plain objects in JavaScript, and keyword arguments or dictionaries in Python.

use crate::input::{Input, Name};
use crate::{Failure, Field, Result, Type, Value};

/// An object's entries, of which one that nothing takes is a mistake.
pub(crate) struct Fields<'a> {
    name: &'a Name<'a>,
    unread: Vec<&'a (String, Value<'a>)>,
}

impl<'a> Fields<'a> {
    pub fn read<T>(value: &'a Value, name: &'a Name, make: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let Value::Object(entries) = value else { return Err(name.must_be("an object")) };
        make(&mut Self { name, unread: entries.iter().collect() })
    }

    fn remove(&mut self, key: &str) -> Option<&'a Value<'a>> {
        let index = self.unread.iter().position(|(given, _)| self.name.language.spell(key).eq(given.chars()))?;
        Some(&self.unread.remove(index).1).filter(|value| !matches!(value, Value::Nothing))
    }

    pub fn take<T: Input>(&mut self, key: &str) -> Result<T> {
        let name = self.name.child(key);
        match self.remove(key) {
            Some(value) => T::read(value, &name),
            None => T::read(&Value::Nothing, &name)
                .map_err(|_| Failure::invalid(format!("`{}` lacks the key `{}`", self.name, name.language.name(key)))),
        }
    }

    pub fn finish(&self) -> Result {
        let unknown = self.unread.first();
        unknown
            .map_or(Ok(()), |(key, _)| Err(Failure::invalid(format!("`{}` has no use for the key `{key}`", self.name))))
    }
}

/// Implements `Input` for an object: its keys, and what is made of them. `$name` is its argument's, for errors.
macro_rules! object {
    (
        $(#[doc = $doc:literal])*
        $title:literal = $rust:ty $(, one of $([$($grouped:ident),*])*)?
        { $($(#[doc = $key_doc:literal])* $key:ident: $kind:ty,)* }
        |$name:pat_param| $make:expr
    ) => {
        impl $crate::input::Input for $rust {
            fn kind() -> $crate::Type {
                let fields = [$(<$kind as $crate::input::Input>::fields(stringify!($key), concat!($($key_doc),*))),*];
                let fields = fields.into_iter().flatten().collect();
                let one_of: &[&[&str]] = &[$($(&[$(stringify!($grouped)),*]),*)?];
                $crate::Type::Record { name: $title, doc: concat!($($doc),*), fields, is_argument: true, one_of }
            }

            fn read(value: &$crate::Value, name: &$crate::input::Name) -> $crate::Result<Self> {
                $crate::object::Fields::read(value, name, |fields| {
                    $(let $key = <$kind as $crate::input::Input>::take(fields, stringify!($key))?;)*
                    fields.finish()?;
                    let $name = name;
                    Ok($make)
                })
            }
        }
    };
}
pub(crate) use object;

type Setter<T> = Box<dyn Fn(T) -> T>;

/// A key that stands for one of a builder's methods.
pub(crate) struct Setting<T> {
    pub name: &'static str,
    pub doc: &'static str,
    pub kind: fn() -> Type,
    pub read: fn(&Value, &Name) -> Result<Setter<T>>,
}

pub(crate) trait Built: Sized + 'static {
    /// The type's name where its options are an argument by themselves.
    const TITLE: &str;
    const SETTINGS: &[Setting<Self>];
}

/// Lists the options of one of the library's builders: each key, its type, and the method that takes it.
macro_rules! settings {
    ($title:literal = $rust:ty { $($(#[doc = $doc:literal])* $key:ident: $kind:ty => $set:expr,)* }) => {
        impl $crate::object::Built for $rust {
            const TITLE: &str = $title;
            const SETTINGS: &[$crate::object::Setting<Self>] = &[$($crate::object::Setting {
                name: stringify!($key),
                doc: concat!($($doc),*),
                kind: <$kind as $crate::input::Input>::kind,
                read: |value, name| {
                    let given = <$kind as $crate::input::Input>::read(value, name)?;
                    let set: fn(Self, $kind) -> Self = $set;
                    Ok(Box::new(move |built| set(built, Clone::clone(&given))))
                },
            }),*];
        }
    };
}
pub(crate) use settings;

/// The options that a script gave for a builder. In an object, they lie among its other keys.
pub(crate) struct Options<T>(Vec<Setter<T>>);

impl<T> Options<T> {
    pub fn apply(&self, built: T) -> T {
        self.0.iter().fold(built, |built, set| set(built))
    }
}

impl<T: Built> Input for Options<T> {
    fn kind() -> Type {
        Type::Record { name: T::TITLE, doc: "", fields: Self::fields("", ""), is_argument: true, one_of: &[] }
            .optional()
    }

    fn read(value: &Value, name: &Name) -> Result<Self> {
        if matches!(value, Value::Nothing) {
            return Ok(Self(Vec::new()));
        }
        Fields::read(value, name, |fields| {
            let options = Self::take(fields, "")?;
            fields.finish().map(|()| options)
        })
    }

    fn fields(_: &str, _: &str) -> Vec<Field> {
        T::SETTINGS.iter().map(|key| Field { name: key.name, doc: key.doc, kind: (key.kind)().optional() }).collect()
    }

    fn take(fields: &mut Fields, _: &str) -> Result<Self> {
        let given = T::SETTINGS
            .iter()
            .filter_map(|key| fields.remove(key.name).map(|value| (key.read)(value, &fields.name.child(key.name))));
        given.collect::<Result<_>>().map(Self)
    }
}
