//! Trying out and saving what is typed in one or more entries' forms.

use maud::{Markup, html};

use super::proposal::{chosen_pack, propose, title_of_pack};
use crate::{
    Pack, Rules,
    app::{
        Error,
        web::{
            pages::parts::{Notice, sentence, with_quotes},
            request::Call,
        },
    },
    editor::{Fault, Form, Start, Typed},
    rules::Amendment,
};

/// Forms that are saved together.
pub(super) struct Editing<'a> {
    call: &'a Call,
    pub forms: Vec<Form<'a>>,
    /// The name of the pack that they go to.
    pack: &'a str,
}

impl<'a> Editing<'a> {
    /// With what the request has in its fields.
    pub fn as_sent(call: &'a Call, starts: &[Start]) -> Self {
        let typed: Typed = call.form.0.iter().cloned().collect();
        let forms = starts.iter().filter_map(|start| Form::new(call.rules(), start, &typed)).collect();
        Self { call, forms, pack: chosen_pack(call) }
    }

    /// The paths of the stand-ins of all its entries.
    pub fn stand_ins(&self) -> Vec<String> {
        self.forms.iter().flat_map(Form::stand_ins).collect()
    }

    /// What they come to, and the rules as they would be with that.
    pub fn try_out(&self, confirmed: &[String]) -> Result<(Amendment, Rules), Fault> {
        let rules = self.call.rules();
        let mut amendment = Amendment::default();
        for form in &self.forms {
            amendment.extend(form.amendment(confirmed)?);
        }
        if amendment.is_empty() {
            return Ok((amendment, rules.clone()));
        }
        let file = format!("{}.toml", self.pack);
        let in_force = rules.packs().iter().find(|pack| pack.file() == file);
        let pack = in_force.cloned().unwrap_or_else(|| Pack::new(file, ""));
        let blame = |error: &_| Fault::blaming(&self.forms, error);
        let (_, amended) = rules.amended(&pack, &amendment).map_err(|error| blame(&error))?;
        match amended.idle_effect_not_in(rules) {
            Some(idle) => Err(blame(idle)),
            None => Ok((amendment, amended)),
        }
    }

    /// `what` is called saved if all goes well. The stand-ins at the `confirmed` paths become the GM's own.
    pub fn save(&self, confirmed: &[String], what: &str) -> Notice {
        match self.try_out(confirmed) {
            Ok((amendment, _)) if amendment.is_empty() => Notice::text("Nothing has been changed."),
            Ok((amendment, _)) => {
                let done = format!("{what}: saved to the pack {}.", title_of_pack(self.call, self.pack));
                propose(self.call, done, |shelf| shelf.amend(self.pack, &amendment).map(Some))
            }
            Err(Fault { field: Some(field), cause, .. }) => Error::Refused(cause).in_field(&field).into(),
            Err(Fault { cause, .. }) => Error::Refused(cause).into(),
        }
    }
}

/// The same request as the page is drawn after it: under the new rules, and with no typing left once that is stored.
pub(super) fn after(call: &Call, notice: &Notice) -> Call {
    let mut after = call.afresh();
    if call.form.has("do") && notice.is_done() {
        after.form.0.clear();
    }
    after
}

/// What keeps a form from being saved, said while it is typed in.
pub(super) fn hindrance(fault: Option<&Fault>) -> Markup {
    html! {
        button.quiet.unsaved type="button" data-offer="discard-all" aria-label="Discard my changes" { "Discard" }
        p #hindrance.soft aria-live="polite" {
            @if let Some(Fault { label, cause, .. }) = fault {
                @if !label.is_empty() { b { (label) ": " } }
                (sentence(with_quotes(cause)))
            }
        }
    }
}
