//! Whether a simulation takes the party rested, or as it is now.

use maud::{Markup, html};

use crate::{
    Encounter,
    app::web::request::Call,
    character::Current,
    fight::Profile,
    text::{keywords, list},
};

keywords! {
    #[derive(Default)]
    pub(super) enum Readiness {
        /// A scene is most often prepared for some later day.
        #[default]
        Rested = "rested",
        AsItIs = "now",
    }
}

impl Readiness {
    /// It is kept in the page's address, so that it holds through every change to the scene.
    pub fn of(call: &Call) -> Self {
        call.query.parsed("party").unwrap_or_default()
    }

    pub fn apply(self, mut encounter: Encounter) -> Encounter {
        if self == Self::Rested {
            encounter.rest_party();
        }
        encounter
    }

    /// Says which it is, and offers the other. `address` ends ready for one more key of its query.
    pub fn choice(self, encounter: &Encounter, address: &str) -> Markup {
        let party = encounter.sides[encounter.party_side()].members.iter();
        let worn: Vec<String> = party.filter_map(|member| wear_of(&member.combatant.profile)).collect();
        html! {
            div #readiness.card.stack.tight {
                @if worn.is_empty() { small { "The figures are for the party as it is now, which is rested." } } @else {
                    div.row role="group" aria-label="The figures are for the party" {
                        b { "The figures are for the party" }
                        @for (readiness, label) in [(Self::Rested, "Rested"), (Self::AsItIs, "As it is now")] {
                            @let is_chosen = readiness == self;
                            @let link = format!("{address}party={readiness}");
                            a.button.primary[is_chosen] href=(link) aria-current=(is_chosen) { (label) }
                        }
                    }
                    small { "Just now, " (list(worn, "and")) "." }
                }
            }
        }
    }
}

/// None if rest would change nothing that tells in a fight.
fn wear_of(profile: &Profile) -> Option<String> {
    let (name, current) = (&profile.name, &profile.current);
    let hits = current.hits.filter(|&hits| hits < profile.hits).map(|hits| format!("{hits} of {} hits", profile.hits));
    let points = current.spell_points.filter(|&points| i32::from(points) < profile.spell_points);
    let lacks: Vec<String> =
        hits.into_iter().chain(points.map(|it| format!("{it} of {} SP", profile.spell_points))).collect();
    let is_otherwise_worn =
        Current { hits: None, spell_points: None, ..current.clone() } != current.after_a_long_rest();
    match lacks[..] {
        [] => is_otherwise_worn.then(|| format!("{name} has something that rest would end")),
        _ => Some(format!("{name} has {}", lacks.join(" with "))),
    }
}
