//! Writes the P/Invoke declarations for src/abi and src/ffi to the file named by the one argument.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const COLUMNS: usize = 120;

fn main() -> Result<(), Box<dyn Error>> {
    let output = env::args_os().nth(1).ok_or("usage: libtween-csharp-generator OUTPUT.cs")?;
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../src");
    let mut builder = csbindgen::Builder::default();
    for source in sources(&src)? {
        builder = builder.input_extern_file(source);
    }
    builder
        .csharp_namespace("LibTween.Interop")
        .csharp_class_name("Native")
        .csharp_dll_name("tween")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        // Unity has no unmanaged function pointers.
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("TWEEN_"))
        // The public layer has types of the C names.
        .csharp_type_rename(|name| name.strip_prefix("Tween").map_or(name.clone(), |rest| format!("Native{rest}")))
        // Only function pointers mention it.
        .always_included_types(["TweenWrite"])
        .generate_csharp_file(&output)?;
    let negatives = negative_constants(&fs::read_to_string(src.join("abi/constants.rs"))?);
    let code = fs::read_to_string(&output)?.replacen("#endif\n", &format!("#endif\n{negatives}"), 1);
    fs::write(&output, tidy(&code))?;
    Ok(())
}

/// Sorted, so that the output does not depend on the file system.
fn sources(src: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let mut sources = vec![src.join("abi/constants.rs"), src.join("abi/types.rs")];
    for entry in fs::read_dir(src.join("ffi"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "rs")
            && fs::read_to_string(&path)?.contains("#[unsafe(no_mangle)]")
        {
            sources.push(path);
        }
    }
    sources.sort();
    Ok(sources)
}

/// csbindgen leaves these out, as a negative number is not a literal.
fn negative_constants(rust: &str) -> String {
    let declare = |line: &str| {
        let (name, rest) = line.strip_prefix("pub const ")?.split_once(':')?;
        Some(format!("        internal const int {name} = -{}\n", rest.split_once("= -")?.1))
    };
    rust.lines().filter_map(declare).collect()
}

/// Drops the comments, which tween.h has, so that rewording one is no drift; and wraps long lines.
fn tidy(code: &str) -> String {
    let mut tidied = String::new();
    for line in code.lines().map(str::trim_end) {
        if line.is_empty() || line.trim_start().starts_with("///") {
            continue;
        }
        // The entry point is the method's name.
        let mut line = match line.split_once("EntryPoint = ") {
            Some((before, after)) => format!("{before}{}", after.split_once(", ").map_or(after, |(_, rest)| rest)),
            None => line.to_owned(),
        };
        while line.len() > COLUMNS {
            let Some(comma) = line[..COLUMNS].rfind(", ") else { break };
            tidied.extend([&line[..=comma], "\n"]);
            line = format!("           {}", &line[comma + 1..]);
        }
        tidied.extend([&line, "\n"]);
    }
    tidied
}
