//! Boards, plays and proofs as terminal text and as SVG.

mod advice;
mod animation;
mod picture;
mod proof;
mod terminal;

pub use advice::{blunder_svg, holes_svg, jumps_svg};
pub use animation::animation;
pub use picture::{offspring_svg, printed, svg};
pub use proof::{proof_svg, proof_text};
pub(crate) use terminal::bare;
pub use terminal::text;
