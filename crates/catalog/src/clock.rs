//! Thinking time. The time of day is always passed in.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use starboard_game::internal::quoted;
use starboard_game::{Limits, Seat};

use crate::Error;

const LONGEST: Duration = Duration::from_secs(100 * 3600);

/// One player's time for the whole game, and what each move adds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The time at the start.
    pub base: Duration,
    /// What a move adds.
    pub increment: Duration,
}

impl TimeControl {
    /// Reads seconds plus seconds a move, as in `10+0.1`.
    pub fn from_seconds(text: &str) -> Result<TimeControl, Error> {
        TimeControl::read(text, 1, "give seconds plus seconds a move, as in 10+0.1")
    }

    /// The form that [`TimeControl::from_seconds`] reads, which is PGN's.
    pub fn in_seconds(self) -> String {
        format!("{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }

    fn read(text: &str, unit: u32, advice: &str) -> Result<TimeControl, Error> {
        let fault = |why: &str| Error::new(format!("{} is not a time; {why}", quoted(text)));
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let base = match base.contains(':') {
            true => read_time(base),
            false => seconds(base).map(|time| time.saturating_mul(unit)),
        };
        match base.zip(seconds(increment)) {
            None => Err(fault(advice)),
            Some((Duration::ZERO, _)) => Err(fault("it must be more than zero")),
            Some((base, more)) if base.max(more) > LONGEST => Err(fault("the most is 100 hours")),
            Some((base, increment)) => Ok(TimeControl { base, increment }),
        }
    }
}

/// Minutes or `M:SS`, plus seconds a move.
impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<TimeControl, Error> {
        TimeControl::read(text, 60, "try 5, 4:30, or 5+3 for 3 seconds a move")
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (minutes, millis) = (self.base.as_secs() / 60, self.base.as_millis() % 60_000);
        write!(f, "{minutes}:{}{}", if millis < 10_000 { "0" } else { "" }, millis as f64 / 1e3)?;
        match self.increment {
            Duration::ZERO => Ok(()),
            increment => write!(f, "+{}", increment.as_secs_f64()),
        }
    }
}

/// A plain decimal number, to the millisecond.
fn seconds(text: &str) -> Option<Duration> {
    let text = text.trim();
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    let number: f64 = text.parse().ok().filter(|_| is_plain)?;
    Some(Duration::from_millis((number * 1e3).round() as u64))
}

/// `M:SS` or `H:MM:SS`.
pub(crate) fn read_time(text: &str) -> Option<Duration> {
    let mut parts = text.split(':').map(seconds);
    let first = parts.next()??;
    let sum = |total: Duration, part: Option<Duration>| {
        Some(total.saturating_mul(60).saturating_add(part.filter(|part| part.as_secs() < 60)?))
    };
    parts.try_fold(first, sum).filter(|_| text.matches(':').count() <= 2)
}

/// As a clock shows it: `4:59`, or with tenths in the last ten seconds. Only no time reads as zero.
pub fn clock_face(left: Duration) -> String {
    let (tenths, seconds) = (left.as_millis().div_ceil(100), left.as_millis().div_ceil(1000));
    match seconds {
        _ if tenths < 100 => format!("0:0{}.{}", tenths / 10, tenths % 10),
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// Every seat's time. At most one runs, and a seat with no control never runs out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    controls: [Option<TimeControl>; 4],
    left: [Duration; 4],
    running: Option<(Seat, Instant)>,
}

impl Clock {
    /// A stopped clock, with each seat's full time.
    pub fn new(controls: [Option<TimeControl>; 4]) -> Clock {
        let left = controls.map(|control| control.map_or(Duration::ZERO, |control| control.base));
        Clock { controls, left, running: None }
    }

    /// By seat.
    pub fn controls(&self) -> [Option<TimeControl>; 4] {
        self.controls
    }

    /// Whether any seat has a limit.
    pub fn is_timed(&self) -> bool {
        self.controls.iter().any(Option::is_some)
    }

    /// What `seat` has left, if it has a limit.
    pub fn left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let since = self.running.filter(|&(runner, _)| runner == seat).map_or(now, |(_, at)| at);
        let left = self.left[seat.index()].saturating_sub(now.saturating_duration_since(since));
        self.controls[seat.index()].map(|_| left)
    }

    /// Gives a stopped seat this much time.
    pub fn set_left(&mut self, seat: Seat, left: Duration) {
        self.left[seat.index()] = left;
    }

    /// Stops whichever seat is running, and starts `seat` if there is one.
    pub fn run(&mut self, seat: Option<Seat>, now: Instant) {
        if let Some((runner, _)) = self.running {
            self.left[runner.index()] = self.left(runner, now).unwrap_or_default();
        }
        self.running = seat.map(|seat| (seat, now));
    }

    /// Charges the running seat nothing for `time` that has passed.
    pub fn excuse(&mut self, time: Duration) {
        if let Some((_, since)) = &mut self.running {
            *since += time;
        }
    }

    /// Stops the clock after a move by `seat`, and returns its time with the increment.
    pub fn end_move(&mut self, seat: Seat, now: Instant) -> Option<Duration> {
        self.run(None, now);
        let left = &mut self.left[seat.index()];
        *left = left.saturating_add(self.controls[seat.index()]?.increment);
        Some(*left)
    }

    /// The time left to the seat that is running, if it has a limit.
    pub fn running(&self, now: Instant) -> Option<(Seat, Duration)> {
        self.running.and_then(|(seat, _)| Some((seat, self.left(seat, now)?)))
    }

    /// What an engine in `seat` may spend.
    pub fn limits(&self, seat: Seat, now: Instant) -> Limits {
        let mut limits = Limits::default();
        limits.time_left = self.left(seat, now);
        limits.increment = self.controls[seat.index()].map_or(Duration::ZERO, |c| c.increment);
        limits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_and_written() {
        for (text, written, pgn) in [
            ("5+3", "5:00+3", "300+3"),
            (" 4:30 ", "4:30", "270+0"),
            ("0.5 + 0.25", "0:30+0.25", "30+0.25"),
            ("1:02:03.5", "62:03.5", "3723.5+0"),
        ] {
            let control: TimeControl = text.parse().unwrap();
            assert_eq!((&*control.to_string(), &*control.in_seconds()), (written, pgn));
            assert_eq!(written.parse(), Ok(control));
            assert_eq!(TimeControl::from_seconds(pgn), Ok(control));
        }
        let huge = "9".repeat(400);
        for bad in ["", "0", "0:00+5", "-1", "5:60", "5+", "nan", "1e3", "1:1:1:1", "6001", &huge] {
            assert!(bad.parse::<TimeControl>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_face_rounds_up() {
        let faces =
            [0, 1, 9_900, 9_901, 59_001, 3_600_000].map(Duration::from_millis).map(clock_face);
        assert_eq!(faces, ["0:00.0", "0:00.1", "0:09.9", "0:10", "1:00", "1:00:00"]);
    }
}
