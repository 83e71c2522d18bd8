//! The `starboard` command.

fn main() -> std::process::ExitCode {
    starboard::starboard()
}
