//! The studio a line at a time, for pipes and screen readers.

mod dialogue;
mod game;
mod menus;
mod study;

use std::io::{self, Write};
use std::sync::mpsc::Receiver;

use starboard_table::view::{Screen, Topic};
use starboard_table::{Command, Table};

/// What a console is connected to.
pub struct Wiring<'a> {
    /// The person's lines. An error is a line that could not be read, and says why.
    pub input: Receiver<Result<String, String>>,
    /// Where everything is written.
    pub output: &'a mut dyn Write,
    /// Whether a person is typing at a terminal, whose Enter key ends the prompt's line.
    pub interactive: bool,
    /// Whether to draw boards in colour.
    pub colour: bool,
}

/// Why the console does not go on to the next step.
enum Halt {
    /// The person has left, or the input has ended.
    Quit,
    /// Something happened while a line was awaited, so the question may no longer stand.
    Overtaken,
    Output(io::Error),
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Halt {
        Halt::Output(error)
    }
}

type Step<T = ()> = Result<T, Halt>;

/// A table, driven by lines of text.
pub struct Console<'a> {
    wiring: Wiring<'a>,
    table: &'a mut Table,
    /// Whether the person has been to the menu, and so expects to return there.
    has_menu: bool,
    has_told_result: bool,
    /// The board and the words of the study screen that were printed last.
    studied: [String; 2],
    /// The last warning given, which is not repeated.
    warning: Option<String>,
}

impl<'a> Console<'a> {
    /// Goes on from whatever `table` shows, until the person leaves or the input ends.
    pub fn run(table: &'a mut Table, wiring: Wiring<'a>) -> io::Result<()> {
        let mut console = Console {
            wiring,
            table,
            has_menu: false,
            has_told_result: false,
            studied: Default::default(),
            warning: None,
        };
        loop {
            match console.step() {
                Ok(()) | Err(Halt::Overtaken) => {}
                Err(Halt::Quit) => return console.take_leave(),
                Err(Halt::Output(error)) => return Err(error),
            }
        }
    }

    fn step(&mut self) -> Step {
        self.settle()?;
        let view = self.table.view();
        match (view.question, view.screen) {
            // A line that answered this unforeseen would be lost to a script.
            (Some(question), _) => match &question.topic {
                Topic::Reading => self.choose_reading(&question),
                Topic::Replace(name) if !self.wiring.interactive => {
                    self.refuse(format_args!("{name} already exists"))?;
                    self.send(Command::Answer(1))
                }
                _ => {
                    let is_yes = self.confirm(&question.text)?;
                    self.send(Command::Answer((!is_yes).into()))
                }
            },
            (None, Screen::Home(_)) => self.menu(),
            (None, Screen::NewGame(_)) => self.fill_form(),
            (None, Screen::Continue(page)) => {
                self.choose_game(&page, "There is no unfinished game.", Command::Continue)
            }
            (None, Screen::Analyses(page)) => {
                self.choose_game(&page, "There is no analysis.", Command::open_analysis)
            }
            (None, Screen::Game(game)) => self.play(&game),
            (None, Screen::Stats(stats)) => self.browse(&stats),
            (None, Screen::Replay(replay)) => self.step_through(&replay),
            (None, Screen::Subjects(subjects)) => self.choose_study(&subjects),
            (None, Screen::Study(study)) => self.study(&study),
            (None, Screen::Picture(_)) => self.send(Command::Back),
            (None, Screen::Log(events)) => self.list_events(&events),
        }
    }
}
