//! What a file's name says, and how a message gives it.

use std::path::Path;

use starboard_game::text::printable;

/// A path as a message names it, with anything that could steer a terminal written as an escape.
/// On Windows it is without the `\\?\` that a canonical path begins with.
pub fn display_path(path: &Path) -> String {
    printable(&dunce::simplified(path).to_string_lossy())
}

/// The extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether it is the name of a web page.
pub fn is_page(path: &Path) -> bool {
    matches!(extension(path).as_str(), "html" | "htm")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_cannot_steer_or_reorder_a_message() {
        assert_eq!(display_path(Path::new("é\x1b\u{202e}.pgn")), "é\\u{1b}\\u{202e}.pgn");
    }

    #[test]
    #[cfg(windows)]
    fn a_canonical_path_is_shown_as_people_type_it() {
        assert_eq!(display_path(Path::new(r"\\?\C:\class\ada")), r"C:\class\ada");
    }
}
