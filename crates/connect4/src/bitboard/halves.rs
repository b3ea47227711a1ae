//! A bitboard of 128 bits that a compiler can put in vector lanes, which it cannot do with a `u128`.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::Bits;

/// A `u128` as two words. No operation has a branch, and the order is that of the numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Halves {
    low: u64,
    high: u64,
}

macro_rules! bitwise {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Halves {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    )*};
}

bitwise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Halves {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

impl Shl<usize> for Halves {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: usize) -> Self {
        let (low, carried) = (self.low << (bits % 64), self.low >> 1 >> (63 - bits % 64));
        let high = self.high << (bits % 64) | carried;
        Self { low: low.only_if(bits < 64), high: if bits < 64 { high } else { low } }
    }
}

impl Shr<usize> for Halves {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: usize) -> Self {
        let (high, carried) = (self.high >> (bits % 64), self.high << 1 << (63 - bits % 64));
        let low = self.low >> (bits % 64) | carried;
        Self { low: if bits < 64 { low } else { high }, high: high.only_if(bits < 64) }
    }
}

impl Bits for Halves {
    #[inline(always)]
    fn from_u128(bits: u128) -> Self {
        Self { low: bits as u64, high: (bits >> 64) as u64 }
    }

    #[inline(always)]
    fn to_u128(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.low | self.high != 0
    }

    #[inline(always)]
    fn count(self) -> i64 {
        self.low.count() + self.high.count()
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.low.plus(other.low);
        Self { low, high: self.high.plus(other.high).plus(u64::from(low < self.low)) }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let high = self.high.minus(other.high).minus(u64::from(self.low < other.low));
        Self { low: self.low.minus(other.low), high }
    }

    #[inline(always)]
    fn is_below(self, other: Self) -> bool {
        (self.high < other.high) | (self.high == other.high) & (self.low < other.low)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn halves_compute_as_a_u128_does() {
        let mut random = rand_pcg::Pcg64::seed_from_u64(2);
        for bits in (0..128).cycle().take(5000) {
            // Runs of equal bits make long carries.
            let [a, b] =
                [(); 2].map(|()| (random.random::<i128>() >> random.random_range(0..128)) as u128);
            let (x, y) = (Halves::from_u128(a), Halves::from_u128(b));
            assert_eq!(
                [x << bits, x >> bits, x.plus(y), x.minus(y), x & !y | x ^ y].map(Bits::to_u128),
                [a << bits, a >> bits, a.wrapping_add(b), a.wrapping_sub(b), a & !b | a ^ b]
            );
            assert_eq!((x.is_below(y), x.any(), x.count()), (a < b, a != 0, a.count_ones().into()));
        }
    }
}
