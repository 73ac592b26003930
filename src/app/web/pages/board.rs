//! The live table's page. Everything on it is made from what its viewer may know.

use maud::{Markup, html};

use super::{
    frame::{Notice, Page, bin, primary, quiet, unknown_order},
    gm, prompt,
};
use crate::{
    Event,
    app::{
        Result,
        store::{Characters, Fights, Listed},
        web::{
            call::{Answer, Call, download, go, read},
            stream::follow_table,
            table::{Deed, Seated},
        },
    },
    fight::{EventKind, Next, Who},
    play::{Prompt, Row, Voice},
};

const LOG_LINES: usize = 60;

/// One person's view of a table.
pub(super) struct Board<'a> {
    pub call: &'a Call,
    pub seated: &'a Seated,
    pub voice: &'a Voice,
    pub rows: Vec<Row>,
    /// The stored characters that the viewer could bring to the table.
    pub absent: Vec<&'a Listed>,
}

pub(super) fn list(call: &Call) -> Answer {
    match call.form.order() {
        _ if !call.is_post => {}
        ["new", ..] => return go(&format!("/tables/{}", call.open_table(None, &[])?)),
        [verb @ ("delete" | "undelete"), id, ..] => {
            let (id, deleted) = (id.to_owned(), verb == "delete");
            call.gm_only().and_then(|()| {
                call.app.with_tables_closed(|| call.app.store.write(move |db| Fights(db).set_deleted(&id, deleted)))
            })?;
        }
        _ => return unknown_order(),
    }
    let (deleted, open): (Vec<_>, Vec<_>) =
        call.app.store.read(|db| Fights(db).list())?.into_iter().partition(|it| it.deleted);
    Page::new("Tables", "/tables", Notice::default()).with(call, html! {
        form.stack method="post" {
            div.row.between { h1 { "Tables" } @if call.is_gm() { (primary("new", "Open an empty table")) } }
            @if open.is_empty() { p.card.hint { @if call.is_gm() { "Open a table from an " a href="/encounters" { "encounter" } ", or an empty one to fill on the spot." } @else { "The GM has not opened a table yet." } } }
            ul.cards { @for it in &open { li.card.row.between {
                div { h3 { a href={ "/tables/" (it.id) } { (call.table_title(it.number, &it.name)) } } @if call.is_gm() { small { "Players know it as Table " (it.number) } } }
                @if call.is_gm() { (quiet(format!("delete|{}", it.id), "Close", format!("Close table {}", it.number))) }
            } } }
        }
        @if call.is_gm() { (bin(deleted.iter().map(|it| (&it.id, &it.name)))) }
    })
}

pub(super) fn export(call: &Call) -> Answer {
    let (name, text) = call.view(|seated, _| (seated.fight.live.name.clone(), seated.fight.save()))?;
    download(&name, "json", text)
}

pub(super) fn stream(call: &Call) -> Answer {
    follow_table(call, |call| render(call).map(|(_, board)| board.into_string()))
}

fn deed(call: &Call, seated: &Seated, voice: &Voice) -> Result<Deed> {
    let form = &call.form;
    Ok(match form.order() {
        ["seat", "", ..] => Deed::Seat(form.get("character").into(), gm::fill("{to?} {at?}", form)),
        ["seat", id, ..] => Deed::Seat(id.into(), String::new()),
        ["award", ..] => Deed::Award(read::<i16>(form.get("xp"))?.into()),
        ["run", ..] => Deed::Command(gm::fill(form.get("do").trim_start_matches("run|"), form)),
        _ => prompt::deed(form, seated, voice)?,
    })
}

