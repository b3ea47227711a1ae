//! Row clues alone: `[1,1]`, `[[2],[1,1]]`, or bare counts with a row on each line.

use unriddle_text::{Entry, InputError, Node, Span, blocks, forms, starts_with_list};

use super::clue::{check_room, push_black};
use crate::{MAX_SIDE, RowClues, Run};

const EXPECTED: &str = "a clue such as [1,1], or those of several rows, such as [[2],[1,1]]";
const COUNT: &str = "a count of cells";

impl RowClues {
    /// The clues of `text`, which are all rows of one image, in lines of `length` cells.
    pub fn read(text: &str, length: usize) -> Entry<Self> {
        let (mut clues, mut title) = (Self { rows: Vec::new(), length, is_line: true }, None);
        let reading = match starts_with_list(text, "") {
            true => clues.read_lists(text, &mut title),
            false => clues.read_lines(text, &mut title),
        };
        clues.is_line &= clues.rows.len() == 1;
        let clues = reading.and_then(|()| match clues.is_line || !clues.rows.is_empty() {
            true => Ok(clues),
            false => Err(InputError::new(format!("found no clue; expected {EXPECTED}")).at(1, 1)),
        });
        Entry::new(title, clues)
    }

    fn read_lines(&mut self, text: &str, title: &mut Option<String>) -> Result<(), InputError> {
        for (index, block) in blocks(text, "").enumerate() {
            if index > 0 {
                let cause = "found more clues after a blank line; expected only rows, with 0 for an empty one";
                return Err(block.first().error(cause));
            }
            *title = block.title();
            for row in block.rows().flat_map(|line| line.split_at_each('/')) {
                self.add(row, row.words().map(Ok))?;
            }
        }
        Ok(())
    }

    fn read_lists(&mut self, text: &str, title: &mut Option<String>) -> Result<(), InputError> {
        for form in forms(text, "", MAX_SIDE * MAX_SIDE) {
            let form = form?;
            let (items, place) = (form.node.items(EXPECTED)?, form.node.span());
            let is_nested = items.iter().any(|item| item.as_list().is_some());
            if form.node.is_object() || !self.is_line || is_nested && !self.rows.is_empty() {
                let cause =
                    "expected only the clues of the rows; `solve --count` heeds columns too";
                return Err(place.error(format!("found more than a list of clues; {cause}")));
            }
            *title = title.take().or(form.title);
            self.is_line = !is_nested;
            for row in if is_nested { items } else { std::slice::from_ref(&form.node) } {
                let counts = row.items("a clue such as [1,1]")?.iter();
                self.add(row.span(), counts.map(|count: &Node<'_>| count.atom(COUNT)))?;
            }
        }
        Ok(())
    }

    fn add<'a>(
        &mut self,
        place: Span<'_>,
        counts: impl Iterator<Item = Result<Span<'a>, InputError>>,
    ) -> Result<(), InputError> {
        check_room(self.rows.len(), "row", place)?;
        let mut clue: Vec<Run> = Vec::new();
        for count in counts {
            push_black(&mut clue, count?)?;
        }
        self.rows.push(clue.iter().map(|run| run.length).collect());
        Ok(())
    }
}
