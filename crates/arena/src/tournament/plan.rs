//! A match's settings, and the plan that is checked and built from them.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use starboard_catalog::{AnyPosition, GameKind, Options};
use starboard_game::text::quoted;
use starboard_game::{Game, History};

use crate::entrant::Protocol;
use crate::{Entrant, Error, MatchLimits, SearchLimits};

/// The most games in an SPRT that is given no length.
const LONGEST_TEST: u64 = 100_000;
const MOST_BOTS: usize = 500;
const MOST_BOTS_IN_FOURS: usize = 64;
const MOST_GAMES: u64 = 1_000_000_000;

/// The flags of a match. A match's folder stores them, so the keys must stay readable.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs, reason = "each is the flag of that name, and times are in milliseconds")]
pub struct Settings {
    pub game: String,
    pub size: Option<String>,
    pub variant: Option<String>,
    pub walls: Option<u8>,
    pub players: Option<u8>,
    pub repetition: Option<bool>,
    pub max_plies: Option<usize>,
    pub seed: Option<u64>,
    pub games: Option<u64>,
    pub gauntlet: Option<bool>,
    pub sprt: Option<[f64; 2]>,
    #[serde(flatten)]
    pub pace: SearchLimits,
    pub margin: Option<u64>,
    pub startup: Option<u64>,
    pub timeout: Option<u64>,
    pub memory: Option<u64>,
    /// Each as PGN.
    pub openings: Option<Vec<String>>,
    pub opening_plies: Option<usize>,
    /// A bot's name, perhaps with `=ELO`.
    pub anchor: Option<String>,
    pub hide_names: Option<bool>,
    /// Whether four bots always move in the same order. Only a folder from before version 3 has
    /// this, since its games were seated so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed_order: Option<bool>,
}

impl Settings {
    /// These settings, which were stored, with those `given` to go on. Only the length may change, and
    /// how the results are shown.
    pub(super) fn resumed(mut self, given: &Settings) -> Result<Settings, Error> {
        self.games = given.games.max(self.games.or(given.games));
        self.anchor = given.anchor.clone().or(self.anchor);
        self.hide_names = given.hide_names.or(self.hide_names);
        let [stored, asked] = [&self, given].map(|it| serde_json::to_value(it).unwrap_or_default());
        let mut asked = asked.as_object().into_iter().flatten();
        match asked.find(|(key, value)| !value.is_null() && stored[key] != **value) {
            None => Ok(self),
            Some((key, _)) => {
                let what = if key == "game" {
                    "game".into()
                } else {
                    format!("--{}", key.replace('_', "-"))
                };
                Err(Error::WrongCall(format!("the match to be resumed has another {what}")))
            }
        }
    }

    /// The rules that these ask for.
    pub fn options(&self, game: GameKind) -> Result<Options, starboard_catalog::Error> {
        let Settings { walls, players, repetition, max_plies, .. } = *self;
        let board = Options::parse(game, self.size.as_deref(), self.variant.as_deref())?;
        Ok(Options { walls, players, repetition, max_plies, ..board })
    }
}

/// Settings and bots that are known to make a match.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) settings: Settings,
    /// The bots, each with a name of its own.
    pub entrants: Vec<Entrant>,
    pub(super) start: History<AnyPosition>,
    pub(super) match_limits: MatchLimits,
    /// Who meets, as places in `entrants`. A bot that is added moves none of these.
    pub(super) pairings: Vec<Vec<usize>>,
    /// The bot from which Elo is measured, and the Elo that it is given.
    pub(super) anchor: Option<(usize, f64)>,
}

