#![no_main]

#[path = "../../tests/random_calls/script.rs"]
mod script;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| script::run(bytes));
