//! Does what `wasm-bindgen --target web` does. That command also holds a test runner and a web
//! server, which take far longer to build than its library.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: warpath-web-bindgen MODULE FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("native").web(true)?;
    bindgen.typescript(true).omit_default_module_path(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
