//! The npm package's classes, and their TypeScript declarations.

use warpath_script::Language::JavaScript;
use warpath_script::{Call, Field, Owner, Run, Style, Type};

use crate::{calls_of, given_world, joined, named_types, wrapped};

pub fn code() -> String {
    let mut text = String::from("import { World, call, wrap } from \"./world.js\";\n\n");
    text += "export { NO_ID, initSync, init as default } from \"./world.js\";\n\n";
    text.extend(calls_of(None).map(|(index, call)| format!("export function {}\n", body(index, call))));
    for owner in Owner::ALL {
        text += &format!("\nexport class {owner:?} extends World {{\n");
        text.extend(calls_of(Some(owner)).map(|(index, call)| format!("  {}{}\n", prefix(call), body(index, call))));
        text += "}\n";
    }
    text
}

fn prefix(call: &Call) -> &'static str {
    match (call.style, call.run) {
        (Style::Constructor, _) => "",
        (Style::Getter, _) => "get ",
        (_, Run::Static(_)) => "static ",
        _ => "",
    }
}

fn title(call: &Call) -> String {
    JavaScript.name(if call.style == Style::Constructor { "constructor" } else { call.name })
}

fn body(index: usize, call: &Call) -> String {
    let names = |fields: Vec<Field>| joined(fields.iter().map(|field| JavaScript.name(field.name)), ", ");
    let this = if matches!(call.run, Run::Static(_)) { "null" } else { "this" };
    let world = given_world(call).map_or(this, |world| world.name);
    let made = format!("call({index}, {world}, [{}])", names((call.parameters)()));
    let statement = match (call.result)() {
        _ if call.style == Style::Constructor => format!("super({made})"),
        Type::World(owner) => format!("return wrap({owner:?}, {made})"),
        _ => format!("return {made}"),
    };
    format!("{}({}) {{ {statement}; }}", title(call), names(parameters(call)))
}

fn parameters(call: &Call) -> Vec<Field> {
    given_world(call).into_iter().chain((call.parameters)()).collect()
}

pub fn types() -> String {
    let mut text = String::from(include_str!("preamble.d.ts"));
    named_types(|kind| match kind {
        Type::Choice { name, words } => {
            text += &format!("\nexport type {name} = {};\n", joined(words.iter().map(|it| format!("{it:?}")), " | "));
        }
        Type::Record { name, doc, fields, is_argument, one_of } => {
            let groups = one_of.iter().map(|group| {
                let keys = fields.iter().filter(|key| group.contains(&key.name));
                block(keys, |key| format!("{}: {}", JavaScript.name(key.name), spelt(key.kind.required())))
            });
            let others = fields.iter().filter(|key| !one_of.concat().contains(&key.name));
            let others = block(others, |key| field(key, *is_argument));
            text += &format!("\n{}export ", comment(doc, ""));
            text += &match one_of {
                [] => format!("interface {name} {others}\n"),
                _ => format!("type {name} = ({}) & {others};\n", joined(groups, " | ")),
            };
        }
        _ => {}
    });
    text.extend(
        calls_of(None)
            .map(|(_, call)| format!("\n{}export function {};\n", comment(call.doc, ""), signature(call, None))),
    );
    for owner in Owner::ALL {
        text += &format!("\n{}export class {owner:?} extends World {{\n", comment(owner.doc(), ""));
        for (_, call) in calls_of(Some(owner)) {
            text += &format!("{}  {}{};\n", comment(call.doc, "  "), prefix(call), signature(call, Some(owner)));
        }
        text += "}\n";
    }
    text
}

fn block<'a>(keys: impl Iterator<Item = &'a Field>, declare: impl Fn(&Field) -> String) -> String {
    format!("{{\n{}}}", joined(keys.map(|key| format!("{}  {};\n", comment(key.doc, "  "), declare(key))), ""))
}

fn signature(call: &Call, owner: Option<Owner>) -> String {
    let start = format!("{}({})", title(call), joined(parameters(call).iter().map(|it| field(it, true)), ", "));
    if call.style == Style::Constructor { start } else { format!("{start}: {}", spelt(&call.result_in(owner))) }
}

fn field(field: &Field, is_argument: bool) -> String {
    let mark = if is_argument && matches!(field.kind, Type::Optional(_)) { "?" } else { "" };
    format!("{}{mark}: {}", JavaScript.name(field.name), spelt(&field.kind))
}

fn spelt(kind: &Type) -> String {
    match kind {
        Type::Spelt(name, _) | Type::Choice { name, .. } | Type::Record { name, .. } => (*name).into(),
        Type::Array(element) => element.typed_array().into(),
        Type::List(inner) => format!("Array<{}>", spelt(inner)),
        Type::Sequence(inner) => format!("ReadonlyArray<{}>", spelt(inner)),
        Type::Optional(inner) => format!("{} | undefined", spelt(inner)),
        Type::World(owner) => format!("{owner:?}"),
    }
}

fn comment(doc: &str, indent: &str) -> String {
    if doc.is_empty() {
        return String::new();
    }
    format!("{indent}/** {} */\n", wrapped(doc).join(&format!("\n{indent} * ")))
}
