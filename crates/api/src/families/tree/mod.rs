//! The verbs of game trees, and the answer for a game that a caller has described.

mod generate;
pub mod own;
mod solve;

use serde::Serializer;
use unriddle_classics::tree::{Algorithm, Side};

use super::prelude::*;

/// Its verbs.
pub fn family() -> Family {
    let verbs = vec![
        verb("solve", solve::answer, |it| &it.reading).products(Product::OF_A_PROOF).examples(&[
            "'[[3,12,8],[2,4,6],[14,5,2]]' --algorithm alphabeta --svg cuts.svg",
            "'((3 (5 -1)) 2.5 (7 0))' --root min --steps",
        ]),
        verb("generate", generate::answer, |_| &())
            .copies(generate::GenerateOptions::copies)
            .output(|it, _| it.printing.output(Delivery::OnRequest))
            .examples(&["--depth 3 --branching 2 --seed 1", "--count 6 --output sheet.pdf"]),
    ];
    Family { name: "tree", about: "Game trees, searched by minimax and alpha-beta", verbs }
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum SideName {
    Max,
    Min,
}

impl From<SideName> for Side {
    fn from(name: SideName) -> Self {
        if matches!(name, SideName::Max) { Self::Max } else { Self::Min }
    }
}

impl From<Side> for SideName {
    fn from(side: Side) -> Self {
        if side == Side::Max { Self::Max } else { Self::Min }
    }
}

spelling! {
    Algorithm => json_schema!({"type": "string", "title": "NAME", "enum": ["alphabeta", "minimax"]});
}

/// A finite value, which is written without a point if it is whole.
#[derive(Clone, Copy, JsonSchema)]
#[schemars(inline, transparent)]
struct Number(f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0.fract() == 0.0 && self.0.abs() < 1e16 {
            true => to.serialize_i64(self.0 as i64),
            false => to.serialize_f64(self.0),
        }
    }
}
