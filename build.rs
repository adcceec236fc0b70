//! Links the shared library as each platform expects. tests/header.rs generates tween.h.

use std::env;

fn main() {
    let variable = |name| env::var(name).expect("cargo describes the target");
    let link_with = |option: &str| println!("cargo::rustc-link-arg-cdylib=-Wl,{option}");

    // The tests compile C for the same target.
    println!("cargo::rustc-env=TARGET={}", variable("TARGET"));

    let os = variable("CARGO_CFG_TARGET_OS");
    match os.as_str() {
        // Android 15 devices may have 16 KB pages, which NDKs before r28 do not allow for.
        "android" => link_with("-z,max-page-size=16384"),
        // Signing and bundling a game add to the library's load commands.
        "macos" | "ios" => link_with("-headerpad_max_install_names"),
        _ => {}
    }

    // Cargo also hands these options to a shared library that depends on this crate, which must not take our name.
    println!("cargo::rerun-if-env-changed=TWEEN_SONAME");
    if option_env!("CARGO_PRIMARY_PACKAGE").is_none() {
        return;
    }
    // Programs look for the library by this name, so it is that of cargo's file. CMake, which also makes the links
    // that a versioned name needs, gives its own.
    let soname = |file: &str| env::var("TWEEN_SONAME").unwrap_or_else(|_| file.into());
    match os.as_str() {
        "linux" | "android" | "freebsd" | "netbsd" | "openbsd" => {
            link_with(&format!("-soname,{}", soname("libtween.so")));
        }
        "macos" | "ios" => link_with(&format!("-install_name,@rpath/{}", soname("libtween.dylib"))),
        _ => {}
    }
}
