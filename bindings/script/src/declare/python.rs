//! The Python package's classes and types.

use warpath_script::Language::Python;
use warpath_script::{Call, Field, Owner, Run, Style, Type};

use crate::{calls_of, given_world, joined, named_types, wrapped};

/// Python's constants and aliases from the preamble.
const PREAMBLE_NAMES: [&str; 8] = ["NO_ID", "Aim", "Area", "FormationShape", "Ids", "Point", "Target", "Terrain"];
const INDENT: &str = "    ";

pub fn module() -> String {
    let mut text = String::from(include_str!("preamble.py"));
    let mut names: Vec<String> = PREAMBLE_NAMES.map(String::from).into();
    named_types(|kind| {
        names.push(spelt(kind));
        text += &declaration(kind);
    });
    for (index, call) in calls_of(None) {
        names.push(call.name.into());
        text += &format!("\n\n{}", function(index, call, None));
    }
    for owner in Owner::ALL {
        names.push(format!("{owner:?}"));
        text += &format!("\n\nclass {owner:?}({}):\n{}", base(owner), indented(&docstring(owner.doc())));
        text.extend(
            calls_of(Some(owner)).map(|(index, call)| format!("\n{}", indented(&function(index, call, Some(owner))))),
        );
    }
    text + &format!("\n\n__all__ = [\n{}]\n", joined(names.iter().map(|name| format!("{INDENT}{name:?},\n")), ""))
}

fn base(owner: Owner) -> &'static str {
    match owner {
        Owner::Level => "LevelBase",
        Owner::Sim => "SimBase",
        Owner::Commands => "World",
    }
}

fn declaration(kind: &Type) -> String {
    match kind {
        Type::Choice { name, words } => {
            format!("\n\n{name}: TypeAlias = Literal[{}]\n", joined(words.iter().map(|it| format!("{it:?}")), ", "))
        }
        Type::Record { name, doc, fields, is_argument, .. } => {
            let keys = fields.iter().map(|key| {
                let may_lack = *is_argument && matches!(key.kind, Type::Optional(_));
                let kind = if may_lack { format!("NotRequired[{}]", spelt(&key.kind)) } else { spelt(&key.kind) };
                format!("{}: {kind}\n{}", Python.name(key.name), docstring(key.doc))
            });
            format!("\n\nclass {name}(TypedDict):\n{}", indented(&(docstring(doc) + &joined(keys, ""))))
        }
        _ => String::new(),
    }
}

/// A last parameter that is a call's own options comes as keyword arguments. A shape or a filter stays a dictionary.
fn keywords(field: &Field) -> Option<&'static str> {
    let Type::Record { name, .. } = field.kind.required() else { return None };
    (!matches!(field.name, "shape" | "teams")).then_some(name)
}

fn function(index: usize, call: &Call, owner: Option<Owner>) -> String {
    let (given, result, is_static) = ((call.parameters)(), call.result_in(owner), matches!(call.run, Run::Static(_)));
    let (decorator, receiver) = match call.style {
        _ if owner.is_none() => ("", None),
        Style::Getter => ("@property\n", Some("self")),
        Style::Method | Style::Long if is_static => ("@classmethod\n", Some("cls")),
        _ => ("", Some("self")),
    };
    let level = given_world(call);
    let parameters = level.iter().chain(&given).map(|field| {
        let (name, is_optional) = (Python.name(field.name), matches!(field.kind, Type::Optional(_)));
        match keywords(field) {
            Some(record) => format!("**{name}: Unpack[{record}]"),
            None => format!("{name}: {}{}", spelt(&field.kind), if is_optional { " = None" } else { "" }),
        }
    });
    let parameters = joined(receiver.map(String::from).into_iter().chain(parameters), ", ");

    let world = level.map_or("self", |level| level.name);
    let handle = if is_static { "None".into() } else { format!("{world}._handle") };
    let arguments = joined(given.iter().map(|field| format!(", {}", Python.name(field.name))), "");
    let made = format!("call({index}, {handle}{arguments})");
    let (name, result, statement) = match result {
        _ if call.style == Style::Constructor => ("__init__", "None".into(), format!("self._handle = {made}")),
        Type::World(_) => (call.name, "Self".into(), format!("return {}._wrap({made})", receiver.unwrap_or("self"))),
        Type::Spelt(_, "None") => (call.name, "None".into(), made),
        _ => (call.name, spelt(&result), format!("return {made}")),
    };
    format!("{decorator}def {name}({parameters}) -> {result}:\n{}", indented(&(docstring(call.doc) + &statement)))
}

fn spelt(kind: &Type) -> String {
    match kind {
        Type::Spelt(_, name) | Type::Choice { name, .. } | Type::Record { name, .. } => (*name).into(),
        Type::Array(element) => format!("NDArray[np.{}]", element.dtype()),
        Type::List(inner) => format!("list[{}]", spelt(inner)),
        Type::Sequence(inner) => format!("Sequence[{}]", spelt(inner)),
        Type::Optional(inner) => format!("{} | None", spelt(inner)),
        Type::World(owner) => format!("{owner:?}"),
    }
}

fn docstring(doc: &str) -> String {
    if doc.is_empty() { String::new() } else { format!("\"\"\"{}\"\"\"\n", wrapped(doc).join("\n")) }
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("{INDENT}{line}\n")).collect()
}
