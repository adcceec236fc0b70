//! Any text is a clip that plays and can be reloaded, or gets a message. Start it from clips/ and tests/clips/.
#![no_main]

#[path = "../../tests/clips/player.rs"]
mod player;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(clip) = player::parse(text) {
        clip.play(4, 0.4, player::parse(text).ok().as_ref());
    }
});
