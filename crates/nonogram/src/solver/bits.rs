//! Sets of positions in a line, a bit each, in one machine word or several.

use std::ops::{BitAnd, BitOr, Not};

/// What the line solver asks of a mask. Bit 0 is the line's first cell, and bits that leave the
/// top are lost.
pub(super) trait Bits:
    Copy + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const WIDTH: usize;
    const NONE: Self;
    /// Bit 0 alone.
    const FIRST: Self;

    /// Moves every bit up by `distance`, which is less than `WIDTH`.
    fn up(self, distance: usize) -> Self;
    /// Moves every bit down by `distance`, which is less than `WIDTH`.
    fn down(self, distance: usize) -> Self;
    fn plus(self, other: Self) -> Self;
    fn reversed(self) -> Self;
}

macro_rules! one_word {
    ($word:ty) => {
        impl Bits for $word {
            const WIDTH: usize = <$word>::BITS as usize;
            const NONE: Self = 0;
            const FIRST: Self = 1;

            #[inline]
            fn up(self, distance: usize) -> Self {
                self << distance
            }

            #[inline]
            fn down(self, distance: usize) -> Self {
                self >> distance
            }

            #[inline]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }
        }
    };
}

one_word!(u32);
one_word!(u64);

/// `N` words, the lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Words<const N: usize>(pub [u64; N]);

impl<const N: usize> Words<N> {
    #[inline]
    fn from_fn(word: impl FnMut(usize) -> u64) -> Self {
        Self(std::array::from_fn(word))
    }

    /// Word `index`, or zero beyond either end.
    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }
}

impl<const N: usize> BitAnd for Words<N> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] & other.0[index])
    }
}

impl<const N: usize> BitOr for Words<N> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|index| self.0[index] | other.0[index])
    }
}

impl<const N: usize> Not for Words<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::from_fn(|index| !self.0[index])
    }
}

impl<const N: usize> Bits for Words<N> {
    const WIDTH: usize = 64 * N;
    const NONE: Self = Self([0; N]);
    const FIRST: Self = {
        let mut words = [0; N];
        words[0] = 1;
        Self(words)
    };

    #[inline]
    fn up(mut self, distance: usize) -> Self {
        let (words, bits) = (distance / 64, distance % 64);
        if words > 0 {
            self = Self::from_fn(|index| self.word(index.wrapping_sub(words)));
        }
        // Two shifts, since one of 64 bits is not allowed.
        let carried = |index: usize| self.word(index.wrapping_sub(1)) >> 1 >> (63 - bits);
        Self::from_fn(|index| self.0[index] << bits | carried(index))
    }

    #[inline]
    fn down(mut self, distance: usize) -> Self {
        let (words, bits) = (distance / 64, distance % 64);
        if words > 0 {
            self = Self::from_fn(|index| self.word(index + words));
        }
        Self::from_fn(|index| self.0[index] >> bits | self.word(index + 1) << 1 << (63 - bits))
    }

    #[inline]
    fn plus(self, other: Self) -> Self {
        let mut carry = false;
        Self::from_fn(|index| {
            let sum;
            (sum, carry) = self.0[index].carrying_add(other.0[index], carry);
            sum
        })
    }

    #[inline]
    fn reversed(self) -> Self {
        Self::from_fn(|index| self.0[N - 1 - index].reverse_bits())
    }
}

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// A word whose lowest `count` bits are set; all of them from 64 on.
#[inline]
pub(super) fn lowest(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}
