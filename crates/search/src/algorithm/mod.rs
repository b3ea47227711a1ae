//! The generic algorithms, a file each. Each is a builder that yields a [`Search`](crate::Search).

mod breadth_first;
mod ida_star;

pub use breadth_first::BreadthFirst;
pub use ida_star::IdaStar;
