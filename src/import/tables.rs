//! Finding a paste's tables, and giving each row one line, however its cells were wrapped.

use super::{
    equipment::{ArmorRow, WeaponRow},
    lines::{Line, ends_sentence},
    rank_prices,
    words::{Words, cell, cells},
};

/// A head or a row is spread over no more lines than this.
const MOST_CELLS: usize = 12;
/// A row is never longer, in bytes.
const LONGEST_ROW: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Table {
    Weapons,
    Armor { has_slots: bool },
    RankPrices,
    StyleMoves,
    CastingOptions,
}

const HEADS: [(Table, &str); 7] = [
    (Table::Weapons, "weapon|weapons name? cost length weight|wt size dr type ri"),
    (Table::Armor { has_slots: true }, "slot item|armor|type def ar called? shot? ar? pen imp cost weight|wt"),
    (Table::Armor { has_slots: false }, "item|armor|type def ar called? shot? ar? pen imp cost weight|wt"),
    (Table::RankPrices, "skill? rank|ranks being? bought? favored cost? standard cost?"),
    (Table::StyleMoves, "combat move|moves cost"),
    (Table::StyleMoves, "combat move|moves cp cost"),
    (Table::CastingOptions, "casting options ctn sp"),
];

/// The first heads of the tables whose every row is a whole entry, with a label for each cell.
const HEADS_OF_ENTRIES: [[&str; 2]; 4] =
    [["race", "stat modifiers"], ["class", "prime stats"], ["talent", "cp"], ["talent", "cost"]];

impl Table {
    pub fn headed(text: &str) -> Option<Self> {
        let mut words = Words::of(Some(text).filter(|text| text.len() < LONGEST_ROW)?);
        HEADS.iter().find(|(_, head)| words.is_any(&[head])).map(|(table, _)| *table)
    }

    fn is_row(self, text: &str) -> bool {
        let cells: Vec<&str> = text.split_whitespace().collect();
        match (self, &cells[..]) {
            (Self::Weapons, _) => WeaponRow::read(text).is_some(),
            (Self::Armor { .. }, _) => ArmorRow::read(text).is_some(),
            (Self::RankPrices, _) => rank_prices::row(text).is_some(),
            (Self::StyleMoves, [name @ .., price]) => is_name(name) && cell(price).is_some(),
            (Self::CastingOptions, [_, .., ctn, sp]) => !text.contains(':') && cell(ctn).and(cell(sp)).is_some(),
            _ => false,
        }
    }
}

/// Whether the words could be the name at the start of a row, and not a sentence or another row.
pub(super) fn is_name(words: &[&str]) -> bool {
    let is_plain = |word: &&str| !word.contains(|letter: char| letter.is_numeric() || letter == '.');
    (1..=6).contains(&words.len()) && words.iter().all(is_plain) && !words[0].starts_with(char::is_lowercase)
}

pub(super) fn with_whole_rows(lines: Vec<Line>) -> Vec<Line> {
    let mut whole = Vec::new();
    let mut rest = &lines[..];
    while let Some((first, others)) = rest.split_first() {
        rest = entries_at(rest, &mut whole).or_else(|| table_at(rest, &mut whole)).unwrap_or_else(|| {
            whole.push(first.clone());
            others
        });
    }
    whole
}

/// Adds each row as the lines of an entry, and gives what follows the table.
fn entries_at<'a>(lines: &'a [Line], whole: &mut Vec<Line>) -> Option<&'a [Line]> {
    let (head, rest) = lines.split_first()?;
    let starts_so = |heads: &[&str; 2]| heads.iter().zip(&head.cells).all(|(it, cell)| it.eq_ignore_ascii_case(cell));
    if head.cells.len() <= 2 || !HEADS_OF_ENTRIES.iter().any(starts_so) {
        return None;
    }
    let (rows, rest) = rest.split_at(rest.iter().take_while(|row| row.cells.len() == head.cells.len()).count());
    let before_bracket = |cell: &String| cell.split(" (").next().unwrap_or_default().to_owned();
    for row in rows.iter().filter(|row| !is_rule(row)) {
        whole.push(Line { after_gap: true, ..Line::new(row.number, before_bracket(&row.cells[0])) });
        let labelled = head.cells.iter().map(before_bracket).zip(&row.cells).skip(1);
        whole.extend(labelled.map(|(label, cell)| Line::new(row.number, format!("{label}: {cell}"))));
    }
    Some(rest)
}

