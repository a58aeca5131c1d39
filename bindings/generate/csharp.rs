//! The C# imports, and the structs and enums that the wrapper passes on to its users.

use std::fs;
use std::path::Path;

use heck::ToUpperCamelCase;

use crate::Result;
use crate::header::INPUT_ENUMS;

/// Handles, and structs with pointers, which only the wrapper sees.
const HIDDEN: [&str; 9] =
    ["NativeMethods", "Formation", "World", "Paths", "Snapshot", "Columns", "PathResult", "Config", "Job"];

/// Structs whose fields are set by methods of the wrapper.
const BUILT: &[&str] = &["Arms", "TeamFilter", "UnitClass", "Link", "Query", "Order", "EngineSpace", "ObstacleOptions"];

/// Structs that can be compared, and be the keys of a dictionary.
const IDS: [&str; 7] = ["UnitId", "ClassId", "BridgeId", "ObstacleId", "LinkId", "AvoidanceId", "OrderId"];

pub fn text(source: &Path) -> Result<String> {
    let output = source.with_extension("cs");
    csbindgen::Builder::new()
        .input_extern_file(source)
        .always_included_types(INPUT_ENUMS)
        .csharp_namespace("Warpath")
        .csharp_dll_name("warpath_c")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_type_rename(|name| {
            if matches!(&*name, "World" | "Paths" | "Formation") { format!("Native{name}") } else { name }
        })
        .generate_csharp_file(&output)?;

    let mut text = String::new();
    let mut owner = String::new();
    for line in fs::read_to_string(output)?.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        let declared = words.iter().position(|word| matches!(*word, "struct" | "enum" | "class"));
        let line = match declared {
            Some(keyword) if words[0] == "internal" && !line.contains('(') => {
                owner = words[keyword + 1].into();
                if is_hidden(&owner) { line.into() } else { line.replace("internal", "public").replace("unsafe ", "") }
            }
            _ if line.contains("public ") && line.ends_with(';') && !words[0].starts_with("//") => field(&owner, line),
            _ => line.into(),
        };
        text += line.trim_end();
        text.push('\n');
    }
    text += "\nnamespace Warpath\n{";
    for id in IDS {
        let same =
            if id == "OrderId" { "Number == other.Number" } else { "Index == other.Index && Check == other.Check" };
        let hash = same.split(' ').next().unwrap_or_default();
        text += &include_str!("equality.cs.in").replace("$ID", id).replace("$SAME", same).replace("$HASH", hash);
    }
    Ok(text + "}\n")
}

fn is_hidden(name: &str) -> bool {
    HIDDEN.contains(&name) || name.strip_prefix("Native").is_some_and(|name| HIDDEN.contains(&name))
}

/// A field that users see gets a C# name, and the others keep C's. A `bool` is kept in a byte, so that every runtime
/// passes the struct as it is.
fn field(owner: &str, line: &str) -> String {
    let (start, name) = line.trim_end_matches(';').rsplit_once(' ').unwrap_or_default();
    let is_internal = is_hidden(owner) || BUILT.contains(&owner) || line.ends_with("uint size;");
    let (access, shown) = if is_internal { ("internal", name.into()) } else { ("public", name.to_upper_camel_case()) };
    if start.contains("delegate*") {
        // The wrapper never sets it, and not every runtime knows pointers to functions.
        format!("        {access} void* {shown};")
    } else if start.ends_with(" bool") {
        let accessors = format!("readonly get => _{name} != 0; set => _{name} = value ? (byte)1 : (byte)0;");
        format!("        {access} bool {shown} {{ {accessors} }}\n        private byte _{name};")
    } else {
        format!("{} {shown};", start.replace("fixed", "unsafe fixed").replace("public", access))
    }
}
