//! Games played a line at a time.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::PathBuf;

use starboard_table::{Command, Event, Phase, Refusal, Setup, Table, View};

use crate::Dialogue;
use crate::dialogue::{is_quit, yes_or_no};

const WORDS: &str = "  hint         ask the engine for a move
  undo         take back your last move
  resign       give up this game
  save [FILE]  write the game to a file
  load FILE    go on from a game or a position in a file
  board        show the board again
  quit         leave";

/// Why the console could not go on.
#[derive(Debug)]
pub enum Failure {
    /// The game could not be set up or played.
    Table(Refusal),
    /// The output could not be written.
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

/// Plays one game after another, until the person leaves or the input ends.
pub fn play(dialogue: &mut Dialogue, setup: Setup) -> Result<(), Failure> {
    let mut console = Console { dialogue, table: Table::default() };
    console.table.apply(Command::Start(Box::new(setup))).map_err(Failure::Table)?;
    while let Some(view) = console.table.view(console.dialogue.colour) {
        let last_words = view
            .resume_with
            .as_ref()
            .map(|command| format!("To go on with this game:\n  {command}"));
        (console.dialogue.on_last_words)(last_words.as_deref());
        console.tell_events(&view)?;
        let next = match &view.phase {
            Phase::Thinking => Continue(console.table.wait().map_err(Failure::Table)?),
            Phase::Turn { prompt } => console.take_turn(prompt, &view)?,
            Phase::Over { result } => console.wrap_up(result)?,
        };
        if next.is_break() {
            last_words.map(|words| console.dialogue.say(words)).transpose()?;
            break;
        }
    }
    Ok(())
}

struct Console<'a, 'b> {
    dialogue: &'a mut Dialogue<'b>,
    table: Table,
}

impl Console<'_, '_> {
    fn tell_events(&mut self, view: &View) -> io::Result<()> {
        for event in self.table.take_events() {
            let View { title, players, instructions, board, seed, .. } = view;
            self.dialogue.say(match event {
                Event::Began => format!(
                    "\n{title}. {}.{}\n{instructions}\nType help for hints, undo and more.\n\n{board}\n",
                    players.join(", and "),
                    seed.map(|seed| format!(" Seed {seed}.")).unwrap_or_default()
                ),
                Event::Changed(news) => format!("{news}\n\n{board}\n"),
                Event::Said(news) => news,
            })?;
        }
        Ok(())
    }

    fn take_turn(&mut self, prompt: &str, view: &View) -> io::Result<ControlFlow<()>> {
        let Some(line) = self.dialogue.ask(&format!("{prompt}:"))? else { return Ok(Break(())) };
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        match (word.to_lowercase().as_str(), path_in(rest)) {
            ("", _) => {}
            (word, None) if is_quit(word) => return Ok(Break(())),
            ("help" | "?", _) => {
                self.dialogue.say(format_args!("{}\n{WORDS}", view.instructions))?
            }
            ("board", None) => self.dialogue.say(format_args!("\n{}\n", view.board))?,
            ("hint", None) => self.send(Command::Hint)?,
            ("undo", None) => self.send(Command::Undo)?,
            ("resign", None) => self.send(Command::Resign)?,
            ("save", path) => drop(self.save(path)?),
            ("load", Some(path)) => self.send(Command::Load(path))?,
            ("load", None) => self.dialogue.refuse("load needs a file, as in load game.pgn")?,
            _ => self.send(Command::Move(line))?,
        }
        Ok(Continue(()))
    }

    fn send(&mut self, command: Command) -> io::Result<()> {
        self.table.apply(command).or_else(|refusal| self.dialogue.refuse(refusal))
    }

    /// Whether the game was saved. Only a person at a terminal is asked about replacing a file.
    fn save(&mut self, path: Option<PathBuf>) -> io::Result<bool> {
        let mut result = self.table.apply(Command::Save { path: path.clone(), replace: false });
        if let Err(Refusal::FileExists(name)) = &result
            && self.dialogue.interactive
        {
            if self.dialogue.confirm(&format!("{name} already exists. Replace it?"))? != Some(true)
            {
                return Ok(false);
            }
            result = self.table.apply(Command::Save { path, replace: true });
        }
        match result {
            Ok(()) => Ok(true),
            Err(refusal) => self.dialogue.refuse(refusal).map(|()| false),
        }
    }

    fn wrap_up(&mut self, result: &str) -> io::Result<ControlFlow<()>> {
        self.dialogue.say(format_args!("Result: {result}."))?;
        // A failed save asks again, so that the game can still go to another file.
        loop {
            let Some(line) = self.dialogue.ask("Save this game? (y/n)")? else {
                return Ok(Break(()));
            };
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let word = word.to_lowercase();
            match (word.as_str(), yes_or_no(&word)) {
                ("undo", _) => return self.send(Command::Undo).map(Continue),
                (word, _) if is_quit(word) => return Ok(Break(())),
                ("save", _) | (_, Ok(true)) if self.save(path_in(rest))? => break,
                ("save", _) | (_, Ok(true)) => {}
                (_, Ok(false)) => break,
                (_, Err(_)) => {
                    self.dialogue.refuse("the answer must be y, n, save FILE or undo")?
                }
            }
        }
        if let Some(view) = self.table.view(self.dialogue.colour) {
            self.tell_events(&view)?;
        }
        match self.dialogue.confirm("Play again?")? {
            Some(true) => self.send(Command::PlayAgain).map(Continue),
            _ => Ok(Break(())),
        }
    }
}

/// The path in the rest of a line. Terminals quote a file that is dragged onto them.
fn path_in(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    let unquoted =
        ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
    let path = unquoted.unwrap_or(text);
    let at_home = path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.or((!path.is_empty()).then(|| path.into()))
}