/// Adds the rows of a table that starts here, and gives what follows it.
fn table_at<'a>(lines: &'a [Line], whole: &mut Vec<Line>) -> Option<&'a [Line]> {
    let first_word = cells(&lines.first()?.text).next()?.to_lowercase();
    if HEADS.iter().all(|(_, head)| !head.contains(&first_word)) {
        return None;
    }
    let (head_lines, table) =
        joinings(lines).filter_map(|(count, text)| Some((count, Table::headed(&text)?))).last()?;
    let is_within_an_entry = matches!(table, Table::StyleMoves | Table::CastingOptions);
    // The readers of those take rows that come whole, and know better where such a table ends.
    if is_within_an_entry && head_lines == 1 {
        return None;
    }
    whole.extend(is_within_an_entry.then(|| joined(&lines[..head_lines])));

    let mut rest = &lines[head_lines..];
    while let Some(next) = rest.first() {
        let row_lines = row_at(table, rest);
        let is_followed_by_a_row = || (1..=2).any(|ahead| rest.get(ahead..).and_then(|it| row_at(table, it)).is_some());
        let taken = match row_lines {
            _ if is_rule(next) => 1,
            _ if next.is_furniture => {
                whole.push(next.clone());
                1
            }
            Some(row_lines) => {
                whole.push(Line { table: Some(table), ..joined(&rest[..row_lines]) });
                row_lines
            }
            // It is a row that cannot be read, or else a heading between two kinds of row.
            None if !is_within_an_entry
                && (next.cells.len() > 2 || looks_like_a_row(next) || is_followed_by_a_row()) =>
            {
                let has_figures = next.text.contains(char::is_numeric) && !next.is_number();
                whole.push(Line { table: has_figures.then_some(table), ..next.clone() });
                1
            }
            None => break,
        };
        rest = &rest[taken..];
    }
    Some(rest)
}

/// It has several figures, and is neither a sentence nor the labelled figures of an entry.
fn looks_like_a_row(line: &Line) -> bool {
    let figures = line.text.split(' ').filter(|word| word.contains(char::is_numeric)).count();
    figures >= 2 && !line.text.contains([':', ',']) && !ends_sentence(&line.text)
}

/// How many lines the row that starts here takes.
fn row_at(table: Table, lines: &[Line]) -> Option<usize> {
    // A heading such as "Shields" is no part of the name in a row that comes whole.
    let is_whole = |line: &Line| table.is_row(&line.text.replace('|', " "));
    let is_a_heading = lines.get(1).is_some_and(is_whole) && !lines.first().is_some_and(is_whole);
    let mut counts = joinings(lines).filter(|(_, text)| table.is_row(text)).map(|(count, _)| count);
    let shortest = counts.next().filter(|_| !is_a_heading)?;
    // Only a weapon's last cell may be blank, and a number after a row that came whole is a page's.
    let may_go_on = table == Table::Weapons && shortest > 1;
    Some(counts.next().filter(|&longer| may_go_on && longer == shortest + 1).unwrap_or(shortest))
}

/// The text of the first line, of the first two, and so on.
fn joinings(lines: &[Line]) -> impl Iterator<Item = (usize, String)> {
    let cells = lines.iter().take(MOST_CELLS).take_while(|line| !line.is_furniture && line.text.len() < LONGEST_ROW);
    (1..=cells.count()).map(|count| (count, joined(&lines[..count]).text))
}

fn joined(lines: &[Line]) -> Line {
    let words: Vec<&str> = lines.iter().flat_map(|line| cells(&line.text)).collect();
    Line::new(lines.first().map_or(0, |line| line.number), words.join(" "))
}

/// The line of dashes under a typed table's head.
fn is_rule(line: &Line) -> bool {
    line.text.len() > 2 && line.text.chars().all(|letter| "|-: ".contains(letter))
}
