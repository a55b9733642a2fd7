//! Names the shared library for the loader, and keeps its code mapped once it is loaded.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        // glibc would unmap it only once every thread that has called in has ended. Each new load would then leak
        // Rust's statics and thread keys, and give old IDs again.
        Ok("linux" | "android" | "freebsd") => {
            println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete,-soname,libmatter.so");
        }
        Ok("macos" | "ios") => {
            println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libmatter.dylib")
        }
        _ => {}
    }
}
