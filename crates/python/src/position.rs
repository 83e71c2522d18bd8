//! A game in progress: a position, and the moves that led to it.

use std::borrow::Cow;
use std::cell::Cell;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt, PyList, PyString, PyType};
use starboard_catalog::{
    AnyMove, AnyPosition, Format, GameKind, Options, Record, Variant, pgn, words,
};
use starboard_game::{Game, History, MAX_PLIES, Seat};
use starboard_pictures::{Figure, diagram};
use starboard_rl::{ActionSet, Encoded, MOST_ACTIONS, Version};

use crate::arrays::signed;
use crate::pictures::diagram_options;
use crate::{fitted_if_given, refusal, up_to, version};

/// What `Connect4` and `Quoridor` share. Two are equal if their positions are.
#[pyclass(subclass, module = "starboard")]
#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) game: History<AnyPosition>,
}

/// A game of Connect Four, from any notation of it, a list of moves, a board or an observation.
#[pyclass(extends = Position, subclass, module = "starboard")]
pub(crate) struct Connect4;

/// A game of Quoridor, from any notation of it, a list of moves or an observation.
#[pyclass(extends = Position, subclass, module = "starboard")]
pub(crate) struct Quoridor;

pub(crate) fn seat_of(number: i128, seats: u8) -> PyResult<Seat> {
    Ok(Seat::all(seats).nth(up_to(seats.into(), "a seat", number)? - 1).unwrap_or(Seat::FIRST))
}

/// A constructor's first argument.
#[derive(FromPyObject)]
enum Source<'py> {
    Text(String),
    /// An array, a list or a mapping, which the package's Python half turns into text.
    Other(Bound<'py, PyAny>),
}

impl Source<'_> {
    fn into_text(self, kind: GameKind, options: &Options) -> PyResult<String> {
        let other = match self {
            Source::Text(text) => return Ok(text),
            Source::Other(other) => other,
        };
        let size = options.size.map(|size| (size.height, size.width));
        let to_move = options.to_move.map(Seat::number);
        let is_classic = options.variant.is_none_or(|variant| variant == Variant::Classic);
        let module = other.py().import("starboard._notation")?;
        match kind {
            GameKind::Connect4 => {
                let arguments = (other, size, to_move, options.zero_based, is_classic);
                module.call_method1("connect4", arguments)
            }
            GameKind::Quoridor => module.call_method1("quoridor", (other, to_move)),
        }?
        .extract()
    }
}

/// Reads a position for a constructor. `options` has the rules that are particular to the game.
fn read(
    py: Python,
    kind: GameKind,
    source: Source,
    mut options: Options,
    max_plies: Option<i128>,
    to_move: Option<i128>,
) -> PyResult<PyClassInitializer<Position>> {
    options.max_plies = max_plies.map(|plies| up_to(MAX_PLIES, "max_plies", plies)).transpose()?;
    options.to_move = to_move.map(|number| seat_of(number, 4)).transpose()?;
    let text = source.into_text(kind, &options)?;
    let reading = starboard_catalog::read(kind, &text, &options).map_err(refusal)?;
    warn_of(py, reading.notes)?;
    Ok(Position { game: reading.record.history() }.into())
}

pub(crate) fn warn_of(py: Python, notes: Vec<String>) -> PyResult<()> {
    for note in notes {
        py.import("warnings")?.call_method1("warn", (note,))?;
    }
    Ok(())
}

#[pymethods]
impl Connect4 {
    #[new]
    #[pyo3(signature = (position=Source::Text(String::new()), *, size=None, variant=None, repetition=None, max_plies=None, zero_based=false, to_move=None))]
    #[pyo3(
        text_signature = "(position='', *, size=None, variant=None, repetition=None, max_plies=None, zero_based=False, to_move=None)"
    )]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python,
        position: Source,
        size: Option<String>,
        variant: Option<String>,
        repetition: Option<bool>,
        max_plies: Option<i128>,
        zero_based: bool,
        to_move: Option<i128>,
    ) -> PyResult<PyClassInitializer<Connect4>> {
        let board = Options::parse(GameKind::Connect4, size.as_deref(), variant.as_deref());
        let options = Options { repetition, zero_based, ..board.map_err(refusal)? };
        Ok(read(py, GameKind::Connect4, position, options, max_plies, to_move)?
            .add_subclass(Connect4))
    }
}

