//! A bot's command line: its words, and the files that they name.
//!
//! Quotes work as in a POSIX shell. So does a backslash, except on Windows, where it separates
//! folders and escapes nothing.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

/// The program and its arguments, or `None` if a quote is never closed.
pub(crate) fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) {
        split_keeping_backslashes(command)
    } else {
        shell_words::split(command).ok()
    }
}

/// A file's name as one word, both for [`split`] and for the system's shell.
pub(crate) fn quote(name: &str) -> String {
    let for_posix = shell_words::quote(name);
    // cmd knows only double quotes, which no name on Windows can hold.
    if cfg!(windows) && for_posix != name { format!("\"{name}\"") } else { for_posix.into() }
}

/// What `word` names in `folder`. On Windows a command may leave out its program's `.exe`.
pub(crate) fn path_of(folder: &Path, word: &str) -> PathBuf {
    let program = folder.join(format!("{word}{EXE_SUFFIX}"));
    if program.is_file() { program } else { folder.join(word) }
}

fn split_keeping_backslashes(command: &str) -> Option<Vec<String>> {
    // No argument can hold a zero byte, so that stands in for the backslash.
    let words = shell_words::split(&command.replace('\\', "\0")).ok()?;
    Some(words.into_iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let command = r#""C:\Program Files\O'Brien\bot.exe" \\host\share 'my bots\' --pattern \d"#;
        assert_eq!(
            split_keeping_backslashes(command).unwrap(),
            [r"C:\Program Files\O'Brien\bot.exe", r"\\host\share", r"my bots\", "--pattern", r"\d"]
        );
    }

    #[test]
    fn a_quoted_name_is_one_word() {
        for name in ["./bot.py", "./Ada's bot.py", r"./src\bot.py", "./$HOME & #1.py"] {
            assert_eq!(split(&quote(name)).unwrap(), [name]);
        }
    }
}
