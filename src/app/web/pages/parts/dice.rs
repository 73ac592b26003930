//! Dice, drawn as dice.

use maud::{Markup, html};

use crate::{
    Event,
    dice::{Counted, Face, Faces},
    fight::Detail,
    text::count,
};

pub fn dice(faces: &Faces) -> Markup {
    let spoken: Vec<String> = faces.dice.iter().map(number_on).collect();
    html! {
        span.dice role="img" aria-label={ "Dice: " (spoken.join(", ")) } {
            @for face in &faces.dice { (die(face)) }
        }
        @if let Some(total) = faces.total { b.total title="With the bonus" { (total) } }
        @if faces.has(Counted::Nova) { span.flash.nova { "Nova!" } }
        @if faces.has(Counted::Explodes) { span.flash.explodes { "Explodes!" } }
        @if faces.has(Counted::Implodes) { span.flash.implodes { "Implodes!" } }
    }
}

fn number_on(face: &Face) -> String {
    format!("{}{}", if face.is_taken_off { "−" } else { "" }, face.shows)
}

fn die(face: &Face) -> Markup {
    let counted = match face.counted {
        Counted::Plainly => "",
        Counted::Nova => " nova",
        Counted::Explodes => " explodes",
        Counted::Implodes => " implodes",
    };
    html! { span class={ "die d" (face.sides) (counted) } { (number_on(face)) } }
}

/// The dice of a line of the log, with the Boons or Snags that they earned.
pub fn dice_of(event: &Event) -> Markup {
    let (boons, snags) = match event.detail {
        Some(Detail::Attack { boons, snags, .. } | Detail::Cast { boons, snags, .. }) => (boons, snags),
        _ => (0, 0),
    };
    html! {
        @if let Some(faces) = &event.dice {
            div.throw {
                (dice(faces))
                @if boons > 0 { span.flash.boon { (count(boons, "Boon")) } }
                @if snags > 0 { span.flash.snag { (count(snags, "Snag")) } }
            }
        }
    }
}