#[pymethods]
impl Quoridor {
    #[new]
    #[pyo3(signature = (position=Source::Text(String::new()), *, size=None, walls=None, players=None, repetition=None, max_plies=None, white_starts=None, to_move=None))]
    #[pyo3(
        text_signature = "(position='', *, size=None, walls=None, players=None, repetition=None, max_plies=None, white_starts=None, to_move=None)"
    )]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn new(
        py: Python,
        position: Source,
        size: Option<&Bound<PyAny>>,
        walls: Option<i128>,
        players: Option<i128>,
        repetition: Option<bool>,
        max_plies: Option<i128>,
        white_starts: Option<&str>,
        to_move: Option<i128>,
    ) -> PyResult<PyClassInitializer<Quoridor>> {
        let size = size.map(ToString::to_string);
        let options = Options {
            walls: fitted_if_given("walls", walls)?,
            players: fitted_if_given("players", players)?,
            white_starts: white_starts.map(str::parse).transpose().map_err(refusal)?,
            repetition,
            ..Options::parse(GameKind::Quoridor, size.as_deref(), None).map_err(refusal)?
        };
        Ok(read(py, GameKind::Quoridor, position, options, max_plies, to_move)?
            .add_subclass(Quoridor))
    }

    /// The square of a seat's pawn.
    fn pawn(this: PyRef<Quoridor>, seat: i128) -> PyResult<Option<String>> {
        this.as_super().of_seat(seat, |own, seat| own.pawn(seat).map(|square| square.to_string()))
    }

    /// The walls that a seat has still to place.
    fn walls_left(this: PyRef<Quoridor>, seat: i128) -> PyResult<u8> {
        this.as_super().of_seat(seat, |own, seat| own.walls_left(seat))
    }

    /// The steps from a seat's pawn to its goal, as if no other pawn were in the way.
    fn distance(this: PyRef<Quoridor>, seat: i128) -> PyResult<Option<u32>> {
        this.as_super().of_seat(seat, |own, seat| own.distance(seat))
    }
}

/// A move's text as an interned Python string, cached for the life of the program.
fn name<'py>(py: Python<'py>, m: AnyMove) -> &'py Py<PyString> {
    static NAMES: [PyOnceLock<Py<PyString>>; 2 * MOST_ACTIONS] = [const { PyOnceLock::new() }; _];
    let place = match m {
        AnyMove::Quoridor(m) => m.index().into(),
        AnyMove::Connect4(m) => {
            use starboard_connect4::Move;
            let kind = match m {
                Move::Drop(_) => 0,
                Move::Pop(_) => 1,
                Move::Special(special, _) => 3 + special as usize,
                Move::ClaimDraw => 2,
            };
            MOST_ACTIONS + 16 * kind + m.column().map_or(0, |column| column.index())
        }
    };
    NAMES[place].get_or_init(py, || PyString::intern(py, &m.to_string()).unbind())
}

/// The text of a move that is given as text, or as an `int` that is its text.
///
/// NumPy's integers are refused. They come from `argmax` and the like, and so count from 0.
pub(crate) fn move_text<'a>(given: &'a Bound<PyAny>) -> PyResult<Cow<'a, str>> {
    if let Ok(text) = given.cast::<PyString>() {
        return text.to_cow();
    } else if given.is_exact_instance_of::<PyInt>() {
        return Ok(given.to_string().into());
    }
    let class = given.get_type().fully_qualified_name()?;
    match given.extract::<i128>() {
        Ok(number) => Err(refusal(format_args!(
            "a {class} is no move, since actions count from 0 and columns from 1; \
             for an action, use play_action({number}) or move_of({number})"
        ))),
        Err(_) => Err(PyTypeError::new_err(format!("a move is text, and cannot be a {class}"))),
    }
}

impl Position {
    fn of_seat<T>(
        &self,
        seat: i128,
        read: impl FnOnce(&starboard_quoridor::Position, Seat) -> T,
    ) -> PyResult<T> {
        let AnyPosition::Quoridor(own) = self.game.position() else {
            return Err(refusal("that is no part of this game"));
        };
        Ok(read(own, seat_of(seat, own.seats())?))
    }

    /// Wraps the position in a Python object of its game's class.
    pub(crate) fn wrapped(self, py: Python) -> PyResult<Py<PyAny>> {
        let kind = self.game.start().kind();
        let base = PyClassInitializer::from(self);
        Ok(match kind {
            GameKind::Connect4 => Py::new(py, base.add_subclass(Connect4))?.into_any(),
            GameKind::Quoridor => Py::new(py, base.add_subclass(Quoridor))?.into_any(),
        })
    }

    /// A legal move from its text, or from a number that is its text.
    pub(crate) fn read_move(&self, given: &Bound<PyAny>) -> PyResult<AnyMove> {
        self.game.position().parse_move(&move_text(given)?).map_err(refusal)
    }

