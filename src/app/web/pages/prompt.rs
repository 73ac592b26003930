//! The panel in which a fighter declares, or answers a question.

use indexmap::IndexMap;
use maud::{Markup, html};

use super::{
    board::Board,
    frame::{button, check, hidden, line, number, primary, select, unknown_order},
    sheet::{option_words, options},
};
use crate::{
    app::{
        Error, Result,
        web::{
            call::Fields,
            table::{Deed, Seated},
        },
        words::rough_percent,
    },
    fight::{Action, Location, Offer, Who},
    play::{Choice, Group, Prompt, Question, Voice},
    text::Id,
};

/// Attacks beyond so many are folded away.
const ATTACKS_SHOWN: usize = 4;

/// What a press in the panel means. `finish` ends a declaration with an action, and `add` leaves it open.
pub(super) fn deed(form: &Fields, seated: &Seated, voice: &Voice) -> Result<Deed> {
    let [verb, group, words, _] = form.order();
    let ticked = |name: &str| form.all(name).filter(|it| !it.is_empty()).map(|it| format!(" {it}")).collect::<String>();
    let valued = |name: &str, before: &str| {
        if form.has(name) && form.get(name) != "0" {
            format!("{before}{name} {}", form.get(name))
        } else {
            String::new()
        }
    };
    let action = match group.parse() {
        Ok(Group::Attack) if words != "keep" => {
            format!("{words}{}{}{}", ticked("also"), ticked("manner"), valued("range", " "))
        }
        Ok(Group::Spell) => {
            let prefix = format!("{}.", words.split(' ').nth(1).unwrap_or_default());
            format!(
                "{words}{}{}{}{}",
                ticked("also"),
                option_words(form, &prefix),
                ticked("haste"),
                valued("range", " ")
            )
        }
        _ if words.is_empty() && verb == "add" => form.get("words").to_owned(),
        _ => words.to_owned(),
    };
    let plan = [seated.draft(), action.trim()].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("; ");
    Ok(match verb {
        "answer" => Deed::Command(group.into()),
        "faces" => Deed::Command(form.get("faces").into()),
        "spend" => Deed::Command(
            form.all("pick")
                .map(|id| format!("{id} {} ", form.get(&format!("points.{id}"))))
                .chain(form.all("pick").next().is_none().then(|| "none".into()))
                .collect(),
        ),
        "restart" => Deed::Draft(String::new()),
        "add" => Deed::Draft(plan),
        "finish" if form.has("more") && !words.is_empty() => Deed::Draft(plan),
        // Casting Options change the price and the odds, so those are shown before the spell is declared.
        "finish" if group.parse() == Ok(Group::Spell) && action.contains(" with ") => Deed::Draft(plan),
        "finish" => Deed::Command(format!(
            "{}{}{}",
            if plan.is_empty() { "wait" } else { &plan },
            valued("defensive", "; "),
            valued("hold", "; ")
        )),
        _ if matches!(voice, Voice::Player(own) if own.is_empty()) => {
            return Err(Error::Forbidden("sit down with a character first".into()));
        }
        _ => return unknown_order(),
    })
}

pub(super) fn panel(board: &Board<'_>) -> Markup {
    let (fight, prompt) = (&board.seated.fight, board.seated.fight.waits_for());
    let own = prompt.who().filter(|&who| board.voice.speaks_for(who));
    let words = match prompt {
        Prompt::Idle if board.call.is_gm() => "No fight is on.".into(),
        Prompt::Paused if board.call.is_gm() => "Paused.".into(),
        _ => fight.prompt_for(board.voice).replace(" (`continue` or `abandon`)", ""),
    };
    html! { section #prompt.card.prompt.yours[own.is_some()].stack.tight {
        h2 aria-live="polite" { (words) }
        @if let Some((who, id)) = own.zip(board.seated.prompt_id()) {
            // A new prompt is a new form, so nothing ticked for the last one lingers.
            form.stack.tight method="post" id={ "ask-" (id) "-" (board.seated.draft().len()) } {
                (hidden("prompt", id))
                @match prompt { Prompt::Ask(question) => (question_form(board, question)), _ => (declaration(board, who)) }
            }
        } @else if board.call.is_gm() { (super::gm::onward(board)) }
        @if !board.call.is_gm() && !board.rows.iter().any(|row| board.voice.speaks_for(row.who)) {
            form.row method="post" {
                @for it in &board.absent { (primary(format!("seat|{}", it.id), &format!("Sit down as {}", it.name))) }
                @if board.absent.is_empty() { a.button href="/" { "Take or build a character" } }
            }
        }
    } }
}

