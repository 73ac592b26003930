//! What a press on the table's page asks for. Only the fields that a person typed in are read as words.

use super::{
    button::Button,
    downtime::pass_time,
    view::{Rollers, View},
};
use crate::{
    Combatant,
    app::{
        Error, Result,
        web::{
            pages::parts::{casting_request, chosen_check},
            request::{Fields, argument, unknown_button},
            services::tables::{Deed, Placing},
        },
    },
    campaign::{Date, Journey},
    fight::{Action, Entrance, Offer, Pick, Picks, Plan, Who, log::Holder},
    play::{
        Adjustment, Answer, Check, Command, Directive, Draft, Figure, Inquiry, Joining, Lifting, Manner, Modifier,
        Prompt, Question, Response, RollCall, Setting, SideChoice,
        bounds::{self, Bounds},
        read_faces,
    },
    rules::Activity,
};

/// The lines that "The whole log" shows.
const WHOLE_LOG: usize = 1_000;

/// What follows the adding of a choice to a declaration.
enum Then {
    AddMore,
    Declare,
}

/// One press, with the form that came with it.
pub(super) struct Press<'a> {
    pub view: View<'a>,
    pub form: &'a Fields,
    /// What follows the button's word: a token, or a stored character's id.
    pub subject: &'a str,
}

pub(super) fn deed(view: View<'_>) -> Result<Deed> {
    let form = &view.call.form;
    let [word, subject, ..] = form.pressed();
    let Ok(button) = word.parse() else { return unknown_button() };
    Press { view, form, subject }.deed(button)
}

pub(super) fn no_longer_offered() -> Error {
    Error::Conflict("that is no longer on offer; the page is now up to date".into())
}

