//! Boards, plays and proofs as terminal text and as SVG.

mod advice;
mod film;
mod picture;
mod reasons;
mod terminal;

pub use advice::{holes_svg, jumps_svg};
pub use film::animation;
pub use picture::svg;
pub use reasons::{proof_svg, proof_text};
pub(crate) use terminal::bare;
pub use terminal::text;