fn question_form(board: &Board<'_>, question: Question) -> Markup {
    html! { @match question {
        Question::Die { .. } => div.row.fields {
            label.grow { "What the dice show" input name="faces" inputmode="decimal" placeholder="7 4" autocomplete="off" autofocus; }
            (primary("faces", "Enter")) (button("answer|roll", "Roll it for me"))
        },
        Question::Spend(offer) => (spend(board, &offer)),
        _ => div.row { @for (nth, it) in board.seated.fight.choices_for(board.voice, false).iter().enumerate() {
            div.choice { button name="do" value={ "answer|" (it.command) } autofocus[nth == 0] { (it.label) @if !it.note.is_empty() { small { (it.note) } } } }
        } },
    } }
}

fn spend(board: &Board<'_>, offer: &Offer) -> Markup {
    html! {
        div.row { (primary("spend", "Take those ticked")) button name="do" value="answer|best" autofocus { "Pick the best for me" } @if board.call.is_gm() || !offer.are_snags { (button("answer|no", "Spend none")) } }
        ul.list { @for (_, it) in board.seated.fight.scene().affordable(offer) { li.offer {
            label.check { input type="checkbox" name="pick" value=(it.id); span { b { (it.name) } " (" (it.cost) @if it.scales { " or more" } ")" small { (board.seated.fight.scene().describe_boon(offer, it)) } } }
            @if it.scales && offer.points > it.cost { input type="number" name={ "points." (it.id) } value=(it.cost) min=(it.cost) aria-label={ "Points for " (it.name) }; }
        } } }
    }
}

fn odds(choice: &Choice) -> Markup {
    html! { @if let Some((hit, damage)) = choice.odds { small { (rough_percent(hit)) @if damage > 0.0 { (format!(" · {damage:.0} dmg")) } } } }
}

/// One thing to do, with a button for each target.
fn row(board: &Board<'_>, who: Who, alike: &[&Choice], keeps_open: bool) -> Markup {
    let (fight, Some(first)) = (&board.seated.fight, alike.first()) else { return html! {} };
    let spell = match &first.action {
        Some(Action::Cast(cast)) if cast.casting.scroll.is_none() => {
            fight.roster.profile(who).spellbook.spells.iter().find(|it| it.spell.id == cast.casting.id)
        }
        _ => None,
    };
    html! { li.choice {
        span { b { (super::frame::sentence(&first.label).trim_end_matches('.')) } " " small { (first.note) } }
        div.row { @for it in alike {
            @let target = it.target.map_or("Do it", |target| fight.roster.name(target));
            button name="do" value={ (if keeps_open { "add" } else { "finish" }) "|" (it.group) "|" (it.command) } aria-label={ (it.label) @if it.target.is_some() { ": " (target) } } {
                (target)
                (odds(it))
            }
        } }
        @if let Some(known) = spell.filter(|it| !it.spell.options.is_empty()) { details { summary { small { "Casting Options" } } (options(known, &format!("{}.", known.spell.id))) } }
    } }
}

