//! XML as a stream of small trees, with their places. No DTD is loaded, and none of its entities is
//! expanded; the entities of HTML, which webpbn's DTD declares, are known by name.

use html_escape::decode_html_entities;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use unriddle_text::{InputError, MAX_DEPTH, grouped, place_after};

use crate::MAX_SIDE;

/// The clues of the largest puzzle, and some more for its credits and colours.
const MOST_ELEMENTS: usize = 2 * MAX_SIDE * (MAX_SIDE + 2);

/// A line and a column.
type Place = (usize, usize);

/// An element. Its name and those of its attributes are in lower case.
pub(super) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub text: String,
    children: Vec<Element>,
    place: Place,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    pub fn children<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    /// The first thing in it that is neither space nor an element called `name`.
    pub fn stray(&self, name: &str) -> Option<String> {
        let child = self.children.iter().find(|child| child.name != name);
        let text = Some(self.text.trim().to_owned()).filter(|text| !text.is_empty());
        child.map(|child| format!("<{}>", child.name)).or(text)
    }

    /// An error at its opening tag.
    pub fn error(&self, message: impl Into<String>) -> InputError {
        InputError::new(message).at(self.place.0, self.place.1)
    }
}

/// The elements that lie directly in a `puzzleset`, or that stand alone. It ends after an error.
pub(super) struct Elements<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// The last offset that was asked about, and its place.
    cursor: (usize, Place),
    has_failed: bool,
}

impl<'a> Elements<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        Self { text, reader, cursor: (0, (1, 1)), has_failed: false }
    }

    fn place(&mut self, offset: u64) -> Place {
        let (from, start) = self.cursor;
        let to = self.text.floor_char_boundary(offset as usize).max(from);
        self.cursor = (to, place_after(start, &self.text[from..], to - from));
        self.cursor.1
    }

    fn open(&mut self, tag: &BytesStart<'_>, offset: u64) -> Result<Element, InputError> {
        let (name, place) =
            (tag.local_name().into_inner().to_ascii_lowercase(), self.place(offset));
        let (attributes, text, children) = Default::default();
        let mut element = Element { name, attributes, text, children, place };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| element.error(malformed(error)))?;
            let value = decode_html_entities(&attribute.value).into_owned();
            element.attributes.push((attribute.key.into_inner().to_ascii_lowercase(), value));
        }
        Ok(element)
    }

    fn element(&mut self) -> Result<Option<Element>, InputError> {
        let (mut open, mut count): (Vec<Element>, usize) = (Vec::new(), 0);
        loop {
            let offset = self.reader.buffer_position();
            let event = self.reader.read_event().map_err(|error| {
                let (line, column) = self.place(self.reader.error_position());
                InputError::new(malformed(error)).at(line, column)
            })?;
            match (event, open.last_mut()) {
                (Event::Start(tag), parent) => {
                    let is_outermost = parent.is_none();
                    let siblings = parent.map_or(0, |parent| parent.children.len());
                    let element = self.open(&tag, offset)?;
                    // A slight excess is left to the puzzle's reader, after which others can be read.
                    if siblings > 100 * MAX_SIDE {
                        let most = grouped(MAX_SIDE);
                        return Err(element
                            .error(format!("this puzzle is past the limit of {most} x {most}")));
                    }
                    count += 1;
                    if open.len() == MAX_DEPTH || count > MOST_ELEMENTS {
                        return Err(element.error(format!(
                            "this puzzle is past the limit of {} elements, nested {MAX_DEPTH} deep",
                            grouped(MOST_ELEMENTS)
                        )));
                    }
                    if !is_outermost || element.name != "puzzleset" {
                        open.push(element);
                    }
                }
                (Event::End(_), Some(_)) => match (open.pop(), open.last_mut()) {
                    (child, Some(parent)) => parent.children.extend(child),
                    (whole, None) => return Ok(whole),
                },
                (Event::Text(text), Some(element)) => element.text.push_str(&text),
                (Event::CData(text), Some(element)) => element.text.push_str(&text),
                (Event::GeneralRef(name), Some(element)) => {
                    element.text.push_str(&decode_html_entities(&format!("&{};", &*name)));
                }
                (Event::Eof, Some(element)) => {
                    return Err(
                        element.error("this element is never closed; the file is cut short")
                    );
                }
                (Event::Eof, None) => return Ok(None),
                _ => {}
            }
        }
    }
}

fn malformed(error: impl ToString) -> String {
    format!("this is not well-formed XML: {:.200}", error.to_string())
}

impl Iterator for Elements<'_> {
    type Item = Result<Element, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        self.element().inspect_err(|_| self.has_failed = true).transpose()
    }
}
