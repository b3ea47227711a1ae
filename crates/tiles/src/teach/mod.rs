//! What a class wants to know besides the moves: why a board can be solved, what to play next, and
//! where a solution went astray.

mod explanation;
mod hint;
mod review;
mod snake;

pub use explanation::Explanation;
pub use hint::{Hint, hint};
pub use review::{Detour, Review, review};
pub use snake::{SNAKE_CELLS, SnakeWalk, snake};
