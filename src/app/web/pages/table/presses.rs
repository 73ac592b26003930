//! What a press on the table's page asks for. Only the fields that a person typed in are read as words.

use super::{
    button::Button,
    downtime::pass_time,
    drafting::Then,
    view::{Rollers, View},
};
use crate::{
    Combatant,
    app::{
        Error, Result,
        web::{
            pages::parts::chosen_check,
            request::{Fields, argument, unknown_button},
            services::tables::{Deed, Placing},
        },
    },
    campaign::{Date, Journey},
    fight::{Entrance, Who, log::Holder},
    play::{
        Check, Command, Directive, Inquiry, Joining, RollCall, Setting, SideChoice,
        bounds::{self, Bounds},
        read_faces,
    },
    rules::Activity,
};

/// The lines that "The whole log" shows.
const WHOLE_LOG: usize = 1_000;

/// One press, with the form that came with it.
pub(super) struct Press<'a> {
    pub view: View<'a>,
    pub form: &'a Fields,
    /// What follows the button's word: a token, or a stored character's id.
    pub subject: &'a str,
}

pub(super) fn deed(view: View<'_>, button: Button) -> Result<Deed> {
    Press::of(view).deed(button)
}

pub(super) fn no_longer_offered() -> Error {
    Error::Conflict("that is no longer on offer; the page is now up to date".into())
}

impl<'a> Press<'a> {
    pub fn of(view: View<'a>) -> Self {
        Self::with(view, &view.call.form)
    }

    /// One that is only asked about, with its fields in the query.
    pub fn asking(view: View<'a>) -> Self {
        Self::with(view, &view.call.query)
    }

    fn with(view: View<'a>, form: &'a Fields) -> Self {
        let [_, subject, ..] = form.pressed();
        Self { view, form, subject }
    }

