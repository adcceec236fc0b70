//! Containers that reuse their memory, grow without a hitch and are cheap to snapshot.

mod ledger;
mod paged;
mod pool;

use std::cmp::Ordering;

pub use ledger::Ledger;
pub use paged::{Paged, Slab};
pub use pool::{Pool, Span};

/// Pushes, growing by an eighth instead of doubling: for lists with an item per animation.
#[inline]
pub fn push_thriftily<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 64);
    }
    list.push(item);
}

/// Each comparison that a sort is compiled for costs 10 KB of code, so those off the hot paths share this one.
#[inline(never)]
pub fn sort_by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    items.sort_unstable_by(compare);
}

/// The set bits of a mask, lowest first.
#[inline(always)]
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize % 64);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// Makes room for `total` items in all.
pub fn reserve_total<T>(list: &mut Vec<T>, total: usize) {
    list.reserve_exact(total.saturating_sub(list.len()));
}

/// Implements `Clone` field by field. The derived `clone_from` would drop every buffer and allocate it again.
macro_rules! clone_reusing_buffers {
    ($name:ident $(<$item:ident>)? { $($field:ident),+ $(,)? }) => {
        impl$(<$item: Clone + Default>)? Clone for $name$(<$item>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}
pub(crate) use clone_reusing_buffers;