impl Plan {
    /// Checks that `settings` and `entrants` go together.
    pub fn new(settings: Settings, mut entrants: Vec<Entrant>) -> Result<Plan, Error> {
        let wrong = |reason: &str| Err(Error::WrongCall(reason.into()));
        let kind: GameKind = settings.game.parse()?;
        let start = starboard_catalog::read(kind, "", &settings.options(kind)?)?.record.history();
        let together = if start.start().seats() == 4 && entrants.len() >= 4 { 4 } else { 2 };
        if entrants.len() > if together == 4 { MOST_BOTS_IN_FOURS } else { MOST_BOTS } {
            return wrong("a match may have 500 bots, or 64 where four play at once");
        } else if settings.games.is_some_and(|games| games > MOST_GAMES) {
            return wrong("a pairing may have 1,000,000,000 games");
        }
        Entrant::tell_apart(&mut entrants).map_err(Error::WrongCall)?;
        settings.pace.control()?;
        let has_bare_position = settings.openings.iter().flatten().any(|pgn| pgn.contains("[FEN "));
        let has_qtp = entrants.iter().any(|bot| bot.speaks(Protocol::Qtp));
        let is_square = settings.options(kind)?.size.is_none_or(|size| size.width == size.height);
        if has_bare_position && has_qtp {
            return wrong("QTP cannot be given a position, so each opening must be moves");
        } else if has_qtp && kind == GameKind::Quoridor && !is_square {
            return wrong("QTP has only square boards");
        } else if entrants.len() < 2 {
            return wrong(
                "a match needs two bots; give --engine twice, --engines FILE or --submissions DIR",
            );
        } else if settings.sprt.is_some() && entrants.len() != 2 {
            return wrong("--sprt compares exactly two bots");
        } else if settings
            .sprt
            .is_some_and(|[low, high]| !(-1000.0 <= low && low < high && high <= 1000.0))
        {
            return wrong("--sprt needs ELO0 below ELO1, and both within 1000 of zero");
        } else if !cfg!(target_os = "linux")
            && (settings.memory.is_some() || entrants.iter().any(|it| it.memory.is_some()))
        {
            return wrong("memory can be limited only on Linux");
        }
        let usual = MatchLimits::default();
        let time = |given: Option<u64>| given.map(Duration::from_millis);
        let match_limits = MatchLimits {
            search_limits: settings.pace.clone(),
            margin: time(settings.margin).unwrap_or(usual.margin),
            startup: time(settings.startup).unwrap_or(usual.startup),
            timeout: time(settings.timeout).unwrap_or(usual.timeout),
            memory: settings.memory,
        };
        let mut pairings = subsets(entrants.len(), together);
        pairings.retain(|pairing| settings.gauntlet != Some(true) || pairing[0] == 0);
        let anchor = settings.anchor.as_deref().map(|it| find_anchor(it, &entrants)).transpose()?;
        Ok(Plan { settings, entrants, start, match_limits, pairings, anchor })
    }

    /// The seed from which each game's is derived.
    pub fn seed(&self) -> u64 {
        self.settings.seed.unwrap_or(0)
    }

    /// The game's name, with whatever is unusual in its rules.
    pub fn title(&self) -> String {
        self.start.start().title()
    }

    /// The games from one opening, in which each bot of a pairing takes each seat.
    pub(super) fn set_length(&self) -> u64 {
        self.pairings[0].len() as u64
    }

    pub(super) fn games_of_a_pairing(&self) -> u64 {
        self.settings.games.unwrap_or(if self.settings.sprt.is_some() {
            LONGEST_TEST
        } else {
            self.set_length()
        })
    }

    /// All the games, unless a test ends first.
    pub fn games(&self) -> u64 {
        self.games_of_a_pairing().saturating_mul(self.pairings.len() as u64)
    }

    /// Whether it may end before all its games are played.
    pub fn is_a_test(&self) -> bool {
        self.settings.sprt.is_some()
    }

