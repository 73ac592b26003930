//! Figures and entries in words, alike in the terminal and on the page.

use crate::{
    Advice, Appraisal, Report, RuleEntry, Suggestion, Verdict,
    advice::{Purchase, Sureness},
    rules::Subject,
    simulate::{Balanced, Bound, SceneCounts, Trial, Vary},
    text::{count, list},
};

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

/// One line-up of foes, and how it goes.
pub(super) fn trial(trial: &Trial) -> String {
    let (wins, deaths, rounds) = (percent(trial.chance), percent(trial.deaths), trial.mean_rounds);
    let others = trial.foes.iter().filter(|it| !it.is_varied).map(|it| format!("{} × {}", it.count, it.name));
    let others = list(others, "and");
    let beside = if others.is_empty() { others } else { format!(", beside {others}") };
    format!(
        "{}{beside}: the party wins {wins} of fights, someone dies in {deaths}, and they last {rounds:.1} rounds.",
        trial.words()
    )
}

/// Why the line-up that was found is no harder, with a space before it. Empty if it is as hard as was asked.
pub(super) fn held_back(balanced: &Balanced) -> String {
    let Some((next, bound)) = balanced.held_back_by() else { return String::new() };
    let (limit, figure) = match bound {
        Bound::Deaths(most) => (format!("{} on deaths", percent(most)), percent(next.deaths)),
        Bound::Rounds(most) => (rounds(most), format!("{:.1}", next.mean_rounds)),
    };
    format!(" The limit of {limit} keeps it from being harder: {} would make that {figure}.", next.words())
}

fn rounds(number: f64) -> String {
    count(number as i64, "round")
}

/// As it follows "no".
pub(super) fn nothing_fits(balanced: &Balanced, vary: Vary) -> String {
    let (aim, creature) = (balanced.aim, &balanced.creature);
    let varied = if vary == Vary::Both { "count or level" } else { vary.id() };
    if !aim.has_limits() {
        let points = balanced.tolerance * 100.0;
        return format!("{varied} of {creature} gives a chance within {points:.0} points of {}", percent(aim.chance));
    }
    let mut wanted = vec![format!("a chance of {}", percent(aim.chance))];
    wanted.extend(aim.deaths.map(|most| format!("a death in at most {}", percent(most))));
    wanted.extend(aim.rounds.map(|most| format!("at most {}", rounds(most))));
    format!("{varied} of {creature} is easy enough for {}", list(wanted, "and"))
}

/// The party's hits, SP, remedies and missiles, on average, as it comes to one of several scenes in a row.
pub(super) fn arriving_with(scene: &SceneCounts) -> [String; 4] {
    [scene.hits, scene.spell_points, scene.remedies, scene.missiles].map(|total| match scene.mean(total) {
        _ if scene.reached == 0 => "–".into(),
        mean if mean < 10.0 && mean.fract() != 0.0 => format!("{mean:.1}"),
        mean => format!("{mean:.0}"),
    })
}

/// Where the party is most often stopped, and the first scene that it comes to with under a third of each thing.
pub(super) fn running_out(report: &Report) -> Vec<String> {
    let mut sentences = Vec::new();
    let stops = |(_, scene): &(_, &SceneCounts)| scene.reached - scene.won;
    if let Some(worst) = report.scenes().max_by_key(stops).filter(|it| stops(it) > 0) {
        sentences.push(format!(
            "The party is most often stopped at {}, in {} of runs.",
            worst.0,
            percent(report.mean(stops(&worst)))
        ));
    }
    let has =
        |scene: &SceneCounts| [scene.hits, scene.spell_points, scene.remedies, scene.missiles].map(|it| scene.mean(it));
    let at_first = report.scenes().next().map(|(_, scene)| has(scene)).unwrap_or_default();
    for (place, what) in ["hits", "Spell Points", "remedies", "missiles"].into_iter().enumerate() {
        let is_short = |(_, scene): &(_, &SceneCounts)| scene.reached > 0 && has(scene)[place] * 3.0 < at_first[place];
        sentences.extend(
            report
                .scenes()
                .find(is_short)
                .map(|(name, _)| format!("By {name} it has under a third of its {what} left.")),
        );
    }
    sentences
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

/// What a purchase does for him in fights.
pub(super) fn worth(suggestion: &Suggestion) -> String {
    let (wins, margin) = (suggestion.gain * 100.0, (suggestion.interval.1 - suggestion.interval.0) * 50.0);
    match suggestion.sureness {
        Sureness::NotForFights => "Changes nothing in a fight".into(),
        Sureness::Untried => "Not tried in fights".into(),
        Sureness::Unclear => format!("No clear change ({wins:+.1} ± {margin:.1} wins in 100)"),
        Sureness::Gains if suggestion.purchase != Purchase::Item && suggestion.cost > 0 => {
            format!("{wins:+.1} ± {margin:.1} wins in 100 · {:.1} for each CP", wins / suggestion.price())
        }
        Sureness::Gains | Sureness::Loses => format!("{wins:+.1} ± {margin:.1} wins in 100"),
    }
}

/// What the gains are measured from.
pub(super) fn footing(advice: &Advice) -> String {
    let Some(chance) = advice.chance else { return "No fights were played.".into() };
    let caveat = if advice.is_foregone() { " That is too one-sided for a purchase to show much." } else { "" };
    format!("Against {}, his side now wins {} of fights.{caveat}", advice.against, rough_percent(chance))
}

pub(super) fn fair_price(appraisal: &Appraisal) -> String {
    match appraisal.fair {
        _ if appraisal.best_for.is_none() => "unknown".into(),
        (least, most) if least == most => format!("{least} CP"),
        (least, most) => format!("{least} to {most} CP"),
    }
}

pub(super) fn verdict(appraisal: &Appraisal) -> &'static str {
    match (appraisal.verdict, appraisal.far_off) {
        _ if appraisal.best_for.is_none() => "not judged",
        (Verdict::Fair, _) => "fair",
        (Verdict::Cheap, false) => "cheap",
        (Verdict::Cheap, true) => "far too cheap",
        (Verdict::Dear, false) => "dear",
        (Verdict::Dear, true) => "far too dear",
    }
}

/// What a verdict rests on.
pub(super) fn grounds(appraisal: &Appraisal) -> String {
    let Some(hero) = &appraisal.best_for else {
        return "No plain hero's fights change with it, so you will have to judge it yourself.".into();
    };
    let (wins, margin) = (appraisal.gain * 100.0, appraisal.margin * 100.0);
    let own = format!("With it, a plain {hero} has {wins:+.0} ± {margin:.0} wins in 100.");
    match appraisal.peers.first() {
        Some(best) => format!(
            "{own} The best of the others, {}, gives him {:+.0} for {} CP.",
            best.name,
            best.gain * 100.0,
            best.cost
        ),
        None => own,
    }
}
