//! Which exercise comes next, and what the library remembers of each.

use starboard_catalog::{GameKind, Record};
use starboard_game::Stop;
use starboard_game::internal::Rng;
use starboard_library::{Library, Missed, Standing, Topic};
use starboard_study::{
    Assessor, Error, Exercise, FIRST_RATING, Length, Puzzle, Review, Series, rating_after,
};

use crate::Refusal;
use crate::keeper::Keeper;

/// How many exercises pass before a missed one comes back, by its right answers since. After the
/// last it is learned.
const GAPS: [u32; 2] = [2, 8];

#[derive(Clone)]
pub(super) enum Course {
    /// With how many there are, if they end.
    Puzzles(Box<Series>, Option<usize>),
    Daily(Box<Series>),
    /// With its seed.
    Drill(u64),
    Lesson(Vec<Exercise>),
    Mistakes(Vec<Exercise>),
}

/// An exercise, and the library's entry if it has been missed before.
pub(super) struct Turn {
    pub(super) exercise: Exercise,
    pub(super) missed: Option<Missed>,
}

impl Course {
    pub(super) fn puzzles(series: Series, count: Option<usize>) -> Course {
        Course::Puzzles(Box::new(series), count)
    }

    pub(super) fn lesson(kind: GameKind) -> Course {
        Course::Lesson(Exercise::lesson(kind))
    }

    pub(super) fn mistakes(review: &Review) -> Result<Course, Refusal> {
        let all = Some(Exercise::mistakes(review)).filter(|all| !all.is_empty());
        all.map(Course::Mistakes).ok_or(Refusal::because("there is no mistake to retry"))
    }

    pub(super) fn start(&self) -> starboard_catalog::AnyPosition {
        match self {
            Course::Puzzles(series, _) | Course::Daily(series) => series.start,
            Course::Drill(_) => Topic::Drill.game().start(),
            Course::Lesson(all) | Course::Mistakes(all) => all[0].game.start().initial(),
        }
    }

    pub(super) fn count(&self) -> Option<usize> {
        match self {
            Course::Puzzles(_, count) => *count,
            Course::Daily(_) => Some(1),
            Course::Drill(_) => None,
            Course::Lesson(all) | Course::Mistakes(all) => Some(all.len()),
        }
    }

    pub(super) fn title(&self, index: usize) -> String {
        let name = match self {
            Course::Puzzles(..) => "Puzzle",
            Course::Daily(_) => "Daily puzzle",
            Course::Drill(_) => "Opening drill",
            Course::Lesson(_) => "Lesson",
            Course::Mistakes(_) => "Mistake",
        };
        let place = self
            .count()
            .filter(|&count| count > 1)
            .map(|count| format!(" {} of {count}", index + 1));
        format!("{name}{}: {}", place.unwrap_or_default(), self.start().title())
    }

    /// Where it is counted, if it is. A rating is for the usual rules alone.
    fn topic(&self) -> Option<Topic> {
        match self {
            Course::Puzzles(series, _) if series.start == series.start.kind().start() => {
                Some(Topic::Puzzles(series.start.kind()))
            }
            Course::Drill(_) => Some(Topic::Drill),
            _ => None,
        }
    }

    fn standing(&self, library: &Library) -> Standing {
        self.topic().and_then(|topic| library.standing(topic).ok()).unwrap_or_default()
    }

    /// Its puzzles, at the player's present rating if they follow that.
    pub(super) fn series(&self, library: &Library) -> Option<Series> {
        let (Course::Puzzles(series, _) | Course::Daily(series)) = self else { return None };
        let length = match series.length {
            Length::Rated(first) => Length::Rated(self.standing(library).rating.unwrap_or(first)),
            other => other,
        };
        Some(Series { length, ..**series })
    }

    /// Makes the exercise with this number. Among rated puzzles, every other may be a mistake of
    /// the player's own.
    pub(super) fn turn(&self, index: usize, library: &Library, stop: &Stop) -> Result<Turn, Error> {
        let (kind, tried) = (self.start().kind(), self.standing(library).tried);
        let due = self.topic().and_then(|topic| library.due(topic, tried).ok()?);
        let fresh = |exercise| Turn { exercise, missed: None };
        match (self, self.series(library)) {
            (Course::Lesson(all) | Course::Mistakes(all), _) => Ok(fresh(all[index].clone())),
            (Course::Drill(seed), _) => {
                let line = due.as_ref().map(|missed| missed.record.history());
                Ok(Turn {
                    exercise: Exercise::drill(line, Rng::derive(*seed, index as u64)),
                    missed: due,
                })
            }
            (_, series) => {
                let series = series.ok_or(Error::NoSuchPuzzles)?;
                let due = due.filter(|_| {
                    matches!(series.length, Length::Rated(_)) && index.is_multiple_of(2)
                });
                match due
                    .as_ref()
                    .and_then(|it| Puzzle::at(it.record.start(), &mut Assessor::new(kind), stop))
                {
                    Some(puzzle) => Ok(Turn { exercise: Exercise::of(puzzle), missed: due }),
                    None => Ok(fresh(Exercise::of(series.puzzle(index, stop)?))),
                }
            }
        }
    }

    /// Counts the first try at an exercise, which ended in the position of `reached`, and returns
    /// any news of it.
    pub(super) fn count_try(
        &self,
        turn: &Turn,
        (reached, is_solved): (Record, bool),
        keeper: &mut Keeper,
    ) -> Option<String> {
        let (topic, Standing { rating, tried, .. }) =
            (self.topic()?, self.standing(&keeper.library));
        let old = rating.unwrap_or(FIRST_RATING);
        let new = turn
            .exercise
            .puzzle()
            .filter(|_| turn.missed.is_none())
            .map(|puzzle| rating_after(old, puzzle, is_solved));
        keeper.write(|library| library.count_exercise(topic, is_solved, new));
        let missed = match &turn.missed {
            Some(missed) => Missed {
                streak: if is_solved { missed.streak.saturating_add(1) } else { 0 },
                ..missed.clone()
            },
            None if is_solved || new.is_some() => {
                return new.map(|new| format!("Rating {new} ({:+}).", new - old));
            }
            None => Missed { record: reached, streak: 0 },
        };
        let due = GAPS.get(missed.streak as usize).map(|gap| tried.saturating_add(1 + gap));
        keeper.write(|library| library.put_off(topic, &missed, due));
        Some(if due.is_some() { "This one will come back." } else { "This one is learned." }.into())
    }
}
