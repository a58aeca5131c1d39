//! Writes a language's classes and types from the table of calls.

mod javascript;
mod python;

use std::process::ExitCode;

use warpath_script::{Call, Field, Owner, Run, Style, Type, calls};

const LINE_LENGTH: usize = 110;

fn main() -> ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("js") => print!("{}", javascript::code()),
        Some("ts") => print!("{}", javascript::types()),
        Some("py") => print!("{}", python::module()),
        _ => {
            eprintln!("usage: declare js|ts|py");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

/// The calls of a class, or the functions, each with its index in the table.
fn calls_of(owner: Option<Owner>) -> impl Iterator<Item = (usize, &'static Call)> {
    calls().enumerate().filter(move |(_, call)| owner.map_or(call.owners.is_empty(), |it| call.owners.contains(&it)))
}

/// What a call works on, if it is given that as its first parameter.
fn given_world(call: &Call) -> Option<Field> {
    let is_given = call.style == Style::Constructor && !matches!(call.run, Run::Static(_));
    is_given.then_some(Field { name: "level", doc: "", kind: Type::World(Owner::Level) })
}

/// Has `declare` write every record and choice that the calls use, once each, and before whatever uses it.
fn named_types(mut declare: impl FnMut(&Type)) {
    fn visit(kind: &Type, seen: &mut Vec<&str>, declare: &mut impl FnMut(&Type)) {
        match kind {
            Type::List(inner) | Type::Sequence(inner) | Type::Optional(inner) => visit(inner, seen, declare),
            Type::Record { name, .. } | Type::Choice { name, .. } if !seen.contains(name) => {
                seen.push(name);
                if let Type::Record { fields, .. } = kind {
                    fields.iter().for_each(|field| visit(&field.kind, seen, declare));
                }
                declare(kind);
            }
            _ => {}
        }
    }
    let kinds = calls().flat_map(|call| (call.parameters)().into_iter().map(|it| it.kind).chain([(call.result)()]));
    let mut seen = Vec::new();
    kinds.for_each(|kind| visit(&kind, &mut seen, &mut declare));
}

/// The words of a comment, in lines that fit.
fn wrapped(doc: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in doc.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_LENGTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}
