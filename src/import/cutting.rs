//! Cutting a paste into one block of lines for each entry.

use super::{
    Skipped, Sort,
    block::{Block, LONGEST_BREAK},
    lines::{Line, ends_sentence},
    people::{CLASS_OPENS, RACE_OPENS},
    tables::Table,
    words::Words,
};
use crate::rules::{Kind, Slot, Usage};

/// A race's or a class's name is no further than this above its figures, in lines.
const LONGEST_DESCRIPTION: usize = 120;
/// A heading with one of these in it is a part of a race's or a class's description, and not its name.
const SUBHEADINGS: [&str; 8] =
    ["appearance", "characteristics", "culture", "description", "history", "personality", "society", "statistics"];
const EFFECTS: [&str; 2] = ["effects", "effect"];

/// Where an entry begins.
struct Start {
    sort: Sort,
    first_line: usize,
    /// Its first line is its name.
    is_named: bool,
    usage: Option<Usage>,
    slot: Option<Slot>,
}

/// An entry whose first figure has been found.
struct Found {
    sort: Sort,
    name_line: Option<usize>,
}

impl Found {
    fn entry(kind: Kind, name_line: Option<usize>) -> Option<Self> {
        Some(Self { sort: Sort::Entry(kind), name_line })
    }
}

#[derive(Default)]
struct Cutter<'a> {
    lines: &'a [Line],
    starts: Vec<Start>,
    /// No name is looked for above this line, since those belong to an earlier entry.
    floor: usize,
    /// The last line that was neither a page's furniture nor its number.
    last_words: Option<usize>,
    /// The last entry has yet to have its Effects.
    effects_due: bool,
    /// What the last headings said.
    usage: Option<Usage>,
    slot: Option<Slot>,
}

/// The blocks, and the lines before the first.
pub(super) fn cut(lines: &[Line]) -> (Vec<Block<'_>>, Vec<Skipped>) {
    let mut cutter = Cutter { lines, ..Cutter::default() };
    (0..lines.len()).for_each(|index| cutter.read(index));

    let starts = cutter.starts;
    let ends = starts.iter().skip(1).map(|start| start.first_line).chain([lines.len()]);
    let blocks = starts.iter().zip(ends).map(|(start, end)| {
        let mut block = Block::new(start.sort, &lines[start.first_line..end], start.is_named);
        (block.usage, block.slot) = (start.usage, start.slot);
        block
    });
    let before = &lines[..starts.first().map_or(lines.len(), |start| start.first_line)];
    (blocks.collect(), strays(before).collect())
}

