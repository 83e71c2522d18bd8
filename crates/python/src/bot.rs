//! A Python function as a UGI bot.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use starboard_arena::{Bot, Guest, host_ugi};
use starboard_catalog::{AnyMove, AnyPosition, Options};
use starboard_files::{LINE_LIMIT, Lines};
use starboard_game::{Engine, History, Limits, Line, Report, Score, Stop};

use crate::position::Position;
use crate::refusal;

struct Chooser(Arc<Py<PyAny>>);

impl Chooser {
    fn choose(&self, py: Python, game: &History<AnyPosition>) -> PyResult<AnyMove> {
        let position = Position { game: game.clone() };
        position.read_move(self.0.call1(py, (position.clone().wrapped(py)?,))?.bind(py))
    }
}

impl Engine<AnyPosition> for Chooser {
    fn new_game(&mut self, _: u64) {}

    /// A function that fails ends the program, which a referee sees at once and logs.
    fn go(
        &mut self,
        game: &History<AnyPosition>,
        _: &Limits,
        _: &Stop,
        _: &mut dyn FnMut(&Report<AnyMove>),
    ) -> Report<AnyMove> {
        let chosen = game.status().to_move().map(|_| {
            Python::attach(|py| {
                self.choose(py, game).unwrap_or_else(|error| {
                    error.display(py);
                    std::process::exit(1)
                })
            })
        });
        Report::new(
            chosen.into_iter().map(|m| Line::new(vec![m], Score::Estimate(0))).collect(),
            0,
            0,
        )
    }
}

/// Speaks UGI on standard input and output until `quit`.
#[pyfunction]
pub(crate) fn serve(py: Python, game: &str, name: String, choose: Py<PyAny>) -> PyResult<()> {
    let (game, choose) = (game.parse().map_err(refusal)?, Arc::new(choose));
    let bot = Bot {
        game,
        options: Options::default(),
        level: None,
        movetime: Duration::from_secs(1),
        threads: 1,
        hash_mib: 1,
        seed: 0,
    };
    let guest = Guest { name, engine: Box::new(move || Box::new(Chooser(choose.clone()))) };
    py.detach(|| {
        let lines = Lines::open(Path::new("-"), LINE_LIMIT).map_err(refusal)?.past_binary_lines();
        Ok(host_ugi(
            bot,
            &guest,
            lines.map(|line| line.map_err(|error| error.to_string())),
            std::io::stdout(),
        )?)
    })
}

/// The source of the program that runs a Kaggle agent under UGI.
#[pyfunction]
pub(crate) fn kaggle_host() -> &'static str {
    starboard_arena::KAGGLE_HOST
}
