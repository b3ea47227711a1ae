//! Exact decimals. A weight stays text until a route needs sums, and is then a whole number of some
//! small unit, so nothing is ever rounded.

use std::fmt;

use num_bigint::BigUint;
use unriddle_text::quoted;

const MOST_DIGITS: usize = 100;
/// Wide enough for every 64-bit float.
const LARGEST_EXPONENT: u32 = 400;

/// A number in its written parts: `-12.50e3` has `12`, `50` and `e3`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decimal<'a> {
    has_minus: bool,
    whole: &'a str,
    fraction: &'a str,
    suffix: &'a str,
    exponent: i32,
}

impl<'a> Decimal<'a> {
    pub(super) const ONE: Self =
        Self { has_minus: false, whole: "1", fraction: "", suffix: "", exponent: 0 };

    /// Reads a weight, or says what is wrong with it.
    pub(super) fn parse(text: &'a str) -> Result<Self, String> {
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let (digits, suffix) =
            unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let exponent = suffix.get(1..).map_or(Ok(0), str::parse::<i32>);
        let count = whole.len() + fraction.len();
        match exponent.ok().filter(|_| count > 0 && is_digits(whole) && is_digits(fraction)) {
            None => Err(format!("found {}; expected a weight, such as 3 or 2.5", quoted(text))),
            Some(exponent) if count > MOST_DIGITS || exponent.unsigned_abs() > LARGEST_EXPONENT => {
                Err(format!(
                    "the weight {} is past the limit of {MOST_DIGITS} digits and an exponent of \
                     {LARGEST_EXPONENT} either way",
                    quoted(text)
                ))
            }
            Some(exponent) => {
                let has_minus = text.starts_with(['-', '−']);
                Ok(Self { has_minus, whole, fraction, suffix, exponent })
            }
        }
    }

    fn digits(self) -> impl Iterator<Item = u8> {
        self.whole.bytes().chain(self.significant_fraction().bytes()).map(|digit| digit - b'0')
    }

    fn significant_fraction(self) -> &'a str {
        self.fraction.trim_end_matches('0')
    }

    /// The power of ten that [`digits`](Self::digits) count in.
    fn power(self) -> i32 {
        self.exponent - self.significant_fraction().len() as i32
    }

    pub(super) fn is_negative(self) -> bool {
        self.has_minus && self.digits().any(|digit| digit != 0)
    }

    /// How many places it takes after the point.
    pub(super) fn places(self) -> u32 {
        self.power().min(0).unsigned_abs()
    }

    /// Its size in units of the last of `places`, which are no fewer than its own, if that fits.
    pub(super) fn narrow(self, places: u32) -> Option<u64> {
        let append = |sum: u64, digit: u8| sum.checked_mul(10)?.checked_add(digit.into());
        let unit = 10_u64.checked_pow(places.saturating_add_signed(self.power()))?;
        self.digits().try_fold(0, append)?.checked_mul(unit)
    }

    /// Its size as a float.
    pub(super) fn approximate(self) -> f64 {
        format!("0{}.{}e{}", self.whole, self.fraction, self.exponent).parse().unwrap_or(f64::NAN)
    }

    /// As [`narrow`](Self::narrow), at any size.
    pub(super) fn wide(self, places: u32) -> BigUint {
        let digits = self.digits().fold(BigUint::ZERO, |sum, digit| sum * 10_u8 + digit);
        let zeros = places.saturating_add_signed(self.power());
        match 10_u64.checked_pow(zeros) {
            Some(unit) => digits * unit,
            None => digits * BigUint::from(10_u8).pow(zeros),
        }
    }
}

/// As it was written, but in the spelling that JSON allows: `+.50` is `0.50`.
impl fmt::Display for Decimal<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.has_minus { "-" } else { "" };
        let whole = Some(self.whole.trim_start_matches('0')).filter(|it| !it.is_empty());
        let point = if self.fraction.is_empty() { "" } else { "." };
        [sign, whole.unwrap_or("0"), point, self.fraction, self.suffix]
            .into_iter()
            .try_for_each(|part| formatter.write_str(part))
    }
}

/// A number of `units` of the last of `places`, with no exponent and no needless zero.
pub(super) fn spelled(units: &BigUint, places: u32) -> String {
    let digits = format!("{units:0>width$}", width = places as usize + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places as usize);
    match fraction.trim_end_matches('0') {
        "" => whole.to_owned(),
        fraction => format!("{whole}.{fraction}"),
    }
}
