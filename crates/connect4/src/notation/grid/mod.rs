//! A board in text, as people draw it and as programs print it.
//!
//! `tokens` cuts the text into runs of words, `table` finds the rows of cells among them, `marks`
//! says what each cell may mean, and `layout` keeps the readings that the rules allow. Before that,
//! `blanks` marks the empty cells of a board that has only spaces for them.

mod blanks;
mod layout;
mod marks;
mod table;
mod tokens;

use starboard_game::text::{counted, quoted};

use self::layout::{Layout, Order};
use self::marks::{Mark, marks_of};
use self::table::{Header, Table};
use self::tokens::{Run, Word};
use super::{Options, Reading, rows};
use crate::{Error, Position, Side, Size, Variant};

/// A drawn board, with all its borders, is far shorter than this.
const LONGEST_GRID: usize = 64 * 1024;
/// The cells of the smallest board. No row of any board is as long.
const SHORTEST_LIST: usize = 16;
/// The most fields that a CSV row may have besides its cells, such as an index and a result.
const MOST_OTHER_FIELDS: usize = 4;

/// The position as rows of `X`, `O` and `.`, and a line that says whose turn it is where the
/// discs do not. A grid cannot say which Power Up discs have been used.
pub fn write_grid(position: &Position) -> Result<String, Error> {
    let rules = position.rules();
    if position.specials != Position::new(rules).specials {
        return Err(Error::new("a grid cannot say which special discs have been used; use fen"));
    }
    let mark = |disc| match disc {
        Some(Side::Red) => "X",
        Some(Side::Yellow) => "O",
        None => ".",
    };
    let mut lines: Vec<_> =
        rows(position).map(|row| row.map(mark).collect::<Vec<_>>().join(" ")).collect();
    let yellow_began = position.mover == Side::Yellow && position.disc_count().is_multiple_of(2);
    if yellow_began || rules.variant() != Variant::Classic {
        lines.push(format!("{} to move", position.mover));
    }
    Ok(lines.join("\n"))
}

/// Whether `line` is the header of a CSV file that has a board in each row. [`read`](super::read)
/// takes such a row alone, or on the line after its header, which then shows where the cells begin.
pub fn is_table_header(line: &str, options: &Options) -> bool {
    let names_cells = |run: &Run| Header::of(&run.words, options.rules().size()).is_some();
    line.len() <= LONGEST_GRID && tokens::runs(line).iter().any(names_cells)
}

/// Why a text gives no board.
pub(super) enum Refusal {
    /// It is a board, with this fault.
    Board(Error),
    /// It is a board with this fault, unless it reads as moves.
    BoardUnlessMoves(Error),
    NoBoard,
}

pub(super) fn read(text: &str, options: &Options) -> Result<Reading, Refusal> {
    match read_cells(text, options) {
        Err(Refusal::NoBoard) if blanks::resembles(text) => {
            let size = options.rules().size();
            Err(Refusal::BoardUnlessMoves(Error::new(format!(
                "with spaces for empty cells, a {size} board needs all {} rows at their full \
                 length; put a dot in each empty cell",
                size.height()
            ))))
        }
        result => result,
    }
}

fn read_cells(text: &str, options: &Options) -> Result<Reading, Refusal> {
    // The commonest text of all, such as `4453`, needs no closer look.
    if text.contains(['3', '4', '5', '6', '7']) && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Refusal::NoBoard);
    }
    let size = options.rules().size();
    let start = &text[..text.floor_char_boundary(LONGEST_GRID)];
    let respelled = tokens::respelled(start);
    let dotted = blanks::dotted(&respelled, size);
    let mut table = Table::of(tokens::runs(&dotted), size);
    let is_drawn = table.rows.iter().any(is_drawn);
    let unless_moves = |fault: String| {
        if is_drawn { Refusal::BoardUnlessMoves(Error::new(fault)) } else { Refusal::NoBoard }
    };
    let lists = table.rows.iter().filter(|row| row.words.len() >= size.cells() as usize).count();
    if lists > 1 {
        return Err(unless_moves(
            "it has a board on each line; solve --batch takes them all".into(),
        ));
    } else if start.len() < text.len() {
        return Err(Refusal::NoBoard);
    }
    if let Some((_, line)) = table.captions.iter().find(|it| (1..table.rows.len()).contains(&it.0))
    {
        return Err(unless_moves(not_a_row(line)));
    }
    let to_move = options.mover(table.mover).map_err(Refusal::Board)?;
    let options = Options { to_move, ..*options };
    // What was taken for a caption may be a line of moves.
    let refuse = if table.captions.is_empty() { Refusal::Board } else { Refusal::BoardUnlessMoves };
    let layouts = match &table.rows[..] {
        [list] if list.words.len() >= SHORTEST_LIST => {
            list_layouts(list, table.header.as_ref(), size).map_err(unless_moves)?
        }
        [] | [_] => return Err(Refusal::NoBoard),
        _ => {
            table.trim(size).map_err(unless_moves)?;
            let cells: Vec<Word> = table.rows.iter().flat_map(|row| row.words.clone()).collect();
            let width = table.rows[0].words.len();
            let stray = |index: usize| unless_moves(not_a_row(table.rows[index / width].line));
            let marks = marks_of(&cells).map_err(stray)?;
            grid_layouts(&marks, width, &options).map_err(refuse)?
        }
    };
    let mut reading = layout::choose(&layouts, &options).map_err(refuse)?;
    if let Some((_, line)) = table.captions.first() {
        reading.notes.push(format!("the line {} is no part of the board", quoted(line)));
    }
    Ok(reading)
}

