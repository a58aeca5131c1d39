//! The passes that take the awake units through one step.
//!
//! `desire` says what each unit wants, and writes its body. The bodies are sorted by place. Then, a
//! `batch` at a time, `contacts` finds how each answers its neighbours, `motion` moves it, and `judge` applies the `rules`.

mod batch;
mod bodies;
mod body;
mod contacts;
mod desire;
mod frame;
mod heading;
mod judge;
mod motion;
mod mover;
mod passes;
mod picked;
mod rules;
mod storeys;
mod vehicle;

pub(crate) use frame::{Notes, Verdict};
pub(crate) use passes::Steering;
