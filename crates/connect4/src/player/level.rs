//! How well the computer plays.

use std::fmt;
use std::str::FromStr;

use unriddle_text::{InputError, quoted};

/// A strength of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Any legal move, each as likely.
    Random,
    /// Alpha-beta that looks this many stones ahead.
    Depth(u32),
    /// The book, else a proof, else as deep an alpha-beta as the limits leave room for.
    #[default]
    Perfect,
}

impl Level {
    /// The levels that have names, weakest first.
    #[doc(hidden)]
    pub const NAMED: &[(&str, Self)] = &[
        ("random", Self::Random),
        ("easy", Self::Depth(2)),
        ("medium", Self::Depth(6)),
        ("hard", Self::Depth(12)),
        ("perfect", Self::Perfect),
    ];
}

/// Reads a name, or a depth as a number.
impl FromStr for Level {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let named = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        let depth = || text.trim().parse().ok().filter(|&depth| depth > 0).map(Self::Depth);
        named.map(|&(_, level)| level).or_else(depth).ok_or_else(|| {
            let names: Vec<&str> = Self::NAMED.iter().map(|&(name, _)| name).collect();
            InputError::new(format!(
                "found {}; expected {} or a depth of 1 or more",
                quoted(text),
                names.join(", ")
            ))
        })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (Self::NAMED.iter().find(|(_, level)| level == self), self) {
            (None, Self::Depth(depth)) => write!(formatter, "{depth}"),
            (named, _) => formatter.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}
