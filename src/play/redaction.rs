//! What players may know of the log. Each viewer's sentence is made from the entry and from what he knows.

use std::borrow::Cow;

use super::{Fight, Viewer, looking::Blindspots};
use crate::fight::{
    Detail, Event, EventKind, LogEntry, Plan, State, Who,
    log::{News, Reader},
};

/// What bears on who may see one step's entries.
#[derive(Clone, Copy)]
pub(super) struct Redaction<'a> {
    pub fight: &'a Fight,
    pub viewer: &'a Viewer,
    /// Whose doing the step was.
    pub by: Option<Who>,
    pub is_secret: bool,
    pub hidden_then: &'a [Who],
    pub blindspots: &'a Blindspots,
    /// The place in the step of the entry that is being told.
    pub entry: usize,
}

/// An entry in words that name nobody hidden, with what else those words would give away.
struct Told {
    event: Event,
    /// The sentence is about a secret condition or modifier.
    is_of_a_secret: bool,
    /// The arithmetic names one.
    has_secret_term: bool,
}

impl Fight {
    /// The fight as it would be without whatever is secret from a viewer, for the figures and odds that he is shown.
    pub(crate) fn state_known_to(&self, viewer: &Viewer) -> Cow<'_, State> {
        let mut state = Cow::Borrowed(self.scene().state);
        if !viewer.is_gm() && state.has_secrets() {
            state.to_mut().forget_secrets(&self.roster);
        }
        state
    }

    /// A plan in words; none if it names someone whom the viewer does not know of.
    pub(crate) fn describe_plan(&self, who: Who, plan: &Plan, viewer: &Viewer) -> Option<String> {
        let knows_of = |other| self.is_seen(other, viewer);
        self.scene().intentions(who, plan).words(Reader { knows_of: &knows_of, ..Reader::knowing_all(&self.roster) })
    }
}

