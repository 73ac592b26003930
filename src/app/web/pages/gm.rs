//! The table's controls. Each is a command of `novus play`, with gaps that its form's fields fill.

use maud::{Markup, html};

use super::{
    board::Board,
    frame::{button, check, line, number, primary, select},
    workshop::creatures,
};
use crate::{
    app::web::call::Fields,
    play::{Matter, Prompt, Row, Standing},
    rules::{Activity, Aspect, Condition, Stat},
    text::Id,
};

/// Fills each `{name}` with that field. `{name?}` gives the name and the value, or nothing if it is empty.
pub(super) fn fill(template: &str, form: &Fields) -> String {
    let mut parts = template.split('{');
    let start = parts.next().unwrap_or_default().to_owned();
    let filled = parts.filter_map(|part| part.split_once('}')).fold(start, |line, (gap, rest)| {
        let value = match gap.strip_suffix('?') {
            Some(name) if form.has(name) => format!("{name} {}", form.get(name)),
            Some(_) => String::new(),
            None => form.get(gap).to_owned(),
        };
        line + &value + rest
    });
    filled.trim().to_owned()
}

fn run(command: impl std::fmt::Display, label: &str) -> Markup {
    button(format!("run|{command}"), label)
}

fn short(label: &str, name: &str, example: &str) -> Markup {
    html! { label { (label) input.short name=(name) placeholder=(example) autocomplete="off"; } }
}

/// The sides but the first, as a command names them.
fn foes(board: &Board<'_>) -> Option<String> {
    let (fight, mut sides) = (&board.seated.fight, indexmap::IndexSet::new());
    sides.extend(
        board
            .rows
            .iter()
            .filter(|row| fight.roster.side_of(row.who) > 0 && row.standing)
            .map(|row| Id::new(&row.side).to_string()),
    );
    (!sides.is_empty()).then(|| Vec::from_iter(sides).join(" and "))
}

pub(super) fn transport(board: &Board<'_>) -> Markup {
    let fight = &board.seated.fight;
    let is_due = |row: &Row| {
        fight.roster.side_of(row.who) > 0
            && fight.scene().state.to_declare.contains(&row.who)
            && [&fight.live.controls[row.who.index()]].iter().all(|it| !it.auto && !it.auto_once)
    };
    html! { form #transport.row method="post" {
        @if let Some(foes) = foes(board).filter(|_| matches!(fight.waits_for(), Prompt::Declare(_)) && board.rows.iter().any(is_due)) { (run(format!("tactics {foes}"), "Tactics declare for the foes")) }
        (run("undo", "Undo"))
        @if fight.is_fighting() { button name="do" value="run|end" data-confirm="End the fight, and write the results to the sheets?" { "End the fight" } }
    } }
}

/// What the GM can do when nobody has to choose.
pub(super) fn onward(board: &Board<'_>) -> Markup {
    let (fight, book) = (&board.seated.fight, board.call.rules.book());
    let beaten = board.rows.iter().map(|row| fight.roster.profile(row.who)).filter(|it| it.creature.is_some());
    let award = book.awards.get(if fight.winner() == fight.roster.sides.first().map(String::as_str) {
        "encounter-won"
    } else {
        "encounter-lost"
    });
    html! {
        form #onward.row method="post" { @match fight.waits_for() {
            Prompt::Paused => { (primary("run|go", "Play on")) (run("next", "One step")) }
            _ if fight.scene().can_start().is_ok() => (primary("run|go", "Roll initiative")),
            _ => p.soft { "A fight needs someone standing on each of two sides." },
        } }
        @if !fight.is_fighting() && fight.round() > 0 {
            @if board.seated.owes_xp() { form #award.row.fields method="post" {
                p.soft { "Hits, SP and Fate Points have gone back to the sheets." }
                (number("XP for each", "xp", award.map_or(0, |it| it.xp))) (primary("award", "Award XP"))
            } }
            form #treasure.row.fields method="post" { (number("Foe's level", "level", beaten.map(|it| it.level).max().unwrap_or(1))) (run("treasure {level}", "Roll treasure")) }
        }
    }
}

