//! From the command's words to entries, with their names and the programs that run them.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use unriddle_connect4::Level;
use unriddle_text::quoted;
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;

const NO_GUILE: &str = "it needs GNU Guile 3; install it, for example with `apt install guile-3.0` or `brew install guile`";
const NO_PYTHON: &str = "it needs Python 3; install it, for example with `apt install python3` or `brew install python`";

/// How an entry is run.
#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Scheme {
        interpreter: PathBuf,
        file: PathBuf,
    },
    Python {
        interpreter: PathBuf,
        file: PathBuf,
    },
    /// A program that speaks UGI, and its arguments.
    Engine(Vec<OsString>),
    Builtin(Level),
}

/// One player of a tournament.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) name: String,
    /// The path or the command that it was given as.
    pub(crate) source: String,
    pub(crate) kind: Kind,
    /// The hash of its file and its command, which tells whether it has changed.
    pub(crate) fingerprint: u64,
}

impl Entry {
    /// The entries that `words` stand for, each with a name of its own, and the files of their folders
    /// that are no entries.
    pub fn gather(words: &[OsString]) -> Result<(Vec<Self>, Vec<PathBuf>), Error> {
        let (mut entries, mut skipped) = (Vec::new(), Vec::new());
        for word in words {
            let (path, text) = (Path::new(word), word.to_string_lossy());
            let refuse = |cause: String| Error::Refused(format!("{text}: {cause}"));
            if path.is_dir() {
                let before = entries.len();
                for file in files_under(path).map_err(|error| refuse(error.to_string()))? {
                    match Self::of_file(&file)? {
                        Some(entry) => entries.push(entry),
                        None => skipped.push(file),
                    }
                }
                if entries.len() == before {
                    return Err(refuse(
                        "this folder holds no .scm, .ss or .py file and no program".into(),
                    ));
                }
            } else if path.exists() {
                let cause = "expected a .scm, .ss or .py file, or a program that may be run";
                entries.push(Self::of_file(path)?.ok_or_else(|| refuse(cause.into()))?);
            } else if let Some(level) = text.strip_prefix("builtin:") {
                entries.push(Self::builtin(
                    level.parse().map_err(|error| refuse(format!("{error}")))?,
                ));
            } else {
                entries.push(Self::of_command(&text).map_err(refuse)?);
            }
        }
        tell_apart(&mut entries);
        Ok((entries, skipped))
    }

