//! The steps of study.

use cucumber::then;
use starboard_catalog::{AnyMove, AnySolver, GameKind};
use starboard_game::{Game, History, SolveOptions, Stop};
use starboard_table::view::{Offer, Screen, Strand, Study};
use starboard_table::{Command, Deed, Gesture, Place};

use crate::world::Studio;

impl Studio {
    fn study(&self) -> Study {
        let Screen::Study(study) = self.table.view().screen else { panic!("no study is on show") };
        *study
    }

    fn settled(&mut self, command: Command) {
        self.send(command);
        self.settle();
    }

    fn offer(&mut self, label: &str, game: &str) -> Offer {
        self.send(Command::Show(Place::Study));
        let Screen::Subjects(all) = self.table.view().screen else { panic!("no menu is on show") };
        let subject = all.into_iter().find(|subject| subject.title == game).unwrap();
        subject.offers.into_iter().find(|offer| offer.label == label).unwrap()
    }

    /// The best move by the solver, or else the worst.
    fn extreme(&self, is_best: bool) -> AnyMove {
        let (position, mut options) = (*self.study().board.position(), SolveOptions::default());
        (options.all_moves, options.limits.depth) = (true, Some(11));
        options.weak = position.kind() == GameKind::Connect4;
        let solution = AnySolver::new(position.kind(), Some(16), true).solve(
            &History::new(position),
            &options,
            &Stop::new(),
            &mut |_| {},
        );
        let moves = solution.moves.into_iter();
        if is_best {
            moves.max_by_key(|it| it.1.at_least())
        } else {
            moves.min_by_key(|it| it.1.at_least())
        }
        .unwrap()
        .0
    }
}

/// Does `deed` if it is one of study's, and says whether it was.
pub(crate) fn act(studio: &mut Studio, deed: &str) -> bool {
    let quoted: Vec<_> = deed.split('"').skip(1).step_by(2).collect();
    let name = deed.split(" \"").next().unwrap();
    match name {
        "study" => {
            let command = studio.offer(quoted[0], quoted[1]).command;
            studio.settled(command);
        }
        "do" => {
            let offered = if let Screen::Study(study) = studio.table.view().screen {
                study.deeds
            } else {
                vec![Deed::Review, Deed::Analyse]
            };
            studio.settled(Command::Do(
                offered.into_iter().find(|deed| deed.label().0 == quoted[0]).unwrap(),
            ));
        }
        "give the solution" | "solve it unaided" | "give up the result" => {
            studio.settle();
            while studio.study().awaits_person {
                let command = if name == "give the solution" {
                    studio.settled(Command::Do(Deed::Solution));
                    Command::Gesture(Gesture::Drop)
                } else {
                    Command::Move(studio.extreme(name == "solve it unaided").to_string())
                };
                studio.settled(command);
                assert_eq!(studio.refusal, None);
            }
        }
        _ => return false,
    }
    true
}

#[then(expr = "the study says {string}")]
fn says(studio: &mut Studio, part: String) {
    let study = studio.study();
    let all: Vec<_> =
        study.remarks.into_iter().map(|remark| remark.text).chain([study.headline]).collect();
    assert!(
        all.iter().any(|text| text.contains(&part)),
        "{all:?} in {}",
        study.board.position().fen()
    );
}

#[then(expr = "{string} of {string} is about {string}")]
fn about(studio: &mut Studio, label: String, game: String, part: String) {
    let about = studio.offer(&label, &game).about;
    assert!(about.contains(&part), "{about}");
}

/// Runs of one depth, with bars between them.
pub(crate) fn variations(studio: &Studio) -> String {
    let run = |strands: &[Strand]| {
        strands
            .iter()
            .flat_map(|it| &it.tokens)
            .map(|it| it.text.clone())
            .collect::<Vec<_>>()
            .join(" ")
    };
    studio
        .study()
        .tree
        .unwrap()
        .strands
        .chunk_by(|a, b| a.depth == b.depth)
        .map(run)
        .collect::<Vec<_>>()
        .join(" | ")
}
