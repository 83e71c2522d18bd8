//! The `xgui` command, which is `starboard grid` on its own.

fn main() -> std::process::ExitCode {
    starboard::xgui()
}
