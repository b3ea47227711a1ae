//! Runs the command in a folder of its own.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// A 15-puzzle of 80 moves, which no test waits for.
pub const HARD_TILES: &str = "0 11 9 13 12 15 10 14 3 7 6 2 4 8 5 1";

const PROGRAM: &str = env!("CARGO_BIN_EXE_unriddle");

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// One with the files that the help and the manual speak of.
    pub fn furnished() -> Self {
        let desk = Self::new();
        desk.write("puzzles/dot.non", "width 1\nheight 1\nrows\n1\ncolumns\n1\n");
        desk.write("requests.jsonl", r#"{"family": "peg", "verb": "solve", "input": "cross"}"#);
        for folder in ["class", "examples"] {
            desk.write(
                &format!("{folder}/starter.scm"),
                include_str!("../../../../examples/starter.scm"),
            );
            desk.write(
                &format!("{folder}/starter.py"),
                include_str!("../../../../examples/starter.py"),
            );
        }
        desk.write("examples/island.csv", include_str!("../../../../examples/island.csv"));
        desk.write(
            "examples/island-estimates.csv",
            include_str!("../../../../examples/island-estimates.csv"),
        );
        desk.write(
            "examples/pictures/Umbrella.png",
            include_bytes!("../../../../examples/pictures/Umbrella.png"),
        );
        desk.write(
            "examples/pictures/Duck.png",
            include_bytes!("../../../../examples/pictures/Duck.png"),
        );
        let proof = include_str!("../../../../promised/stored/certificates/tiles-shortest.jsonl");
        desk.write("proof.jsonl", proof).write("proofs/0001-dot.jsonl", proof);
        desk.write("cat.png", "P1 3 2 1 1 1 0 1 0");
        desk.write("puzzle.non", desk.read("puzzles/dot.non"));
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap_or(Path::new("."))).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The lines of a file, which need not exist.
    pub fn count_lines(&self, name: &str) -> usize {
        let bytes = std::fs::read(self.path(name)).unwrap_or_default();
        bytes.split(|&byte| byte == b'\n').count() - 1
    }

    /// The names in a folder, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let files = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command for a line that is split as a shell would split it, with all its streams piped.
    pub fn command(&self, line: &str) -> Command {
        self.started_by(Command::new(PROGRAM), line)
    }

    /// Runs a line as on a disk that is full once a file has this many `blocks`.
    pub fn run_with_room(&self, blocks: u32, line: &str) -> Ran {
        self.run_after(&format!("ulimit -f {blocks}"), line)
    }

    /// Runs a line from a shell that has first run `script`.
    pub fn run_after(&self, script: &str, line: &str) -> Ran {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"{script}; exec "$0" "$@""#), PROGRAM]);
        Ran::of(self.started_by(shell, line).spawn().unwrap())
    }

    fn started_by(&self, mut command: Command, line: &str) -> Command {
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env("UNRIDDLE_CACHE_DIR", self.path(".cache"))
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, line: &str) -> Ran {
        let (mut child, input) = (self.command(line).spawn().unwrap(), input.as_ref().to_vec());
        let mut stdin = child.stdin.take().unwrap();
        std::thread::spawn(move || stdin.write_all(&input));
        Ran::of(child)
    }

    pub fn run(&self, line: &str) -> Ran {
        self.pipe("", line)
    }
}

pub fn run(line: &str) -> Ran {
    Desk::new().run(line)
}

/// The exit code and the one object of a line that is run with `--json`.
pub fn answer(line: &str) -> (i32, Value) {
    let ran = run(&format!("{line} --json"));
    let [object] = ran.objects().try_into().unwrap();
    (ran.code, object)
}

/// Sends a signal such as `INT`, and waits for the end with the child's standard input still open.
pub fn signalled(mut child: Child, signal: &str) -> Ran {
    // In a shell's background job, a process ignores Ctrl-C until it has its own handler.
    let order = format!("while kill -{signal} {}; do sleep 10; done", child.id());
    let (mut shell, _open) = (Command::new("sh"), child.stdin.take());
    shell.args(["-c", &order]).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut sender, ran) = (shell.spawn().unwrap(), Ran::of(child));
    sender.kill().and_then(|()| sender.wait()).unwrap();
    ran
}

/// Waits for what another process is about to do.
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let pause = |_: &_| std::thread::sleep(Duration::from_millis(2));
    assert!((0..30_000).inspect(pause).any(|_| is_done()), "it never happened");
}

impl Ran {
    /// Waits for `child` to end. The code is -1 if a signal ended it.
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let code = output.status.code().unwrap_or(-1);
        let text = |bytes: Vec<u8>| match code {
            // A signal may cut a character in two.
            -1 | 130 => String::from_utf8_lossy(&bytes).into_owned(),
            _ => String::from_utf8(bytes).unwrap(),
        };
        let ran = Self { code, out: text(output.stdout), err: text(output.stderr) };
        assert!(!ran.err.contains("panicked"), "{ran:?}");
        ran
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each object.
    pub fn column(&self, field: &str) -> Value {
        self.objects().iter().map(|object| object[field].clone()).collect()
    }
}

/// Asserts that `object` has every field of `expected`, with the same value.
#[track_caller]
pub fn assert_has(object: &Value, expected: &Value) {
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(object.get(field), Some(value), "{field} in {object}");
    }
}