    fn deed(&self, button: Button) -> Result<Deed> {
        let fight = self.view.fight();
        Ok(match button {
            Button::Go => Command::Go.into(),
            Button::Next => Command::Next.into(),
            Button::Undo => Command::Undo(self.steps()?).into(),
            Button::Redo => Command::Redo(self.steps()?).into(),
            Button::TakeBack => self.take_back()?,
            Button::End => Directive::End { winning_side: None }.into(),
            Button::PaceByTurns => Command::Pace { stepwise: true }.into(),
            Button::PaceByChoices => Command::Pace { stepwise: false }.into(),
            Button::TacticsForFoes => Command::TacticsThisRound(self.view.undeclared_foes()).into(),
            Button::Help => Command::Inquire(Inquiry::Help(None)).into(),
            Button::WholeLog => Command::Inquire(Inquiry::Log(WHOLE_LOG)).into(),
            Button::Say => self.say()?.into(),
            Button::Roll => self.roll()?.into(),
            Button::RollOwn => self.roll_own()?.into(),
            Button::ShowNote => self.show_note()?.into(),
            Button::PutAway => Directive::Show(None).into(),
            Button::Command => fight.read(self.form.filled("command")?, self.view.viewer)?.into(),
            Button::Seat => self.seat(),
            Button::AddCreatures => Command::Join(self.creatures()?).into(),
            Button::Gather => Deed::Gather,
            Button::Reveal => Directive::Reveal(self.view.hidden()).into(),
            Button::Check => {
                let (check, tn) = (chosen_check(self.form.get("test"))?, self.number("tn", &bounds::TN)?);
                self.call_roll(self.rollers_for(&check)?, RollCall::Check { check, tn })
            }
            Button::Fall => {
                self.call_roll(self.rollers()?, RollCall::Fall { feet: self.number("feet", &bounds::FALL)? })
            }

            Button::BringIn => self.bring_in(),
            Button::SpringTrap => self.spring_trap()?.into(),
            Button::SceneTreasure => self.scene_treasure()?.into(),
            Button::Treasure => Directive::Treasure { level: self.number("level", &bounds::FOE_LEVEL)? }.into(),
            Button::Award => Deed::Award(self.number("xp", &bounds::XP)?),
            Button::WrapUp => Deed::WrapUp(self.optional_number("xp", &bounds::XP)?),
            Button::AwardByTable => self.award_by_table()?.into(),
            Button::AskForRoll => self.ask_for_roll()?.into(),
            Button::MakeRoll => self.make_roll()?.into(),
            Button::WithdrawRoll => Directive::WithdrawRoll.into(),
            Button::Aid => self.aid()?.into(),
            Button::PassTime => pass_time(self.form.value("time")?, self.form.value("activity")?),
            Button::Rest => pass_time(fight.roster.combat.rest, Activity::Resting),
            Button::Sleep => pass_time(Date::of(fight).until_morning(), Activity::Sleeping),
            Button::Camp => Deed::Travel(Journey { time: Date::of(fight).until_morning(), in_camp: true, modifier: 0 }),
            Button::Travel => self.travel()?,

            Button::Give => self.gift()?.into(),
            Button::Sell => self.sale()?.into(),
            Button::Discard => self.discard()?.into(),
            Button::Buy => self.purchase()?.into(),
            Button::HandOut => self.hand_out()?.into(),
            Button::Identify => self.identification()?.into(),
            Button::SellSpoils => self.view.table().sale(Holder::Stash, self.view.table().saleable(), None)?.into(),
            Button::Split => self.view.table().split()?.into(),

            Button::Move => self.way()?.command.into(),
            Button::Aim => self.aim()?.into(),
            Button::SetDoor => self.set_door()?.into(),
            Button::LiftFog => self.fog(true)?.into(),
            Button::LayFog => self.fog(false)?.into(),
            Button::RedrawMap => Deed::RedrawMap,

            Button::Ping
            | Button::Select
            | Button::SelectToo
            | Button::SelectFoes
            | Button::SelectParty
            | Button::SelectNobody
            | Button::Target
            | Button::Hint
            | Button::ShapeSpell
            | Button::CloseSpell => return unknown_button(),

            Button::Damage
            | Button::Heal
            | Button::SetFigure
            | Button::AddCondition
            | Button::LiftCondition
            | Button::AddModifier
            | Button::ClearModifiers
            | Button::Place
            | Button::Remove => self.adjustment(button)?,
            Button::Look => Command::Inquire(Inquiry::Look(self.fighter(self.subject)?)).into(),
            Button::RealDice => self.set(Setting::RealDice(self.switches_on()))?,
            Button::Tactics => self.set(Setting::Auto(self.switches_on()))?,
            Button::Hidden => self.hide_or_reveal()?,
            Button::Withheld => self.set(Setting::Withheld(self.switches_on()))?,
            Button::StandingAnswer => {
                self.set(Setting::Standing(self.form.value("matter")?, self.form.value("answer")?))?
            }

            Button::Answer => self.answer()?.into(),
            Button::Faces => Command::Faces(self.asked()?, self.form.read_with("faces", read_faces)?).into(),
            Button::Spend => self.spend()?.into(),
            Button::Suggest => Command::Suggest(self.asked()?).into(),
            Button::TakeHint => self.take_hint()?.into(),
            Button::Add => self.add_choice(Then::AddMore)?.into(),
            Button::Finish => self.add_choice(Then::Declare)?.into(),
            Button::TakeOut => self.take_out()?.into(),
            Button::Again => self.again()?.into(),
            Button::Manner => self.manner()?.into(),
            Button::FurtherTargets => self.further_targets()?.into(),
            Button::Declare => self.declare(false)?.into(),
            Button::Guard => self.declare(true)?.into(),
            Button::Abandon => self.abandon()?.into(),
            Button::Restart => self.restart()?.into(),
        })
    }

    fn text(&self, field: &str) -> Option<String> {
        self.form.has(field).then(|| self.form.get(field).trim().to_owned())
    }

    pub fn number(&self, field: &str, bounds: &Bounds) -> Result<i32> {
        self.form.number(field, bounds.range())
    }

