//! An entry that is running, in whichever protocol it speaks.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use unriddle_connect4::{Board, Player, to_lisp};
use unriddle_search::Cancel;

use crate::entry::Kind;
use crate::process::{Process, Silence};
use crate::reply::{self, Choice};
use crate::{Error, FaultKind, Rules};

/// The time to load: that of a move, within these bounds.
const LOAD_TIME: [Duration; 2] = [Duration::from_secs(10), Duration::from_secs(60)];
/// An engine thinks for as long as it is told to, so it is told less than it has.
const ENGINE_SHARE: f64 = 0.8;
const CLASSROOM: &str =
    concat!(include_str!("adapters/source.scm"), include_str!("adapters/classroom.scm"));
/// Guile reads the names of files by the locale.
const UTF_8_LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
const NEW_GAME: (&str, &str) = ("uginewgame\nisready", "readyok");

/// Why an entry gave no move.
pub(crate) enum Lapse {
    /// Its own fault, with an account of it.
    Fault(FaultKind, String),
    Cancelled,
    Error(Error),
}

impl From<io::Error> for Lapse {
    fn from(error: io::Error) -> Self {
        Self::Error(Error::System(error))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Protocol {
    Classroom,
    Kaggle,
    Ugi,
}

pub(crate) struct Contestant {
    pub process: Process,
    protocol: Protocol,
    is_greeted: bool,
}

impl Contestant {
    /// Starts an entry's program; `None` if it has none. Guile keeps what it compiles in `scratch`.
    pub fn start(kind: &Kind, rules: &Rules, scratch: &Path) -> io::Result<Option<Self>> {
        let script = |interpreter, flags: &[&str], file: &Path| {
            let mut command = Process::capped(interpreter, rules.memory);
            // Python would look for its own modules in the entry's folder, so the adapters go there later.
            command.args(flags).arg(file).current_dir(scratch);
            command
        };
        let (command, protocol) = match kind {
            Kind::Scheme { interpreter, file } => {
                let mut command =
                    script(interpreter, &["-q", "--auto-compile", "-c", CLASSROOM], file);
                // Each thread of its collector would count towards the cap with a whole stack.
                command
                    .env("XDG_CACHE_HOME", scratch)
                    .env("LC_ALL", UTF_8_LOCALE)
                    .env("GC_MARKERS", "1")
                    .env("GUILE_WARN_DEPRECATED", "no");
                (command, Protocol::Classroom)
            }
            Kind::Python { interpreter, file } => {
                let mut command = script(
                    interpreter,
                    &["-B", "-u", "-c", include_str!("adapters/kaggle.py")],
                    file,
                );
                command
                    .env("PYTHONHASHSEED", "0")
                    .env("PYTHONUTF8", "1")
                    .env("OMP_NUM_THREADS", "1");
                (command, Protocol::Kaggle)
            }
            Kind::Engine(words) => {
                let mut command = Process::capped(&words[0], rules.memory);
                command.args(&words[1..]);
                (command, Protocol::Ugi)
            }
            Kind::Builtin(_) => return Ok(None),
        };
        Ok(Some(Self { process: Process::start(command)?, protocol, is_greeted: false }))
    }

    pub fn new_game(&mut self, seed: u64, rules: &Rules, cancel: &Cancel) -> Result<(), Lapse> {
        let time = rules.move_time.clamp(LOAD_TIME[0], LOAD_TIME[1]);
        let dialogue = match (self.protocol, std::mem::replace(&mut self.is_greeted, true)) {
            (Protocol::Ugi, false) => &[("ugi", "ugiok"), ("isready", "readyok"), NEW_GAME][..],
            (Protocol::Ugi, true) => &[NEW_GAME],
            _ => &[(&format!("new {seed}")[..], "ready")],
        };
        let result = dialogue
            .iter()
            .try_for_each(|(request, keyword)| self.ask(request, keyword, time, cancel).map(drop));
        result.map_err(|lapse| match lapse {
            Lapse::Fault(_, account) => Lapse::Fault(FaultKind::Load, account),
            other => other,
        })
    }

    /// Ends a game, and returns whether it is fit for another.
    pub fn end_game(&mut self, cancel: &Cancel) -> bool {
        self.protocol == Protocol::Ugi || self.ask("end", "ended", LOAD_TIME[0], cancel).is_ok()
    }

    /// Its move on `board`, which `columns` have led to.
    pub fn choose(
        &mut self,
        board: &Board,
        columns: &[usize],
        time: Duration,
        cancel: &Cancel,
    ) -> Result<Choice, Lapse> {
        let is_first = board.to_move() == Player::First;
        let choice = match self.protocol {
            Protocol::Classroom => {
                let request =
                    format!("move {} {}", if is_first { 'W' } else { 'B' }, to_lisp(board));
                reply::whole_board(board, &self.ask(&request, "answer", time, cancel)?)
            }
            Protocol::Kaggle => {
                let request = format!(
                    "move {} {} {}",
                    2 - u8::from(is_first),
                    time.as_secs_f64(),
                    flat(board)
                );
                reply::column(board, &self.ask(&request, "answer", time, cancel)?, 0)
            }
            Protocol::Ugi => {
                let played: String = columns.iter().map(|column| format!(" {column}")).collect();
                let moves = if played.is_empty() { "" } else { " moves" };
                let allowed = time.mul_f64(ENGINE_SHARE).as_millis().max(1);
                let request = format!("position startpos{moves}{played}\ngo movetime {allowed}");
                let answer = self.ask(&request, "bestmove", time, cancel)?;
                reply::column(board, answer.split_whitespace().next().unwrap_or_default(), 1)
            }
        };
        choice.map_err(|account| Lapse::Fault(FaultKind::IllegalMove, account))
    }

    /// Sends `request`, and waits for a line that begins with `keyword`. Returns the rest of it.
    fn ask(
        &mut self,
        request: &str,
        keyword: &str,
        time: Duration,
        cancel: &Cancel,
    ) -> Result<String, Lapse> {
        self.process.send(request);
        let deadline = Instant::now() + time;
        // A flood of lines must not put the deadline off, but what was in the pipe by then counts.
        let mut lines_of_grace = 1000;
        loop {
            lines_of_grace -= u32::from(Instant::now() > deadline);
            let line = if lines_of_grace > 0 {
                self.process.receive(deadline, cancel)
            } else {
                Err(Silence::Late)
            };
            let line = line.map_err(|silence| match silence {
                Silence::Died(how) => Lapse::Fault(FaultKind::Crash, how),
                Silence::Late if self.protocol == Protocol::Ugi => Lapse::Fault(
                    FaultKind::Timeout,
                    format!("it sent no `{keyword}` within {time:?}"),
                ),
                Silence::Late => {
                    Lapse::Fault(FaultKind::Timeout, format!("it was still running after {time:?}"))
                }
                Silence::Cancelled => Lapse::Cancelled,
                Silence::System(error) => error.into(),
            })?;
            match line.split_once(char::is_whitespace).unwrap_or((&line, "")) {
                (word, rest) if word == keyword => return Ok(rest.trim().to_owned()),
                ("error", account) if self.protocol != Protocol::Ugi => {
                    return Err(Lapse::Fault(FaultKind::Crash, account.to_owned()));
                }
                ("ended", how) if self.protocol != Protocol::Ugi => {
                    return Err(Lapse::Fault(FaultKind::Crash, format!("its process ended {how}")));
                }
                ("id" | "option", _) => {}
                _ => self.process.log.add(format!("{line}\n").as_bytes()),
            }
        }
    }
}

/// The cells as digits, the top row first: 0 is empty, and 1 the first player's.
fn flat(board: &Board) -> String {
    let size = board.size();
    let cells = (1..=size.rows())
        .rev()
        .flat_map(|row| (1..=size.columns()).map(move |column| board.stone(column, row)));
    cells
        .map(|cell| cell.map_or('0', |owner| if owner == Player::First { '1' } else { '2' }))
        .collect()
}
