//! The C header.

use std::path::Path;

use cbindgen::{Builder, Config, DocumentationStyle, Language, RenameRule, Style};

use crate::Result;

/// Enums that calls take as numbers, since a Rust enum must not be given a value that it lacks.
pub const INPUT_ENUMS: [&str; 7] =
    ["TerrainKind", "RampAxis", "QueryKind", "TeamFilterKind", "OrderKind", "FormationShape", "EngineAxes"];

const CONSTANTS: [&str; 4] = ["NOBODY", "NO_TEAM", "TERRAIN_COUNT", "UNBREAKABLE"];

pub fn text(source: &Path) -> Result<String> {
    let mut config = Config {
        language: Language::C,
        header: Some(include_str!("preamble.h").trim_end().into()),
        include_guard: Some("WARPATH_H".into()),
        no_includes: true,
        sys_includes: ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into(),
        cpp_compat: true,
        usize_is_size_t: true,
        style: Style::Type,
        documentation_style: DocumentationStyle::C99,
        line_length: 120,
        tab_width: 4,
        ..Config::default()
    };
    config.export.prefix = Some("Warpath".into());
    config.export.include = INPUT_ENUMS.map(String::from).into();
    config.export.renaming_overrides_prefixing = true;
    config.export.rename = CONSTANTS.map(|name| (name.into(), format!("WARPATH_{name}"))).into();
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;

    let mut header = Vec::new();
    Builder::new().with_config(config).with_src(source).generate()?.write(&mut header);
    Ok(String::from_utf8(header)?)
}
