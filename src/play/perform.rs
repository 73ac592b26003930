//! What each kind of step has the resolver do.

use super::{
    Adjustment, Check, Directive, Figure, Handout, Holdings, Lifting, Matter, Modifier, RollCall, Situation, Standing,
    people::{People, Stop},
    running::Task,
};
use crate::{
    character::MAGECRAFT,
    fight::{
        Action, Next, Plan, Presence, Resolver, Scene, StatusKind, Test, Who,
        log::{Harm, News, Override},
    },
    magic::Mana,
    rules::{Activity, CORE, Qualities, Rules, Time},
    text::{Id, name},
};

/// The most AP that the GM can give for a round.
const MOST_AP: i32 = 100;
/// In characters.
const LONGEST_HANDOUT: usize = 4_000;

/// The end of a step, or why it stopped short.
pub(super) type Performed = Result<(), Stop>;

pub(super) struct Performer<'a, 'p> {
    pub resolver: Resolver<'a, People<'p>>,
    /// For the treasure and encounter tables, which a roster does not keep.
    pub rules: &'a Rules,
    pub situation: &'a mut Situation,
    /// None at a table that keeps no sheets.
    pub holdings: Option<&'a Holdings>,
    pub is_secret: bool,
}

impl Performer<'_, '_> {
    pub fn perform(mut self, task: &Task) -> Performed {
        match task {
            Task::Advance(next) => self.advance(*next)?,
            Task::Suggest(who) => self.suggest(*who),
            Task::Direct { directive, .. } => self.direct(directive)?,
            Task::TakeIn { who, sheet, is_rebuilt } => {
                if *is_rebuilt {
                    self.resolver.state[*who].refit(sheet);
                }
                self.resolver.take_in(*who, sheet);
            }
            Task::Unread { .. } => return Err("a command from an old save could not be read".into()),
        }
        self.resolver.take_stock()
    }

    fn advance(&mut self, next: Next) -> Performed {
        let scene = self.resolver.scene();
        let control = |who: Who| &self.resolver.decider.controls[who.index()];
        match next {
            Next::Close if scene.is_stalemate() && self.nobody_chooses() => self.resolver.end(None),
            Next::Declare(who) if control(who).auto || control(who).auto_once => self.suggest(who),
            // One who is hidden goes on with what he has begun, or else waits.
            Next::Declare(who) if scene.forced_plan(who).is_none() => {
                let begun = scene.plan_so_far(who);
                let plan = if scene.check(who, &begun).is_ok() { begun } else { Plan::default() };
                let terms = scene.check(who, &plan).unwrap_or_default();
                self.resolver.commit(who, plan, terms);
            }
            _ => self.resolver.advance()?,
        }
        Ok(())
    }

    fn nobody_chooses(&self) -> bool {
        let scene = self.resolver.scene();
        let chooses = |who: Who| {
            let control = &self.resolver.decider.controls[who.index()];
            scene.state[who].is_standing() && !control.auto && !control.hidden && scene.forced_plan(who).is_none()
        };
        !scene.state.present().any(chooses)
    }

    fn suggest(&mut self, who: Who) {
        let scene = Scene { roster: self.resolver.roster, state: self.resolver.state };
        let mut plan = Plan::default();
        let terms = self.resolver.decider.tactics.declare(scene, who, &mut plan);
        self.resolver.commit(who, plan, terms);
    }