pub(super) fn fighter_tools(board: &Board<'_>, row: &Row) -> Markup {
    let (who, control) = (&row.word, &board.seated.fight.live.controls[row.who.index()]);
    let toggle = |is_on: bool, on: String, off: String, label: &str| html! { button name="do" value={ "run|" (if is_on { off } else { on }) } aria-pressed=(is_on) { (label) } };
    let figures = [
        ("hits", "Hits"),
        ("sp", "SP"),
        ("fate", "Fate Points"),
        ("ap", "AP"),
        ("init", "Initiative"),
        ("bleed", "Bleeding"),
    ];
    html! { details id={ "tools-" (who) } { summary aria-label={ "Controls for " (row.name) } { @if board.call.is_gm() { "Change" } @else { "Settings" } } div.stack.tight {
        @if board.call.is_gm() {
            form.row.fields method="post" { (number("Hits", "n", "")) (run(format!("damage {who} {{n}}"), "Damage")) (run(format!("heal {who} {{n}}"), "Heal")) }
            form.row.fields method="post" { (select("Figure", "figure", figures, "")) (number("To", "n", "")) (run(format!("{{figure}} {who} {{n}}"), "Set")) }
            form.row.fields method="post" {
                (select("Condition", "condition", Condition::ALL.iter().map(|it| (it, it)), "")) (short("For", "for", "2 rounds"))
                (run(format!("condition {who} {{condition}} {{for?}}"), "Add")) (run(format!("lift {who} {{condition}}"), "Lift"))
            }
            form.row.fields method="post" {
                (number("Modifier", "n", "")) (select("To", "aspect", Aspect::ALL.iter().filter(|&&it| it != Aspect::SameSkill).map(|it| (it, it.words())), "")) (short("For", "for", "1 round"))
                (run(format!("mod {who} by {{n}} {{aspect}} {{for?}}"), "Apply")) (run(format!("lift {who} mods"), "Clear"))
            }
            @if row.at.is_some() { form.row.fields method="post" { (short("Position", "at", "10,5")) (run(format!("place {who} {{at}}"), "Place")) } }
        }
        form.row method="post" {
            (toggle(control.typed, format!("dice {who} typed"), format!("dice {who} rolled"), "Real dice"))
            (toggle(control.auto, format!("auto {who}"), format!("manual {who}"), "Tactics"))
            @if board.call.is_gm() {
                (toggle(control.hidden, format!("hide {who}"), format!("show {who}"), "Hidden"))
                (toggle(control.withheld, format!("withhold {who}"), format!("reveal {who}"), "Withheld"))
                (run(format!("look {who}"), "Look")) (run(format!("remove {who}"), "Remove"))
            }
            @if let Some(id) = board.seated.character_of(row.who) { a.button href={ "/characters/" (id) } { "Sheet" } }
        }
        div.row { @for matter in Matter::ALL {
            @let answers = [(Standing::Ask, "Ask me"), (Standing::Auto, "Tactics decide"), (Standing::Never, "Never")].into_iter().filter(|it| board.call.is_gm() || (*matter, it.0) != (Matter::Boons, Standing::Never)).chain((*matter == Matter::Fate).then_some((Standing::Always, "Ask every roll")));
            (super::frame::instant(format!("run|ask {who} {matter} {{answer}}"), select(&Id::title(matter.id()), "answer", answers, control.standing.get(matter).copied().unwrap_or_default().id())))
        } }
    } } }
}

pub(super) fn tools(board: &Board<'_>) -> Markup {
    let (fight, is_gm) = (&board.seated.fight, board.call.is_gm());
    let own = board.rows.iter().filter(|row| board.voice.speaks_for(row.who));
    let sides = fight
        .roster
        .sides
        .iter()
        .filter(|side| is_gm && board.rows.iter().any(|row| row.side == **side))
        .map(|it| (Id::new(it).to_string(), it.clone()));
    let who =
        || select("Who", "who", sides.clone().chain(own.clone().map(|row| (row.word.clone(), row.name.clone()))), "");
    let skills = board
        .call
        .rules
        .book()
        .skills
        .iter()
        .filter(|it| it.combat.is_none() && it.specialised_by.is_none() && &*it.id != "spellcasting");
    let tests = skills
        .map(|it| (it.id.to_string(), it.name.to_string()))
        .chain(Stat::ALL.iter().map(|it| (it.to_string(), format!("{} Save", it.short()))));
    let time = || html! { label { "Time" input.short name="time" value="8 hours" required; } };
    let secret = || html! { @if is_gm { (check("In secret", "secret", "secret", false)) } };
    html! {
        @if is_gm { details #joining.card open[board.rows.is_empty()] { summary { "Add fighters" } div.stack.tight {
            form.row.fields method="post" {
                (number("How many", "n", 1)) (select("Creature", "creature", creatures(board.call), "")) (short("Side", "to", "Foes")) (short("Position", "at", "none")) (check("Hidden", "hidden", "hidden", false))
                (run("add {n} {creature} {to?} {at?} {hidden}", "Add creatures"))
            }
            @if !board.absent.is_empty() { form.row.fields method="post" {
                (select("Character", "character", board.absent.iter().map(|it| (&it.id, &it.name)), "")) (short("Side", "to", "Party")) (button("seat", "Add the character"))
            } }
        } } }
        @if own.clone().next().is_some() { details #rolls.card { summary { @if is_gm { "Rolls and time" } @else { "Roll a skill or Save" } } div.stack.tight {
            form.row.fields method="post" { (who()) (select("Rolls", "test", tests, "perception")) (number("TN", "tn", fight.roster.rolls.average_tn)) (secret()) (run("{secret} check {who} {test} tn {tn}", "Roll")) }
            @if is_gm {
                form.row.fields method="post" { (who()) (number("Feet", "n", 10)) (run("fall {who} {n}", "Fall")) }
                form.row.fields method="post" { (time()) (select("Spent", "activity", Activity::ALL.iter().map(|it| (it, it)), "resting")) (run("pass {time} {activity}", "Pass time")) }
                form.row.fields method="post" { (time()) (check("In camp", "camp", "camp", false)) (run("encounters {time} {camp}", "Encounter checks")) }
            }
        } } }
        @if own.clone().next().is_some() || is_gm { form #command.card.row.fields method="post" {
            (line(if is_gm { "Any command of novus play" } else { "A command, such as: NAME: cast blessing" }, "command", "")) (run("{command}", "Send")) (run("help", "Help"))
        } }
        @if is_gm { details #history.card { summary { "Pace and history" } div.stack.tight {
            form.row.fields method="post" { (number("Steps", "n", 5)) (run("undo {n}", "Undo that many")) }
            form.row method="post" {
                button name="do" value={ "run|pace " (if fight.live.stepwise { "choices" } else { "turns" }) } aria-pressed=(fight.live.stepwise) { "Stop before each turn" }
                (run("log 1000", "The whole log"))
                a.button href={ "/tables/" (board.call.id) "/export" } download { "Export for novus play" }
            }
        } } }
    }
}
