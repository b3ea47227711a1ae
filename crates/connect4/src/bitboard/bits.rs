//! The operations on a bitboard that do not depend on the board's size.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Odd, so that multiplying by it loses nothing; 2^64 divided by the golden ratio.
pub(crate) const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A bitboard: a set of cells.
pub(crate) trait Bits:
    BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
    + Copy
    + Default
    + Debug
    + Eq
    + Hash
    + Send
    + Sync
{
    /// As many of the low `bits` as it has room for.
    fn from_u128(bits: u128) -> Self;

    fn to_u128(self) -> u128;

    fn any(self) -> bool;

    fn count(self) -> i64;

    /// The sum of the two as numbers, which wraps round.
    fn plus(self, other: Self) -> Self;

    /// Their difference likewise.
    fn minus(self, other: Self) -> Self;

    /// Whether it is the smaller number.
    fn is_below(self, other: Self) -> bool;

    #[inline(always)]
    fn zero() -> Self {
        Self::default()
    }

    #[inline(always)]
    fn one() -> Self {
        Self::from_u128(1)
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        !self.any()
    }

    /// The number of the lowest cell, or 128 if there is none.
    #[inline(always)]
    fn index(self) -> usize {
        self.to_u128().trailing_zeros() as usize
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.minus(Self::one())
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self ^ self.without_lowest()
    }

    /// A hash whose top bits depend on all of these cells.
    #[inline(always)]
    fn digest(self) -> u64 {
        let bits = self.to_u128();
        let high = ((bits >> 64) as u64).wrapping_mul(SCRAMBLER);
        let mixed = (bits as u64 ^ high.rotate_left(32)).wrapping_mul(SCRAMBLER);
        (mixed ^ mixed >> 32).wrapping_mul(SCRAMBLER)
    }

    /// These cells if `condition` holds, else none.
    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::zero() }
    }

    /// The first cell of each four in these cells whose neighbours lie `step` bits apart.
    #[inline(always)]
    fn fours(self, step: usize) -> Self {
        let pairs = self & (self >> step);
        pairs & (pairs >> (2 * step))
    }

    /// All the cells of the fours that start in these cells.
    #[inline(always)]
    fn spread(self, step: usize) -> Self {
        let pairs = self | (self << step);
        pairs | (pairs << (2 * step))
    }

    /// Where a four starts if it passes through one of these cells.
    #[inline(always)]
    fn starts_through(self, step: usize) -> Self {
        let pairs = self | (self >> step);
        pairs | (pairs >> (2 * step))
    }
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            #[inline(always)]
            fn from_u128(bits: u128) -> Self {
                bits as Self
            }

            #[inline(always)]
            fn to_u128(self) -> u128 {
                self.into()
            }

            #[inline(always)]
            fn any(self) -> bool {
                self != 0
            }

            #[inline(always)]
            fn count(self) -> i64 {
                self.count_ones().into()
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn is_below(self, other: Self) -> bool {
                self < other
            }
        }
    )*};
}

words!(u64, u128);
