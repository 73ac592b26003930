//! The table of Skill Costs: "6th-8th 2 4".

use serde_json::json;

use super::{
    Context, Sort,
    block::Block,
    lines::quoted,
    patch::Patch,
    words::{Words, cell, cells},
};
use crate::text::Id;

/// The rank that a row starts at, and its Favored and Standard prices.
pub(super) fn row(text: &str) -> Option<[u16; 3]> {
    let cells: Vec<&str> = cells(text).filter(|cell| *cell != "CP").collect();
    let [ranks @ .., favored, standard] = &cells[..] else { return None };
    let from = Words::of(&ranks.join(" ")).whole(|words| {
        let from = words.number("ranks? # st|nd|rd|th?")?;
        let _ = words.skip_any(&["and|or up|more|higher|above", "+|on|onward|onwards"])
            || words.skip("-|to? # st|nd|rd|th?");
        Some(from)
    })?;
    Some([from, cell(favored)?, cell(standard)?])
}

pub(super) fn read<'a>(block: &mut Block<'_>, context: &'a Context<'a>) -> Result<Patch<'a>, String> {
    let mut rows = Vec::new();
    while let Some(line) = block.peek(0).filter(|line| line.table.is_some() || line.is_furniture) {
        block.advance(1);
        if line.table.is_some() {
            rows.push(row(&line.text).ok_or_else(|| format!("the row {} cannot be read", quoted(&line.text)))?);
        }
    }
    // Some tables go by the ranks that are held already, and so start at 0.
    let starts_at_0 = rows.first().is_some_and(|[from, ..]| *from == 0);
    rows.iter_mut().for_each(|[from, ..]| *from += u16::from(starts_at_0));
    if rows.first().is_none_or(|[from, ..]| *from != 1) || !rows.is_sorted_by(|one, next| one[0] < next[0]) {
        return Err("its rows must start at the 1st rank, and rise".into());
    }
    let mut patch = Patch::on(context, Sort::RankPrices, block.line, "Skill Costs", Id::new("character"));
    let price =
        |[from, favored, standard]: &[u16; 3]| json!({ "from": from, "favored": favored, "standard": standard });
    patch.set("rank_prices", rows.iter().map(price).collect::<Vec<_>>());
    Ok(patch)
}
