//! warpath for languages without static types. Every call is written once, in `calls`, on plain [`Value`]s.
//!
//! `bindings/web` and `bindings/python` convert their language's values, and the program `declare` writes their
//! classes and types from the same table.

mod array;
mod call;
mod calls;
mod failure;
mod input;
mod made;
mod object;
mod options;
mod output;
mod paths;
mod results;
mod types;
mod value;
mod world;

pub use array::{Array, Element};
pub use call::{Call, Run, Style};
pub use calls::calls;
pub use failure::{Failure, Result};
pub use types::{Field, Type};
pub use value::{Language, Value};
pub use world::{Owner, World};