impl Cutter<'_> {
    fn read(&mut self, index: usize) {
        let line = &self.lines[index];
        if let Some(heading) = usage_heading(line) {
            // Two in a row are a menu.
            self.usage = self.lines[..index].last().and_then(usage_heading).is_none().then_some(heading);
        }
        self.slot = slot_heading(line).or(self.slot);
        let found = self.entry_shown_by(index);
        if line.opens(&EFFECTS) {
            self.effects_due = false;
        }
        if line.opens(&EFFECTS) || is_price_header(line) {
            self.floor = index + 1;
        }
        if let Some(Found { sort, name_line }) = found {
            let (first_line, is_named) = (name_line.unwrap_or(index), name_line.is_some());
            self.starts.push(Start { sort, first_line, is_named, usage: self.usage, slot: self.slot });
            self.floor = index + 1;
            self.effects_due = line.opens(&["ab"]) || sort == Sort::Entry(Kind::Talent);
        }
        if !line.is_furniture && !line.is_number() {
            self.last_words = Some(index);
        }
    }

    /// The entry whose first figure is on this line, if there is one.
    fn entry_shown_by(&self, index: usize) -> Option<Found> {
        let line = &self.lines[index];
        let name = self.line_above().filter(|&it| self.lines[it].could_be_name());
        match line.table {
            Some(Table::Weapons) => Found::entry(Kind::Weapon, None),
            Some(Table::Armor { .. }) => Found::entry(Kind::Armor, None),
            Some(Table::RankPrices) => {
                let is_first_row = self.last_words.is_none_or(|last| self.lines[last].table != line.table);
                is_first_row.then_some(Found { sort: Sort::RankPrices, name_line: None })
            }
            Some(Table::StyleMoves | Table::CastingOptions) => None,
            None if line.opens(&["ab"]) => Found::entry(Kind::Move, name),
            None if line.opens(&EFFECTS) => self.move_with_only_effects(index),
            None if line.opens(&["lvl", "level"]) => Found::entry(Kind::Creature, name),
            None if line.has("mj") && Words::of(&line.text).skip("cost mj") => Found::entry(Kind::Spell, name),
            None if line.opens(&RACE_OPENS) => Found::entry(Kind::Race, self.name_above_description(index)),
            None if line.opens(&CLASS_OPENS) => Found::entry(Kind::Class, self.name_above_description(index)),
            None if self.opens_talent(index) => Found::entry(Kind::Talent, name),
            None if is_price_header(line) => self.style_with_table_at(index),
            None => None,
        }
    }

    /// Unless it belongs to an earlier entry.
    fn line_above(&self) -> Option<usize> {
        self.last_words.filter(|&last| last >= self.floor)
    }

    fn move_with_only_effects(&self, index: usize) -> Option<Found> {
        let are_the_last_entrys = self.effects_due && index - self.floor <= 2 * LONGEST_BREAK;
        let heading = self.line_above().filter(|&it| !are_the_last_entrys && self.lines[it].is_heading())?;
        Found::entry(Kind::Move, Some(heading))
    }

    fn style_with_table_at(&self, index: usize) -> Option<Found> {
        let is_after_a_style = self.starts.last().is_some_and(|last| last.sort == Sort::Entry(Kind::Style));
        let is_row = |it: usize| is_after_a_style && self.lines[it].text.ends_with(char::is_numeric);
        let heading = (self.floor..index).rev().find(|&it| stands_alone(self.lines, it)).filter(|&it| !is_row(it));
        // With no heading of its own, it is the same table on a new page.
        if heading.is_none() && is_after_a_style { None } else { Found::entry(Kind::Style, heading) }
    }

    /// Its cost and whether it is Trainable come together, in either order.
    fn opens_talent(&self, index: usize) -> bool {
        let mut figures = self.lines[index..].iter().filter(|line| !line.is_furniture).take(2);
        let is_its_second = self.effects_due && self.line_above().is_none();
        !is_its_second
            && self.lines[index].opens(&["cost", "cp", "cp cost", "trainable"])
            && figures.any(|line| line.has("trainable:"))
    }

    /// The nearest heading, but for those within a description.
    fn name_above_description(&self, index: usize) -> Option<usize> {
        let is_name = |&it: &usize| {
            let line = &self.lines[it];
            let is_subheading = SUBHEADINGS.iter().any(|word| line.has(word));
            line.is_heading() && !line.is_furniture && !is_subheading && !self.lines[it + 1].runs_on()
        };
        (self.floor.max(index.saturating_sub(LONGEST_DESCRIPTION))..index).rev().find(is_name)
    }
}

pub(super) fn is_price_header(line: &Line) -> bool {
    line.has("cost") && Words::of(&line.text).is_any(&["combat? move|moves cp? cost|costs"])
}

fn usage_heading(line: &Line) -> Option<Usage> {
    let read = |words: &mut Words| words.parsed().filter(|_| words.skip("combat? moves"));
    (line.has("moves") && line.could_be_name()).then(|| Words::of(&line.text).whole(read))?
}

/// "Helms", above the rows of the armor table that do not say where they are worn.
fn slot_heading(line: &Line) -> Option<Slot> {
    let read = |words: &mut Words| {
        let slot = *Slot::ALL.iter().find(|slot| words.skip(&format!("{slot}|{slot}s")))?;
        words.skip("armor");
        Some(slot)
    };
    (line.text.len() < 20).then(|| Words::of(&line.text).whole(read))?
}

/// Whether a line is a heading, and not a short line of a wrapped sentence.
fn stands_alone(lines: &[Line], index: usize) -> bool {
    let closes = |line: &Line| {
        ends_sentence(&line.text)
            || line.is_heading()
            || line.text.ends_with(|c: char| c == '|' || c == ')' || c.is_numeric())
    };
    let line = &lines[index];
    line.is_heading()
        && !line.is_furniture
        && (line.after_gap || lines[..index].last().is_none_or(closes))
        && !lines.get(index + 1).is_some_and(Line::runs_on)
}

pub(super) fn strays(lines: &[Line]) -> impl Iterator<Item = Skipped> {
    lines.iter().filter(|line| usage_heading(line).is_none() && slot_heading(line).is_none()).map(Line::stray)
}
