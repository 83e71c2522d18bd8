//! A game in play.

use std::io;

use starboard_catalog::clock_face;
use starboard_table::view::{Game, Player, Screen, Stage};
use starboard_table::{Command, Deed, Place, path_in};

use super::dialogue::split;
use super::{Console, Halt, Step};

const WORDS: &str = "  hint         a clue; ask again for more, up to the move
  undo, redo   take back your last move, or play it again
  resign       give up this game
  pause        stop the clocks
  save [FILE]  write the game, its position or a picture to a file
  load FILE    go on from a game in a file, or import a file of many
  board        show the board again
  stats, log   show the statistics, or the recent events
  menu, quit   leave; the game is kept";

impl Console<'_> {
    pub(super) fn introduce(&mut self) -> io::Result<()> {
        let Screen::Game(game) = self.table.view().screen else { return Ok(()) };
        self.has_told_result = false;
        let introduce = |seat: &Player| {
            format!("{} is {}", seat.marked_colour, seat.name.as_deref().unwrap_or("a person"))
        };
        self.say(format_args!(
            "\n{}. {}.{}\n{}\nType help for hints, undo and more.",
            game.title,
            game.seats.iter().map(introduce).collect::<Vec<_>>().join(", and "),
            game.seed.map(|seed| format!(" Seed {seed}.")).unwrap_or_default(),
            game.instructions,
        ))?;
        self.show_board()
    }

    pub(super) fn show_board(&mut self) -> io::Result<()> {
        let Screen::Game(game) = self.table.view().screen else { return Ok(()) };
        self.say(format_args!("\n{}\n", game.board.printed(self.wiring.colour)))?;
        let clock = |seat: &Player| Some(format!("{} {}", seat.colour, clock_face(seat.clock?)));
        match game.seats.iter().filter_map(clock).collect::<Vec<_>>() {
            clocks if clocks.is_empty() => Ok(()),
            clocks => self.say(format_args!("Clocks: {}.", clocks.join(", "))),
        }
    }

    pub(super) fn play(&mut self, game: &Game) -> Step {
        match game.stage {
            Stage::Running => {
                self.has_told_result = false;
                self.take_turn(game)
            }
            Stage::Over | Stage::PutAway => self.wrap_up(game),
            _ => self.send(Command::Begin),
        }
    }

    fn take_turn(&mut self, game: &Game) -> Step {
        let line = self.ask(&format!("{}:", game.headline))?;
        let (word, rest) = split(&line);
        let command = match (word.as_str(), path_in(rest)) {
            ("", _) => return Ok(()),
            ("help" | "?", _) => {
                return Ok(self.say(format_args!("{}\n{WORDS}", game.instructions))?);
            }
            ("board", None) => return Ok(self.show_board()?),
            ("pause", None) => {
                return self
                    .send(Command::Pause)
                    .and_then(|()| self.ask("Paused. Press Enter to go on:"))
                    .map(drop);
            }
            ("stats", None) => return self.glance_at_stats(),
            ("hint", None) => Command::Hint,
            ("undo", None) => Command::Undo,
            ("redo", None) => Command::Redo,
            ("resign", None) => Command::Resign,
            ("menu", None) => Command::Show(Place::Home),
            ("log", None) => Command::Show(Place::Log),
            ("save", path) => Command::Save { path, replace: false },
            ("load", Some(path)) => Command::Load(path),
            ("load", None) => return self.refuse("load needs a file, as in load game.pgn"),
            _ => Command::Move(line),
        };
        self.send(command)
    }

    fn wrap_up(&mut self, game: &Game) -> Step {
        if !std::mem::replace(&mut self.has_told_result, true) {
            self.say(format_args!("Result: {}.", game.headline))?;
        }
        if game.stage == Stage::PutAway {
            return match self.confirm("Play again?")? {
                true => self.send(Command::PlayAgain),
                false if self.has_menu => self.send(Command::Show(Place::Home)),
                false => Err(Halt::Quit),
            };
        }
        let line = self.ask("Save this game? (y/n)")?;
        let (word, rest) = split(&line);
        match (word.as_str(), path_in(rest)) {
            ("y" | "yes" | "save", None) => self.send(Command::Keep(true)),
            ("n" | "no", None) => self.send(Command::Keep(false)),
            ("undo", None) => self.send(Command::Undo),
            ("review", None) => self.send(Command::Do(Deed::Review)),
            ("save", path) => self.send(Command::Save { path, replace: false }),
            _ => self.refuse("the answer must be y, n, review, save FILE or undo"),
        }
    }
}