    fn direct(&mut self, directive: &Directive) -> Performed {
        let resolver = &mut self.resolver;
        match directive {
            Directive::Start => {
                resolver.scene().can_start()?;
                resolver.start();
                resolver.decider.tactics.reset();
            }
            Directive::End { .. } if !resolver.state.is_fighting => return Err("no fight is on".into()),
            Directive::End { winning_side } => resolver.end(*winning_side),
            Directive::Declare(who, plan) => self.declare(*who, plan)?,
            Directive::Hold(who, ip) => resolver.hold(*who, *ip)?,
            Directive::Adjust(fighters, adjustment) => {
                for (nth, &who) in fighters.iter().enumerate() {
                    self.adjust(who, adjustment, nth)?;
                }
            }
            Directive::CallRoll(fighters, call) => {
                for &who in fighters {
                    self.roll(who, call)?;
                }
            }
            Directive::Oppose((who, check), (other, resists)) => {
                let first = (*who, self.test(*who, check)?);
                let second = (*other, self.test(*other, resists)?);
                self.resolver.oppose(first, second)?;
            }
            Directive::PassTime { time, activity, except } => self.pass_time(*time, *activity, except)?,
            Directive::EncounterChecks { time, in_camp, modifier } => {
                let checks = self.rules.encounter_checks(*time, *in_camp, *modifier, resolver.decider.dice);
                for check in checks.map_err(|error| error.to_string())? {
                    resolver.announce(News::EncounterCheck(check));
                }
            }
            Directive::Treasure { level } => self.roll_treasure(*level)?,
            Directive::SceneTreasure { goods, level } => self.take_treasure(goods, *level)?,
            Directive::Award { heroes, xp, reason, is_for_fight } => self.award(heroes, *xp, reason, *is_for_fight)?,
            Directive::Trade(trade) => self.trade(trade)?,
            Directive::Clear => self.clear_fallen(),
            Directive::Reveal(fighters) if fighters.is_empty() => return Err("nobody is hidden".into()),
            Directive::Reveal(fighters) => resolver.announce(News::Revealed(fighters.clone())),
            Directive::Arrive(arrival) => self.arrive(arrival)?,
            Directive::Return(who) => self.come_back(*who)?,
            Directive::AskForRoll { fighters, check, tn } => self.ask_for_roll(fighters, check, *tn)?,
            Directive::MakeAskedRoll(fighters) => self.make_asked_roll(fighters)?,
            Directive::WithdrawRoll => self.situation.group_roll = None,
            Directive::Note(text) => resolver.announce(News::Note(name::one_line(text))),
            Directive::Show(handout) => self.show(handout.as_ref())?,
            Directive::Walk(who, destination) => self.walk(*who, *destination)?,
            Directive::SetDoor(door, state) => self.set_door(*door, *state)?,
            Directive::Fog { corners, is_lifted } => self.change_fog(*corners, *is_lifted)?,
            Directive::RedrawMap(ground) => self.redraw_map(*ground)?,
        }
        Ok(())
    }

    fn declare(&mut self, who: Who, plan: &Plan) -> Performed {
        let resolver = &mut self.resolver;
        let next = resolver.scene().next();
        if next == Next::Start {
            if plan.actions.iter().all(|action| matches!(action, Action::Defend(_))) {
                return Err("name an action; waiting and defending are for a fight".into());
            }
            return Ok(resolver.act(who, plan)??);
        }
        // Tactics weigh a cancel against what the action is worth, so they rate his turn even when he chooses it.
        let tactics_cancel = resolver.decider.controls[who.index()].standing(Matter::Cancel) == Standing::Auto;
        if tactics_cancel && resolver.state[who].can_act() {
            resolver.decider.tactics.declare_quickly(Scene { roster: resolver.roster, state: resolver.state }, who);
        }
        if next == Next::Declare(who) {
            resolver.declare(who, plan.clone())?;
        } else {
            resolver.redeclare(who, plan.clone())?;
        }
        Ok(())
    }

    fn show(&mut self, handout: Option<&Handout>) -> Performed {
        let news = match handout {
            None if self.situation.handout.is_none() => return Err("nothing is being shown".into()),
            None => News::HandoutPutAway,
            Some(Handout { note, .. }) if note.chars().count() > LONGEST_HANDOUT => {
                return Err(format!("a note to show has at most {LONGEST_HANDOUT} characters").into());
            }
            Some(Handout { note, picture }) => News::Handout { note: note.clone(), has_picture: picture.is_some() },
        };
        self.situation.handout = handout.cloned();
        self.resolver.announce(news);
        Ok(())
    }

