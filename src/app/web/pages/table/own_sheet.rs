//! A player's own rolls and supplies, without leaving the table.

use maud::{Markup, html};

use super::{button::Button, fighter, presses::Press, view::View};
use crate::{
    CheckOdds,
    app::{
        Result,
        web::{
            pages::parts::{chosen_check, filter},
            request::piece,
        },
        words::rough_percent,
    },
    fight::{Scene, Who},
    play::{Directive, RollCall, Row},
    rules::Stat,
};

pub(super) fn draw(view: View<'_>, hero: &Row) -> Markup {
    let sheet = html! {
        section #own-sheet.card.stack.tight data-panel="sheet" {
            div.row.between {
                h2 { (hero.name) }
                @if let Some(id) = view.seated.character_of(hero.who) {
                    a.button href={ "/characters/" (id) } { "Whole sheet" }
                }
            }
            (fighter::marks(view, hero))
            (supplies(view, hero.who))
            (piece("own-rolls", rolls(view, hero.who)))
        }
    };
    piece("own-sheet", sheet)
}

fn supplies(view: View<'_>, who: Who) -> Markup {
    let scene = view.fight().scene();
    let arsenal = &scene.roster.profile(who).arsenal;
    let in_hand = scene.state[who].hands.into_iter().flatten().filter_map(|arm| arsenal.arms.get(usize::from(arm)));
    let mut in_hand: Vec<&str> = in_hand.map(|arm| &*arm.name).collect();
    in_hand.dedup();
    let is_used_up = |place: &usize| {
        arsenal.supplies[*place].power.is_some() || arsenal.arms.iter().any(|arm| arm.ammunition == Some(*place))
    };
    html! {
        ul.marks {
            @for name in in_hand { li.chip { (name) " in hand" } }
            @for place in (0..arsenal.supplies.len()).filter(is_used_up) {
                li.chip { (arsenal.supplies[place].name) " ×" (scene.state[who].stocks[place].left) }
            }
        }
    }
}

fn rolls(view: View<'_>, who: Who) -> Markup {
    let fight = view.fight();
    let known = fight.state_known_to(view.viewer);
    let scene = Scene { state: &known, ..fight.scene() };
    let tn = fight.roster.rolls.average_tn;
    let token = view.token(who);
    let roll = |check: String, name: &str, bonus: i32| {
        let chance = CheckOdds::new(view.call.rules(), bonus, tn).success();
        html! {
            button name="do" value={ (Button::RollOwn.on(&token)) "|" (check) } data-name=(name) {
                span { (name) }
                small { (format!("{bonus:+}")) " · " (rough_percent(chance)) }
            }
        }
    };
    let mut skills: Vec<_> = fight.roster.profile(who).skills.iter().collect();
    skills.sort_by_key(|skill| skill.ranks == 0);
    html! {
        div #own-rolls.stack.tight {
            (filter(&format!("Find a roll. Each is against TN {tn}."), "own-checks"))
            form #own-checks.checks method="post" {
                @for &stat in Stat::ALL {
                    (roll(format!("save|{stat}"), &format!("{} Save", stat.short()), scene.save_bonus(who, stat, None)))
                }
                @for skill in skills {
                    (roll(format!("skill|{}", skill.id), &skill.name, scene.skill_bonus(who, skill)))
                }
            }
        }
    }
}

impl Press<'_> {
    pub fn roll_own(&self) -> Result<Directive> {
        let [_, _, kind, id] = self.form.pressed();
        let (check, tn) = (chosen_check(&format!("{kind}|{id}"))?, self.view.fight().roster.rolls.average_tn);
        Ok(Directive::CallRoll(vec![self.fighter(self.subject)?], RollCall::Check { check, tn }))
    }
}