pub(super) fn page(call: &Call) -> Answer {
    if call.is_post {
        let text =
            call.act(call.form.get("request"), call.form.get("prompt"), |seated, voice| deed(call, seated, voice));
        // The stream brings the board, to this screen as to the others.
        return Notice::from(
            text.map(|text| if text.is_empty() { Notice::default() } else { Notice::of(html! { pre { (text) } }) }),
        )
        .alone();
    }
    let (title, board) = render(call)?;
    Page::new(&title, "/tables", Notice::default())
        .with(call, html! { div #table.stack data-stream={ "/tables/" (call.id) "/stream" } { (board) } })
}

fn render(call: &Call) -> Result<(String, Markup)> {
    let characters = call
        .app
        .store
        .read(|db| call.player().map_or_else(|| Characters(db).list(), |player| Characters(db).owned_by(player)))?;
    call.view(|seated, voice| {
        let absent = characters.iter().filter(|it| !it.deleted && !seated.seats(&it.id)).collect();
        let (board, title) = (
            Board { call, seated, voice, rows: seated.fight.standings(voice).0, absent },
            call.table_title(seated.number, &seated.fight.live.name),
        );
        (title.clone(), board.render(&title))
    })
}

impl Board<'_> {
    fn phase(&self) -> String {
        let fight = &self.seated.fight;
        match (fight.scene().next(), fight.waits_for(), fight.winner()) {
            (Next::Start, _, Some(side)) if self.rows.iter().any(|row| row.side == side) => {
                format!("{side} won in round {}", fight.round())
            }
            (Next::Start, ..) => "No fight is on".into(),
            _ if fight.round() == 0 => "Initiative".into(),
            (_, Prompt::Declare(_), _) | (Next::Declare(_), Prompt::Ask(_), _) => {
                format!("Round {}: declaring, lowest first", fight.round())
            }
            (_, Prompt::Ask(_), _) => format!("Round {}: resolving, highest first", fight.round()),
            _ => format!("Round {}", fight.round()),
        }
    }

    /// On a narrow screen the log is far down, so the last few results are also shown above the prompt.
    fn latest(&self, events: &[Event]) -> Markup {
        let is_result = |it: &&Event| !matches!(it.kind, EventKind::Declare | EventKind::Round | EventKind::Initiative);
        let recent = events.iter().rev().take_while(|it| it.kind != EventKind::Initiative);
        let last: Vec<_> = recent.filter(is_result).take(4).collect();
        html! { @if !last.is_empty() { ol #latest.card.log { @for it in last.iter().rev() { li class=(it.kind()) { span { (it.text()) } } } } } }
    }

    fn render(&self, title: &str) -> Markup {
        let events = self.seated.fight.log(self.voice, LOG_LINES);
        html! {
            div.row.between { div { h1 { (title) } p #phase.soft { (self.phase()) } } @if self.call.is_gm() { (gm::transport(self)) } }
            div.split.board {
                div.stack { (self.latest(&events)) (prompt::panel(self)) div.stack.tools { (gm::tools(self)) } }
                div.stack {
                    section #fighters aria-label="Fighters" { ol.card.order { @for row in &self.rows { (self.fighter(row)) } } }
                    section #log.card.stack.tight { h2 { "Log" } (log(&events)) }
                }
            }
        }
    }

    /// The fighter from whom distances are given: the one who is to choose, or else the viewer's own.
    fn viewpoint(&self) -> Option<Who> {
        let own = if let Voice::Player(own) = self.voice { own.first().copied() } else { None };
        own.or(self.seated.fight.waits_for().who().filter(|who| self.rows.iter().any(|row| row.who == *who)))
    }

    fn fighter(&self, row: &Row) -> Markup {
        let (fight, who) = (&self.seated.fight, row.who);
        let (control, is_now) = (&fight.live.controls[who.index()], fight.waits_for().who() == Some(who));
        let distance = self.viewpoint().filter(|&from| from != who).and_then(|from| fight.scene().distance(from, who));
        html! { li.fighter.foe[fight.roster.side_of(who) > 0].now[is_now].down[!row.standing] id={ "f-" (row.word) } aria-current=[is_now.then_some("true")] {
            span.ip title="Initiative" { @if let Some(ip) = row.initiative { (ip) } }
            div.row.between {
                span {
                    b { (row.name) } " " small { (row.side) }
                    @if self.call.is_gm() { @for (label, _) in [("tactics", control.auto), ("hidden", control.hidden), ("withheld", control.withheld), ("real dice", control.typed)].iter().filter(|it| it.1) { " " span.tag { (label) } } }
                }
                @if let Some(it) = &row.figures { span.hits { b { (it.hits) } small { " / " (it.full_hits) " hits" } } }
            }
            @if let Some(it) = &row.figures { meter.low[it.hits * 3 < it.full_hits] value=(it.hits.max(0)) max=(it.full_hits) aria-label={ (row.name) "'s hits" } {} }
            small {
                @if let Some(it) = &row.figures {
                    "DEF " (it.def) " · AR " (it.ar)
                    @if fight.is_fighting() { " · " (it.ap) " AP" }
                    @if it.full_spell_points > 0 { " · " (it.spell_points) "/" (it.full_spell_points) " SP" }
                    @if it.fate_points > 0 { " · " (it.fate_points) " Fate" }
                }
                @if let Some(at) = row.at { @if row.figures.is_some() { " · " } "at " (at) } @if let Some(feet) = distance { " · " (feet) "' away" }
            }
            div.states { @for it in &row.conditions { span.tag.warn[!it.starts_with('+')] { (it) } " " } @if let Some(plan) = &row.plan { small { "▸ " (plan) } } }
            @if self.voice.speaks_for(who) { (gm::fighter_tools(self, row)) }
        } }
    }
}

/// The newest action first, with its consequences under it in order.
fn log(events: &[Event]) -> Markup {
    let is_quiet = |it: &Event| matches!(it.kind, EventKind::Round);
    html! { ol.log tabindex="0" aria-label="What has happened, newest first" {
        @for run in events.chunk_by(|one, next| !is_quiet(one) && !is_quiet(next) && !starts_anew(one, next)).rev() { @for (nth, it) in run.iter().enumerate() {
            li.(it.kind()).starts[nth == 0] { span { (it.text()) } @if !it.working().is_empty() { small { (it.working()) } } }
        } }
    } }
}

/// Whether a line begins something new, and is not the consequence of the one before.
fn starts_anew(one: &Event, next: &Event) -> bool {
    use EventKind::{Action, Attack, Cancel, Cast, Check, Declare, End, Fate, Initiative, Override, Time};
    let begins = matches!(
        next.kind,
        Attack | Cast | Declare | Initiative | Action | Check | Cancel | Override | Time | End | Fate
    );
    (begins && !matches!(one.kind, Fate | Cancel) && !(one.kind == Cast && next.kind == Attack))
        || matches!(one.kind, Declare | Initiative)
}
