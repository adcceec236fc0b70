//! A hash whose results are part of the library's behaviour, so it cannot follow a crate's or a platform's.

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
#[inline]
pub fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Folds words into a checksum. A change to any one of them changes it.
#[derive(Default)]
pub struct Digest(u64);

impl Digest {
    #[inline]
    pub fn words(&mut self, words: impl IntoIterator<Item = u64>) {
        for word in words {
            self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_add(1);
        }
    }

    pub fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        self.words([flags.iter().fold(0, |bits, &flag| bits << 1 | u64::from(flag))]);
    }

    #[inline]
    pub fn numbers(&mut self, numbers: impl IntoIterator<Item = f64>) {
        self.words(numbers.into_iter().map(f64::to_bits));
    }

    pub fn finish(self) -> u64 {
        scramble(self.0)
    }
}
