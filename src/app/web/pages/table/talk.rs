//! The controls under the log: saying, whispering, rolling plain dice, and the GM's typed commands.

use maud::{Markup, html};

use super::{button::Button, presses::Press, view::View};
use crate::{
    app::{
        Error, Result,
        web::{
            pages::parts::{Icon, check, icon, select},
            request::{argument, piece},
        },
    },
    dice::Formula,
    fight::Who,
    play::{Audience, Command, Talk, bounds},
};

const DICE: [u8; 7] = [4, 6, 8, 10, 12, 20, 100];
const GM: &str = "gm";

pub(super) fn controls(view: View<'_>) -> Markup {
    let controls = html! {
        div #talk.talk-controls {
            (dice(view))
            form #say.row method="post" {
                select name="to" aria-label="To whom" data-keep data-if-gone="Whisper to one who has gone" {
                    option value="" { "To all" }
                    @if !view.is_gm() { option value=(GM) { "Whisper to the GM" } }
                    @for (token, name) in view.options(listeners(view)) {
                        option value=(token) { "Whisper to " (name) }
                    }
                }
                input.grow name="words" aria-label="What you say" placeholder="Say something" autocomplete="off"
                    enterkeyhint="send" data-key="s";
                button.square name="do" value=(Button::Say) aria-label="Say it" { (icon(Icon::Send)) }
            }
            @if view.is_gm() { (command(view)) }
        }
    };
    piece("talk", controls)
}

/// The heroes whom he could whisper to.
fn listeners(view: View<'_>) -> impl Iterator<Item = Who> {
    view.heroes().filter(move |&who| view.is_gm() || !view.viewer.plays(who))
}

fn dice(view: View<'_>) -> Markup {
    html! {
        details #dice {
            summary { (icon(Icon::Dice)) " Roll dice" }
            form.stack.tight method="post" data-keep {
                div.row.fields {
                    (select("How many", "count", (1..=20).map(|count| (count, count)), "1"))
                    (select("Plus", "bonus", (-10..=20).map(|bonus| (bonus, format!("{bonus:+}"))), "0"))
                    @if view.is_gm() { (check("In secret", "secret", 1, false)) }
                }
                div.row.dice-to-roll {
                    @for sides in DICE {
                        button name="do" value=(Button::Roll.on(&sides.to_string())) { "d" (sides) }
                    }
                }
            }
        }
    }
}

pub(super) fn command(view: View<'_>) -> Markup {
    let completions = view.is_gm().then(|| format!("/tables/{}/completions", view.call.id));
    let example = if view.is_gm() { "A command, such as: damage orc 5" } else { "A command, such as: roll 3d6+2" };
    html! {
        form #command.row method="post" {
            input.grow.code name="command" aria-label="A command" placeholder=(example) autocomplete="off"
                autocapitalize="none" autocorrect="off" spellcheck="false" data-key="/" data-completions=[completions];
            button name="do" value=(Button::Command) data-enter { "Send" }
            button.square name="do" value=(Button::Help) data-keep aria-label="Help with commands" { "?" }
        }
    }
}

impl Press<'_> {
    pub fn say(&self) -> Result<Command> {
        let audience = match self.form.get("to") {
            "" => Audience::Everyone,
            GM => Audience::Gm,
            token => Audience::Fighter(self.fighter(token)?),
        };
        Ok(Command::Talk(Talk::Words(self.form.filled("words")?.into()), audience))
    }

    pub fn roll(&self) -> Result<Command> {
        let bonus = self.number("bonus", &bounds::MODIFIER)?;
        let formula = Formula::new(self.form.number("count", 1..=u8::MAX)?, argument(self.subject)?, bonus);
        let audience = if self.form.has("secret") { Audience::Gm } else { Audience::Everyone };
        Ok(Command::Talk(Talk::Dice(formula.map_err(Error::Refused)?), audience))
    }
}
