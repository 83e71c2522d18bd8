//! Everything but a game in play: the menu, the form, the lists and the replay.

use starboard_table::view::{
    Board, Card, Input, Logged, Page, Question, Replay, Row, Screen, Stats,
};
use starboard_table::{Command, Deed, Field, GameKey, Place, Seek, path_in};

use super::dialogue::split;
use super::{Console, Halt, Step};
use crate::stats_lines;

const EVENTS_SHOWN: usize = 30;
const BOARDS_ACROSS: usize = 5;

impl Console<'_> {
    pub(super) fn menu(&mut self) -> Step {
        self.has_menu = true;
        self.say(
            "\nStarboard\n  1  Start\n  2  Continue\n  3  Load\n  4  Stats\n  5  Study\n  6  Quit",
        )?;
        let line = self.ask("Your choice? [1]")?;
        let (word, rest) = split(&line);
        let place = match word.as_str() {
            "" | "1" | "start" => Place::NewGame,
            "2" | "continue" => Place::Continue,
            "3" | "load" => {
                let name = if rest.is_empty() { &self.ask("Which file?")? } else { rest };
                return path_in(name).map_or(Ok(()), |path| self.send(Command::Load(path)));
            }
            "4" | "stats" => Place::Stats,
            "5" | "study" => Place::Study,
            "6" => return Err(Halt::Quit),
            "log" => Place::Log,
            _ => return self.refuse("the choices are 1 to 6"),
        };
        self.send(Command::Show(place))
    }

    fn row(&self, index: usize) -> Option<Row> {
        let Screen::NewGame(form) = self.table.view().screen else { return None };
        form.rows.into_iter().nth(index)
    }

    pub(super) fn fill_form(&mut self) -> Step {
        self.say(
            "\nPress Enter to take the answer in brackets. A time is like 5, 4:30, 5+3 or none.",
        )?;
        let mut index = 0;
        while let Some(row) = self.row(index) {
            let is_taken = self.fill(&row)?;
            match self.row(index) {
                Some(Row { error: Some(error), .. }) => self.refuse(error)?,
                _ => index += usize::from(is_taken),
            }
        }
        self.send(Command::Ready)
    }

    /// Whether the answer was one that the field takes.
    fn fill(&mut self, Row { field, label, input, .. }: &Row) -> Step<bool> {
        let command = match input {
            Input::Choice { options, chosen } => {
                // Numbers would be taken for levels, so each of those keeps its own.
                let first = usize::from(!matches!(field, Field::Player(_)));
                self.say(numbered(options, first))?;
                let answer = self.ask(&format!("{label}? [{}]", options[*chosen]))?;
                let by_name =
                    options.iter().position(|option| option.eq_ignore_ascii_case(&answer));
                let by_number =
                    answer.parse::<usize>().ok().and_then(|number| number.checked_sub(first));
                let kept = answer.is_empty().then_some(*chosen);
                Command::Choose(*field, kept.or(by_name).or(by_number).unwrap_or(usize::MAX))
            }
            Input::Text { text, placeholder, earlier } => {
                if !earlier.is_empty() {
                    self.say(format_args!(
                        "Type a new name, or an earlier one's number.\n{}",
                        numbered(earlier, 1)
                    ))?;
                }
                let answer = self.ask(&format!(
                    "{label}? [{}]",
                    if text.is_empty() { placeholder } else { text }
                ))?;
                let picked = answer
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| earlier.get(number.checked_sub(1)?));
                match (field, picked) {
                    _ if answer.is_empty() => return Ok(true),
                    (Field::Name(seat), Some(name)) => Command::PickPlayer(*seat, name.clone()),
                    _ => Command::Type(*field, answer),
                }
            }
        };
        self.attempt(command)
    }

    pub(super) fn choose_game(
        &mut self,
        page: &Page,
        when_empty: &str,
        open: fn(GameKey) -> Command,
    ) -> Step {
        if page.cards.is_empty() {
            self.say(when_empty)?;
            return self.send(Command::Back);
        }
        self.list(&page.cards.iter().collect::<Vec<_>>())?;
        let line =
            self.ask("Type a game's number, delete NUMBER, older, newer, or Enter to go back:")?;
        self.pick(&line, page, &[], open)
    }

    /// Asks which way a file is to be read. A script is told that it gets the first.
    pub(super) fn choose_reading(&mut self, question: &Question) -> Step {
        let labels: Vec<_> = question.choices.iter().map(|choice| choice.label.clone()).collect();
        if !self.wiring.interactive {
            let others = labels[1..].join(" or ");
            self.say(format_args!(
                "Note: read with {}; {others} would fit too, and --white-starts settles it.",
                labels[0]
            ))?;
            return self.send(Command::Answer(0));
        }
        let boards = question.choices.iter().filter_map(|choice| choice.board.as_ref());
        self.show_boards(&boards.collect::<Vec<_>>())?;
        self.say(numbered(&labels, 1))?;
        let line = self.ask(&format!("{} [1]", question.text))?;
        match if line.is_empty() { Ok(1) } else { line.parse::<usize>() } {
            Ok(number) if (1..=labels.len()).contains(&number) => {
                self.send(Command::Answer(number - 1))
            }
            _ => self.refuse("that is not one of the choices"),
        }
    }

    fn figures(&mut self, stats: &Stats) -> Step {
        let lines = stats_lines("Against engines", stats.overall, &stats.groups);
        Ok(self.say(format_args!("\n{}", [lines, stats.imported.clone()].concat().join("\n")))?)
    }

    /// In mid-game, the figures alone.
    pub(super) fn glance_at_stats(&mut self) -> Step {
        self.send(Command::Show(Place::Stats))?;
        let Screen::Stats(stats) = self.table.view().screen else { return Ok(()) };
        self.figures(&stats)?;
        self.send(Command::Back)
    }

    pub(super) fn browse(&mut self, stats: &Stats) -> Step {
        self.figures(stats)?;
        let cards: Vec<_> = stats.saved.cards.iter().chain(&stats.this_run).collect();
        self.list(&cards)?;
        let line = self.ask("Type a game's number, delete NUMBER, older, newer, export [FILE], or Enter to go back:")?;
        match split(&line) {
            (word, rest) if word == "export" => self.send(Command::Export {
                path: path_in(rest).unwrap_or("memory.json".into()),
                replace: false,
            }),
            _ => self.pick(&line, &stats.saved, &stats.this_run, Command::Replay),
        }
    }

    /// Small boards in rows, each under its number.
    fn show_boards(&mut self, boards: &[&Board]) -> Step {
        for (group, first) in boards.chunks(BOARDS_ACROSS).zip((1..).step_by(BOARDS_ACROSS)) {
            let boards =
                group.iter().map(|board| board.thumbnail(false).lines().collect::<Vec<_>>());
            let boards: Vec<_> = (first..)
                .zip(boards)
                .map(|(n, lines)| [vec![usize::to_string(&n)], lines].concat())
                .collect();
            self.say("")?;
            for y in 0..boards.iter().map(Vec::len).max().unwrap_or(0) {
                let line: String = boards
                    .iter()
                    .map(|lines| format!("{:16}", lines.get(y).map_or("", String::as_str)))
                    .collect();
                self.say(line.trim_end())?;
            }
        }
        Ok(())
    }

    fn list(&mut self, cards: &[&Card]) -> Step {
        self.show_boards(&cards.iter().map(|card| &card.board).collect::<Vec<_>>())?;
        for (number, Card { key, date, title, pairing, standing, .. }) in (1..).zip(cards) {
            let mark = if let GameKey::OfThisRun(_) = key { " (this run)" } else { "" };
            self.say(format_args!("{number:>3}  {date}  {title}, {pairing}: {standing}{mark}"))?;
        }
        Ok(())
    }

    fn pick(
        &mut self,
        line: &str,
        page: &Page,
        more: &[Card],
        open: fn(GameKey) -> Command,
    ) -> Step {
        let key = |number: &str| {
            Some(
                page.cards
                    .iter()
                    .chain(more)
                    .nth(number.parse::<usize>().ok()?.checked_sub(1)?)?
                    .key,
            )
        };
        let (word, rest) = split(line);
        match (word.as_str(), key(&word), key(rest)) {
            ("" | "back", ..) => self.send(Command::Back),
            ("older", ..) => self.send(Command::Page(page.number + 1)),
            ("newer", ..) => self.send(Command::Page(page.number.saturating_sub(1))),
            ("delete", _, Some(GameKey::Stored(id))) => {
                self.send(Command::AskFirst(Box::new(Command::Delete(id))))
            }
            (_, Some(key), _) => self.send(open(key)),
            _ => self.refuse("that is not one of the choices"),
        }
    }

    pub(super) fn step_through(&mut self, replay: &Replay) -> Step {
        let Replay { card, board, ply, moves, headline, opening } = replay;
        let last =
            ply.checked_sub(1).map(|last| format!(": {}", moves[last].text)).unwrap_or_default();
        self.say(format_args!(
            "\n{}, {}. Move {ply} of {}{last}",
            card.title, card.pairing, card.plies
        ))?;
        self.say(format_args!("\n{}\n\n{headline}", board.printed(self.wiring.colour)))?;
        opening.iter().try_for_each(|name| self.say(format_args!("Opening: {name}.")))?;
        let line = self
            .ask("Type next, previous, start, end, a move's number, play, review, analyse, save [FILE], or back:")?;
        let (word, rest) = split(&line);
        let command = match (word.as_str(), word.parse(), path_in(rest)) {
            ("" | "n" | "next", ..) => Command::Seek(Seek::Next),
            ("p" | "previous", ..) => Command::Seek(Seek::Previous),
            ("start", ..) => Command::Seek(Seek::Start),
            ("end", ..) => Command::Seek(Seek::End),
            (_, Ok(ply), _) => Command::Seek(Seek::Ply(ply)),
            ("play", ..) => Command::PlayOn,
            ("review", ..) => Command::Do(Deed::Review),
            ("analyse" | "analyze", ..) => Command::Do(Deed::Analyse),
            ("save", _, path) => Command::Save { path, replace: false },
            ("load", _, Some(path)) => Command::Load(path),
            ("back", ..) => Command::Back,
            _ => return self.refuse("that is not one of the choices"),
        };
        self.send(command)
    }

    pub(super) fn list_events(&mut self, events: &[Logged]) -> Step {
        for Logged { time, text } in &events[events.len().saturating_sub(EVENTS_SHOWN)..] {
            self.say(format_args!("{time}  {text}"))?;
        }
        self.send(Command::Back)
    }
}

fn numbered(options: &[String], first: usize) -> String {
    let lines =
        (first..).zip(options).take(10).map(|(number, option)| format!("  {number}  {option}"));
    lines.collect::<Vec<_>>().join("\n")
}