    /// About how long one game takes, if the bots use all their time.
    pub fn time_a_game(&self) -> Duration {
        let start = self.start.start();
        let moves = f64::from(start.kind().usual_plies()) / f64::from(start.seats());
        let seconds = |entrant: &Entrant| {
            let limits = self.match_limits.search_limits_for(entrant, start);
            let control = limits.control().ok().flatten();
            let by_clock =
                control.map(|it| it.base.as_secs_f64() + moves * it.increment.as_secs_f64());
            let by_move = limits.movetime.map(|time| moves * time as f64 / 1e3);
            // Roughly what a level's budget of nodes takes, and a guess for a limit on nodes or depth.
            let by_level = entrant
                .level()
                .map(|level| moves * 0.1 / 5_f64.powi(8 - i32::from(level.number())));
            [by_clock, by_move, by_level]
                .into_iter()
                .flatten()
                .reduce(f64::min)
                .unwrap_or(moves * 0.05)
        };
        let mean = self.entrants.iter().map(seconds).sum::<f64>() / self.entrants.len() as f64;
        Duration::try_from_secs_f64(mean * f64::from(start.seats())).unwrap_or(Duration::MAX)
    }

    /// What the person running it might not expect.
    pub fn notes(&self) -> Vec<String> {
        let is_untold = |entrant: &Entrant| entrant.speaks(Protocol::Qtp) && !entrant.pace.is_set();
        let qtp = "QTP cannot tell a bot the time, so such a bot keeps 30 s a move unless --engines gives it its own";
        let uneven = "the games of a pairing do not give each bot each seat equally often";
        let SearchLimits { movetime, tc, nodes, depth } = &self.settings.pace;
        let limits = [movetime.is_some() || tc.is_some(), nodes.is_some(), depth.is_some()];
        let is_ugi = |bot: &Entrant| bot.speaks(Protocol::Ugi) || bot.is_submission();
        let one_limit = "UGI takes one kind of limit, so a bot is told the nodes, or else the depth; its time is only enforced";
        let kaggle = "Kaggle agents have Kaggle's 2 s a move and 60 s of overage, and other bots 1 s; --movetime gives all the same";
        let programs =
            || self.entrants.iter().filter(|bot| bot.level().is_none() && !bot.pace.is_set());
        let is_mixed = programs().any(Entrant::is_kaggle) && !programs().all(Entrant::is_kaggle);
        let notes = [
            (
                one_limit,
                limits.iter().filter(|&&it| it).count() > 1 && self.entrants.iter().any(is_ugi),
            ),
            (kaggle, is_mixed && !self.settings.pace.is_set()),
            (qtp, self.settings.pace.is_set() && self.entrants.iter().any(is_untold)),
            (uneven, !self.games_of_a_pairing().is_multiple_of(self.set_length())),
        ];
        notes.into_iter().filter(|note| note.1).map(|note| note.0.into()).collect()
    }
}

/// `NAME` or `level:N`, and perhaps `=ELO`.
fn find_anchor(text: &str, entrants: &[Entrant]) -> Result<(usize, f64), Error> {
    let find = |name: &str| {
        let by_level = |bot: &Entrant| bot.is_built_in() && bot.spec.eq_ignore_ascii_case(name);
        entrants.iter().position(|bot| bot.name == name || by_level(bot))
    };
    let with_elo = || {
        let (name, elo) = text.rsplit_once('=')?;
        Some((find(name)?, elo.trim().parse().ok().filter(|elo: &f64| elo.is_finite())?))
    };
    find(text).map(|bot| (bot, 0.0)).or_else(with_elo).ok_or_else(|| {
        Error::WrongCall(format!(
            "--anchor {} is not a bot of this match; give its name or level:N, and perhaps =ELO",
            quoted(text)
        ))
    })
}

/// The ways to pick `size` of `count`, in which those of a smaller count all come first.
fn subsets(count: usize, size: usize) -> Vec<Vec<usize>> {
    let ending_in = |last: usize| {
        subsets(last, size - 1).into_iter().map(move |rest| [rest, vec![last]].concat())
    };
    if size == 0 { vec![Vec::new()] } else { (0..count).flat_map(ending_in).collect() }
}
