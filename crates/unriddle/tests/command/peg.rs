//! The verbs of peg solitaire: their fields and exit codes.

use serde_json::json;

use crate::harness::{answer, assert_has};

#[test]
fn a_peg_answer_states_its_goal() {
    let line = json!({"jumps": [["a1", "c1"], ["d1", "b1"]], "move_count": 2, "goal": "any"});
    assert_has(&answer("peg solve O O _ O").1, &line);
    assert_has(&answer("peg solve cross").1, &json!({"status": "solved", "goal": "d4"}));
    assert_eq!(answer("peg solve 'O O _ O' --goal 'O _ _ _'").0, 1);
    assert_has(&answer("peg solve french --vacancy d4").1, &json!({"reason": "position class"}));
    assert_has(&answer("peg solve triangle5 --goal b3").1, &json!({"reason": "exhaustion"}));
    assert_eq!(answer("peg solve english --goal a1").0, 2);
}