    /// None if it is left empty, or at 0.
    pub fn optional_number(&self, field: &str, bounds: &Bounds) -> Result<Option<i32>> {
        let is_given = self.form.has(field) && self.form.parsed(field) != Some(0);
        is_given.then(|| self.number(field, bounds)).transpose()
    }

    /// The plain Undo and Redo buttons have no field, and mean one.
    fn steps(&self) -> Result<usize> {
        let has_field = self.form.all("steps").next().is_some();
        Ok(if has_field { self.number("steps", &bounds::STEPS)? as usize } else { 1 })
    }

    fn take_back(&self) -> Result<Deed> {
        let [_, steps, moment, _] = self.form.pressed();
        if moment != self.view.moment() {
            let reason = "the fight has moved on since then; the table's own Undo goes back a step at a time";
            return Err(Error::Conflict(reason.into()));
        }
        Ok(Deed::UndoTo(argument(steps)?))
    }

    fn entrance(&self) -> Entrance {
        Entrance { hidden: self.form.has("hidden"), withheld: Some(self.form.has("withheld")), ..Entrance::default() }
    }

    fn seat(&self) -> Deed {
        let id = if self.subject.is_empty() { self.form.get("character") } else { self.subject };
        let side = self.text("side");
        // The box may be ticked for the foes' sake, and players always see their own side's figures.
        let entrance = Entrance { withheld: side.as_ref().and(self.entrance().withheld), ..self.entrance() };
        Deed::Seat { id: id.into(), placing: Placing { side, entrance } }
    }

    fn creatures(&self) -> Result<Joining> {
        self.view.call.visit.gm_only()?;
        let creature = Combatant::creature(self.view.call.rules(), self.form.get("creature"))?;
        Ok(Joining {
            count: self.number("count", &bounds::JOINERS)? as usize,
            side: self.text("side").map_or(SideChoice::Usual, SideChoice::Named),
            spots: self.form.optional("at")?.into_iter().collect(),
            name: self.text("name"),
            entrance: self.entrance(),
            ..Joining::of(creature)
        })
    }

    pub fn fighter(&self, token: &str) -> Result<Who> {
        let mut seen = self.view.fight().seen_by(self.view.viewer);
        seen.find(|&who| self.view.token(who) == token).ok_or_else(no_longer_offered)
    }

    /// A switch says which way it goes, so that a second tap does not turn it back.
    pub fn switches_on(&self) -> bool {
        let [_, _, way, _] = self.form.pressed();
        way.parse().unwrap_or(false)
    }

    /// Those who are chosen in the field `who`.
    pub fn rollers(&self) -> Result<Vec<Who>> {
        let view = self.view;
        let mut offered = view.rollers().into_iter().map(|(rollers, _)| rollers);
        match offered.find(|rollers| view.seated.token(rollers) == self.form.get("who")) {
            Some(Rollers::Fighter(who)) => Ok(vec![who]),
            Some(Rollers::Side(side)) => {
                Ok(view.present().filter(|&who| view.fight().roster.side_of(who) == side).collect())
            }
            None => Err(no_longer_offered()),
        }
    }

    /// When several are to roll a skill, whoever is down is left out.
    pub fn rollers_for(&self, check: &Check) -> Result<Vec<Who>> {
        let mut rollers = self.rollers()?;
        if rollers.len() > 1 && matches!(check, Check::Skill(_)) {
            rollers.retain(|&who| self.view.fight().scene().state[who].is_standing());
        }
        if rollers.is_empty() { Err(Error::Refused("they are all down".into())) } else { Ok(rollers) }
    }

    fn call_roll(&self, rollers: Vec<Who>, call: RollCall) -> Deed {
        let directive = Directive::CallRoll(rollers, call);
        if self.form.has("secret") { Command::Secretly(directive).into() } else { directive.into() }
    }

    /// The fighter whom the prompt is for, if he is the viewer's.
    pub fn asked(&self) -> Result<Who> {
        self.view.asked().ok_or_else(|| Error::Refused("it is not your turn".into()))
    }
}