    /// What it is called in the results.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path or the command that it was given as.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn builtin(level: Level) -> Self {
        let name = format!("builtin:{level}");
        Self { source: name.clone(), name, kind: Kind::Builtin(level), fingerprint: 0 }
    }

    fn of_file(path: &Path) -> Result<Option<Self>, Error> {
        let refuse =
            |cause: &dyn std::fmt::Display| Error::Refused(format!("{}: {cause}", path.display()));
        let file = std::path::absolute(path).map_err(|error| refuse(&error))?;
        let interpreter = |names: &[&str], missing| {
            names.iter().find_map(|name| on_path(name)).ok_or_else(|| refuse(&missing))
        };
        let suffix = path.extension().unwrap_or_default().to_ascii_lowercase();
        let content = || std::fs::read(path).map_err(|error| refuse(&error));
        let speaks_ugi =
            |text: Vec<u8>| text.starts_with(b"#!") && text.windows(5).any(|word| word == b"ugiok");
        let kind = match suffix.to_str() {
            _ if !path.is_file() => return Ok(None),
            Some("scm" | "ss" | "py") if is_runnable(path) && speaks_ugi(content()?) => {
                Kind::Engine(vec![file.into()])
            }
            Some("scm" | "ss") => {
                Kind::Scheme { interpreter: interpreter(&["guile-3.0", "guile"], NO_GUILE)?, file }
            }
            Some("py") => {
                Kind::Python { interpreter: interpreter(&["python3", "python"], NO_PYTHON)?, file }
            }
            _ if is_runnable(path) => Kind::Engine(vec![file.into()]),
            _ => return Ok(None),
        };
        let content = content()?;
        // An archive or a memory stick can mark every file as a program.
        let is_text =
            || !content.starts_with(b"#!") && !content.iter().take(64).any(|&byte| byte == 0);
        if matches!(kind, Kind::Engine(_))
            && (is_text() || ["pdf", "docx", "zip", "png", "jpg"].iter().any(|it| suffix == *it))
        {
            return Ok(None);
        }
        Ok(Some(Self {
            name: stem(path),
            source: plain(path),
            kind,
            fingerprint: xxh3_64(&content),
        }))
    }

    fn of_command(text: &str) -> Result<Self, String> {
        let words = shlex::split(text).ok_or("this command has a quote that is not closed")?;
        let Some(first) = words.first() else { return Err("expected an entry".into()) };
        let named = first
            .contains('/')
            .then(|| std::path::absolute(first).ok().filter(|it| is_runnable(it)));
        let program = named.unwrap_or_else(|| on_path(first)).ok_or_else(|| match words.len() {
            1 if first.parse::<Level>().is_ok() => {
                format!("no such file or program; our own player is builtin:{first}")
            }
            1 => "no such file or program".to_owned(),
            _ => format!("no such file, and no program is called {}", quoted(first)),
        })?;
        let is_script = |word: &&String| {
            [".py", ".js", ".jar", ".sh", ".rb", ".scm"].iter().any(|it| word.ends_with(it))
        };
        if let Some(missing) = words[1..]
            .iter()
            .filter(is_script)
            .find(|word| !word.starts_with('-') && !Path::new(word).exists())
        {
            return Err(format!("no such file as {}", quoted(missing)));
        }
        // In `java -jar ann.jar`, it is the last file that names the entry.
        let file =
            words.iter().rev().map(Path::new).find(|word| word.is_file()).unwrap_or(&program);
        let fingerprint =
            xxh3_64(&[text.as_bytes(), &std::fs::read(file).unwrap_or_default()].concat());
        let (name, arguments) = (stem(file), words[1..].iter().map(OsString::from));
        let kind = Kind::Engine([program.into()].into_iter().chain(arguments).collect());
        Ok(Self { name, source: text.to_owned(), kind, fingerprint })
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A path without its needless dots.
fn plain(path: &Path) -> String {
    path.components()
        .filter(|part| *part != Component::CurDir)
        .collect::<PathBuf>()
        .display()
        .to_string()
}

fn is_runnable(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.permissions().mode() & 0o111 != 0)
}

fn on_path(program: &str) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH")?;
    let found = std::env::split_paths(&folders)
        .map(|folder| folder.join(program))
        .find(|it| is_runnable(it));
    std::path::absolute(found?).ok()
}

fn files_under(folder: &Path) -> walkdir::Result<Vec<PathBuf>> {
    let is_shown =
        |name: &OsStr| !name.as_encoded_bytes().starts_with(b".") && name != "__pycache__";
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
    let found = walk.filter_entry(|it| it.depth() == 0 || is_shown(it.file_name()));
    let paths: walkdir::Result<Vec<PathBuf>> = found.map(|it| Ok(it?.into_path())).collect();
    Ok(paths?.into_iter().filter(|path| !path.is_dir()).collect())
}

/// Entries of one name are called by their paths, and if those are the same too, numbered.
fn tell_apart(entries: &mut [Entry]) {
    let names: Vec<String> = entries.iter().map(|entry| entry.name.clone()).collect();
    for index in 0..entries.len() {
        let is_shared = names.iter().filter(|&name| *name == names[index]).count() > 1;
        let base = if is_shared { &entries[index].source } else { &names[index] };
        let numbered =
            |number| if number == 1 { base.clone() } else { format!("{base} ({number})") };
        let free =
            (1..).map(numbered).find(|name| entries[..index].iter().all(|it| it.name != *name));
        entries[index].name = free.unwrap_or_default();
    }
}
