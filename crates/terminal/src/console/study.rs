//! The study menu, the analysis board and the exercises.

use starboard_table::view::{Saving, Screen, Strand, Study, Subject, Token, Tree};
use starboard_table::{Command, Deed, Place, Seek, path_in};

use super::dialogue::split;
use super::{Console, Halt, Step};

const STEPS: [(&str, Seek); 5] = [
    ("next", Seek::Next),
    ("previous", Seek::Previous),
    ("variation", Seek::Variation),
    ("start", Seek::Start),
    ("end", Seek::End),
];

impl Console<'_> {
    pub(super) fn choose_study(&mut self, subjects: &[Subject]) -> Step {
        let mut offers = Vec::new();
        for subject in subjects {
            self.say(format_args!("\n{}", subject.title))?;
            for offer in &subject.offers {
                offers.push(offer.command.clone());
                self.say(format_args!("{:>3}  {:<17} {}", offers.len(), offer.label, offer.about))?;
            }
        }
        let line = self.ask("Type a number, or Enter to go back:")?;
        self.studied = Default::default();
        match line.parse::<usize>().ok().and_then(|number| offers.get(number.checked_sub(1)?)) {
            Some(command) => self.send(command.clone()),
            None if line.is_empty() => self.send(Command::Back),
            None => self.refuse("that is not one of the choices"),
        }
    }

    /// Prints only what has changed.
    fn describe(&mut self, study: &Study) -> Step {
        let board = format!("\n{}\n\n{}\n", study.title, study.board.printed(self.wiring.colour));
        let lines =
            study.lines.iter().map(|line| format!("  {:<12} {}", line.worth, line.moves.join(" ")));
        let opening =
            study.tree.as_ref().and_then(|tree| Some(format!("Opening: {}.", tree.opening?)));
        let said =
            study.remarks.iter().map(|remark| remark.text.clone()).chain(opening).chain(lines);
        let now = [board, said.collect::<Vec<_>>().join("\n")];
        let before = std::mem::replace(&mut self.studied, now.clone());
        for (text, _) in
            now.iter().zip(&before).filter(|(now, before)| now != before && !now.is_empty())
        {
            self.say(text)?;
        }
        Ok(())
    }

    pub(super) fn study(&mut self, study: &Study) -> Step {
        self.describe(study)?;
        // Setting up needs a pointer. Here a position is typed.
        let deeds: Vec<_> =
            study.deeds.iter().copied().filter(|&deed| deed != Deed::Arrange).collect();
        let is_finished =
            study.tree.is_none() && !study.awaits_person && !deeds.contains(&Deed::Next);
        if is_finished && !self.has_menu {
            return Err(Halt::Quit);
        }
        let words: String = deeds.iter().map(|deed| deed.label().0.to_lowercase() + ", ").collect();
        let more = match study.saving {
            Some(Saving::Analysis) => {
                "next, previous, variation, start, end, moves, position TEXT, load FILE, save [FILE], "
            }
            _ => "",
        };
        let choices =
            words + more + if self.has_menu || study.tree.is_some() { "back" } else { "quit" };
        let line = match study.awaits_person {
            true => self.ask(&format!("{} (a move, {choices}):", study.headline))?,
            false => self.ask(&format!("Type {choices}:"))?,
        };
        let (word, rest) = split(&line);
        let named = deeds.iter().find(|deed| deed.label().0.eq_ignore_ascii_case(&line));
        let step = STEPS.into_iter().find(|(name, _)| *name == word && study.tree.is_some());
        let command = match (word.as_str(), named, step, &study.tree) {
            (_, Some(&deed), ..) => Command::Do(deed),
            (_, _, Some((_, to)), _) => Command::Seek(to),
            ("", ..) if deeds.contains(&Deed::Next) => Command::Do(Deed::Next),
            ("", .., Some(_)) => Command::Seek(Seek::Next),
            ("", ..) => return Ok(()),
            ("help" | "?", ..) => return Ok(self.say(&study.instructions)?),
            ("moves", .., Some(tree)) => return Ok(self.say(written(tree))?),
            ("position", .., Some(_)) => Command::Paste(rest.into()),
            ("load", .., Some(_)) => Command::Load(path_in(rest).unwrap_or_default()),
            ("save", ..) if study.saving.is_some() => {
                Command::Save { path: path_in(rest), replace: false }
            }
            ("back", ..) => Command::Back,
            ("menu", ..) => Command::Show(Place::Home),
            _ => Command::Move(line),
        };
        // The same answer to a second try is still news.
        if self.attempt(command)? {
            self.studied[1].clear();
        }
        if !matches!(self.table.view().screen, Screen::Study(_)) {
            self.studied = Default::default();
        }
        Ok(())
    }
}

/// The move on show is in brackets.
fn written(tree: &Tree) -> String {
    let token = |token: &Token| {
        let number = token
            .number
            .as_ref()
            .map(|number| number.replace('…', "...") + " ")
            .unwrap_or_default();
        if token.node == tree.current {
            format!("{number}[{}]", token.text)
        } else {
            number + &token.text
        }
    };
    let strand = |strand: &Strand| {
        "  ".repeat(strand.depth) + &strand.tokens.iter().map(token).collect::<Vec<_>>().join(" ")
    };
    tree.strands.iter().map(strand).collect::<Vec<_>>().join("\n")
}
