//! Star sprites. Each is drawn as its lower right quarter, with its middle at the top left. A digit
//! is a level of the ramp.

pub(super) type Sprite = &'static [&'static str];

pub(super) const SMALL: &[Sprite] = &[&["7"], &["6"], &["6"], &["5"], &["5"], &["4"], &["74", "4"]];

pub(super) const MEDIUM: &[Sprite] = &[
    &["75", "5"],
    &["753", "5", "3"],
    &["7643", "63", "4", "3"],
    &["76", "64"],
    &["7", " 5", "  3"],
    &["764", "64", "4"],
];

pub(super) const BIG: &[Sprite] = &[
    &["7765443", "753", "63", "5", "4", "4", "3"],
    &["776543", "76", "6 4", "5  3", "4", "3"],
    &["777654433", "7753", "753", "63", "5", "4", "4", "3", "3"],
    &["77654543", "764  3", "64   3", "5   3", "4  3", "533", "4", "3"],
    &["77665544333", "7643", "645", "63 4", "5   3", "5", "4", "4", "3", "3", "3"],
];

/// Each painted cell of `sprite`, as a step from its middle and a level.
pub(super) fn cells(sprite: Sprite) -> impl Iterator<Item = (i32, i32, i32)> {
    let quarter = (0..).zip(sprite).flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter_map(move |(x, c)| Some((x, y, c.to_digit(10)? as i32)))
    });
    quarter
        .flat_map(|(x, y, level)| [(x, y), (-x, y), (x, -y), (-x, -y)].map(|(x, y)| (x, y, level)))
}
