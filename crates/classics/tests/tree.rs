//! Game trees: the search against the textbook's recursion, and the reader on what people write.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unriddle_classics::tree::{
    self, Algorithm, Bound, Event, Node, Side, Solution, Tree, Visit, draw, read,
};
use unriddle_search::{Halt, Limits, MemoryBudget, Meter, Stop};

const TEXTBOOK: &str = "[[3,12,8],[2,4,6],[14,5,2]]";

fn parsed(text: &str) -> Tree {
    read(text, None).single().expect(text)
}

fn solved(tree: Tree, algorithm: Algorithm) -> Solution {
    tree::solve(tree, algorithm, &mut Meter::start(&Limits::new())).unwrap()
}

fn pruned(text: &str) -> Vec<Vec<usize>> {
    solved(parsed(text), Algorithm::AlphaBeta).pruned().into_iter().map(|it| it.0).collect()
}

/// Knuth and Moore's procedure, for the side to move. It lists the leaves that it sees.
fn twin(node: &Node, sign: f64, mut alpha: f64, beta: f64, seen: &mut Vec<f64>) -> f64 {
    if let Node::Leaf(value) = *node {
        seen.push(value);
        return sign * value;
    }
    for child in node.children() {
        alpha = alpha.max(-twin(child, -sign, -beta, -alpha, seen));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// Checks what is claimed of each node against its true value, and lists the leaves that were seen.
fn check_bounds(visit: &Visit, node: &Node, side: Side, seen: &mut Vec<f64>) {
    let truth = node.value(side);
    assert!(match visit.bound {
        Bound::Exact => truth == visit.value,
        Bound::Lower => truth >= visit.value,
        Bound::Upper => truth <= visit.value,
    });
    seen.extend(visit.side.is_none().then_some(visit.value));
    for (visit, child) in visit.children.iter().zip(node.children()) {
        check_bounds(visit, child, side.after(1), seen);
    }
}

fn uneven_trees() -> impl Strategy<Value = Node> {
    let leaf = (-4..=4).prop_map(|it| Node::Leaf(f64::from(it) / 2.0));
    let node =
        leaf.prop_recursive(5, 80, 3, |it| prop::collection::vec(it, 1..4).prop_map(Node::Choice));
    prop::collection::vec(node, 1..4).prop_map(Node::Choice)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(500) })]

    #[test]
    fn alpha_beta_sees_the_leaves_that_knuth_and_moore_see(root in uneven_trees(), is_min: bool) {
        let (side, sign) = if is_min { (Side::Min, -1.0) } else { (Side::Max, 1.0) };
        let tree = read(&root.to_string(), Some(side)).single().unwrap();
        prop_assert_eq!(&parsed(&tree.to_string()), &tree);
        let (mut expected, mut seen) = (Vec::new(), Vec::new());
        let value = sign * twin(&root, sign, f64::NEG_INFINITY, f64::INFINITY, &mut expected);
        let first_best = root.children().iter().position(|it| it.value(side.after(1)) == value);
        let [whole, cut] = [Algorithm::Minimax, Algorithm::AlphaBeta].map(|it| solved(tree.clone(), it));
        for Solution { record, line, .. } in [&whole, &cut] {
            prop_assert_eq!((record.root.value, Some(line[0] - 1)), (value, first_best));
        }
        check_bounds(&cut.record.root, &root, side, &mut seen);
        prop_assert_eq!(&seen, &expected);
        let unseen: usize = cut.pruned().iter().map(|it| it.1.leaves().len()).sum();
        prop_assert_eq!(seen.len() + unseen, whole.record.root.leaves_seen as usize);
        prop_assert_eq!(cut.record.root.leaves_seen as usize, seen.len());
        let stepped = cut.steps(usize::MAX).0.into_iter().filter_map(|step| match step.event {
            Event::Leaf(_, value) => Some(value),
            _ => None,
        });
        prop_assert_eq!(stepped.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn equality_cuts_and_a_cut_can_come_from_far_above() {
    assert_eq!(pruned(TEXTBOOK), [[2, 2], [2, 3]]);
    assert_eq!(pruned("[[3,4],[3,9]]"), [[2, 2]]);
    assert_eq!(pruned("[5,[[[3,9],8],7]]"), [[2, 1, 1, 2]]);
}

#[test]
fn a_perfectly_ordered_tree_costs_the_known_least() {
    // With b moves and depth d, that is b^ceil(d/2) + b^floor(d/2) - 1 leaves.
    let text = (0..5).fold("0".to_owned(), |inner, _| format!("[{inner},{inner},{inner}]"));
    assert_eq!(solved(parsed(&text), Algorithm::AlphaBeta).record.root.leaves_seen, 27 + 9 - 1);
}

#[test]
fn a_tree_is_read_as_each_language_writes_it() {
    for text in [
        "((3 12 8) (2 4 6) (14 5 2))",
        "(define game '((3 12 8)\n  (2 4 6) ; the second move\n  (14 5 2)))",
        "(list (list 3 12 8) (list 2 4 6) (list 14 5 2))",
        "tree = [\r\n  [3, 12, 8],  # a MIN node\r\n  (2.0, 4, +6),\r\n  [14, 5, 2],\r\n]\r\n",
        "int leaves[3][3] = {{3, 12, 8}, {2, 4, 6}, {14, 5, 2}};",
        "Min-max, exercise 2\n[[ 3 12  8]\n [ 2  4  6]\n [14  5  2]]",
    ] {
        assert_eq!(parsed(text), parsed(TEXTBOOK), "{text}");
    }
    let spellings = parsed("[−2, -0, .5, 1e3, 0.30000000000000004]");
    assert_eq!(spellings.root().to_string(), "[-2,0,0.5,1000,0.30000000000000004]");
}

#[test]
fn a_line_above_a_tree_says_who_moves_first_or_is_asked_about() {
    let sides = |text: &str, given| -> Vec<_> {
        read(text, given).map(|entry| entry.puzzle.ok().map(|tree| tree.side())).collect()
    };
    for text in ["MIN to move\n[1,2]", "# root: min\ntree = [1,2]", "min([1,2])", "[1,2] # min"] {
        assert_eq!(sides(text, None), [Some(Side::Min)], "{text}");
        assert_eq!(sides(text, Some(Side::Max)), [Some(Side::Max)]);
    }
    for text in ["Here MIN goes before MAX\n[1,2]", "[1,2]\n# MIN to move", "[1,\n2] # min"] {
        assert_eq!(sides(text, None), [None], "{text}");
    }
    let several = "# MIN to move\n[1,2]\n[3,4]\n# MAX to move\n[5,6]";
    assert_eq!(sides(several, None), [Some(Side::Min), None, Some(Side::Max)]);
}

#[test]
fn what_is_no_tree_is_refused_with_its_place_and_cause() {
    let (deep, large) =
        ("[".repeat(65) + "1" + &"]".repeat(65), format!("[{}]", "1 ".repeat(100_000)));
    for (text, column, cause) in [
        ("[[1,2],[]]", 8, "empty list"),
        ("(A (B 3 12) (C 2 4))", 2, "no names"),
        ("[[1,2],[3,4]", 1, "never closed"),
        ("[3,12,8], [2,4,6]", 1, "brackets round them all"),
        ("((1,5 2,5) 3)", 3, "a point in a decimal"),
        ("[1,000, 2]", 4, "write 1000"),
        ("[1, -inf]", 5, "finite"),
        ("[1, nan]", 5, "expected a leaf's value"),
        ("[9007199254740993, 9007199254740992]", 2, "15 digits"),
        ("[1e-400, 0]", 2, "15 digits"),
        (&deep, 65, "limit of 64 moves"),
        (&large, 1, "limit of 100,000"),
    ] {
        let error = read(text, None).single().unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(error.place().map(|it| it.column), Some(column), "{error}");
    }
}

#[test]
fn generated_trees_have_their_shape_a_cut_and_no_equal_leaves() {
    for (seed, (depth, branching)) in (0..60).zip([(2, 2), (3, 3), (4, 2)].into_iter().cycle()) {
        let mut meter = Meter::start(&Limits::new());
        let made =
            tree::generate((depth, branching), Side::Min, seed, &mut meter).unwrap().unwrap();
        let (mut leaves, mut seen) = (made.tree.root().leaves(), Vec::new());
        twin(made.tree.root(), -1.0, f64::NEG_INFINITY, f64::INFINITY, &mut seen);
        leaves.sort_by(f64::total_cmp);
        leaves.dedup();
        assert!(seen.len() < leaves.len() && leaves.len() == branching.pow(depth) as usize);
    }
}

#[test]
fn a_search_obeys_its_limits() {
    for (limits, stop) in [
        (Limits::new().with_nodes(3), Stop::Nodes),
        (Limits::new().with_memory(MemoryBudget::new(100)), Stop::Memory),
    ] {
        let result =
            tree::solve(parsed(TEXTBOOK), Algorithm::AlphaBeta, &mut Meter::start(&limits));
        assert_eq!(result.unwrap_err(), Halt::Stopped(stop));
    }
}

#[test]
fn a_large_tree_is_drawn_down_to_the_last_level_that_fits() {
    let tenfold = |inner: String, _| format!("[{}]", vec![inner; 10].join(","));
    let (text, wide) = ((0..3).fold("1".to_owned(), tenfold), format!("[{}]", "1 ".repeat(5000)));
    for (text, levels) in [(TEXTBOOK, None), (&text, Some(2)), (&wide, None)] {
        let (svg, drawn) = draw::solution(&solved(parsed(text), Algorithm::Minimax));
        assert!(drawn == levels && svg.size().0 < 5000.0, "{drawn:?} {:?}", svg.size());
    }
}
