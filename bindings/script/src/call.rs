//! One entry of the table of calls.

use crate::input::{Input, Name};
use crate::output::Output;
use crate::{Field, Language, Owner, Result, Type, Value, World};

pub struct Call {
    pub name: &'static str,
    pub doc: &'static str,
    /// The classes that have it. With none it is a function.
    pub owners: &'static [Owner],
    pub style: Style,
    pub parameters: fn() -> Vec<Field>,
    pub result: fn() -> Type,
    pub run: Run,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Method,
    /// A method that may take long, so that Python lets its other threads run meanwhile.
    Long,
    Getter,
    /// If it reads a world, that is the level which it is given first.
    Constructor,
}

#[derive(Clone, Copy)]
pub enum Run {
    Static(fn(&[Value], Language) -> Result<Value<'static>>),
    Read(for<'a> fn(&'a World, &[Value], Language) -> Result<Value<'a>>),
    Change(for<'a> fn(&'a mut World, &[Value], Language) -> Result<Value<'a>>),
}

pub(crate) fn argument<T: Input>(value: Option<&Value>, language: Language, key: &str) -> Result<T> {
    T::read(value.unwrap_or(&Value::Nothing), &Name { language, parent: None, key })
}

/// A list of calls that work on the same thing. Each begins with its style: `fn`, `long`, `get` or `new`.
macro_rules! table {
    (
        $owners:tt $run:ident $part:tt;
        $($(#[doc = $doc:literal])* $style:ident $name:ident($($parameter:ident: $kind:ty),* $(,)?) -> $result:ty $body:block)*
    ) => {
        &[$($crate::Call {
            name: stringify!($name),
            doc: concat!($($doc),*),
            owners: $crate::call::table!(@owners $owners),
            style: $crate::call::table!(@style $style),
            parameters: || vec![$($crate::Field {
                name: stringify!($parameter),
                doc: "",
                kind: <$kind as $crate::input::Input>::kind(),
            }),*],
            result: <$result as $crate::output::Output>::kind,
            run: $crate::call::table!(@run $run $part |values, language| {
                let _given = (&mut values.iter(), language);
                $(let $parameter: $kind = $crate::call::argument(_given.0.next(), _given.1, stringify!($parameter))?;)*
                let result: $result = $body;
                Ok($crate::output::Output::into_value(result))
            }),
        }),*]
    };
    (@owners [$($owner:ident),*]) => { &[$($crate::Owner::$owner),*] };
    (@style fn) => { $crate::Style::Method };
    (@style long) => { $crate::Style::Long };
    (@style get) => { $crate::Style::Getter };
    (@style new) => { $crate::Style::Constructor };
    (@run uses () |$values:ident, $language:ident| $body:block) => { $crate::Run::Static(|$values, $language| $body) };
    (@run reads ($it:ident: $part:ty) |$values:ident, $language:ident| $body:block) => {
        $crate::Run::Read(|world, $values, $language| {
            let $it = <$part as $crate::world::Part>::of(world)?;
            $body
        })
    };
    (@run changes ($it:ident: $part:ty) |$values:ident, $language:ident| $body:block) => {
        $crate::Run::Change(|world, $values, $language| {
            let $it = <$part as $crate::world::Part>::of_mut(world)?;
            $body
        })
    };
}
pub(crate) use table;

/// A table of calls that each stand for a `Command`. A list of commands has them too, and there they give nothing.
macro_rules! commands {
    (
        [$($owner:ident),*];
        $($(#[doc = $doc:literal])* $style:ident $name:ident $parameters:tt -> $result:ty $command:block)*
    ) => {
        $crate::call::table! {
            [$($owner,)* Commands] changes(world: $crate::World);
            $($(#[doc = $doc])* $style $name $parameters -> $crate::made::Made<$result> {
                $crate::made::Made::new(world.perform($command)?)
            })*
        }
    };
}
pub(crate) use commands;

impl Call {
    /// Its result as a method of a class.
    pub fn result_in(&self, owner: Option<Owner>) -> Type {
        let is_kept = owner == Some(Owner::Commands) && self.owners.len() > 1;
        if is_kept { <() as Output>::kind() } else { (self.result)() }
    }
}
