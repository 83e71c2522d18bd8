//! Questions and answers, with the table's clock running meanwhile.

use std::fmt::Display;
use std::io;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use starboard_table::view::Screen;
use starboard_table::{Command, Event};

use super::{Console, Halt, Step};

impl Console<'_> {
    pub(super) fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.wiring.output, "{text}")?;
        self.wiring.output.flush()
    }

    /// Says why something was not done.
    pub(super) fn refuse(&mut self, reason: impl Display) -> Step {
        Ok(self.say(format_args!("Sorry, {reason}."))?)
    }

    pub(super) fn send(&mut self, command: Command) -> Step {
        self.attempt(command).map(drop)
    }

    /// Whether the table took `command`.
    pub(super) fn attempt(&mut self, command: Command) -> Step<bool> {
        let result = self.table.apply(command, Instant::now());
        let events = self.table.take_events();
        self.tell(events)?;
        result.map_or_else(|refusal| self.refuse(refusal).map(|()| false), |()| Ok(true))
    }

    /// Waits for engines and files, and tells what they do.
    pub(super) fn settle(&mut self) -> Step {
        let mut pause = Duration::ZERO;
        loop {
            let events = self.table.take_events();
            // Most replies are instant, and a long one needs little watching.
            pause =
                if events.is_empty() { pause + Duration::from_micros(200) } else { Duration::ZERO };
            self.tell(events)?;
            if !self.table.is_busy() {
                return self.warn();
            }
            std::thread::sleep(pause.min(Duration::from_millis(10)));
            self.table.tick(Instant::now());
        }
    }

    fn tell(&mut self, events: Vec<Event>) -> Step {
        for event in events {
            self.warn()?;
            match event {
                Event::Began => self.introduce()?,
                Event::Changed(news) => self.say(news).and_then(|()| self.show_board())?,
                Event::Said(news) => self.say(news)?,
                Event::Failed(reason) => self.refuse(reason)?,
            }
        }
        Ok(())
    }

    fn warn(&mut self) -> Step {
        let warning = self.table.warning();
        match std::mem::replace(&mut self.warning, warning.clone()) {
            old if old == warning => Ok(()),
            _ => Ok(self.say(warning.as_deref().unwrap_or("Games are being saved again."))?),
        }
    }

    /// The next line, trimmed. `quit` ends the program at any prompt.
    pub(super) fn ask(&mut self, prompt: &str) -> Step<String> {
        write!(self.wiring.output, "{prompt}{}", if self.wiring.interactive { ' ' } else { '\n' })?;
        self.wiring.output.flush()?;
        let halt = loop {
            match self.wiring.input.recv_timeout(self.table.next_tick().unwrap_or(Duration::MAX)) {
                Ok(Ok(line)) if ["quit", "q", "exit"].contains(&&*line.trim().to_lowercase()) => {
                    return Err(Halt::Quit);
                }
                Ok(Ok(line)) => return Ok(line.trim().into()),
                Ok(Err(reason)) => return self.refuse(reason).and(Err(Halt::Overtaken)),
                Err(RecvTimeoutError::Disconnected) => break Halt::Quit,
                Err(RecvTimeoutError::Timeout) => self.table.tick(Instant::now()),
            }
            if self.table.has_events() {
                break Halt::Overtaken;
            }
        };
        if self.wiring.interactive {
            self.say("")?;
        }
        Err(halt)
    }

    pub(super) fn confirm(&mut self, question: &str) -> Step<bool> {
        loop {
            match self.ask(&format!("{question} (y/n)"))?.to_lowercase().as_str() {
                "y" | "yes" => return Ok(true),
                "n" | "no" => return Ok(false),
                _ => self.refuse("the answer must be y or n")?,
            }
        }
    }

    pub(super) fn take_leave(&mut self) -> io::Result<()> {
        self.table.close(Instant::now());
        let view = self.table.view();
        let Screen::Game(game) = view.screen else { return Ok(()) };
        match (game.id, view.warning) {
            (_, Some(warning)) => self.say(warning),
            (Some(_), None) if game.seats.iter().any(|seat| seat.is_to_move) => {
                self.say("This game is kept. To go on with it: starboard play --resume")
            }
            _ => Ok(()),
        }
    }
}

/// The first word in lower case, and the rest.
pub(super) fn split(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}