impl Press<'_> {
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
            Button::Say => fight.read(self.form.filled("command")?, self.view.viewer)?.into(),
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

            Button::Damage => {
                self.adjust(Adjustment::Damage { hits: self.number("hits", &bounds::AMOUNT)?, kind: None })?
            }
            Button::Heal => self.adjust(Adjustment::Heal(self.number("hits", &bounds::AMOUNT)?))?,
            Button::SetFigure => {
                let figure: Figure = self.form.value("figure")?;
                self.adjust(Adjustment::Set(figure, self.number("to", &figure.bounds())?))?
            }
            Button::AddCondition => {
                self.adjust(Adjustment::Impose { condition: self.form.value("condition")?, rounds: self.duration()? })?
            }
            Button::LiftCondition => {
                self.adjust(Adjustment::Lift(Lifting::Condition(self.form.value("condition")?)))?
            }
            Button::AddModifier => self.adjust(Adjustment::Modify(self.modifier()?))?,
            Button::ClearModifiers => self.adjust(Adjustment::Lift(Lifting::AllModifiers))?,
            Button::Place => self.adjust(Adjustment::Place(self.form.value("at")?))?,
            Button::Remove => self.adjust(Adjustment::Remove)?,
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
            Button::Add => self.add_choice(Then::AddMore)?.into(),
            Button::Finish if self.form.has("more") => self.add_choice(Then::AddMore)?.into(),
            Button::Finish => self.add_choice(Then::Declare)?.into(),
            Button::AddTyped => self.add_typed()?.into(),
            Button::Declare => self.declare(false)?.into(),
            Button::Guard => self.declare(true)?.into(),
            Button::Abandon => {
                let who = self.asked()?;
                Command::Draft(who, Draft { plan: Plan::default(), ..self.draft(who)? }).into()
            }
            Button::Restart => {
                let who = self.asked()?;
                Command::Draft(who, fight.blank_draft(who)).into()
            }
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

    fn duration(&self) -> Result<Option<i32>> {
        self.form.has("for").then(|| self.form.read_with("for", bounds::read_duration)).transpose()
    }

    fn modifier(&self) -> Result<Modifier> {
        Ok(Modifier {
            to: self.form.value("aspect")?,
            by: self.number("by", &bounds::MODIFIER)?,
            rounds: self.duration()?,
            next_roll_only: false,
            label: None,
        })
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
            at: self.form.optional("at")?,
            name: self.text("name"),
            entrance: self.entrance(),
            ..Joining::of(creature)
        })
    }

    pub fn fighter(&self, token: &str) -> Result<Who> {
        let mut seen = self.view.fight().seen_by(self.view.viewer);
        seen.find(|&who| self.view.token(who) == token).ok_or_else(no_longer_offered)
    }

    fn adjust(&self, adjustment: Adjustment) -> Result<Deed> {
        Ok(Directive::adjust(self.fighter(self.subject)?, adjustment).into())
    }

    fn set(&self, setting: Setting) -> Result<Deed> {
        Ok(Command::set(self.fighter(self.subject)?, setting).into())
    }

    /// Coming into view is something that happens in the game, so it is a step, and an undo hides him again.
    fn hide_or_reveal(&self) -> Result<Deed> {
        let who = self.fighter(self.subject)?;
        let hides = self.switches_on();
        if self.view.fight().control(who).hidden && !hides {
            return Ok(Directive::Reveal(vec![who]).into());
        }
        Ok(Command::set(who, Setting::Hidden(hides)).into())
    }

    /// A switch says which way it goes, so that a second tap does not turn it back.
    fn switches_on(&self) -> bool {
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
    fn asked(&self) -> Result<Who> {
        let asked = self.view.fight().waits_for().who().filter(|&who| self.view.viewer.plays(who));
        asked.ok_or_else(|| Error::Refused("it is not your turn".into()))
    }

    fn answer(&self) -> Result<Command> {
        let who = self.asked()?;
        let choices = self.view.fight().choices_for(self.view.viewer, false);
        match choices.into_iter().find(|choice| self.view.seated.token(&choice.response) == self.subject) {
            Some(crate::play::Choice { response: Response::Answer(answer), .. }) => Ok(Command::Answer(who, answer)),
            _ => Err(no_longer_offered()),
        }
    }

    fn spend(&self) -> Result<Command> {
        let who = self.asked()?;
        let Prompt::Ask(Question::Spend(offer)) = self.view.fight().waits_for() else {
            return Err(no_longer_offered());
        };
        let picks: Picks = self.form.all("pick").map(|id| self.pick(&offer, id)).collect::<Result<_>>()?;
        if picks.is_empty() {
            return Err(Error::Refused("nothing is ticked yet".into()));
        }
        Ok(Command::Answer(who, Answer::Picks(picks)))
    }

    fn pick(&self, offer: &Offer, id: &str) -> Result<Pick> {
        let mut affordable = self.view.fight().scene().affordable(offer);
        let (index, boon) = affordable.find(|(_, boon)| *boon.id == *id).ok_or_else(no_longer_offered)?;
        let points = self.optional_number(&format!("points.{id}"), &bounds::POINTS)?;
        Ok(Pick { index, points: points.unwrap_or(boon.cost) })
    }

    /// The declaration so far, with "How it is done" as the form now has it.
    fn draft(&self, who: Who) -> Result<Draft> {
        let form = self.form;
        let manner = Manner {
            defensive: self.optional_number("defensive", &bounds::AB_SHIFT)?.map(|ab| ab as u16),
            hold: self.optional_number("hold", &bounds::HOLD)?,
            called: self.form.optional("called")?,
            off_hand: form.has("off-hand"),
            behind: form.has("behind"),
            sneak: form.has("sneak"),
            waylay: form.has("waylay"),
            fast: form.has("fast"),
            range: self.optional_number("range", &bounds::RANGE)?.map(|feet| feet as u16),
            further_targets: form.all("also").map(|token| self.fighter(token)).collect::<Result<_>>()?,
        };
        Ok(Draft { manner, ..self.view.fight().draft(who) })
    }

    fn declare(&self, guard: bool) -> Result<Command> {
        let who = self.asked()?;
        let mut plan = self.draft(who)?.finished();
        plan.guard |= guard;
        Ok(Command::Direct(Directive::Declare(who, plan)))
    }

    fn add_typed(&self) -> Result<Command> {
        let who = self.asked()?;
        let Draft { plan, manner } = self.draft(who)?;
        let add_to_plan = |words: &str| self.view.fight().read_more_actions(who, plan, words, self.view.viewer);
        let plan = self.form.read_with("words", add_to_plan)?;
        Ok(Command::Draft(who, Draft { plan, manner }))
    }

    /// Gives a known spell what its fields choose for it, and says whether that is any Casting Option.
    pub fn apply_casting_options(&self, who: Who, action: &mut Action) -> Result<bool> {
        let Action::Cast(cast) = action else { return Ok(false) };
        if cast.casting.scroll.is_some() {
            return Ok(false);
        }
        let request = casting_request(self.form, &cast.casting.id, &format!("{}.", cast.casting.id))?;
        cast.casting = self.view.fight().scene().casting(who, &request).map_err(Error::Refused)?;
        Ok(!request.options.is_empty())
    }

    fn add_choice(&self, mut then: Then) -> Result<Command> {
        let view = self.view;
        let who = self.asked()?;
        let mut draft = self.draft(who)?;
        let choices = view.fight().actions_after(who, &draft.plan, view.viewer, false);
        let mut offered: Vec<Response> = choices.into_iter().map(|choice| choice.response).collect();
        offered.extend(view.footwork(who, &draft.plan).into_iter().map(|footwork| footwork.response));
        let pressed = offered.into_iter().find(|response| view.choice_token(&draft.plan, response) == self.subject);
        let Some(Response::Act { load, mut action }) = pressed else { return Err(no_longer_offered()) };

        // Casting Options change the price and the odds, so those are shown before the spell is declared.
        if self.apply_casting_options(who, &mut action)? {
            then = Then::AddMore;
        }
        draft.plan.actions.extend(load);
        draft.add(action)?;
        Ok(match then {
            Then::Declare => Command::Direct(Directive::Declare(who, draft.finished())),
            Then::AddMore => Command::Draft(who, draft),
        })
    }
}
