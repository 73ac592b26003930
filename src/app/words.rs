//! Figures and entries in words, alike in the terminal and on the page.

use crate::{Report, RuleEntry, rules::Subject};

pub(super) const STAND_IN_NOTE: &str = "* rests on a stand-in: our own value, not the book's.";

/// "Level 2 Half-Elf Classic Mage"
pub(super) fn about(sheet: &crate::Sheet) -> String {
    format!("Level {} {}", sheet.level, race_and_class(sheet)).trim_end().to_owned()
}

/// Either may be missing from a character who is still being built.
pub(super) fn race_and_class(sheet: &crate::Sheet) -> String {
    let [race, class, _] = &sheet.lineage;
    format!("{race} {class}").trim().to_owned()
}

/// A name in plain letters, fit for a header and for any file system.
pub(super) fn file_stem(name: &str) -> String {
    const LONGEST_STEM: usize = 80;
    let id = crate::text::Id::new(&deunicode::deunicode(name));
    let is_plain = |letter: &char| letter.is_ascii_alphanumeric() || *letter == '-';
    let plain: String = id.chars().filter(is_plain).take(LONGEST_STEM).collect();
    match plain.trim_matches('-') {
        "" => "novus".into(),
        stem => stem.into(),
    }
}

/// Never rounded to a certainty that it is not.
pub(super) fn percent(chance: f64) -> String {
    match chance {
        _ if chance > 0.0 && chance < 0.0005 => "<0.1%".into(),
        _ if (0.9995..1.0).contains(&chance) => ">99.9%".into(),
        _ => format!("{:.1}%", chance * 100.0),
    }
}

/// Short enough for a button, and never 0 or 100, since the dice are open-ended.
pub(super) fn rough_percent(chance: f64) -> String {
    format!("{:.0}%", (chance * 100.0).clamp(1.0, 99.0))
}

pub(super) fn thousands(number: u64) -> String {
    let digits = number.to_string().into_bytes();
    digits.rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// How often something was seen, with its 95% interval. Nothing is called impossible for not having been seen.
pub(super) fn seen(report: &Report, count: u64) -> String {
    let ((low, high), fights) = (report.interval(count), thousands(report.fights()));
    match count {
        0 => format!("0 of {fights} (under {:.2}%)", (high * 100.0).max(0.01)),
        _ if count == report.fights() => format!("all {fights} (over {:.2}%)", (low * 100.0).min(99.99)),
        _ => format!("{} ({:.1} to {:.1})", percent(report.mean(count)), low * 100.0, high * 100.0),
    }
}

/// What a paste does to one value.
pub(super) fn change(from: Option<&str>, to: Option<&str>) -> String {
    match (from, to) {
        (Some(from), Some(to)) if from == to => format!("{to} (confirmed)"),
        (Some(from), to) => format!("{from} → {}", to.unwrap_or("nothing")),
        (None, to) => to.unwrap_or_default().to_owned(),
    }
}

/// As in "AR against a Called Shot: head 3, arm 5, leg 5".
pub(super) fn called_ar(sheet: &crate::Sheet) -> String {
    let parts = sheet.called_ar().map(|(part, ar)| format!("{part} {ar}"));
    format!("AR against a Called Shot: {}", parts.join(", "))
}

/// What sort of thing an entry is, as a reader would call it.
pub(super) fn kind_of(entry: &RuleEntry) -> &'static str {
    match &entry.subject {
        Subject::Entry(kind, _) => kind.noun(),
        Subject::Term(_) => "game term",
        Subject::Guide(_) => "how to play",
        Subject::Section(_) => "figures and switches",
    }
}

/// Gathers the chances of 0, 1, 2... into a chart's rows: 0 alone, then equal bands, and the last 1% in one.
pub(super) fn bands(chances: &[f64], most_rows: usize) -> Vec<(String, f64)> {
    let mut left = chances.iter().sum::<f64>();
    let last = chances.iter().position(|chance| {
        left -= chance;
        left < 0.01
    });
    let (last, first) =
        (last.unwrap_or(0), chances.iter().skip(1).position(|&chance| chance > 0.0).map_or(1, |at| at + 1));
    let width = (last + 1).saturating_sub(first).div_ceil(most_rows).max(1);
    let mut rows: Vec<_> =
        chances.first().filter(|&&chance| chance > 0.0).map(|&chance| ("0".to_owned(), chance)).into_iter().collect();
    let mut from = first;
    while from <= last {
        let label = if width == 1 { from.to_string() } else { format!("{from}-{}", from + width - 1) };
        rows.push((label, chances.iter().skip(from).take(width).sum()));
        from += width;
    }
    rows.extend(Some((format!("{from}+"), chances.iter().skip(from).sum::<f64>())).filter(|(_, chance)| *chance > 0.0));
    rows
}
