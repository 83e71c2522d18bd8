use std::fmt::Display;
use std::io::{self, Write};

/// Questions and answers, a line at a time.
pub struct Dialogue<'a> {
    /// The person's lines. An error is a line that could not be read, and says why.
    pub input: &'a mut dyn Iterator<Item = Result<String, String>>,
    /// Where everything is written.
    pub output: &'a mut dyn Write,
    /// Whether a person is typing at a terminal, whose Enter key ends the prompt's line.
    pub interactive: bool,
    /// Whether to draw boards in colour.
    pub colour: bool,
    /// Takes what should be said if the program were ended now, whenever that changes.
    pub on_last_words: &'a dyn Fn(Option<&str>),
}

impl Dialogue<'_> {
    pub(crate) fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.output, "{text}")?;
        self.output.flush()
    }

    /// Says why something was not done.
    pub(crate) fn refuse(&mut self, reason: impl Display) -> io::Result<()> {
        self.say(format_args!("Sorry, {reason}."))
    }

    /// The next line, trimmed, or `None` at the end of input.
    pub(crate) fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        loop {
            write!(self.output, "{prompt}{}", if self.interactive { ' ' } else { '\n' })?;
            self.output.flush()?;
            match self.input.next() {
                Some(Ok(line)) => return Ok(Some(line.trim().into())),
                Some(Err(reason)) => self.refuse(reason)?,
                None if self.interactive => return self.say("").map(|()| None),
                None => return Ok(None),
            }
        }
    }

    /// Asks until `read` accepts the answer. `quit` and the end of input give `None`.
    pub(crate) fn ask_until<T>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> io::Result<Option<T>> {
        while let Some(answer) = self.ask(prompt)? {
            match read(&answer.to_lowercase()) {
                _ if is_quit(&answer) => break,
                Ok(value) => return Ok(Some(value)),
                Err(reason) => self.refuse(reason)?,
            }
        }
        Ok(None)
    }

    pub(crate) fn confirm(&mut self, question: &str) -> io::Result<Option<bool>> {
        self.ask_until(&format!("{question} (y/n)"), yes_or_no)
    }
}

pub(crate) fn is_quit(word: &str) -> bool {
    ["quit", "q", "exit"].iter().any(|quit| word.eq_ignore_ascii_case(quit))
}

pub(crate) fn yes_or_no(answer: &str) -> Result<bool, String> {
    match answer {
        "y" | "yes" => Ok(true),
        "n" | "no" => Ok(false),
        _ => Err("the answer must be y or n".into()),
    }
}