    fn name(&self, who: Who) -> &str {
        self.resolver.roster.name(who)
    }

    fn check_present(&self, who: Who) -> Performed {
        if self.resolver.state[who].is_present() {
            return Ok(());
        }
        Err(format!("{} is dead or gone", self.name(who)).into())
    }

    /// `nth` is his place among those who are adjusted together.
    fn adjust(&mut self, who: Who, adjustment: &Adjustment, nth: usize) -> Performed {
        let reaches_the_dead = matches!(adjustment, Adjustment::Set(Figure::Hits, _) | Adjustment::Remove);
        if !reaches_the_dead {
            self.check_present(who)?;
        }
        let resolver = &mut self.resolver;
        match adjustment {
            Adjustment::Set(figure, value) => self.set_figure(who, *figure, *value)?,
            Adjustment::Damage { hits, kind } => {
                resolver.hurt(None, who, *hits, kind.map(Qualities::of).unwrap_or_default(), || Harm::Gm);
            }
            Adjustment::Heal(hits) => resolver.heal(who, *hits, None, "the GM"),
            Adjustment::Impose { condition, rounds } => resolver.impose(who, *condition, *rounds)?,
            Adjustment::Modify(modifier) => self.modify(who, modifier),
            Adjustment::Lift(lifting) => self.lift(who, lifting)?,
            Adjustment::Place(start) => resolver.place(who, *start, nth)?,
            Adjustment::Shift(by) => {
                let at = resolver.state[who].at.ok_or("there are no positions here")?;
                resolver.place(who, at.east(by.x).south(by.y), 0)?;
            }
            Adjustment::Focus(focus) => {
                let school = &resolver.roster.profile(who).spellbook.school;
                let object = &school.as_ref().ok_or("a caster with no School needs no focus")?.focus;
                (resolver.state[who].focus, resolver.state[who].dropped_focus) = (*focus, None);
                resolver.tell(who, || Override::Focus { object: object.to_string().into(), is: *focus });
            }
            Adjustment::Morale(morale) => {
                resolver.state[who].morale = *morale;
                resolver.tell(who, || Override::Morale(*morale));
            }
            Adjustment::Remove if resolver.state[who].presence == Presence::Left => {
                return Err(format!("{} has already left", self.name(who)).into());
            }
            Adjustment::Remove => {
                resolver.tell(who, || Override::Leaves);
                resolver.remove(who, Presence::Left);
            }
        }
        Ok(())
    }

    fn set_figure(&mut self, who: Who, figure: Figure, value: i32) -> Performed {
        let resolver = &mut self.resolver;
        let told = match figure {
            Figure::Hits => {
                resolver.set_hits(who, value);
                // It may have brought him back.
                return Ok(resolver.state.check_room_for(0)?);
            }
            Figure::Initiative => return Ok(resolver.set_initiative(who, value)?),
            Figure::SpellPoints => {
                let points = value.min(resolver.roster.profile(who).spell_points);
                resolver.state[who].mana = Mana::new(points);
                Override::SpellPoints(points)
            }
            Figure::FatePoints => {
                resolver.state[who].fate = value;
                Override::FatePoints(value)
            }
            Figure::Ap if !resolver.state.is_fighting => return Err("AP are counted only in a fight".into()),
            Figure::Ap => {
                let ap = value.min(MOST_AP);
                resolver.state[who].turn.ap = ap;
                Override::Ap(ap)
            }
            Figure::Bleeding => {
                resolver.state[who].bleeding = value;
                Override::Bleeding(value)
            }
        };
        resolver.tell(who, || told);
        Ok(())
    }