    // This and the next are inlined, so that their results reach `play_action` and `legal_actions`
    // in registers.
    #[inline(always)]
    fn move_for(&self, action: &Bound<PyAny>, version: Version) -> PyResult<AnyMove> {
        let position = self.game.position();
        // The stable ABI reads a 128-bit number slowly, so that is left for the refusal.
        if let Some(m) = action.extract().ok().and_then(|it| position.move_of(it, version)) {
            return Ok(m);
        }
        let action: i128 = action.extract()?;
        let last = position.actions() - 1;
        Err(refusal(format_args!("actions run from 0 to {last}, and cannot be {action}")))
    }

    #[inline(always)]
    fn action_set(&self, version: Version) -> ActionSet {
        match self.game.status().to_move() {
            Some(_) => self.game.position().legal_actions(version),
            None => ActionSet::default(),
        }
    }

    fn figure(&self, width: i128, theme: &str, look: Option<&Bound<PyDict>>) -> PyResult<Figure> {
        diagram::draw(&self.game, &diagram_options(width, theme, look)?).map_err(refusal)
    }
}

#[pymethods]
impl Position {
    /// `connect4` or `quoridor`.
    #[getter]
    fn game(&self) -> &'static str {
        self.game.start().kind().name()
    }

    /// How many players there are.
    #[getter]
    fn seats(&self) -> u8 {
        self.game.start().seats()
    }

    /// The seat to move, counted from 1, or `None` once the game is over.
    #[getter]
    fn to_move(&self) -> Option<u8> {
        self.game.status().to_move().map(Seat::number)
    }

    /// The moves that have been played.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.game.moves().iter().map(|&m| name(py, m)))
    }

    /// The legal moves, of which there are none once the game is over.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        // Random play calls this at every move, so it keeps a vector to list them in.
        thread_local!(static SPARE: Cell<Vec<starboard_quoridor::Move>> = const { Cell::new(Vec::new()) });
        let (AnyPosition::Quoridor(own), Some(_)) = (self.game.position(), self.to_move()) else {
            return PyList::new(py, self.game.legal_moves().into_iter().map(|m| name(py, m)));
        };
        let mut moves = SPARE.take();
        own.legal_moves(&mut moves);
        let list = PyList::new(py, moves.iter().map(|&m| name(py, AnyMove::Quoridor(m))));
        SPARE.set(moves);
        list
    }

    /// Plays a move such as `"4"` or `"e3h"`. A Connect Four column may be a number, from 1.
    fn play(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let m = self.read_move(r#move)?;
        self.game.play(m).map_err(refusal)
    }

    /// Takes the last move back, and returns it.
    fn undo(&mut self) -> PyResult<String> {
        self.game
            .undo()
            .map(|m| m.to_string())
            .ok_or_else(|| PyIndexError::new_err("there is no move to take back"))
    }

    /// Whether the game has ended.
    fn is_over(&self) -> bool {
        self.game.status().outcome().is_some()
    }

    /// The winner and the reason, or `None` while the game goes on.
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        static RESULT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let class = RESULT.import(py, "starboard.results", "Result")?;
        let outcome = self.game.status().outcome();
        outcome
            .map(|outcome| {
                class.call1((outcome.winner().map(Seat::number), outcome.reason().name()))
            })
            .transpose()
    }

    /// The position as one line.
    fn fen(&self) -> String {
        self.game.position().fen()
    }

    /// The game as `moves`, `fen`, `pgn`, `grid`, `kaggle`, `mov` or `dat`.
    fn convert(&self, py: Python, to: &str) -> PyResult<String> {
        let format = to.parse::<Format>().map_err(refusal)?;
        let mut notes = Vec::new();
        let text = starboard_catalog::write(
            &Record::of(&self.game),
            format,
            &Options::default(),
            &mut notes,
        )
        .map_err(refusal)?;
        warn_of(py, notes)?;
        Ok(text)
    }

    /// A game of its own, with the same moves.
    fn copy(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.clone().wrapped(py)
    }

    /// How many actions these rules have.
    #[getter]
    fn action_count(&self) -> usize {
        self.game.position().actions()
    }

    /// The actions of the legal moves, in rising order.
    #[pyo3(signature = (*, encoding=1))]
    fn legal_actions<'py>(&self, py: Python<'py>, encoding: i64) -> PyResult<Bound<'py, PyList>> {
        // Random play calls this at every move, and a reference is quicker than asking for an `int`.
        static NUMBERS: PyOnceLock<[Py<PyInt>; MOST_ACTIONS]> = PyOnceLock::new();
        let numbers =
            NUMBERS.get_or_init(py, || std::array::from_fn(|it| PyInt::new(py, it).unbind()));
        PyList::new(py, self.action_set(version(encoding)?).iter().map(|action| &numbers[action]))
    }

    /// Plays the move of an action.
    #[pyo3(signature = (action, *, encoding=1))]
    fn play_action(&mut self, action: &Bound<PyAny>, encoding: i64) -> PyResult<()> {
        self.game.play(self.move_for(action, version(encoding)?)?).map_err(refusal)
    }

    /// The action of a legal move.
    #[pyo3(signature = (r#move, *, encoding=1))]
    fn action_of(&self, r#move: &Bound<PyAny>, encoding: i64) -> PyResult<usize> {
        Ok(self.game.position().action(self.read_move(r#move)?, version(encoding)?))
    }

    /// The move of an action, legal or not.
    #[pyo3(signature = (action, *, encoding=1))]
    fn move_of(&self, action: &Bound<PyAny>, encoding: i64) -> PyResult<String> {
        Ok(self.move_for(action, version(encoding)?)?.to_string())
    }

    /// Whether each action is legal.
    #[pyo3(signature = (*, encoding=1))]
    fn action_mask<'py>(
        &self,
        py: Python<'py>,
        encoding: i64,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let legal = self.action_set(version(encoding)?);
        Ok(PyArray1::from_iter(py, (0..self.action_count()).map(|action| legal.contains(action))))
    }

    /// What a seat sees, as rows, columns and planes. By default it is the mover, or seat 1 at the end.
    #[pyo3(signature = (seat=None, *, encoding=1))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<i128>,
        encoding: i64,
    ) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let position = self.game.position();
        let seat = seat.map(|seat| seat_of(seat, position.seats())).transpose()?;
        let seat = seat.or(self.game.status().to_move()).unwrap_or(Seat::FIRST);
        let mut planes = vec![0; position.observation_len()];
        position.observe(seat, version(encoding)?, &mut planes);
        PyArray1::from_vec(py, signed(planes)).reshape(position.shape())
    }

    /// The board as SVG. The themes are `light`, `dark`, `colour-blind` and `print`. `look` takes
    /// `caption`, `side_to_move`, `row_labels`, `column_letters`, `move_numbers`, `paths`, `flip`,
    /// `marks=["d3"]`, `arrows=[("d1", "g4")]` and `labels={"d3": "A"}`.
    #[pyo3(signature = (*, width=400, theme="light", **look))]
    fn svg(&self, width: i128, theme: &str, look: Option<&Bound<PyDict>>) -> PyResult<String> {
        Ok(self.figure(width, theme, look)?.to_svg())
    }

    /// The board as the bytes of a PNG. It takes what `svg` does.
    #[pyo3(signature = (*, width=400, theme="light", **look))]
    fn png(
        &self,
        py: Python,
        width: i128,
        theme: &str,
        look: Option<&Bound<PyDict>>,
    ) -> PyResult<Vec<u8>> {
        let figure = self.figure(width, theme, look)?;
        Ok(py.detach(|| figure.to_image().to_png()))
    }

    /// The board as rows, columns and RGBA.
    #[pyo3(signature = (*, width=400, theme="light"))]
    fn pixels<'py>(
        &self,
        py: Python<'py>,
        width: i128,
        theme: &str,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let figure = self.figure(width, theme, None)?;
        let image = py.detach(|| figure.to_image());
        let shape = [image.height() as usize, image.width() as usize, 4];
        PyArray1::from_vec(py, image.to_rgba()).reshape(shape)
    }

    /// The board as the bytes of a PDF. It takes what `svg` does.
    #[pyo3(signature = (*, width=400, theme="light", **look))]
    fn pdf(&self, width: i128, theme: &str, look: Option<&Bound<PyDict>>) -> PyResult<Vec<u8>> {
        Ok(self.figure(width, theme, look)?.to_pdf())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(400, "light", None)
    }

    fn __str__(&self) -> PyResult<String> {
        let board = diagram::text(&self.game, &diagram::Options::default()).map_err(refusal)?;
        Ok(format!("{board}\n{}", words::status(self.game.position(), self.game.status())))
    }

    fn __repr__(this: &Bound<Position>) -> PyResult<String> {
        let position = *this.try_borrow()?.game.position();
        let rule = |(name, value): (&str, String)| match value.parse::<u8>() {
            Ok(number) => format!(", {}={number}", name.to_lowercase()),
            Err(_) => format!(", {}='{value}'", name.to_lowercase()),
        };
        let rules: String = position.unusual_rules().into_iter().map(rule).collect();
        Ok(format!("{}('{}'{rules})", this.get_type().name()?, position.fen()))
    }

    fn __eq__(&self, other: &Position) -> bool {
        self.game.position() == other.game.position()
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self.game.position())
    }

    fn __copy__(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.copy(py)
    }

    /// A pickle holds PGN, which every later release reads.
    fn __reduce__<'py>(this: &Bound<'py, Position>) -> PyResult<(Bound<'py, PyType>, (String,))> {
        Ok((this.get_type(), (pgn::write_brief(&Record::of(&this.try_borrow()?.game)),)))
    }
}
