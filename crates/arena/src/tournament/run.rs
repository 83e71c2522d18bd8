//! Running a whole match, on several threads and through interruptions.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use starboard_game::Stop;
use starboard_game::internal::quoted;

use super::folder::{Entered, Folder, Known, Out, SHEET};
use super::{
    Court, Finished, Fixture, Plan, Schedule, Settings, Standings, Start, Summary, Verdict,
};
use crate::{Entrant, Error, Fault, Forfeit, Player};

/// How many games may end behind a slow one. It bounds the memory of those that wait their turn.
const LOOKAHEAD: usize = 256;
/// Bots mostly wait while they are greeted, so this many are greeted at once.
const GREETERS: usize = 4;

/// Something to tell of while a match runs.
pub enum Update<'a> {
    /// A bot has failed the greeting, and will be tried again in each game.
    Absent(&'a Entrant, &'a Forfeit),
    /// A bot has changed, and its games will be played again.
    Mended(&'a Entrant),
    /// Play begins, with this many games on file already.
    Begun(u64),
    /// A game has been played and counted.
    Played(&'a Fixture, &'a Finished, &'a Standings<'a>),
}

/// A match that is ready to run.
pub struct Match {
    /// What it is to be.
    pub plan: Plan,
    folder: Option<Folder>,
    /// The bots as they last played, if it is resumed.
    earlier: Option<Vec<Entered>>,
}

/// How a bot answered, with its dialogue and its standard error.
type Greeting = (Result<(), Forfeit>, [String; 2]);

/// With its place in the schedule.
type Numbered<T> = (usize, T);

/// A fixture on its way through the courts.
enum Slot {
    Playing,
    Played(Finished),
    OnFile(Verdict),
}

impl Match {
    /// `entrants` replace stored bots of the same name, and others are added. `seed` is for a new
    /// match whose settings have none.
    pub fn open(
        mut settings: Settings,
        mut entrants: Vec<Entrant>,
        out: Option<Out>,
        seed: u64,
    ) -> Result<Match, Error> {
        // A wrong call should leave no folder behind.
        let mut named = Vec::new();
        if out.is_none_or(|out| out.start != Start::Resume || !out.path.join(SHEET).exists()) {
            named = Plan::new(settings.clone(), entrants.clone())?.entrants;
        }
        let (folder, sheet) = out.map(|out| Folder::open(out, &named)).transpose()?.unzip();
        let Some(sheet) = sheet.flatten() else {
            settings.seed.get_or_insert(seed);
            return Ok(Match { plan: Plan::new(settings, entrants)?, folder, earlier: None });
        };
        Entrant::tell_apart(&mut entrants).map_err(Error::WrongCall)?;
        let mut all = Vec::new();
        for Entered { entrant, .. } in &sheet.bots {
            let given = entrants.iter().position(|given| given.name == entrant.name);
            all.push(given.map_or(entrant.clone(), |index| entrants.remove(index)));
        }
        let plan = Plan::new(sheet.settings.resumed(&settings)?, [all, entrants].concat())?;
        if plan.set_length() > sheet.bots.len() as u64 {
            return Err(Error::WrongCall(
                "a fourth bot would change every game of four; start a new match".into(),
            ));
        }
        Ok(Match { plan, folder, earlier: Some(sheet.bots) })
    }

    /// Plays what is left on `courts` threads, with the games of the bots called `redo` again. If
    /// `stop` is raised, the games in play are dropped, and the rest are kept.
    pub fn run(
        mut self,
        courts: usize,
        redo: &[String],
        stop: &Stop,
        tell: &mut dyn FnMut(Update),
    ) -> Result<Summary, Error> {
        if let Some(name) =
            redo.iter().find(|&name| self.plan.entrants.iter().all(|bot| bot.name != *name))
        {
            return Err(Error::WrongCall(format!("no bot is called {}", quoted(name))));
        }
        let known = self.prepare(redo, stop, tell)?;
        let (plan, mut standings) = (&self.plan, Standings::new(&self.plan));
        let Some(known) = known else { return Ok(standings.summary()) };
        tell(Update::Begun(known.len() as u64));
        let ((fixtures, queue), (done, results), halt) =
            (mpsc::channel(), mpsc::channel(), Stop::new());
        let queue = Mutex::new(queue);
        std::thread::scope(|scope| {
            for _ in 0..courts {
                let (done, queue, halt) = (done.clone(), &queue, &halt);
                scope.spawn(move || keep_court(Court::new(plan), queue, &done, halt));
            }
            drop(done);
            let mut fold = |fixture: &Fixture, slot| {
                match slot {
                    Slot::Played(game) => {
                        self.folder
                            .as_mut()
                            .map(|folder| folder.record(plan, fixture, &game))
                            .transpose()?;
                        standings.fold(fixture, game.verdict);
                        tell(Update::Played(fixture, &game, &standings));
                    }
                    Slot::OnFile(verdict) => standings.fold(fixture, verdict),
                    Slot::Playing => {}
                }
                Ok(standings.is_finished())
            };
            let result =
                deal((Schedule::new(plan), &known), courts, (fixtures, &results), stop, &mut fold);
            halt.request();
            result
        })?;
        self.folder.iter_mut().try_for_each(|folder| folder.publish(plan, &standings))?;
        Ok(standings.summary())
    }

