//! What players may know of the log.

use super::{Fight, Task, Voice};
use crate::fight::{Detail, Event, EventKind, Who};

/// What bears on who may see a step's events.
struct Veil<'a> {
    by: Option<Who>,
    secret: bool,
    /// Those who were hidden then. What they did stays unseen after they are shown.
    hidden: &'a [Who],
    secrets: &'a [(Who, String)],
}

impl Fight {
    pub(super) fn hidden(&self) -> impl Iterator<Item = Who> + Clone {
        self.state.everyone().filter(|who| self.live.controls.get(who.index()).is_some_and(|control| control.hidden))
    }

    pub(super) fn secrets(&self) -> Vec<(Who, String)> {
        let of = |who: Who| {
            self.state[who].statuses.iter().filter(|it| it.secret).map(move |it| (who, it.name(&self.roster)))
        };
        self.state.everyone().flat_map(of).collect()
    }

    pub(super) fn names_any(&self, text: &str, mut among: impl Iterator<Item = Who>) -> bool {
        // "Goblin" is not named by "Goblin 2", nor "Goblin 1" by "Goblin 12".
        let goes_on = |rest: &str| {
            rest.starts_with(char::is_alphanumeric) || rest.strip_prefix(' ').is_some_and(|rest| self.is_numbered(rest))
        };
        among.any(|who| text.split(self.roster.name(who)).skip(1).any(|rest| !goes_on(rest)))
    }

    fn is_numbered(&self, rest: &str) -> bool {
        let number = &rest[..rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len())];
        !number.is_empty() && self.roster.seats.iter().any(|seat| seat.name.rsplit(' ').next() == Some(number))
    }

    /// At most so many of the last events, oldest first, as a speaker may see them.
    pub(crate) fn log(&self, voice: &Voice, most: usize) -> Vec<Event> {
        let secret = matches!(self.live.pending.last().map(|it| &it.task), Some(Task::Command { secret: true, .. }));
        let secrets = &self.secrets();
        let waiting =
            self.waiting.iter().map(|it| (&it.events, Veil { by: self.acting(), secret, hidden: &[], secrets }));
        let steps =
            self.steps.iter().rev().map(|it| {
                (&it.events, Veil { by: it.by, secret: it.secret, hidden: &it.hidden, secrets: &it.secrets })
            });
        let seen = |(events, veil): (&Vec<Event>, Veil<'_>)| {
            events.iter().rev().filter_map(|event| self.seen(event, &veil, voice)).collect::<Vec<_>>()
        };
        let mut log: Vec<Event> = waiting.chain(steps).flat_map(seen).take(most).collect();
        log.reverse();
        log
    }

    fn seen(&self, event: &Event, veil: &Veil<'_>, voice: &Voice) -> Option<Event> {
        if *voice == Voice::Gm {
            return Some(event.clone());
        }
        let hidden = veil.hidden.iter().copied().chain(self.hidden()).filter(|&who| !voice.speaks_for(who));
        let is_hidden = |who: Option<Who>| hidden.clone().any(|it| Some(it) == who);
        let is_withheld = |who: Option<Who>| who.is_some_and(|who| !voice.sees_figures(&self.live.controls, who));
        if veil.secret || is_hidden(event.actor) || self.names_any(&event.text, hidden.clone()) {
            return None;
        }
        let bare = Event { working: String::new(), detail: None, other: None, ..event.clone() };
        if is_hidden(veil.by) || is_hidden(event.other) {
            // The victim of something unseen knows only what has become of him.
            let is_felt = matches!(event.kind, EventKind::Damage | EventKind::Drop | EventKind::Round | EventKind::End)
                || matches!(event.detail, Some(Detail::Condition { .. }));
            return (is_felt && !is_withheld(event.actor)).then_some(bare);
        }
        let tells_secret = |text: &str| {
            veil.secrets
                .iter()
                .any(|(who, name)| [event.actor, event.other].contains(&Some(*who)) && text.contains(name))
        };
        let shows_too_much = [event.actor, event.other, veil.by].into_iter().any(is_withheld)
            || (event.kind == EventKind::Save && self.any_withheld(voice))
            || tells_secret(&event.working);
        match (event.kind, event.detail) {
            (EventKind::Condition | EventKind::Override, None) if tells_secret(&event.text) => None,
            _ if !shows_too_much => Some(event.clone()),
            (_, Some(Detail::Attack { total, .. } | Detail::Cast { total, .. } | Detail::Save { total, .. }))
                if !is_withheld(event.actor) =>
            {
                Some(bare.worked(format!("total {total}")))
            }
            _ if !is_withheld(event.actor) => Some(bare),
            (EventKind::Damage, Some(Detail::Damage { damage, .. })) => {
                Some(Event { text: format!("{} takes {damage}.", self.roster.name(event.actor?)), ..bare })
            }
            // His Boon Points would tell his total, and how long a condition lasts would tell his Save.
            (_, Some(Detail::Attack { boons, snags, .. } | Detail::Cast { boons, snags, .. })) if boons + snags > 0 => {
                Some(Event { text: format!("{}.", event.text.rsplit_once(": ")?.0), ..bare })
            }
            (_, Some(Detail::Condition { id, .. })) => {
                let (name, condition) = (self.roster.name(event.actor?), self.roster.condition_name(id).to_lowercase());
                Some(Event { text: format!("{name} is {condition}."), ..bare })
            }
            (EventKind::Condition | EventKind::Damage | EventKind::Heal | EventKind::Override | EventKind::Note, _)
            | (EventKind::Fate | EventKind::Boon | EventKind::Snag, _) => None,
            _ => Some(bare),
        }
    }

    /// A Save's TN may come from the figures of a foe who is no party to the event.
    fn any_withheld(&self, voice: &Voice) -> bool {
        self.state
            .everyone()
            .any(|who| voice.sees(&self.live.controls, who) && !voice.sees_figures(&self.live.controls, who))
    }
}
