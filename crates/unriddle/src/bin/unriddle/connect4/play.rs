//! `connect4 play`: a game in the terminal, a line of input for each move.

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Write};

use clap::Args;
use unriddle_api::connect4::{Setup, choice_in_words, ending, with_deadline};
use unriddle_api::{Engine, Options, Setting, Standing};
use unriddle_connect4::{Board, Level, Player, Record, Solver, draw, to_moves};
use unriddle_search::Limits;
use unriddle_text::{InputError, quoted};

use crate::exit::Fault;
use crate::inputs::{Input, looks_like_a_path, resolve};

const HELP: &str = "Type a column's number, or hint, undo or quit.";

/// Play a game in the terminal, against the computer or another person
#[derive(Args)]
pub struct Play {
    /// The position to start from: a file, or the columns played [default: start]
    #[arg(value_name = "INPUT")]
    position: Vec<OsString>,
    /// How well the computer plays: random, easy, medium, hard, perfect, or a number of stones to look
    /// ahead
    #[arg(long, default_value = "medium")]
    level: Level,
    /// Let the computer make the first move
    #[arg(long)]
    second: bool,
    /// Two people take turns, and the computer only gives hints
    #[arg(long, conflicts_with_all = ["level", "second"])]
    people: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    options: Options,
}

struct Table<W> {
    start: Record,
    /// Each move since the start, with the board that it made.
    played: Vec<(usize, Board)>,
    /// The side that the computer plays, if any.
    computer: Option<Player>,
    level: Level,
    seed: u64,
    solver: Solver,
    limits: Limits,
    screen: W,
}

impl Play {
    fn start(&self) -> Result<Record, Fault> {
        let input = match &resolve(&self.position, |word| self.setup.is_cell(word))[..] {
            [] => Input::Typed("start".to_owned()),
            [Input::Standard] => {
                return Err(Fault::usage(
                    "the moves come from standard input; give the position as a file or in place",
                ));
            }
            [only] => only.clone(),
            _ => return Err(Fault::usage("a game starts from one position")),
        };
        let read =
            |text: String| match self.setup.read(&text).take(2).collect::<Vec<_>>().as_slice() {
                [only] if only.puzzle.is_ok() || !looks_like_a_path(&text) => only.puzzle.clone(),
                [_] => Err(InputError::new("no such file")),
                _ => Err(InputError::new("found several positions; a game starts from one")),
            };
        input
            .text()
            .and_then(read)
            .map_err(|error| Fault::usage(format!("{}: {error}", input.name())))
    }

    pub fn run(self) -> Result<Standing, Fault> {
        let start = self.start()?;
        let (engine, opener) = (Engine::new(self.options), start.board().to_move());
        let mut table = Table {
            start,
            played: Vec::new(),
            computer: (!self.people).then_some(if self.second {
                opener
            } else {
                opener.opponent()
            }),
            level: self.level,
            seed: self.options.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000),
            solver: self.setup.solver(&engine),
            limits: with_deadline(engine.limits(&Setting::default())),
            screen: io::stdout(),
        };
        table.play(io::stdin().lock()).map(|()| Standing::Answered)
    }
}

impl<W: Write> Table<W> {
    fn board(&self) -> &Board {
        self.played.last().map_or(self.start.board(), |(_, board)| board)
    }

    fn play(&mut self, keyboard: impl BufRead) -> Result<(), Fault> {
        if let Some(computer) = self.computer {
            let you = draw::symbol(computer.opponent());
            writeln!(
                self.screen,
                "You are {you}, against level {} (seed {}).",
                self.level, self.seed
            )?;
        }
        writeln!(self.screen, "{HELP}")?;
        self.show()?;
        for line in keyboard.split(b'\n') {
            let line = line.map_err(|error| InputError::unreadable(&error))?;
            if !io::stdin().is_terminal() {
                writeln!(self.screen)?;
            }
            match String::from_utf8_lossy(&line).trim().to_ascii_lowercase().as_str() {
                "q" | "quit" | "exit" => break,
                "u" | "undo" => self.undo()?,
                "h" | "hint" => self.hint()?,
                "" | "?" | "help" => self.ask(HELP)?,
                typed => self.try_move(typed)?,
            }
        }
        self.sign_off()
    }

    /// Lets the computer move if it is its turn, then draws the board and asks what to do.
    fn show(&mut self) -> Result<(), Fault> {
        if self.computer == Some(self.board().to_move())
            && let Some(choice) =
                self.solver.choose(self.board(), self.level, self.seed, &self.limits)?
            && let Ok(board) = self.board().after(choice.column)
        {
            writeln!(self.screen, "The computer plays column {}.", choice.column)?;
            self.played.push((choice.column, board));
        }
        let board = self.board().clone();
        writeln!(self.screen, "\n{}", draw::text(&board))?;
        let result = match (board.winner(), self.computer) {
            _ if !board.is_finished() => return self.prompt(),
            (Some(winner), Some(computer)) if winner == computer => "The computer wins",
            (Some(_), Some(_)) => "You win",
            (Some(Player::First), None) => "X wins",
            (Some(Player::Second), None) => "O wins",
            (None, _) => "Nobody wins",
        };
        self.ask(&format!("{result}; {}.", ending(&board)))
    }

    fn ask(&mut self, remark: &str) -> Result<(), Fault> {
        writeln!(self.screen, "{remark}")?;
        self.prompt()
    }

    fn prompt(&mut self) -> Result<(), Fault> {
        let board = self.board();
        let prompt = if board.is_finished() {
            "undo or quit".to_owned()
        } else {
            format!("{} to move", draw::symbol(board.to_move()))
        };
        write!(self.screen, "{prompt}> ")?;
        Ok(self.screen.flush()?)
    }

    fn try_move(&mut self, typed: &str) -> Result<(), Fault> {
        let Ok(column) = typed.parse() else {
            return self.ask(&format!("{} is no move. {HELP}", quoted(typed)));
        };
        match self.board().after(column) {
            Ok(board) => {
                self.played.push((column, board));
                self.show()
            }
            Err(illegal) => self.ask(&format!("Column {column} cannot be played: {illegal}.")),
        }
    }

    /// Takes back a person's last move, and the computer's reply to it.
    fn undo(&mut self) -> Result<(), Fault> {
        let was_a_person =
            |(_, board): &(usize, Board)| self.computer != Some(board.to_move().opponent());
        let Some(last) = self.played.iter().rposition(was_a_person) else {
            return self.ask("There is no move to take back.");
        };
        self.played.truncate(last);
        self.show()
    }

    fn hint(&mut self) -> Result<(), Fault> {
        match self.solver.choose(self.board(), Level::Perfect, self.seed, &self.limits)? {
            Some(choice) => self.ask(&format!("Hint: {}.", choice_in_words(&choice))),
            None => self.ask("The game is over."),
        }
    }

    fn sign_off(&mut self) -> Result<(), Fault> {
        let size = self.board().size();
        let Some(opening) = self.start.moves().filter(|_| !self.played.is_empty()) else {
            return Ok(writeln!(self.screen)?);
        };
        let columns: Vec<usize> =
            opening.iter().copied().chain(self.played.iter().map(|(column, _)| *column)).collect();
        let mut command = format!("unriddle connect4 review {}", to_moves(&columns, size));
        if size != Default::default() {
            command += &format!(" --columns {} --rows {}", size.columns(), size.rows());
        }
        Ok(writeln!(self.screen, "\nTo go through the game: {command}")?)
    }
}
