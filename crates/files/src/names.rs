//! What a file's name says, and how a message gives it.

use std::path::Path;

/// A path as a message names it, with control characters written as escapes.
pub fn display_path(path: &Path) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    path.to_string_lossy().chars().map(escape).collect()
}

/// The extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether it is the name of a web page.
pub fn is_page(path: &Path) -> bool {
    matches!(extension(path).as_str(), "html" | "htm")
}
