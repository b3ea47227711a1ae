//! A genetic algorithm over any [`Genome`].

mod evolution;
mod random;

pub use evolution::Evolution;
pub use random::Random;

/// What evolves, and how it is judged. A genome holds the problem; each individual has its own `Genes`.
///
/// All chance must come from the given [`Random`]. Then a seed fixes the whole run, on any number of
/// threads.
pub trait Genome: Sync {
    /// One candidate answer.
    type Genes: Clone + Send + Sync;

    /// Genes for the first generation.
    fn random(&self, random: &mut Random) -> Self::Genes;

    /// Completes the genes of each individual once, just before they are judged. It suits genes that
    /// keep a record of their trials. By default it does nothing.
    fn develop(&self, _genes: &mut Self::Genes, _random: &mut Random) {}

    /// How good `genes` are; higher is better, and a NaN is worst of all.
    fn fitness(&self, genes: &Self::Genes, random: &mut Random) -> f64;

    /// Changes `genes` a little.
    fn mutate(&self, genes: &mut Self::Genes, random: &mut Random);

    /// A child that takes after both parents.
    fn cross(&self, first: &Self::Genes, second: &Self::Genes, random: &mut Random) -> Self::Genes;

    /// Whether an individual is good enough to end the run. By default none is.
    fn is_solution(&self, _genes: &Self::Genes, _fitness: f64) -> bool {
        false
    }

    /// A generation in a few words, for whoever watches the progress.
    fn describe(&self, generation: &Generation) -> String {
        format!("best {:.2}, mean {:.2}", generation.best, generation.mean)
    }
}

/// Where an individual came from. Parents are given by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// It has no parents: it belongs to the first generation, or is a newcomer.
    Random,
    /// It is a copy of this one.
    Copy(u64),
    /// It is a cross of these two.
    Crossover(u64, u64),
}

/// A member of a population.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Individual<Genes> {
    /// Its place in the order of birth, from 1. One of the elite keeps its number as it lives on.
    pub number: u64,
    /// Its genes.
    pub genes: Genes,
    /// Their fitness.
    pub fitness: f64,
    /// Its parents.
    pub origin: Origin,
    /// Whether it was mutated after that.
    pub is_mutated: bool,
}

/// The record of one generation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generation {
    /// The highest fitness in it.
    pub best: f64,
    /// The mean.
    pub mean: f64,
    /// The lowest.
    pub worst: f64,
    /// How many individuals had been born, and so judged, by its end.
    pub evaluations: u64,
}

/// What an evolution came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evolved<Genes> {
    /// The first solution to be born, or else the fittest individual of any generation.
    pub best: Individual<Genes>,
    /// Every generation, from the first, random one.
    pub history: Vec<Generation>,
}