    fn modify(&mut self, who: Who, modifier: &Modifier) {
        let statuses = &mut self.resolver.state[who].statuses;
        let is_from = |kind: &StatusKind, giver: &Id| match kind {
            StatusKind::Modifier { to, source, .. } => *to == modifier.to && source == giver,
            _ => false,
        };
        let source = match &modifier.label {
            // The GM's word replaces his last under that label, weaker or not.
            Some(label) => {
                let source = Id::new(&format!("gm {label}"));
                statuses.retain(|status| !is_from(&status.kind, &source));
                source
            }
            // Of two from one source only one stands, so each of these is a source of its own.
            None => {
                let mut sources = (0..).map(|number| Id::new(&format!("gm:{number}")));
                sources.find(|source| !statuses.iter().any(|status| is_from(&status.kind, source))).unwrap_or_default()
            }
        };
        let kind = StatusKind::Modifier {
            to: modifier.to,
            by: modifier.by,
            label: modifier.label.as_deref().unwrap_or("GM").into(),
            source,
            origin: CORE.into(),
            magical: false,
            skill: None,
            next_roll_only: modifier.next_roll_only,
        };
        let span = self.resolver.span(who, modifier.rounds);
        self.resolver.modify(who, kind, span);
    }

    fn lift(&mut self, who: Who, lifting: &Lifting) -> Performed {
        let resolver = &mut self.resolver;
        let wanted = match lifting {
            Lifting::Condition(condition) if resolver.state[who].totals.has(*condition) => {
                resolver.lift(who, *condition);
                return Ok(());
            }
            // A modifier may be labelled with a condition's name.
            Lifting::Condition(condition) => Some(Id::new(condition.id())),
            Lifting::Labelled(label) => Some(label.clone()),
            Lifting::AllModifiers => None,
        };
        if resolver.lift_modifiers(who, |label| wanted.as_ref().is_none_or(|wanted| Id::new(label) == *wanted)) {
            return Ok(());
        }
        let wanted = wanted.as_deref().unwrap_or("mods");
        Err(format!("{} has no condition or modifier `{wanted}`", self.name(who)).into())
    }

    pub(super) fn roll(&mut self, who: Who, call: &RollCall) -> Performed {
        self.check_present(who)?;
        let magic = &self.resolver.roster.magic;
        match call {
            RollCall::Check { check, tn } => {
                self.resolver.test(who, self.test(who, check)?, *tn)?;
            }
            RollCall::Identify { spell_points } => self.roll_magecraft(who, magic.identify_tn + spell_points)?,
            RollCall::Attune { abilities } => {
                self.roll_magecraft(who, magic.attune_tn + magic.attune_per_ability * (abilities - 1))?;
            }
            RollCall::RegainFocus => self.resolver.regain_focus(who)??,
            RollCall::Fall { feet } => self.resolver.fall(who, *feet)?,
            RollCall::Trap(trap) => self.resolver.spring(who, trap)?,
            RollCall::Poison(effects) => self.resolver.afflict(who, effects, "the poison", 0)?,
        }
        Ok(())
    }

    fn roll_magecraft(&mut self, who: Who, tn: i32) -> Performed {
        let magecraft = self.test(who, &Check::Skill(Id::new(MAGECRAFT))).or(Err("that takes Magecraft"))?;
        self.resolver.test(who, magecraft, tn)?;
        Ok(())
    }

    /// A check, as this fighter's profile has it.
    pub(super) fn test(&self, who: Who, check: &Check) -> Result<Test, String> {
        match check {
            Check::Save(stat) => Ok(Test::Save(*stat)),
            Check::Skill(id) => {
                let index = self.resolver.roster.profile(who).skills.iter().position(|skill| skill.id == *id);
                index.map(Test::Skill).ok_or_else(|| format!("{} has no skill or stat `{id}`", self.name(who)))
            }
        }
    }

    fn pass_time(&mut self, time: Time, activity: Activity, except: &[(Who, Activity)]) -> Performed {
        self.resolver.scene().check_time_can_pass()?;
        let activity_of = |who: Who| except.iter().find(|(other, _)| *other == who).map_or(activity, |(_, own)| *own);
        self.resolver.announce(News::TimePassed(time, activity));
        self.resolver.pass_time(time, activity_of);
        Ok(())
    }
}
