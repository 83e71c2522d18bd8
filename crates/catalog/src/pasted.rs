//! What comes with a game when it is pasted, and what it then leaves unsaid.

use std::borrow::Cow;

use starboard_game::movetext::{self, Token};
use starboard_game::{Game, History};

use crate::{AnyMove, AnyPosition, Error, Options, Reading, Record, pgn};

/// `text` without Markdown's code fences or backticks. A fence becomes a blank line, so that the
/// other lines keep their numbers.
pub(crate) fn without_fences(text: &str) -> Cow<'_, str> {
    if pgn::resembles(text) || !(text.contains('`') || text.contains("~~~")) {
        return text.into();
    }
    let bare = |line: &str| {
        let trimmed = line.trim();
        let language = trimmed.trim_start_matches(['`', '~']);
        let is_fence = trimmed.len() - language.len() >= 3
            && language.trim().chars().all(|c| c.is_ascii_alphabetic());
        if is_fence {
            String::new()
        } else if trimmed.starts_with('`') || trimmed.ends_with('`') {
            trimmed.trim_matches('`').into()
        } else {
            line.into()
        }
    };
    text.lines().map(bare).collect::<Vec<_>>().join("\n").into()
}

/// Whether `text` is an array as C, Java or Go writes one, perhaps after its declaration. Braces
/// are otherwise JSON's, or hold a comment of PGN's.
pub(crate) fn is_c_array(text: &str) -> bool {
    let Some((before, inside)) = text.split_once('{') else { return false };
    let before = before.trim();
    let is_declaration = before.contains('=') && !pgn::resembles(before);
    (before.is_empty() || is_declaration)
        && inside.trim_start().starts_with(|c: char| matches!(c, '{' | '-' | '0'..='9'))
        && inside.trim_end().trim_end_matches(';').ends_with('}')
}

/// `text` with square brackets in place of braces, if it is a C array.
pub(crate) fn with_square_brackets(text: &str) -> Cow<'_, str> {
    if is_c_array(text) { text.replace('{', "[").replace('}', "]").into() } else { text.into() }
}

/// The moves in a link's query, such as `?moves=e2%2Ce8`.
pub(crate) fn moves_in_link(link: &str) -> Result<String, Error> {
    let fields = link.split(['?', '&', '#']).filter_map(|field| field.split_once('='));
    let mut with_moves = fields.filter(|(key, value)| {
        !value.is_empty() && ["moves", "history", "historyCsv"].contains(key)
    });
    match with_moves.next() {
        Some((_, moves)) => {
            let separators = ["%2C", "%2c", "%20", "+", "-", "_"];
            Ok(separators.iter().fold(moves.into(), |moves: String, it| moves.replace(it, " ")))
        }
        None => Err(Error::new(
            "the link holds no moves, and Starboard fetches nothing; paste the game's moves or its JSON",
        )),
    }
}

/// Marks each move of `record` with the `!` or `?` that it has in `text`, where that has a word
/// for each move.
pub(crate) fn keep_annotations(record: &mut Record, text: &str) {
    if !text.contains(['!', '?']) {
        return;
    }
    let words = movetext::annotated_tokens(movetext::without_brackets(text.trim()));
    let marks: Vec<_> =
        words.filter(|(token, _)| matches!(token, Token::Word(_))).map(|word| word.1).collect();
    let nodes: Vec<_> = record.main_line().skip(1).collect();
    if marks.len() == nodes.len() {
        for (node, marks) in nodes.into_iter().zip(marks) {
            record.nodes[node].glyphs.extend(pgn::glyph_of(marks));
        }
    }
}

/// Reads a game for two, or else, where nothing says how many play, one of Quoridor for four.
pub(crate) fn for_two_or_four(
    options: &Options,
    read: impl Fn(&Options) -> Result<Reading, Error>,
) -> Result<Reading, Error> {
    let for_two = read(options);
    if for_two.is_ok() || options.players.is_some() {
        return for_two;
    }
    match read(&Options { players: Some(4), ..options.clone() }) {
        Ok(mut reading) if moves_a_side_pawn(&reading.record.history()) => {
            reading.notes.push("read as a game for four, as with --players 4".into());
            Ok(reading)
        }
        _ => for_two,
    }
}

/// Whether seat 2 or 4 moves its pawn. Until then, this may be a game for two with a move left out.
fn moves_a_side_pawn(game: &History<AnyPosition>) -> bool {
    game.positions().iter().zip(game.moves()).any(|(before, m)| {
        let is_at_side = before.status().to_move().is_some_and(|seat| seat.number() % 2 == 0);
        is_at_side && matches!(m, AnyMove::Quoridor(starboard_quoridor::Move::Pawn(_)))
    })
}