impl Redaction<'_> {
    fn is_hidden(self, who: Who) -> bool {
        let Self { fight, viewer, .. } = self;
        let was_out_of_sight = || fight.is_out_of_sight(self.blindspots.at(self.entry), who, viewer);
        !viewer.plays(who) && (self.hidden_then.contains(&who) || fight.control(who).hidden || was_out_of_sight())
    }

    fn is_withheld(self, who: Who) -> bool {
        !self.fight.are_figures_seen(who, self.viewer)
    }

    /// Each of a step's entries as he is told it, or none for one that he is not.
    pub fn events(self, entries: &[LogEntry]) -> impl Iterator<Item = Option<Event>> {
        entries.iter().enumerate().map(move |(place, entry)| Self { entry: place, ..self }.event(entry))
    }

    /// Whether he knew of someone at any point of a step with so many entries.
    pub fn ever_sees(self, who: Who, entries: usize) -> bool {
        (0..entries).any(|entry| !Self { entry, ..self }.is_hidden(who))
    }

    fn event(self, entry: &LogEntry) -> Option<Event> {
        if self.viewer.is_gm() {
            return entry.event_for(Reader::knowing_all(&self.fight.roster));
        }
        let told = match &entry.news {
            _ if self.is_secret => return None,
            // The map shows him doors and fog, where he can see them.
            News::DoorSet(..) | News::FogChanged { .. } | News::MapRedrawn => return None,
            // These are plain to see whoever brought them about, and one who is lost was in sight a moment ago.
            News::Sighted(_) => return Some(self.tell(entry)?.event),
            News::LostFromSight(_) => {
                return Some(Redaction { blindspots: &Blindspots::default(), ..self }.tell(entry)?.event);
            }
            News::Sentence { event, secrets } => self.tell_old_sentence(event, secrets)?,
            _ => self.tell(entry)?,
        };
        self.without_figures(told)
    }

    fn tell(self, entry: &LogEntry) -> Option<Told> {
        let about = match &entry.news {
            News::About(who, fact) => Some((*who, fact)),
            _ => None,
        };
        let reader = Reader {
            roster: &self.fight.roster,
            knows_of: &|who| !self.is_hidden(who),
            knows_figures: about.is_none_or(|(who, _)| !self.is_withheld(who)),
        };
        Some(Told {
            event: entry.event_for(reader)?,
            is_of_a_secret: about.is_some_and(|(_, fact)| {
                fact.is_secret() || (fact.is_of_surprise() && self.fight.hides_surprise_from(self.viewer))
            }),
            has_secret_term: about.is_some_and(|(_, fact)| fact.has_secret_term()),
        })
    }

    /// Takes out the figures that he may not know, or the whole line if nothing would be left.
    fn without_figures(self, told: Told) -> Option<Event> {
        let Told { event, is_of_a_secret, has_secret_term } = told;
        if is_of_a_secret {
            return None;
        }
        let bare = Event { working: String::new(), detail: None, other: None, dice: None, ..event.clone() };
        let is_about_withheld = event.actor.is_some_and(|who| self.is_withheld(who));
        let others = || event.other.into_iter().chain(self.by);

        // The victim of something unseen knows only what has become of him.
        if others().any(|who| self.is_hidden(who)) {
            let is_felt = matches!(event.kind, EventKind::Damage | EventKind::Drop | EventKind::Round | EventKind::End)
                || matches!(event.detail, Some(Detail::Condition { .. }));
            return (is_felt && !is_about_withheld).then_some(bare);
        }
        if is_about_withheld {
            return is_plain_to_see(&event).then_some(bare);
        }
        let shows_too_much = has_secret_term
            || others().any(|who| self.is_withheld(who))
            || (event.kind == EventKind::Save && self.fight.withholds_any_from(self.viewer));
        match event.detail {
            _ if !shows_too_much => Some(event),
            Some(Detail::Attack { total, .. } | Detail::Cast { total, .. } | Detail::Save { total, .. }) => {
                // His dice and their total would tell the size of a secret modifier.
                let dice = event.dice.filter(|_| !has_secret_term);
                Some(Event { dice, ..bare.worked(format!("total {total}")) })
            }
            _ => Some(bare),
        }
    }

    /// Format 1 kept only sentences, so for those alone it is the text that is searched.
    fn tell_old_sentence(self, event: &Event, secrets: &[String]) -> Option<Told> {
        let mut hidden = self.fight.roster.everyone().filter(|&who| self.is_hidden(who));
        if hidden.any(|who| event.actor == Some(who) || self.is_named_in(&event.text, who)) {
            return None;
        }
        let names_a_secret = |text: &str| secrets.iter().any(|secret| text.contains(secret));
        let is_about_a_status = matches!(event.kind, EventKind::Condition | EventKind::Override);
        let mut told = Told {
            event: event.clone(),
            is_of_a_secret: is_about_a_status && event.detail.is_none() && names_a_secret(&event.text),
            has_secret_term: names_a_secret(&event.working),
        };
        let Some(withheld) = event.actor.filter(|&who| self.is_withheld(who)) else { return Some(told) };
        let roster = &self.fight.roster;
        let name = roster.name(withheld);
        match event.detail {
            Some(Detail::Damage { damage, .. }) => told.event.text = format!("{name} takes {damage}."),
            Some(Detail::Attack { boons, snags, .. } | Detail::Cast { boons, snags, .. }) if boons + snags > 0 => {
                told.event.text = format!("{}.", event.text.rsplit_once(": ")?.0);
            }
            Some(Detail::Condition { id, .. }) => {
                told.event.text = format!("{name} is {}.", roster.condition_name(id).to_lowercase());
            }
            _ => {}
        }
        Some(told)
    }

    /// "Orc" is not named by "Orc Chief", nor "Goblin 1" by "Goblin 12".
    fn is_named_in(self, text: &str, who: Who) -> bool {
        let roster = &self.fight.roster;
        let name = roster.name(who);
        if !text.contains(name) {
            return false;
        }
        let others = roster.everyone().map(|other| roster.name(other));
        let longer_names = others.filter(|other| other.len() > name.len() && other.contains(name));
        let rest = longer_names.fold(text.to_owned(), |rest, longer| rest.replace(longer, ""));
        rest.split(name).skip(1).any(|after| !after.starts_with(char::is_alphanumeric))
    }
}

/// Whether a line about a fighter whose figures are withheld says something that anyone there would see.
fn is_plain_to_see(event: &Event) -> bool {
    use EventKind::{Boon, Condition, Damage, Fate, Heal, Note, Override, Snag};
    let is_all_figures = matches!(event.kind, Condition | Damage | Heal | Override | Note | Fate | Boon | Snag);
    !is_all_figures || matches!(event.detail, Some(Detail::Damage { .. } | Detail::Condition { .. }))
}
