//! Where the documents of a verb such as `convert` go: to standard output, a file or a folder.

use std::collections::HashSet;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstyle::AnsiColor;
use unriddle_api::{Answer, Binder, Document};
use unriddle_text::printable;

use crate::destinations::{guard, save, stem};
use crate::exit::{Fault, tell};
use crate::inputs::Input;

/// Takes documents in order. A file is written whole, at the end, or not at all.
pub struct Shelf {
    /// `None` is standard output.
    target: Option<PathBuf>,
    binder: Binder,
    /// What there is of the one file so far, once a document has come for it.
    bound: Option<Vec<u8>>,
    /// The names that have been given in a folder, in lower case.
    names: HashSet<String>,
    inputs: Vec<Input>,
}

impl Shelf {
    /// A shelf that will write over none of `inputs`.
    pub fn new(target: Option<&Path>, inputs: &[Input]) -> Self {
        let (binder, bound, names) = Default::default();
        Self { target: target.map(Path::to_owned), binder, bound, names, inputs: inputs.to_vec() }
    }

    pub fn is_standard_output(&self) -> bool {
        self.target.is_none()
    }

    pub fn add(
        &mut self,
        document: &Document,
        answer: &Answer,
        is_one_of_many: bool,
    ) -> Result<(), Fault> {
        let needs_own_file = is_one_of_many && !document.binds();
        match self.target.clone() {
            None if needs_own_file => Err(Fault::usage(format!(
                "a .{} file holds one puzzle, and there are several; give --output a folder{}",
                document.suffix(),
                if document.is_drawing() { ", or a .pdf file for a booklet" } else { "" }
            ))),
            None if document.is_binary() && io::stdout().is_terminal() => Err(Fault::usage(
                format!("a .{} file is no text; give it an --output", document.suffix()),
            )),
            None => Ok(show(&self.binder.add(document))?),
            Some(folder) if needs_own_file || names_folder(&folder) => {
                self.file_in(&folder, document, answer)
            }
            Some(_) => {
                self.bound.get_or_insert_default().extend(self.binder.add(document));
                Ok(())
            }
        }
    }

    /// Writes a file that is called after the input, and numbered where that is not enough.
    fn file_in(
        &mut self,
        folder: &Path,
        document: &Document,
        answer: &Answer,
    ) -> Result<(), Fault> {
        if folder.is_file() {
            let cause = io::Error::other("several puzzles need a folder, and this is a file");
            return Err(Fault::unwritable(folder, &cause));
        }
        fs::create_dir_all(folder).map_err(|error| Fault::unwritable(folder, &error))?;
        let stem =
            Some(stem(answer)).filter(|stem| !stem.is_empty()).unwrap_or("puzzle".to_owned());
        let numbered = |number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") };
        let (bytes, path_of) =
            (document.bytes(), |name: &str| folder.join(format!("{name}.{}", document.suffix())));
        // A drawing can be made again, but a puzzle that is there may have been edited by hand.
        let may_write = |path: PathBuf| {
            document.is_drawing()
                || !path.exists()
                || path.is_file() && fs::read(path).is_ok_and(|old| old == bytes)
        };
        let mut names =
            (answer.index()..).map(numbered).filter(|name| self.names.insert(name.to_lowercase()));
        let wanted = names.next().unwrap_or_default();
        let name = [wanted.clone()].into_iter().chain(names).find(|name| may_write(path_of(name)));
        let (wanted, path) = (path_of(&wanted), path_of(&name.unwrap_or_default()));
        guard(&[&wanted], &self.inputs)?;
        if path != wanted {
            tell(
                "warning",
                AnsiColor::Yellow,
                format!("kept {}, and wrote {}", wanted.display(), path.display()),
            );
        }
        save(&path, &bytes)
    }

    /// Notes a puzzle that gave no document.
    pub fn pass(&mut self) {
        self.binder.pass();
    }

    pub fn finish(self) -> Result<(), Fault> {
        let rest = self.binder.finish();
        match (self.target, self.bound) {
            (None, _) => Ok(show(&rest)?),
            (Some(path), Some(bound)) => {
                let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
                folder.map_err(|error| Fault::unwritable(&path, &error))?;
                save(&path, &[bound, rest].concat())
            }
            (Some(_), None) => Ok(()),
        }
    }
}

fn names_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// Another program gets every byte. A terminal would obey some of them.
fn show(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        String::from_utf8_lossy(bytes)
            .lines()
            .try_for_each(|line| writeln!(out, "{}", printable(line)))
    } else {
        out.write_all(bytes).and_then(|()| out.flush())
    }
}
