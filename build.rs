//! Generates tween.h into OUT_DIR. tests/header.rs fails if the committed copy differs.

use std::{env, fs, path::Path};

fn main() {
    for input in ["src/abi", "src/ffi", "cbindgen.toml"] {
        println!("cargo::rerun-if-changed={input}");
    }
    // The tests compile C for the same target.
    println!("cargo::rustc-env=TARGET={}", env::var("TARGET").expect("cargo sets TARGET"));

    let mut config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid");
    config.header = Some(fs::read_to_string("src/ffi/preamble.h").expect("the preamble exists").trim_end().into());
    let header = cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/abi/mod.rs")
        .with_src("src/ffi/mod.rs")
        .generate()
        .expect("cbindgen understands the exports");
    header.write_to_file(Path::new(&env::var("OUT_DIR").expect("cargo sets OUT_DIR")).join("tween.h"));
}
