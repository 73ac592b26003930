//! Undoing what pages do to a text: their running heads and numbers, and columns that stand side by side.

use std::collections::HashMap;

use super::{lines::Line, plain::plain};

const PAGE_BREAK: char = '\u{c}';
/// A running head is within so many lines of a page's top or foot.
const MARGIN_LINES: usize = 3;
/// How often a line must come back to be a running head. Rising numbers are weaker evidence than page breaks.
const FEWEST_PAGES_WITH_BREAKS: usize = 3;
const FEWEST_PAGES_WITHOUT: usize = 5;
/// In letters.
const NARROWEST_COLUMN: usize = 25;
/// The lines of one column start within so many letters of each other.
const RAGGEDNESS: usize = 3;
/// The least gap between two columns, in letters.
const GUTTER: usize = 2;
/// So many lines must start at one place for that to be a second column.
const FEWEST_LINES_IN_A_COLUMN: usize = 4;

/// A line as it was pasted.
#[derive(Debug, Clone, Copy)]
pub(super) struct Printed<'a> {
    pub number: u32,
    pub text: &'a str,
    page: usize,
    pub is_furniture: bool,
}

/// The lines in the order in which they are read.
pub(super) fn in_reading_order(text: &str) -> Vec<Printed<'_>> {
    let mut page = 0;
    let mut lines = Vec::new();
    for (line, number) in text.split(['\n', '\r']).zip(1..) {
        for (breaks, text) in line.split(PAGE_BREAK).enumerate() {
            page += usize::from(breaks > 0);
            lines.push(Printed { number, text, page, is_furniture: false });
        }
    }
    mark_running_heads(&mut lines);
    lines.chunk_by(|one, next| one.page == next.page).flat_map(column_by_column).collect()
}

fn mark_running_heads(lines: &mut [Printed<'_>]) {
    let mut filled: Vec<&mut Printed<'_>> = lines.iter_mut().filter(|line| !line.text.trim().is_empty()).collect();
    let seen: Vec<(usize, String)> = filled.iter().map(|line| (line.page, plain(line.text))).collect();
    let mut places_of: HashMap<&str, Vec<usize>> = HashMap::new();
    for (place, (_, text)) in seen.iter().enumerate() {
        let words = text.trim_matches(|letter: char| letter.is_ascii_digit() || " |-•·".contains(letter));
        if Line::could_be_running_head(words) {
            places_of.entry(words).or_default().push(place);
        }
    }
    for places in places_of.values() {
        running_head_at(places, &seen).into_iter().for_each(|place| filled[place].is_furniture = true);
    }
}

/// If the same words at these places are a running head: those places, with those of the page numbers beside them.
fn running_head_at(places: &[usize], seen: &[(usize, String)]) -> Vec<usize> {
    let page_at = |place: Option<usize>| Some(seen.get(place?)?.0);
    let is_in_margin = |&&place: &&usize| {
        let around = [place.checked_sub(MARGIN_LINES), Some(place + MARGIN_LINES)];
        around.into_iter().any(|other| page_at(other) != page_at(Some(place)))
    };
    let in_margins: Vec<usize> = places.iter().filter(is_in_margin).copied().collect();
    let is_by_breaks = in_margins.len() >= FEWEST_PAGES_WITH_BREAKS
        && in_margins.len() * 3 >= places.len() * 2
        && in_margins.is_sorted_by(|&one, &next| seen[one].0 < seen[next].0);

    // The page's number is in the head itself, or on a line just before or after it.
    let numbered = |step: isize| {
        let number_at = |&place: &usize| {
            let (_, text) = seen.get(place.checked_add_signed(step)?)?;
            let digits = if step == 0 { text.trim_matches(|it: char| !it.is_ascii_digit()) } else { text };
            Some((place.saturating_add_signed(step), digits.parse::<u16>().ok()?))
        };
        let numbers: Vec<(usize, u16)> = places.iter().filter_map(number_at).collect();
        let rises = numbers.is_sorted_by(|one, next| one.1 < next.1) && numbers.len() * 3 >= places.len() * 2;
        rises.then_some(numbers)
    };
    let numbers = [0, -1, 1, -2, 2].into_iter().filter_map(numbered).next().unwrap_or_default();
    let heads = match numbers.len() >= FEWEST_PAGES_WITHOUT {
        true => places,
        false if is_by_breaks => &in_margins,
        false => return Vec::new(),
    };
    heads.iter().copied().chain(numbers.into_iter().map(|(place, _)| place)).collect()
}

/// A page whose text was copied with its layout has both columns on each line.
fn column_by_column<'a>(page: &[Printed<'a>]) -> Vec<Printed<'a>> {
    let Some(column) = second_column_of(page) else { return page.to_vec() };
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for &line in page {
        let start = starts_after_gaps(line.text).find(|&(letters, _)| letters + RAGGEDNESS >= column);
        let (first, second) = match start {
            Some((_, at)) if !line.is_furniture => line.text.split_at(at),
            _ => (line.text, ""),
        };
        // A gap in one column only follows from the lines of the other, so it says nothing.
        left.extend((!first.trim().is_empty()).then_some(Printed { text: first, ..line }));
        right.extend((!second.is_empty()).then_some(Printed { text: second, ..line }));
    }
    // The page's own number comes last, wherever it stood.
    let folio = left.pop_if(|last| last.text.trim().parse::<u16>().is_ok());
    left.into_iter().chain(right).chain(folio.map(|line| Printed { is_furniture: true, ..line })).collect()
}

/// How many letters in it starts. A table has gaps too, but no sentences on both sides of them.
fn second_column_of(page: &[Printed<'_>]) -> Option<usize> {
    let is_prose = |text: &str| text.trim().split("  ").next().is_some_and(|run| run.split(' ').count() >= 4);
    let mut starts = Vec::new();
    for line in page {
        let divides = |&(letters, at): &(usize, usize)| {
            let (left, right) = line.text.split_at(at);
            letters >= NARROWEST_COLUMN && (left.trim().is_empty() || is_prose(left)) && is_prose(right)
        };
        starts.extend(starts_after_gaps(line.text).find(divides).map(|(letters, _)| letters));
    }
    starts.sort_unstable();
    let middle = *starts.get(starts.len() / 2)?;
    starts.retain(|start| start.abs_diff(middle) <= RAGGEDNESS);
    let column = starts.first().copied().filter(|_| starts.len() >= FEWEST_LINES_IN_A_COLUMN)?;

    // On a page of one column, an indented passage has ordinary lines around it that run straight past its start.
    let runs_across = |line: &&Printed<'_>| line.text.chars().skip(column - GUTTER).take(GUTTER).any(|it| it != ' ');
    let lines_across = page.iter().filter(|line| !line.is_furniture).filter(runs_across).count();
    (lines_across < starts.len()).then_some(column)
}

/// Where each word that follows several spaces starts, in letters and in bytes.
fn starts_after_gaps(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let starts =
        text.char_indices().enumerate().filter(|&(_, (at, letter))| letter != ' ' && text[..at].ends_with("  "));
    starts.map(|(letters, (at, _))| (letters, at))
}
