//! The C++ header: a class for each handle, and a function for each call.

use crate::signatures::{Call, HANDLES, Interface, Parameter, Role};

pub fn text(interface: &Interface) -> String {
    let (start, end) = include_str!("frame.hpp").split_once("// CALLS\n").unwrap_or_default();
    let mut text = String::from(start);
    text.extend(interface.types.iter().map(|name| format!("using {name} = Warpath{name};\n")));
    let functions = |handles: bool| {
        let uses_handles = |call: &Call| call.parameters.iter().any(|it| HANDLES.contains(&it.kind.as_str()));
        let calls = interface.calls.iter().filter(move |call| owner(call).is_none() && uses_handles(call) == handles);
        calls.map(|call| function(call, interface, ""))
    };
    text.extend(functions(false));
    for handle in HANDLES {
        let free = format!("warpath_{}_free", handle.to_lowercase());
        text += &format!(
            "\nclass {handle} : public Handle<Warpath{handle}, {free}> {{\n  public:\n    using Handle::Handle;\n"
        );
        let methods = interface.calls.iter().filter(|call| owner(call) == Some(handle));
        text.extend(methods.map(|call| function(call, interface, "    ")));
        text += "};\n";
    }
    text.extend(functions(true));
    let ids = interface.types.iter().filter(|name| name.ends_with("Id")).map(|name| {
        let same = if name == "OrderId" { "a.number == b.number" } else { "a.index == b.index && a.check == b.check" };
        format!("inline bool operator==(Warpath{name} a, Warpath{name} b) {{ return {same}; }}\n")
    });
    text + &end.replace("// IDS\n", &ids.collect::<String>())
}

fn owner(call: &Call) -> Option<&str> {
    call.receiver().filter(|_| !call.name.ends_with("_new")).map(|receiver| receiver.kind.as_str())
}

/// `order_init` becomes `make_order`, `sim_new` becomes `new_sim`, and a method drops its class's name.
fn title(call: &Call) -> String {
    let name = &call.name;
    match (name.strip_suffix("_init"), name.strip_suffix("_new"), owner(call)) {
        (Some(what), ..) => format!("make_{what}"),
        (_, Some(what), _) => format!("new_{what}"),
        (.., Some(class)) => name.strip_prefix(&format!("{}_", class.to_lowercase())).unwrap_or(name).into(),
        _ => name.clone(),
    }
}

fn spelt(kind: &str) -> &str {
    match kind {
        "f32" => "float",
        "u8" => "uint8_t",
        "i32" => "int32_t",
        "u32" => "uint32_t",
        "u64" => "uint64_t",
        "usize" => "size_t",
        _ => kind,
    }
}

/// What one parameter of C becomes.
#[derive(Default)]
struct Parts {
    parameter: Option<String>,
    local: Option<String>,
    argument: String,
    /// A type and a value.
    result: Option<(String, String)>,
}

fn parts(call: &Call, parameter: &Parameter, interface: &Interface) -> Parts {
    let (name, kind) = (&parameter.name, spelt(&parameter.kind));
    let given = |parameter, argument| Parts { parameter: Some(parameter), argument, ..Parts::default() };
    let made = |local, argument, result| Parts { parameter: None, local: Some(local), argument, result: Some(result) };
    let counted = Some(format!("size_t {name}_count;"));
    let out = if interface.optional.contains(&parameter.kind) {
        (format!("std::optional<{kind}>"), format!("{name}.exists ? std::optional({name}) : std::nullopt"))
    } else {
        (kind.into(), name.clone())
    };
    match parameter.role {
        Role::Value => given(format!("{kind} {name}"), name.clone()),
        Role::Ref if kind == "Config" => given(format!("const Config &{name} = make_config()"), format!("&{name}")),
        Role::Ref if !HANDLES.contains(&kind) => given(format!("const {kind} &{name}"), format!("&{name}")),
        Role::Ref => given(format!("const {kind} &{name}"), format!("{name}.get()")),
        Role::Mut => given(format!("{kind} &{name}"), format!("{name}.get()")),
        Role::List => given(format!("std::span<const {kind}> {name}"), format!("{name}.data(), {name}.size()")),
        Role::Buffer => Parts {
            local: counted,
            result: Some(("size_t".into(), format!("{name}_count"))),
            ..given(format!("std::span<{kind}> {name}"), format!("{name}.data(), {name}.size(), &{name}_count"))
        },
        Role::Results => {
            let list = call.counter().filter(|counter| counter.role == Role::List);
            let count = list.map_or("count".into(), |list| format!("{}.size()", list.name));
            let list = format!("std::vector<{kind}>");
            made(format!("{list} {name}({count});"), format!("{name}.data()"), (list, name.clone()))
        }
        Role::Out => made(format!("{kind} {name}{{}};"), format!("&{name}"), out),
        Role::SizedOut => made(format!("{kind} {name}{{}};"), format!("&{name}, sizeof {name}"), out),
        Role::NewHandle => {
            made(format!("Warpath{kind} *{name};"), format!("&{name}"), (kind.into(), format!("{kind}({name})")))
        }
        Role::Lent => made(
            format!("const {kind} *{name}; size_t {name}_count;"),
            format!("&{name}, &{name}_count"),
            (format!("std::span<const {kind}>"), format!("{{{name}, {name}_count}}")),
        ),
    }
}

fn function(call: &Call, interface: &Interface, indent: &str) -> String {
    let mut all: Vec<_> = call.parameters.iter().map(|parameter| parts(call, parameter, interface)).collect();
    let (start, end) = match owner(call).map(|_| call.parameters[0].role) {
        Some(role) => {
            all[0] = Parts { argument: "get()".into(), ..Parts::default() };
            ("", if role == Role::Ref { " const" } else { "" })
        }
        None => ("inline ", ""),
    };
    let (kinds, values): (Vec<_>, Vec<_>) = all.iter().filter_map(|it| it.result.clone()).unzip();
    let (kind, value) = match kinds.len() {
        0 => ("void".into(), None),
        1 => (kinds.concat(), Some(values.concat())),
        _ => (format!("std::pair<{}>", kinds.join(", ")), Some(format!("{{{}}}", values.join(", ")))),
    };
    let parameters: Vec<_> = all.iter().filter_map(|it| it.parameter.as_deref()).collect();
    let arguments: Vec<_> = all.iter().map(|it| it.argument.as_str()).collect();
    let locals = all.iter().filter_map(|it| it.local.clone());
    let body = locals.chain([format!("require(warpath_{}({}));", call.name, arguments.join(", "))]);
    let body = body.chain(value.map(|value| format!("return {value};"))).map(|line| format!("    {line}"));

    let head = format!("{start}{kind} {}({}){end} {{", title(call), parameters.join(", "));
    let lines = [head].into_iter().chain(body).chain(["}".into()]);
    lines.fold(String::from("\n"), |text, line| text + indent + &line + "\n")
}
