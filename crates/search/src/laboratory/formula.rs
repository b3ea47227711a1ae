//! A heuristic that a student makes of a puzzle's own: `2*manhattan`, `manhattan+misplaced`.

use std::str::FromStr;

use super::experiment::pick;
use super::{Audit, Estimates, Instance, Scope, Unsupported};
use crate::Limits;

/// Factors count to so many decimal places.
const PLACES: u32 = 3;
const MOST_TERMS: usize = 8;
const LARGEST_FACTOR: f64 = 1e6;

/// A sum of heuristics by name, each times a factor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula(Vec<(u64, String)>);

impl FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let term = |term: &str| {
            let (one, other) = term.split_once(['*', '×']).unwrap_or(("1", term));
            let (one, other) = (one.trim(), other.trim());
            let (factor, name) =
                if one.starts_with(char::is_alphabetic) { (other, one) } else { (one, other) };
            let units = factor.parse().ok().filter(|it| (0.0..=LARGEST_FACTOR).contains(it));
            let units = units
                .map(|it| it * 10_f64.powi(PLACES as i32))
                .filter(|it| (it - it.round()).abs() < 1e-6);
            Some((units?.round() as u64, name.to_ascii_lowercase()))
        };
        let terms: Option<Vec<_>> = text.split('+').take(MOST_TERMS + 1).map(term).collect();
        terms.filter(|terms| terms.len() <= MOST_TERMS).map(Self).ok_or_else(|| {
            format!(
                "found `{:.40}`; expected a heuristic's name, or a sum of up to {MOST_TERMS} such as a+1.5*b, with factors of up to {PLACES} decimal places",
                text.escape_debug().to_string()
            )
        })
    }
}

impl Formula {
    /// Its factors with their heuristics among the `known`. The default formula is the first of those.
    pub fn terms<T: Copy>(&self, known: &[(&str, T)]) -> Result<Vec<(u64, T)>, Unsupported> {
        match &self.0[..] {
            [] => Ok(vec![(10_u64.pow(PLACES), known[0].1)]),
            terms => terms.iter().map(|(factor, name)| Ok((*factor, pick(known, name)?))).collect(),
        }
    }

    /// Checks the sum of some [`terms`](Self::terms), whose values `estimate` gives.
    pub fn audit<S: Instance, T>(
        terms: &[(u64, T)],
        estimate: impl Fn(&T, &S::State) -> u64,
        (instance, scope): (&S, Scope<S::State>),
        limits: &Limits,
    ) -> Audit {
        let of = |state: &S::State| {
            terms.iter().map(|(factor, term)| factor * estimate(term, state)).sum()
        };
        Audit::of(instance, &Estimates { of: &of, finer: PLACES, is_rounded: false }, scope, limits)
    }
}