fn not_a_row(line: &str) -> String {
    format!("the grid's line {} is not a row of X, O and . (or R and Y)", quoted(line))
}

/// Whether a row looks more like cells than like moves, which may be all 1, 2, `b` and `e`.
fn is_drawn(row: &Run) -> bool {
    let is_telling =
        |word: &&Word| Mark::of(word.text).is_some() && !["1", "2", "b", "e"].contains(&word.text);
    2 * row.words.iter().filter(is_telling).count() > row.words.len()
}

/// The layouts of a grid with `width` marks to a line.
fn grid_layouts(marks: &[Mark], width: usize, options: &Options) -> Result<Vec<Layout>, Error> {
    let size = options.rules().size();
    let lines = marks.len() / width;
    let layout = |size, order: Order, description: &str| Layout {
        marks: marks.to_vec(),
        size,
        order,
        description: description.into(),
        is_usual: order == Order::RowsFromTop && size == options.rules().size(),
    };
    let mut layouts = Vec::new();
    if [width, lines] == [size.width(), size.height()] {
        for order in [Order::RowsFromTop, Order::RowsFromBottom] {
            layouts.push(layout(size, order, order.in_words()));
        }
    }
    if [lines, width] == [size.width(), size.height()] {
        layouts.push(layout(
            size,
            Order::ColumnsFromBottom,
            "a line for each column, from the bottom",
        ));
        layouts.push(layout(size, Order::ColumnsFromTop, "a line for each column, from the top"));
    }
    if let Some(usual) = layouts.first().filter(|first| first.is_usual) {
        if usual.is_possible(options) {
            layouts.truncate(1);
        }
        return Ok(layouts);
    }
    // A grid of another size is never taken for granted, but it may be what is meant.
    let drawn = Size::new(width, lines);
    let upright =
        drawn.clone().map(|drawn| layout(drawn, Order::RowsFromTop, &format!("--size {drawn}")));
    if layouts.iter().any(|layout| layout.is_possible(options)) {
        if options.size.is_none() {
            layouts.extend(upright);
        }
        return Ok(layouts);
    }
    if !layouts.is_empty() && !upright.is_ok_and(|upright| upright.is_possible(options)) {
        let fault = layout::choose(&layouts, options).err().map(|fault| fault.to_string());
        return Err(Error::new(format!(
            "with a line for each column, {}",
            fault.unwrap_or_default()
        )));
    }
    let drawn = drawn?;
    Err(Error::new(format!(
        "the grid is {drawn}, but the board is {size}; if the grid is whole, use --size {drawn}"
    )))
}

/// Each choice of fields that may be the cells of a flat list or a CSV row, the likeliest first.
fn cell_fields(list: &Run, header: Option<&Header>, size: Size) -> Result<Vec<Vec<usize>>, String> {
    let cells = size.cells() as usize;
    let length = list.words.len();
    if let Some(Header { width, cells }) = header {
        // A row may end in one more comma than its header, or leave its last labels out.
        if length > width + 1 || cells.iter().any(|&field| field >= length) {
            return Err(format!("the row has {length} fields, but its header has {width}"));
        }
        return Ok(vec![cells.clone()]);
    }
    let is_csv = !list.touches_bracket && list.line.contains([',', ';', '\t']);
    let most_others = if is_csv { MOST_OTHER_FIELDS } else { 0 };
    match length.checked_sub(cells).filter(|&others| others <= most_others) {
        Some(others) => Ok((0..=others).map(|first| (first..first + cells).collect()).collect()),
        None => Err(format!(
            "the list has {}, but a {size} board has {cells} cells; give its size with --size",
            counted(length as u64, "cell")
        )),
    }
}

/// The layouts of a flat list of cells, or of a CSV row.
fn list_layouts(list: &Run, header: Option<&Header>, size: Size) -> Result<Vec<Layout>, String> {
    let mut layouts = Vec::new();
    let mut stray = None;
    for (skipped, fields) in cell_fields(list, header, size)?.into_iter().enumerate() {
        let cells: Vec<_> = fields.iter().map(|&field| list.words[field]).collect();
        let marks = match marks_of(&cells) {
            Ok(marks) => marks,
            Err(index) => {
                stray = stray.or(Some(fields[index]));
                continue;
            }
        };
        let mut orders = [
            Order::RowsFromTop,
            Order::RowsFromBottom,
            Order::ColumnsFromBottom,
            Order::ColumnsFromTop,
        ];
        // The UCI data set, known by its letters, goes up each column in turn.
        let is_uci = cells.iter().all(|cell| ["x", "o", "b", "X", "O", "B"].contains(&cell.text))
            && (!list.touches_bracket || marks.contains(&Mark::Open("b")));
        if is_uci {
            orders.rotate_left(2);
        }
        let is_first = layouts.is_empty();
        let start =
            if skipped == 0 { String::new() } else { format!(", from field {}", skipped + 1) };
        layouts.extend(orders.map(|order| Layout {
            marks: marks.clone(),
            size,
            order,
            description: format!("{}{start}", order.in_words()),
            is_usual: is_first && order == orders[0],
        }));
    }
    match stray {
        Some(index) if layouts.is_empty() => Err(format!(
            "cell {} of the list is {}, and should be 0, 1 or 2 (or X, O and .)",
            index + 1,
            quoted(list.words[index].text)
        )),
        _ => Ok(layouts),
    }
}