    /// Greets the bots, and brings the folder up to date. If stopped, it changes nothing.
    fn prepare(
        &mut self,
        redo: &[String],
        stop: &Stop,
        tell: &mut dyn FnMut(Update),
    ) -> Result<Option<Known>, Error> {
        let (plan, mut bots, mut mended, mut logs) =
            (&self.plan, Vec::new(), Vec::new(), Vec::new());
        for (bot, (entrant, (greeting, log))) in
            plan.entrants.iter().zip(self.greet_all(stop)).enumerate()
        {
            match &greeting {
                _ if stop.is_requested() => return Ok(None),
                Err(forfeit) if forfeit.fault == Fault::Rules => {
                    return Err(Error::Input(format!(
                        "{} is refused: {forfeit}",
                        quoted(&entrant.name)
                    )));
                }
                Err(forfeit) => tell(Update::Absent(entrant, forfeit)),
                Ok(()) => {}
            }
            let now = Entered {
                entrant: entrant.clone(),
                fingerprint: entrant.fingerprint(),
                started: greeting.is_ok(),
            };
            let has_changed = |old: &Entered| {
                old.fingerprint != now.fingerprint
                    || (now.started && !old.started)
                    || redo.contains(&entrant.name)
            };
            if self.earlier.as_ref().and_then(|earlier| earlier.get(bot)).is_some_and(has_changed) {
                tell(Update::Mended(entrant));
                mended.push(bot);
            }
            bots.push(now);
            logs.push(log);
        }
        let Some(folder) = &mut self.folder else { return Ok(Some(Known::new())) };
        let known = if self.earlier.is_some() {
            folder.recover(plan, &mended)?
        } else {
            folder.clear().map(|()| Known::new())?
        };
        folder.write_sheet(&plan.settings, bots)?;
        logs.into_iter()
            .enumerate()
            .try_for_each(|(bot, log)| folder.log(plan, bot, ("greeting", log), true))?;
        Ok(Some(known))
    }

    fn greet_all(&self, stop: &Stop) -> Vec<Greeting> {
        // Several at once are slower than one, so an answer is given the whole time to start.
        let terms = crate::Terms { margin: self.plan.terms.startup, ..self.plan.terms.clone() };
        let greet = |entrant| {
            let mut player = Player::new(entrant, self.plan.start.start(), &terms);
            (player.greet(stop), player.take_transcript().texts())
        };
        let greet_together = |group| {
            std::thread::scope(|scope| {
                let threads: Vec<_> = <[Entrant]>::iter(group)
                    .map(|entrant| scope.spawn(|| greet(entrant)))
                    .collect();
                threads
                    .into_iter()
                    .map(|thread| {
                        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                    })
                    .collect::<Vec<_>>()
            })
        };
        self.plan.entrants.chunks(GREETERS).flat_map(greet_together).collect()
    }
}

fn keep_court(
    mut court: Court,
    queue: &Mutex<Receiver<Numbered<Fixture>>>,
    done: &Sender<Numbered<Finished>>,
    halt: &Stop,
) {
    let next = || {
        queue
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .recv()
            .ok()
            .filter(|_| !halt.is_requested())
    };
    while let Some((number, fixture)) = next() {
        // Nobody listens once the match is over.
        court.play(&fixture, halt).map(|game| done.send((number, game)));
    }
}

/// Hands the fixtures out, and folds their results in order until `fold` says that it has enough.
fn deal(
    (mut schedule, known): (Schedule, &Known),
    courts: usize,
    (fixtures, results): (Sender<Numbered<Fixture>>, &Receiver<Numbered<Finished>>),
    stop: &Stop,
    fold: &mut dyn FnMut(&Fixture, Slot) -> Result<bool, Error>,
) -> Result<(), Error> {
    let (mut waiting, mut folded, mut playing) = (VecDeque::<(Fixture, Slot)>::new(), 0, 0);
    while !stop.is_requested() {
        if let Some((fixture, slot)) =
            waiting.pop_front_if(|(_, slot)| !matches!(slot, Slot::Playing))
        {
            folded += 1;
            if fold(&fixture, slot)? {
                break;
            }
        } else if playing < 2 * courts
            && waiting.len() < courts + LOOKAHEAD
            && let Some(fixture) = schedule.next().transpose()?
        {
            let on_file = known.get(&(fixture.pairing, fixture.round)).copied().map(Slot::OnFile);
            playing += usize::from(
                on_file.is_none()
                    && fixtures.send((folded + waiting.len(), fixture.clone())).is_ok(),
            );
            waiting.push_back((fixture, on_file.unwrap_or(Slot::Playing)));
        } else {
            match results.recv_timeout(Duration::from_millis(50)) {
                Ok((number, game)) => {
                    (waiting[number - folded].1, playing) = (Slot::Played(game), playing - 1)
                }
                Err(RecvTimeoutError::Timeout) if playing > 0 => {}
                Err(_) => break,
            }
        }
    }
    Ok(())
}
