//! Undoing what pages do to a text: their running heads and numbers, and columns that stand side by side.

use std::collections::HashMap;

use super::{lines::Line, plain::plain};

pub(super) const PAGE_BREAK: char = '\u{c}';
/// A running head is within so many lines of a page's top or foot.
const MARGIN_LINES: usize = 3;
/// How often a line must come back to be a running head. Rising numbers are weaker evidence than page breaks.
const FEWEST_PAGES_WITH_BREAKS: usize = 3;
const FEWEST_PAGES_WITHOUT: usize = 5;
/// Numbered words that come closer together than this are entries, such as "Guard 1" and "Guard 2".
const FEWEST_LINES_ON_A_PAGE: usize = 25;
/// Where a page's number may be, in lines from its running head.
const NUMBER_OFFSETS: [isize; 5] = [0, -1, 1, -2, 2];
/// In letters.
const NARROWEST_COLUMN: usize = 25;
/// In bytes. A longer line is a whole paragraph, and so not one of a page's layout.
const WIDEST_PAGE: usize = 600;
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

/// A line that is not blank, in plain letters.
struct Seen {
    page: usize,
    text: String,
}

fn mark_running_heads(lines: &mut [Printed<'_>]) {
    let mut filled: Vec<&mut Printed<'_>> = lines.iter_mut().filter(|line| !line.text.trim().is_empty()).collect();
    let seen: Vec<Seen> = filled.iter().map(|line| Seen { page: line.page, text: plain(line.text) }).collect();
    let mut places_of: HashMap<&str, Vec<usize>> = HashMap::new();
    for (place, line) in seen.iter().enumerate() {
        let words = line.text.trim_matches(|letter: char| letter.is_ascii_digit() || " |-•·".contains(letter));
        if Line::could_be_running_head(words) {
            places_of.entry(words).or_default().push(place);
        }
    }
    for places in places_of.values() {
        let numbers = page_numbers_beside(places, &seen);
        let is_told_by_numbers = numbers.len() >= FEWEST_PAGES_WITHOUT && are_pages_apart(places);
        let heads = if is_told_by_numbers { Some(places.clone()) } else { at_page_breaks(places, &seen) };
        if let Some(heads) = heads {
            heads.into_iter().chain(numbers).for_each(|place| filled[place].is_furniture = true);
        }
    }
}

/// Two in three. The words of a running head may also be a chapter's title, or come up in the text.
fn are_most(some: usize, of: &[usize]) -> bool {
    some * 3 >= of.len() * 2
}

fn are_pages_apart(places: &[usize]) -> bool {
    let far_apart = places.windows(2).filter(|pair| pair[1] - pair[0] >= FEWEST_LINES_ON_A_PAGE);
    are_most(far_apart.count() + 1, places)
}

/// Those of the places of some words that are at the top or the foot of a page, if that is where they usually are.
fn at_page_breaks(places: &[usize], seen: &[Seen]) -> Option<Vec<usize>> {
    let page_at = |place: Option<usize>| Some(seen.get(place?)?.page);
    let is_in_margin = |&place: &usize| {
        let around = [place.checked_sub(MARGIN_LINES), Some(place + MARGIN_LINES)];
        around.into_iter().any(|other| page_at(other) != page_at(Some(place)))
    };
    let in_margins: Vec<usize> = places.iter().copied().filter(is_in_margin).collect();
    let is_once_a_page = in_margins.is_sorted_by(|&one, &next| seen[one].page < seen[next].page);
    let is_usual = in_margins.len() >= FEWEST_PAGES_WITH_BREAKS && are_most(in_margins.len(), places);
    (is_once_a_page && is_usual).then_some(in_margins)
}

/// The places of rising numbers that go with some words: in their own lines, or just before or after them.
fn page_numbers_beside(places: &[usize], seen: &[Seen]) -> Vec<usize> {
    for offset in NUMBER_OFFSETS {
        let number_at = |place: &usize| {
            let place = place.checked_add_signed(offset)?;
            let text = &seen.get(place)?.text;
            let digits = if offset == 0 { text.trim_matches(|it: char| !it.is_ascii_digit()) } else { text };
            Some((place, digits.parse::<u16>().ok()?))
        };
        let (numbered, numbers): (Vec<usize>, Vec<u16>) = places.iter().filter_map(number_at).unzip();
        if numbers.is_sorted_by(|one, next| one < next) && are_most(numbers.len(), places) {
            return numbered;
        }
    }
    Vec::new()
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
    for line in page.iter().filter(|line| line.text.len() <= WIDEST_PAGE) {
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
