//! Plays the full-strength engine against another, each of the same openings with both colours.
//!
//! The opponent is a two-ply search on path difference, or any program that speaks UGI. Against
//! the first, the run fails below 95%.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use starboard_game::{Engine, Game, History, Limits, Seat, Stop};
use starboard_quoridor::internal::random_game;
use starboard_quoridor::{Move, Position, QuoridorEngine, Rules};

const TARGET_PERCENT: f64 = 95.0;

#[derive(Parser)]
struct Arguments {
    #[arg(long, default_value_t = 50)]
    openings: usize,
    #[arg(long, default_value_t = 100)]
    movetime: u64,
    /// A UGI program and its arguments
    #[arg(last = true)]
    opponent: Vec<String>,
}

/// Distinct openings of four plies in which neither side is more than a step and a wall ahead.
fn openings(count: usize) -> Vec<History<Position>> {
    let mut found: Vec<History<Position>> = Vec::new();
    for game in (0..).map(|seed| random_game(Rules::STANDARD, 4, 25, seed)) {
        let position = game.position();
        let is_even = lead(position, Seat::FIRST).abs() <= 1
            && position.walls_left(Seat::FIRST).abs_diff(position.walls_left(Seat::SECOND)) <= 1;
        if found.len() == count {
            break;
        } else if is_even && found.iter().all(|other| other.position() != position) {
            found.push(game);
        }
    }
    found
}

/// How many steps nearer to its goal `seat` is than its rival.
fn lead(position: &Position, seat: Seat) -> i64 {
    match [seat, seat.next(2)].map(|seat| position.distance(seat).map_or(0, i64::from)) {
        [0, _] => 1000,
        [_, 0] => -1000,
        [own, other] => other - own,
    }
}

fn children(position: &Position) -> impl DoubleEndedIterator<Item = (Move, Position)> {
    let mut moves = Vec::new();
    position.legal_moves(&mut moves);
    moves.into_iter().filter_map(|m| {
        let mut next = *position;
        next.play(m).ok().map(|()| (m, next))
    })
}

/// The move whose worst reply leaves the greatest lead. Of equals it takes a pawn's.
fn two_ply(position: &Position, seat: Seat) -> Option<Move> {
    let worst = |next: &Position| {
        children(next).map(|(_, reply)| lead(&reply, seat)).min().unwrap_or(lead(next, seat))
    };
    children(position).rev().max_by_key(|(_, next)| worst(next)).map(|(m, _)| m)
}

struct Program {
    child: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
}

impl Program {
    fn start(name: &str, arguments: &[String]) -> Result<Program> {
        let mut child = Command::new(name)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let input = child.stdin.take().context("no pipe")?;
        let output = BufReader::new(child.stdout.take().context("no pipe")?).lines();
        let mut program = Program { child, input, output };
        program.ask("ugi", "ugiok")?;
        Ok(program)
    }

    /// Sends `commands`, and returns what follows `reply` on the first line that starts with it.
    fn ask(&mut self, commands: &str, reply: &str) -> Result<String> {
        writeln!(self.input, "{commands}")?;
        loop {
            if let Some(rest) =
                self.output.next().context("the opponent has ended")??.strip_prefix(reply)
            {
                return Ok(rest.trim().into());
            }
        }
    }

    /// Its move, unless that is illegal.
    fn choose(&mut self, game: &History<Position>, movetime: u64) -> Result<Option<Move>> {
        let moves: Vec<_> = game.moves().iter().map(Move::to_string).collect();
        let commands =
            format!("position startpos moves {}\ngo movetime {movetime}", moves.join(" "));
        Ok(game.position().parse_move(&self.ask(&commands, "bestmove")?).ok())
    }
}

fn main() -> Result<()> {
    let Arguments { openings: count, movetime, opponent } = Arguments::parse();
    let mut program =
        opponent.split_first().map(|(name, rest)| Program::start(name, rest)).transpose()?;
    let (mut engine, mut limits) = (QuoridorEngine::new(), Limits::default());
    limits.movetime = Some(Duration::from_millis(movetime));
    let ([mut won, mut drawn, mut lost, mut forfeited], mut slowest) = ([0_u32; 4], Duration::ZERO);
    for (opening, ours) in
        openings(count).iter().flat_map(|game| Seat::all(2).map(move |seat| (game, seat)))
    {
        let mut game = opening.clone();
        engine.new_game(0);
        program
            .as_mut()
            .map(|program| program.ask("uginewgame\nisready", "readyok"))
            .transpose()?;
        while let Some(seat) = game.status().to_move() {
            let began = Instant::now();
            let m = match &mut program {
                _ if seat == ours => engine.go(&game, &limits, &Stop::new(), &mut |_| {}).best(),
                Some(program) => program.choose(&game, movetime)?,
                None => two_ply(game.position(), seat),
            };
            slowest = if seat == ours { slowest.max(began.elapsed()) } else { slowest };
            ensure!(m.is_some() || seat != ours, "our engine gave no move");
            let Some(m) = m else { break };
            game.play(m)?;
        }
        match game.status().outcome().map(|outcome| outcome.winner()) {
            Some(Some(seat)) if seat == ours => won += 1,
            Some(Some(_)) => lost += 1,
            Some(None) => drawn += 1,
            None => forfeited += 1,
        }
    }
    let percent = f64::from(100 * won + 50 * drawn) / f64::from(won + drawn + lost);
    println!("{percent:.1}%  (+{won} ={drawn} -{lost}); our slowest move took {slowest:.1?}");
    println!("{forfeited} more that the opponent forfeited are left out");
    match program {
        Some(mut program) => {
            writeln!(program.input, "quit").and_then(|()| program.child.wait()).map(drop)?
        }
        None => ensure!(percent >= TARGET_PERCENT, "the target is {TARGET_PERCENT}%"),
    }
    Ok(())
}
