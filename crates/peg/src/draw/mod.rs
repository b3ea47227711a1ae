//! Boards and solutions as terminal text and as SVG.

mod picture;
mod terminal;

pub use picture::svg;
pub use terminal::text;
