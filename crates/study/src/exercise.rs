//! Something to do on a board, with an answer to each try: a puzzle, a mistake to mend, a line of
//! the drill, or a step of a lesson.

use starboard_catalog::{AnyMove, GameKind, Options, words};
use starboard_game::internal::Rng;
use starboard_game::{Game as _, History, Score, Stop, Verdict};

use crate::coach::{self, Step};
use crate::grade::merits;
use crate::reason::joined;
use crate::{Assessor, Game, Goal, Grade, Graded, Hint, Puzzle, Review};

/// A line of the drill ends with the first move that makes it this long.
const DRILL_PLIES: usize = 9;

/// A position, and what is asked there.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The game as far as the first question.
    pub game: Game,
    task: Task,
}

#[derive(Clone, Debug)]
enum Task {
    Puzzle(Puzzle),
    Mend(Box<Graded>),
    /// With the seed of the replies.
    Drill(u64),
    Lesson(&'static Step),
}

/// The answer to a move, with words to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// It is right, and this is the reply.
    GoOn(String, AnyMove),
    /// It is right, and the last.
    Done(String),
    /// It is wrong, and is taken back.
    TryAgain(String),
    /// It is wrong, and ends the exercise.
    Failed(String),
}

impl Exercise {
    /// Solving `puzzle`.
    pub fn of(puzzle: Puzzle) -> Exercise {
        Exercise { game: History::new(puzzle.position), task: Task::Puzzle(puzzle) }
    }

    /// Doing better at each of [`Review::own_mistakes`].
    pub fn mistakes(review: &Review) -> Vec<Exercise> {
        let whole = review.record.history();
        let mend = |(index, graded): (usize, &Graded)| {
            let mut game = whole.clone();
            game.truncate(index);
            game.status()
                .to_move()
                .map(|_| Exercise { game, task: Task::Mend(Box::new(graded.clone())) })
        };
        review.own_mistakes().filter_map(mend).collect()
    }

    /// Keeping the result through a Connect Four opening, from a line that was missed, or else from
    /// the start with either colour.
    pub fn drill(missed: Option<Game>, seed: u64) -> Exercise {
        let game = missed.unwrap_or_else(|| coach::drill_start(&mut Rng::new(seed)));
        Exercise { game, task: Task::Drill(seed) }
    }

    /// The steps that teach a game's rules.
    pub fn lesson(kind: GameKind) -> Vec<Exercise> {
        let exercise = |step: &'static Step| {
            let game = starboard_catalog::read(kind, step.position, &Options::default())
                .ok()?
                .record
                .history();
            Some(Exercise { game, task: Task::Lesson(step) })
        };
        coach::lesson(kind).iter().filter_map(exercise).collect()
    }

    /// The puzzle, if it is one.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        if let Task::Puzzle(puzzle) = &self.task { Some(puzzle) } else { None }
    }

    /// What is asked, as a heading and as sentences.
    pub fn question(&self, options: &Options) -> [String; 2] {
        let position = self.game.position();
        let mover = position.status().to_move().map_or("", |seat| position.seat_name(seat));
        match &self.task {
            Task::Puzzle(puzzle) => [puzzle.task(), String::new()],
            Task::Mend(graded) => {
                let played = coach::move_name(position, graded.m, options);
                [
                    format!("Find a better move for {mover}"),
                    format!("In the game, {played} was a {}.", graded.grade.name()),
                ]
            }
            Task::Drill(_) => [
                format!("Play the opening as {mover}"),
                "Keep the best result: a win if there is one, or else the draw.".into(),
            ],
            Task::Lesson(step) => [step.title.into(), step.ask.into()],
        }
    }

    /// The plies that a puzzle still allows in `game`.
    fn plies_left(&self, game: &Game) -> Option<u32> {
        let Goal::WinIn(moves) = self.puzzle()?.goal else { return None };
        Some((2 * moves - 1).saturating_sub(game.moves().len() as u32))
    }

    /// A hint for `game`, which has gone on from the exercise's own.
    pub fn hint(
        &self,
        game: &Game,
        assessor: &mut Assessor,
        options: &Options,
        stop: &Stop,
    ) -> Option<Hint> {
        let m = match &self.task {
            Task::Puzzle(puzzle) => match puzzle.solution.strip_prefix(game.moves()) {
                Some(rest) => *rest.first()?,
                None => {
                    assessor.solve(game, stop, |it| it.limits.depth = self.plies_left(game)).best?
                }
            },
            Task::Mend(graded) => graded.best,
            Task::Drill(_) => return Hint::find(game, assessor, options, stop),
            Task::Lesson(step) => game.position().parse_move(step.answers.first()?).ok()?,
        };
        Some(Hint::of(game.position(), m, options))
    }

    /// The answer to a legal move in `game`. `None` means that the work was stopped.
    pub fn respond(
        &self,
        (game, m): (&Game, AnyMove),
        assessor: &mut Assessor,
        options: &Options,
        stop: &Stop,
    ) -> Option<Response> {
        let mut after = game.clone();
        after.play(m).ok()?;
        let mut attempt = Attempt { game, m, after, assessor, options, stop };
        match (&self.task, self.plies_left(game)) {
            (Task::Puzzle(puzzle), Some(plies)) => attempt.at_win(puzzle, plies),
            (Task::Puzzle(puzzle), None) if puzzle.solution[0] == m => {
                Some(Response::Done(attempt.praise("Solved.")))
            }
            (Task::Puzzle(_), None) => {
                Some(Response::TryAgain(attempt.blame("gives up the result")))
            }
            (Task::Mend(mistake), _) => attempt.at_mending(mistake),
            (Task::Drill(seed), _) => attempt.at_drill(*seed),
            (Task::Lesson(step), _) => attempt.at_lesson(step),
        }
    }
}

