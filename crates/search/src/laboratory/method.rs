//! An algorithm and its settings, chosen by name: `bfs:symmetry`, `astar:manhattan`, `beam:100`.

use std::fmt;
use std::str::FromStr;

use self::Blind::{BreadthFirst, DepthFirst, Dijkstra, IterativeDeepening};
use self::Informed::{AStar, Beam, Greedy, IdaStar, WeightedAStar};
use crate::Memory;

const USUAL_WEIGHT: f64 = 2.0;
const USUAL_WIDTH: u64 = 100;
const NAMES: &str =
    "dfs, bfs, iddfs, dijkstra, bidirectional, greedy, astar, weighted-astar, idastar or beam";

/// The algorithms, by what they need of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Blind(Blind),
    Informed(Informed),
    Bidirectional,
}

/// An algorithm that needs only the moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Blind {
    DepthFirst(Memory),
    BreadthFirst,
    IterativeDeepening(Memory),
    Dijkstra,
}

/// An algorithm that a heuristic guides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Informed {
    Greedy,
    AStar,
    WeightedAStar(f64),
    IdaStar(Memory),
    Beam(u64),
}

/// One of the generic algorithms, with its settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    pub(super) kind: Kind,
    pub(super) merges: bool,
    heuristic: Option<String>,
    /// As it was given, in lower case.
    name: String,
}

impl Method {
    /// Whether it is guided by a heuristic.
    pub fn is_informed(&self) -> bool {
        matches!(self.kind, Kind::Informed(_))
    }

    /// Whether its path is a shortest one, given moves of equal cost and a heuristic that is never too high.
    pub fn is_optimal(&self) -> bool {
        match self.kind {
            Kind::Blind(DepthFirst(_)) | Kind::Informed(Greedy | Beam(_)) => false,
            Kind::Informed(WeightedAStar(weight)) => weight <= 1.0,
            _ => true,
        }
    }

    /// In which order it takes the nodes of its frontier, and how it breaks ties.
    pub fn order(&self) -> &'static str {
        match self.kind {
            Kind::Blind(DepthFirst(_) | IterativeDeepening(_)) | Kind::Informed(IdaStar(_)) => {
                "the deepest node goes first; among equals, the one whose move comes first"
            }
            Kind::Blind(BreadthFirst) => {
                "the oldest node goes first, and the goal is noticed when it is generated"
            }
            Kind::Blind(Dijkstra) => "the lowest g goes first; among equals, the newest",
            Kind::Bidirectional => {
                "the end with the smaller frontier expands all its nodes of the lowest g, the newest first"
            }
            Kind::Informed(Greedy) => "the lowest h goes first; among equals, the newest",
            Kind::Informed(AStar | WeightedAStar(_)) => {
                "the lowest f goes first; among equals, the lowest h, and then the newest"
            }
            Kind::Informed(Beam(_)) => {
                "in each layer the lowest h goes first; among equals, the oldest; the goal is noticed when it is generated"
            }
        }
    }

    /// The name of its heuristic, if one was given. The puzzle knows which there are.
    pub fn heuristic(&self) -> Option<&str> {
        self.heuristic.as_deref()
    }

    /// The same with `heuristic`, if it takes one and names none.
    #[must_use]
    pub fn or_heuristic(mut self, heuristic: &str) -> Self {
        if self.is_informed() && self.heuristic.is_none() {
            self.name = format!("{}:{heuristic}", self.name);
            self.heuristic = Some(heuristic.to_owned());
        }
        self
    }

    fn set(&mut self, setting: &str) -> Result<(), String> {
        let may_name_a_heuristic = self.is_informed()
            && self.heuristic.is_none()
            && setting.starts_with(char::is_alphabetic);
        match (&mut self.kind, setting) {
            (
                Kind::Blind(DepthFirst(memory) | IterativeDeepening(memory))
                | Kind::Informed(IdaStar(memory)),
                "no-memory",
            ) => *memory = Memory::None,
            (
                Kind::Blind(DepthFirst(memory) | IterativeDeepening(memory))
                | Kind::Informed(IdaStar(memory)),
                "path" | "path-check",
            ) => *memory = Memory::Path,
            (Kind::Blind(DepthFirst(memory)), "visited") => *memory = Memory::Visited,
            (Kind::Blind(IterativeDeepening(_)) | Kind::Informed(IdaStar(_)), "symmetry") => {
                return Err("it stores no states to merge".to_owned());
            }
            (_, "symmetry") => self.merges = true,
            _ if may_name_a_heuristic => self.heuristic = Some(setting.to_owned()),
            (Kind::Informed(WeightedAStar(weight)), _) => {
                *weight = setting
                    .parse()
                    .ok()
                    .filter(|weight| (1.0..=1e6).contains(weight))
                    .ok_or("expected a weight of 1 or more")?;
            }
            (Kind::Informed(Beam(width)), _) => {
                *width = setting
                    .parse()
                    .ok()
                    .filter(|&width| width > 0)
                    .ok_or("expected a width of 1 or more")?
            }
            (Kind::Blind(DepthFirst(_)), _) => {
                return Err("expected no-memory, path, visited or symmetry".to_owned());
            }
            (Kind::Blind(IterativeDeepening(_)), _) => {
                return Err("expected no-memory or path".to_owned());
            }
            (Kind::Informed(IdaStar(_)), _) => {
                return Err("expected one heuristic, no-memory or path".to_owned());
            }
            (Kind::Informed(Greedy | AStar), _) => {
                return Err("expected one heuristic, or symmetry".to_owned());
            }
            _ => return Err("its only setting is symmetry".to_owned()),
        }
        Ok(())
    }
}

impl FromStr for Method {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim().to_ascii_lowercase();
        let mut words = name.split(':').map(str::trim);
        let algorithm = words.next().unwrap_or_default();
        let kind = match algorithm {
            "dfs" => Kind::Blind(DepthFirst(Memory::Visited)),
            "bfs" => Kind::Blind(BreadthFirst),
            "iddfs" => Kind::Blind(IterativeDeepening(Memory::Path)),
            "dijkstra" => Kind::Blind(Dijkstra),
            "bidirectional" => Kind::Bidirectional,
            "greedy" => Kind::Informed(Greedy),
            "astar" | "a*" => Kind::Informed(AStar),
            "weighted-astar" => Kind::Informed(WeightedAStar(USUAL_WEIGHT)),
            "idastar" | "ida*" => Kind::Informed(IdaStar(Memory::None)),
            "beam" => Kind::Informed(Beam(USUAL_WIDTH)),
            _ => return Err(format!("found the algorithm `{algorithm:.40}`; expected {NAMES}")),
        };
        let mut method = Self { kind, merges: false, heuristic: None, name: name.clone() };
        for setting in words {
            method
                .set(setting)
                .map_err(|cause| format!("{algorithm} does not take `{setting:.40}`; {cause}"))?;
        }
        if method.merges && method.kind == Kind::Blind(DepthFirst(Memory::None)) {
            return Err(
                "dfs:no-memory does not take `symmetry`; it stores no states to merge".to_owned()
            );
        }
        Ok(method)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.name)
    }
}
