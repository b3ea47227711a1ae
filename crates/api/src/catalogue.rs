//! Every family and verb. Adding a line here adds the verb to the command and to requests.

use std::sync::Arc;

use clap::{ArgMatches, Command};

use crate::verb::Verb;
use crate::{Action, Product, connect4, frogs, graph, nonogram, peg, tiles};

/// A kind of puzzle.
pub struct Family {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it is, in a line.
    pub about: &'static str,
    /// Its verbs.
    pub verbs: &'static [Declaration],
}

/// A verb, as a front end meets it.
pub struct Declaration {
    /// Its name on the command line.
    pub name: &'static str,
    /// What its input is, or `None` if it takes none.
    pub input: Option<&'static str>,
    /// What follows the verb in a few typical commands.
    pub examples: &'static [&'static str],
    /// The files that it can make.
    pub products: &'static [Product],
    /// Adds its help and its own options to a command.
    pub describe: fn(Command) -> Command,
    /// The verb with the options that were given to such a command.
    pub prepare: fn(&ArgMatches) -> Result<Box<dyn Action>, clap::Error>,
}

const fn declare<V: Verb>(
    name: &'static str,
    input: Option<&'static str>,
    examples: &'static [&'static str],
) -> Declaration {
    Declaration {
        name,
        input,
        examples,
        products: V::PRODUCTS,
        describe: V::augment_args,
        prepare: |matches| Ok(Box::new(Arc::new(V::from_arg_matches(matches)?))),
    }
}

const PEG_BOARD: Option<&str> = Some(
    "a preset such as english or triangle5, or rows of O (peg), _ (hole) and X (no hole) with / between them",
);
const TILE_BOARD: Option<&str> = Some("the tiles, with 0 for the blank and / between rows");
const NONOGRAM: Option<&str> = Some("the clues as two lists of lists, rows and then columns");
const POSITION: Option<&str> = Some("the columns played, counted from 1, or `start`");
const GRAPH: Option<&str> = Some("a graph in Lisp, JSON, CSV or DOT, such as ((A (B)) (B ()))");

const SIZES: Option<&str> = Some("the number of each kind, or a range such as 1..7");

/// Every family.
pub static FAMILIES: &[Family] = &[
    Family {
        name: "peg",
        about: "Peg solitaire, on a line, a grid or a triangle",
        verbs: &[
            declare::<peg::Solve>(
                "solve",
                PEG_BOARD,
                &[
                    "english",
                    "triangle5 --vacancy a3 --goal a3",
                    "cross --algorithm bfs --trace tree.svg",
                ],
            ),
            declare::<peg::Compare>("compare", PEG_BOARD, &["up-arrow --plot ladder.svg"]),
        ],
    },
    Family {
        name: "tiles",
        about: "Sliding tiles, such as the 15-puzzle",
        verbs: &[
            declare::<tiles::Solve>(
                "solve",
                TILE_BOARD,
                &[
                    "'8 6 7 / 2 5 4 / 3 0 1'",
                    "1 2 0 3 --goal blank-first",
                    "'4 1 3 / 7 2 5 / 0 8 6' --algorithm astar --trace tree.svg",
                ],
            ),
            declare::<tiles::Compare>(
                "compare",
                TILE_BOARD,
                &[
                    "'8 6 7 / 2 5 4 / 3 0 1' --csv runs.csv",
                    "'2 1 3 / 4 5 6 / 7 8 0' --algorithms bfs,astar --no-precheck",
                ],
            ),
        ],
    },
    Family {
        name: "nonogram",
        about: "Nonograms, in black and white or in colour",
        verbs: &[
            declare::<nonogram::Solve>("solve", NONOGRAM, &["'[[3],[1],[1]] [[1],[3],[1]]'"]),
            declare::<nonogram::Check>(
                "check",
                NONOGRAM,
                &["'[[1],[1]] [[1],[1]]'", "puzzles/ --no-guessing --quiet"],
            ),
        ],
    },
    Family {
        name: "connect4",
        about: "Connect-4, on any board",
        verbs: &[
            declare::<connect4::Solve>("solve", POSITION, &["4453", "start --columns 5 --rows 4"]),
            declare::<connect4::Analyze>("analyze", POSITION, &["44", "445566 --line"]),
            declare::<connect4::Review>("review", POSITION, &["4455667"]),
            declare::<connect4::Move>(
                "move",
                POSITION,
                &[
                    "4453 --time-limit 500ms",
                    "'(() () () (W) () () ())' --level easy --output-format lisp",
                ],
            ),
            declare::<connect4::Count>("count", None, &["--plies 8", "--columns 4 --rows 4"]),
            declare::<connect4::Compare>(
                "compare",
                POSITION,
                &["4453 --depth 6 --plot pruning.svg"],
            ),
        ],
    },
    Family {
        name: "frogs",
        about: "Toads and frogs, the classroom's first search problem",
        verbs: &[
            declare::<frogs::Solve>(
                "solve",
                SIZES,
                &["3", "2 --forward-only --algorithm dfs --trace tree.svg"],
            ),
            declare::<frogs::Count>("count", SIZES, &["1..7 --forward-only"]),
            declare::<frogs::Compare>(
                "compare",
                SIZES,
                &["1..7 --algorithms dfs,bfs,astar --plot growth.svg"],
            ),
        ],
    },
    Family {
        name: "graph",
        about: "Graphs that are written out, in Lisp, JSON, CSV or DOT",
        verbs: &[
            declare::<graph::Convert>(
                "convert",
                GRAPH,
                &["'((A (B C)) (B (C)) (C ()))'", "'A,B,2.5 / B,C,1' --output-format dot"],
            ),
            declare::<graph::Reverse>("reverse", GRAPH, &["'((A (B C)) (B (C)) (C ()))'"]),
            declare::<graph::Route>(
                "route",
                GRAPH,
                &["'A,B,0.1 / B,C,0.2 / A,C,0.4' --from A --to C"],
            ),
        ],
    },
];