struct Attempt<'a> {
    game: &'a Game,
    m: AnyMove,
    after: Game,
    assessor: &'a mut Assessor,
    options: &'a Options,
    stop: &'a Stop,
}

impl Attempt<'_> {
    fn name(&self) -> String {
        coach::move_as_subject(self.game.position(), self.m, self.options)
    }

    fn praise(&self, word: &str) -> String {
        let merits = merits(self.game.position(), self.m, self.options);
        merits.map_or(word.into(), |merits| format!("{word} {} {merits}.", self.name()))
    }

    /// The move's first fault, if it has one, and then `outcome`.
    fn blame(&self, outcome: &str) -> String {
        let position = self.game.position();
        let fault = coach::reasons(position, self.m).into_iter().find(|it| it.is_fault());
        let parts: Vec<_> = fault
            .map(|it| it.in_words(position, self.options))
            .into_iter()
            .chain([outcome.into()])
            .collect();
        format!("{} {}.", self.name(), joined(&parts).unwrap_or_default())
    }

    fn go_on(&self, word: &str, reply: AnyMove) -> Option<Response> {
        let (position, seat) = (self.after.position(), self.after.status().to_move()?);
        let told = format!(
            "{word} {} {}.",
            position.seat_name(seat),
            position.narrate(reply, self.options)
        );
        Some(Response::GoOn(told, reply))
    }

    /// After the first move, any that wins in time will do.
    fn at_win(&mut self, puzzle: &Puzzle, plies: u32) -> Option<Response> {
        let mover = self.game.status().to_move();
        if self.after.status().outcome().is_some_and(|end| end.winner() == mover) {
            return Some(Response::Done("Solved.".into()));
        } else if let Some(&[reply, ..]) = puzzle.solution.strip_prefix(self.after.moves()) {
            return self.go_on(&self.praise("Right."), reply);
        }
        let solution = self
            .assessor
            .solve(&self.after, self.stop, |it| it.limits.depth = Some(plies.max(3) - 1));
        let position = self.game.position();
        let outcome = match (solution.bounds.at_least(), solution.bounds.at_most(), solution.best) {
            (_, Score::Loss(latest), Some(reply)) if latest < plies => {
                return self.go_on(&self.praise("Right."), reply);
            }
            (_, Score::Loss(_), _) => "wins too slowly".into(),
            (Score::Win(_), ..) => "loses".into(),
            (Score::Draw, Score::Draw, _) => "only draws".into(),
            _ => format!("does not win {}", words::soon(position, plies)),
        };
        Some(Response::TryAgain(self.blame(&outcome)))
    }

    fn at_mending(&mut self, mistake: &Graded) -> Option<Response> {
        if self.m == mistake.best {
            return Some(Response::Done(self.praise("That is the best move.")));
        } else if self.m == mistake.m {
            return Some(Response::TryAgain("That is the move of the game.".into()));
        }
        let outlooks = [self.game, &self.after].map(|game| self.assessor.assess(game, self.stop));
        let graded = Graded::of(self.game, self.m, outlooks.each_ref(), self.assessor, self.stop)?;
        let keeps_result =
            graded.grade <= Grade::Good || (graded.is_exact() && graded.grade < Grade::Mistake);
        Some(match graded.account(self.options) {
            _ if keeps_result => Response::Done(self.praise("That will do.")),
            account => Response::TryAgain(format!("{} {}.", self.name(), account?)),
        })
    }

    fn at_drill(&mut self, seed: u64) -> Option<Response> {
        let [held, kept] = [self.game, &self.after]
            .map(|game| self.assessor.solve(game, self.stop, |it| it.weak = true).bounds);
        let (held, kept) = (held.verdict()?, kept.before_move(true).verdict()?);
        let result = if held == Verdict::Win { "the win" } else { "the draw" };
        if kept < held {
            let all = self
                .assessor
                .solve(self.game, self.stop, |it| (it.weak, it.all_moves) = (true, true))
                .moves;
            let right = all.into_iter().filter(|(_, bounds)| bounds.verdict() == Some(held));
            let right: Vec<_> =
                right.map(|(m, _)| self.game.position().write_move(m, self.options)).collect();
            let blame = self.blame(&format!("gives up {result}"));
            return Some(Response::Failed(format!(
                "{blame} Column {} would have kept it.",
                right.join(" or ")
            )));
        } else if self.after.moves().len() >= DRILL_PLIES || self.after.status().to_move().is_none()
        {
            return Some(Response::Done(format!("You have kept {result} through the opening.")));
        }
        let mut rng = Rng::new(Rng::derive(seed, self.after.moves().len() as u64));
        self.go_on(&format!("That keeps {result}."), coach::drill_reply(&self.after, &mut rng)?)
    }

    fn at_lesson(&self, step: &Step) -> Option<Response> {
        Some(match step.takes_any || step.answers.contains(&self.m.to_string().as_str()) {
            true => Response::Done(step.done.into()),
            false => Response::TryAgain(format!(
                "That is allowed, but it is not what is asked. {}",
                step.nudge
            )),
        })
    }
}