fn declaration(board: &Board<'_>, who: Who) -> Markup {
    let (fight, draft) = (&board.seated.fight, board.seated.draft());
    let (scene, profile) = (fight.scene(), fight.roster.profile(who));
    let (plan, mut choices) = fight.actions_after(board.voice, who, draft, true).unwrap_or_default();
    let combo = |it: &Choice| {
        if let Some(Action::Strike(strike)) = &it.action { profile.technique(strike.technique).0.combo } else { None }
    };
    let ab = |it: &Choice| match &it.action {
        Some(Action::Strike(strike)) => profile.technique(strike.technique).0.ab.total(),
        Some(Action::Cast(cast)) if cast.casting.is_hostile() => cast.casting.skill.bonus.total(),
        _ => 0,
    };
    choices
        .retain(|it| it.is_usual(scene, who) && (!plan.actions.is_empty() || combo(it).is_none_or(|it| !it.is_second)));
    for it in &mut choices {
        it.label.extend(combo(it).map(|it| if it.is_second { ", second weapon" } else { ", first of two" }));
    }
    // The same thing done with a worse skill is no choice. Where there are no odds, this is also the order shown.
    choices.sort_by_key(|it| -ab(it));
    let mut rows: IndexMap<(Group, &str), Vec<&Choice>> = IndexMap::new();
    for it in &choices {
        let alike = rows.entry((it.group, &it.label)).or_default();
        alike.extend(alike.iter().all(|other| other.target != it.target).then_some(it));
    }
    let per_round = |it: &&Choice| Some(it.odds?.1 / if it.carries_over { 2.0 } else { 1.0 });
    let worth = |alike: &Vec<&Choice>| alike.iter().filter_map(per_round).fold(0.0, f64::max);
    rows.sort_by(|_, one, _, other| worth(other).total_cmp(&worth(one)));
    let of = |groups: &[Group]| {
        rows.iter().filter(|((group, _), _)| groups.contains(group)).map(|(_, alike)| alike).collect::<Vec<_>>()
    };
    let main = of(&[Group::Attack, Group::Spell]);
    let list = |rows: &[&Vec<&Choice>]| {
        html! { ul.list { @for alike in rows {
            (row(board, who, alike, alike.iter().any(|it| matches!(it.group, Group::Movement | Group::Other) || combo(it).is_some_and(|it| !it.is_second))))
        } } }
    };
    let (shown, folded) = main.split_at(main.len().min(ATTACKS_SHOWN));
    let spent = scene.check(who, &plan).map_or(0, |terms| terms.ap);
    let has_primary =
        plan.strikes().any(|it| profile.technique(it.technique).0.combo.is_some()) && plan.strikes().count() == 1;
    html! {
        // The first button is the one that Enter presses, and a slip of that key should declare nothing.
        button.unseen name="do" value="add" tabindex="-1" { "Add the typed action" }
        @if !plan.actions.is_empty() { div.row {
            p.whole { "So far: " b { (scene.describe_plan(who, &plan)) } " (" (spent) " AP)" }
            ul.prospects { @for it in fight.prospects(board.voice, who, &plan) { li {
                small { @if it.group == Group::Spell { (it.note.trim_start_matches(", ")) } @else { (it.label) } @if it.odds.is_some() { ": " } } (odds(&it))
            } } }
            (primary("finish", "Declare that"))
            @if has_primary { (button("finish||guard", "Guard with the second weapon")) }
            @if draft.is_empty() { (button("add||abandon", "Abandon it")) } @else { (button("restart", "Start again")) }
        } }
        (footwork(board, who, &choices, spent))
        (list(shown))
        @for (title, rows) in [("More attacks and spells", folded), ("Defend", &of(&[Group::Defence])), ("Move, draw, use, aid", &of(&[Group::Movement, Group::Other]))] {
            @if !rows.is_empty() { details id={ "more-" (Id::new(title)) } open[main.is_empty() && title.starts_with("Move")] { summary { (title) } (list(rows)) } }
        }
        (manner(board, who))
        div.row { @if plan.actions.is_empty() { (button("finish", "Wait")) } (button("answer|auto", "Let tactics choose")) }
    }
}

/// With positions: closing in on a foe, or backing off from the nearest, in one tap.
fn footwork(board: &Board<'_>, who: Who, choices: &[Choice], spent: i32) -> Markup {
    let scene = board.seated.fight.scene();
    let can_move = choices.iter().any(|it| matches!(it.action, Some(Action::Move(_))));
    let foes = board.rows.iter().filter(|row| can_move && row.standing && scene.roster.are_foes(who, row.who));
    let mut foes: Vec<_> = foes.filter_map(|row| Some((scene.distance(who, row.who)?, row))).collect();
    foes.sort_by_key(|(feet, _)| *feet);
    let (reach, walk) = (
        i32::from(scene.roster.combat.reach),
        scene.speed(who, crate::fight::Pace::Walk) * (scene.budget(who) - spent),
    );
    html! { @if let Some((_, nearest)) = foes.first() { div.row {
        @for (feet, row) in foes.iter().filter(|(feet, _)| *feet > reach).take(4) {
            (button(format!("add||{} toward {}", if feet - reach > walk { "run" } else { "move" }, row.word), &format!("Close on {} ({feet}')", row.name)))
        }
        (button(format!("add||move 1 away from {}", nearest.word), "Back off"))
    } } }
}

fn manner(board: &Board<'_>, who: Who) -> Markup {
    let fight = &board.seated.fight;
    let places = Location::ALL.iter().map(|it| (it.id(), it.id()));
    html! { details #manner { summary { "How it is done" } div.stack.tight {
        small { "Set these first, then pick the action. The odds above are without them." }
        div.row.fields {
            (select("Called Shot", "manner", [("", "none")].into_iter().chain(places), ""))
            (number("AB to DEF", "defensive", "")) (number("Hold until", "hold", ""))
            @if fight.scene().state[who].at.is_none() { (number("Range, feet", "range", "")) }
        }
        div.row {
            @for (word, label) in [("behind", "From behind"), ("sneak", "Unnoticed"), ("off-hand", "Off hand")] { (check(label, "manner", word, false)) }
            @if fight.roster.profile(who).waylay.is_some() { (check("Waylay", "manner", "waylay", false)) }
            @if !fight.roster.profile(who).spellbook.skills.is_empty() { (check("Fast Cast", "haste", "fast", false)) }
            (check("Then add another action", "more", 1, false))
        }
        fieldset.row { legend { small { "Further targets, for a spell or a volley" } } @for row in board.rows.iter().filter(|row| row.standing) { (check(&row.name, "also", &row.word, false)) } }
        div.row.fields { (line("Or in words, such as: improvise attack bolt power=1 orc", "words", "")) (button("add", "Add")) }
    } } }
}
