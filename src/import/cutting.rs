//! Cutting a paste into one block of lines for each entry.

use super::{
    Skipped, Sort,
    block::{Block, LONGEST_BREAK},
    lines::{Line, ends_sentence},
    people::{CLASS_OPENS, RACE_OPENS},
    tables::Table,
    words::Words,
};
use crate::{
    rules::{Kind, Rules, Slot, Usage},
    text::Id,
};

/// A race's or a class's name is no further than this above its figures, in lines.
const LONGEST_DESCRIPTION: usize = 120;

/// Where an entry begins.
struct Start {
    sort: Sort,
    first_line: usize,
    /// Its first line is its name.
    is_named: bool,
    usage: Option<Usage>,
    slot: Option<Slot>,
}

struct Cutter<'a> {
    lines: &'a [Line],
    rules: &'a Rules,
    starts: Vec<Start>,
    /// No name is looked for above this line, since those belong to an earlier entry.
    floor: usize,
    /// The last entry has yet to have its Effects.
    effects_due: bool,
    /// What the last headings said.
    usage: Option<Usage>,
    slot: Option<Slot>,
}

/// The blocks, and the lines before the first.
pub(super) fn cut<'a>(lines: &'a [Line], rules: &'a Rules) -> (Vec<Block<'a>>, Vec<Skipped>) {
    let mut cutter = Cutter { lines, rules, starts: Vec::new(), floor: 0, effects_due: false, usage: None, slot: None };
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
        let start = self.entry_shown_by(index);
        if line.opens(&["effects", "effect"]) || is_price_header(line) {
            self.floor = index + 1;
        }
        if let Some((sort, name)) = start {
            let (first_line, is_named) = (name.unwrap_or(index), name.is_some());
            self.starts.push(Start { sort, first_line, is_named, usage: self.usage, slot: self.slot });
            self.floor = index + 1;
            self.effects_due = line.opens(&["ab"]) || sort == Sort::Entry(Kind::Talent);
        }
    }

    /// The sort of entry whose first figure is on this line, and the line of its name.
    fn entry_shown_by(&mut self, index: usize) -> Option<(Sort, Option<usize>)> {
        let (lines, line) = (self.lines, &self.lines[index]);
        let last_sort = self.starts.last().map(|start| start.sort);
        let above = (self.floor..index).rev().find(|&it| !lines[it].is_furniture && !lines[it].is_number());
        let name = above.filter(|&it| lines[it].could_be_name());
        let (kind, name) = match line.table {
            Some(Table::Weapons) => (Kind::Weapon, None),
            Some(Table::Armor) => (Kind::Armor, None),
            Some(Table::RankPrices) => {
                let last_line = lines[..index].iter().rfind(|it| !it.is_furniture);
                return last_line.is_none_or(|last| last.table != line.table).then_some((Sort::RankPrices, None));
            }
            Some(Table::StyleMoves | Table::CastingOptions) => return None,
            None if line.opens(&["ab"]) => (Kind::Move, name),
            None if line.opens(&["effects", "effect"]) => {
                let is_own = std::mem::take(&mut self.effects_due) && index - self.floor <= 2 * LONGEST_BREAK;
                (Kind::Move, Some(above.filter(|&it| !is_own && lines[it].is_heading())?))
            }
            None if line.opens(&["lvl", "level"]) => (Kind::Creature, name),
            None if line.has("mj") && Words::of(&line.text).skip("cost mj") => (Kind::Spell, name),
            None if line.opens(&RACE_OPENS) => (Kind::Race, self.name_above_description(Kind::Race, index)),
            None if line.opens(&CLASS_OPENS) => (Kind::Class, self.name_above_description(Kind::Class, index)),
            None if self.opens_talent(index) => (Kind::Talent, name),
            None if is_price_header(line) => {
                // With no heading of its own, it is the same table on a new page.
                let is_after_a_style = last_sort == Some(Sort::Entry(Kind::Style));
                let is_row = |it: usize| is_after_a_style && lines[it].text.ends_with(char::is_numeric);
                let heading = (self.floor..index).rev().find(|&it| stands_alone(lines, it)).filter(|&it| !is_row(it));
                (heading.is_some() || !is_after_a_style).then_some((Kind::Style, heading))?
            }
            None => return None,
        };
        Some((Sort::Entry(kind), name))
    }

    /// Its cost and whether it is Trainable come together, in either order.
    fn opens_talent(&self, index: usize) -> bool {
        let mut figures = self.lines[index..].iter().filter(|line| !line.is_furniture).take(2);
        let is_its_second = self.effects_due && self.lines[self.floor..index].iter().all(|line| line.is_furniture);
        !is_its_second
            && self.lines[index].opens(&["cost", "cp", "cp cost", "trainable"])
            && figures.any(|line| line.has("trainable:"))
    }

    /// A description may have headings of its own, so a name that the rules know is taken before a nearer heading.
    fn name_above_description(&self, kind: Kind, index: usize) -> Option<usize> {
        let above = (self.floor.max(index.saturating_sub(LONGEST_DESCRIPTION))..index).rev();
        let is_heading = |&it: &usize| self.lines[it].is_heading() && !self.lines[it].is_furniture;
        let is_known = |&it: &usize| self.rules.owner_of(kind, &Id::new(&self.lines[it].text)).is_some();
        let mut headings = above.filter(is_heading);
        let nearest = headings.clone().find(|&it| !self.lines.get(it + 1).is_some_and(Line::runs_on));
        headings.find(is_known).or(nearest)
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
