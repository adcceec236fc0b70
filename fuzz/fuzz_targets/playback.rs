//! Any bytes are playback that plays, or are refused. Start it from tests/playback/.
#![no_main]

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/playback/cutscene.rs"]
mod cutscene;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.to_vec();
    cutscene::reseal(&mut bytes);
    cutscene::try_to_load(&bytes);
});
