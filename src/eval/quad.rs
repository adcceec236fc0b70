//! Working on a bundle's lanes in double precision: all at once for a short formula, and four at a time for a long one.

use fearless_simd::Simd;

use crate::math::real::{Doubles, Real};
use crate::math::wide::{Wide, wide};

/// Single precision works on this many lanes at once, and a bundle has as many.
pub const GROUP: usize = 16;

/// One number of each of a bundle's lanes.
pub type Column = [f64; GROUP];

/// A [`Column`] in registers.
pub type Lanes<S> = Wide<Doubles<S>>;

/// Four lanes side by side.
#[derive(Clone, Copy)]
pub struct Quad<S: Simd> {
    pub simd: S,
    number: usize,
}

/// The quads that cover the first `len` lanes.
#[derive(Clone, Copy)]
pub struct Quads<S> {
    pub simd: S,
    next: usize,
    end: usize,
}

impl<S> Quads<S> {
    #[inline(always)]
    pub fn new(simd: S, len: usize) -> Self {
        Self { simd, next: 0, end: len.div_ceil(4).min(GROUP / 4) }
    }
}

/// These take every lane, in use or not.
impl<S: Simd> Quads<S> {
    #[inline(always)]
    pub fn load(self, column: &Column) -> Lanes<S> {
        wide!(|number| Quad { simd: self.simd, number }.load(column))
    }

    #[inline(always)]
    pub fn load_each<const N: usize>(self, columns: &[Column; N]) -> [Lanes<S>; N] {
        let mut numbers = [self.load(&columns[0]); N];
        for (number, column) in numbers.iter_mut().zip(columns) {
            *number = self.load(column);
        }
        numbers
    }

    #[inline(always)]
    pub fn store(self, column: &mut Column, numbers: Lanes<S>) {
        wide!(|number| Quad { simd: self.simd, number }.store(column, numbers.0[number]));
    }

    /// The lanes that pass a test, as bits. It is quickest when none does.
    #[inline(always)]
    pub fn lanes_where(self, passes: <Lanes<S> as Real>::Mask) -> u64 {
        if !Lanes::<S>::any(passes) {
            return 0;
        }
        let Wide([a, b, c, d]) = wide!(|number| Doubles::<S>::bits(passes.0[number]) << (4 * number));
        a | b | c | d
    }
}

impl<S: Simd> Iterator for Quads<S> {
    type Item = Quad<S>;

    #[inline(always)]
    fn next(&mut self) -> Option<Quad<S>> {
        self.next += 1;
        (self.next <= self.end).then_some(Quad { simd: self.simd, number: self.next - 1 })
    }
}

impl<S: Simd> Quad<S> {
    #[inline(always)]
    pub fn of<T: Copy>(self, column: &[T; GROUP]) -> [T; 4] {
        column.as_chunks().0[self.number % (GROUP / 4)]
    }

    #[inline(always)]
    pub fn load(self, column: &Column) -> Doubles<S> {
        Doubles::new(self.simd, self.of(column))
    }

    /// Loads from the first `N` columns.
    #[inline(always)]
    pub fn load_each<const N: usize>(self, columns: &[Column]) -> [Doubles<S>; N] {
        let mut numbers = [self.load(&columns[0]); N];
        for (number, column) in numbers.iter_mut().zip(&columns[..N]) {
            *number = self.load(column);
        }
        numbers
    }

    #[inline(always)]
    pub fn store(self, column: &mut Column, numbers: Doubles<S>) {
        column.as_chunks_mut().0[self.number % (GROUP / 4)] = numbers.lanes();
    }

    #[inline(always)]
    pub fn store_each(self, columns: &mut [Column; 4], numbers: [Doubles<S>; 4]) {
        for (column, numbers) in columns.iter_mut().zip(numbers) {
            self.store(column, numbers);
        }
    }
}
