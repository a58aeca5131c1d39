//! The C calls, with each pointer and its count as one parameter. The C++ and C# wrappers are written from these.

use quote::ToTokens;
use syn::{Attribute, Expr, FnArg, GenericArgument, Item, ItemFn, Lit, Meta, PathArguments, Type};

use crate::Result;

/// Types that C sees only through pointers, and frees by a call.
pub const HANDLES: [&str; 3] = ["Snapshot", "Paths", "World"];

pub struct Interface {
    /// Those that give a status.
    pub calls: Vec<Call>,
    /// The structs and enums.
    pub types: Vec<String>,
    /// The structs that have a field `exists`.
    pub optional: Vec<String>,
}

pub struct Call {
    /// Without `warpath_`.
    pub name: String,
    pub doc: Vec<String>,
    pub parameters: Vec<Parameter>,
    /// A list of commands takes it.
    pub is_command: bool,
}

pub struct Parameter {
    pub name: String,
    /// In Rust's words, without any pointer.
    pub kind: String,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Value,
    Ref,
    Mut,
    /// A pointer and its count.
    List,
    /// A pointer, its capacity, and room for the full count.
    Buffer,
    /// Room for as many results as the list or the count before it says.
    Results,
    Out,
    /// Room for a struct, and its size.
    SizedOut,
    /// Room for a new handle.
    NewHandle,
    /// Room for a pointer into the library's memory, and for its count.
    Lent,
}

impl Role {
    pub fn is_result(self) -> bool {
        matches!(self, Self::Results | Self::Out | Self::SizedOut | Self::NewHandle | Self::Lent)
    }
}

impl Interface {
    pub fn read(source: &str) -> Result<Self> {
        let mut interface = Self { calls: Vec::new(), types: Vec::new(), optional: Vec::new() };
        let is_for_c = |attributes: &[Attribute]| attributes.iter().any(|it| it.path().is_ident("repr"));
        for item in syn::parse_file(source)?.items {
            match item {
                Item::Fn(call) if call.sig.abi.is_some() && text(&call.sig.output).ends_with("Status") => {
                    interface.calls.push(Call::read(&call));
                }
                Item::Enum(it) if is_for_c(&it.attrs) => interface.types.push(it.ident.to_string()),
                Item::Struct(it) if is_for_c(&it.attrs) => {
                    interface.types.push(it.ident.to_string());
                    if it.fields.iter().any(|field| text(&field.ident) == "exists") {
                        interface.optional.push(it.ident.to_string());
                    }
                }
                _ => {}
            }
        }
        Ok(interface)
    }
}

impl Call {
    fn read(call: &ItemFn) -> Self {
        let typed = call.sig.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(it) => Some((text(&it.pat).replace("mut ", ""), &*it.ty)),
            FnArg::Receiver(_) => None,
        });
        let (mut typed, mut parameters) = (typed.peekable(), Vec::new());
        while let Some((name, kind)) = typed.next() {
            let (wrapper, inner) = unwrapped(kind);
            let next = typed.peek().map_or("", |(name, _)| name);
            let (role, companions) = match wrapper.as_str() {
                "Ref" => (Role::Ref, 0),
                "Mut" => (Role::Mut, 0),
                "List" => (Role::List, 1),
                "Buffer" if next == "capacity" => (Role::Buffer, 2),
                "Buffer" => (Role::Results, 0),
                "Out" if inner.starts_with("* mut") => (Role::NewHandle, 0),
                "Out" if inner.starts_with("* const") => (Role::Lent, 1),
                "Out" if next == "size" => (Role::SizedOut, 1),
                "Out" => (Role::Out, 0),
                _ => (Role::Value, 0),
            };
            typed.by_ref().take(companions).for_each(drop);
            parameters.push(Parameter { name, kind: inner.rsplit(' ').next().unwrap_or_default().into(), role });
        }
        let name = call.sig.ident.to_string().replacen("warpath_", "", 1);
        let body = text(&call.block);
        let is_command = ["perform (", "create (", "populate ("].iter().any(|runner| body.contains(runner));
        Self { name, doc: doc(&call.attrs), parameters, is_command }
    }

    /// The handle that it works on.
    pub fn receiver(&self) -> Option<&Parameter> {
        self.parameters.first().filter(|it| HANDLES.contains(&it.kind.as_str()) && !it.role.is_result())
    }

    /// The parameter whose length or value is the number of its results.
    pub fn counter(&self) -> Option<&Parameter> {
        self.parameters.iter().find(|it| it.role == Role::List || it.name == "count")
    }
}

/// A wrapper's name and its argument, or else nothing and the type itself.
fn unwrapped(kind: &Type) -> (String, String) {
    if let Type::Path(path) = kind
        && let Some(last) = path.path.segments.last()
        && let PathArguments::AngleBracketed(arguments) = &last.arguments
        && let Some(GenericArgument::Type(inner)) = arguments.args.first()
    {
        return (last.ident.to_string(), text(inner));
    }
    (String::new(), text(kind))
}

fn doc(attributes: &[Attribute]) -> Vec<String> {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().into()),
            _ => None,
        },
        _ => None,
    });
    lines.collect()
}

fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string()
}
