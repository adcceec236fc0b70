//! Another vendor's Rust static library, which brings its own allocator shims, formatting and unwinding.

use std::panic;

/// The number of digits in `dividend / divisor`, or -1 if dividing panics.
#[unsafe(no_mangle)]
pub extern "C" fn neighbour_digits(dividend: u32, divisor: u32) -> i32 {
    panic::catch_unwind(|| (dividend / divisor).to_string().len() as i32).unwrap_or(-1)
}
