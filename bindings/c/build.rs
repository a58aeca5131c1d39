//! Names the shared library. Otherwise programs look for it in the folder where it was built or linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("macos" | "ios" | "tvos") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libwarpath_c.dylib")
        }
        Ok("linux" | "android") => println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libwarpath_c.so"),
        _ => {}
    }
}
