/// Finds where each game of a collection begins, a line at a time, so that a file of any length
/// can be streamed.
#[derive(Default)]
pub(crate) struct Splitter {
    in_comment: bool,
    in_moves: bool,
}

impl Splitter {
    /// Takes the next line, and says whether it begins another game.
    pub(crate) fn begins_game(&mut self, line: &str) -> bool {
        let is_tag = !self.in_comment && super::resembles(line);
        let begins = is_tag && std::mem::take(&mut self.in_moves);
        let (mut in_tag, mut in_string, mut escaped) = (false, false, false);
        for c in line.chars() {
            match c {
                _ if self.in_comment => self.in_comment = c != '}',
                _ if in_string => {
                    (in_string, escaped) = (escaped || c != '"', !escaped && c == '\\')
                }
                _ if in_tag => (in_tag, in_string) = (c != ']', c == '"'),
                '[' => in_tag = true,
                '{' => self.in_comment = true,
                ';' => break,
                _ => self.in_moves |= !c.is_whitespace(),
            }
        }
        begins
    }
}
