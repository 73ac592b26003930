//! One roll, attack or spell on its own, outside any fight.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    dice::{Dice, DiceError, Die, Throw},
    fight::{
        Action, Aim, Assault, Cast, Decider, Defence, Detail, Duel, Event, EventKind, LogEntry, Offer, Pick, Picks,
        Plan, Resolver, Scene, Strike, Threat, Who, Why, log::Working,
    },
    rules::{Condition, Rules, Stat},
    text::{Id, count, did_you_mean},
};

/// 2d10 and a bonus, perhaps against a TN.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct Rolled {
    pub total: i32,
    pub nova: bool,
    faces: Vec<u8>,
    #[serde(flatten)]
    pub against: Option<Against>,
    pub text: String,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
pub(crate) struct Against {
    pub success: bool,
    pub boons: i32,
    pub snags: i32,
}

impl Against {
    /// A Save earns neither Boons nor Snags.
    fn new(rules: &Rules, margin: i32, is_save: bool) -> Self {
        let rolls = &rules.book().rolls;
        let earning = if is_save { 0 } else { margin };
        Self { success: margin >= 0, boons: rolls.boons(earning), snags: rolls.snags(earning) }
    }

    fn words(self) -> String {
        let mut words = String::from(if self.success { "success" } else { "failure" });
        for (points, noun) in [(self.boons, "Boon Point"), (self.snags, "Snag Point")] {
            if points > 0 {
                words += &format!(", {}", count(points, noun));
            }
        }
        words
    }
}

impl Rolled {
    pub fn new(rules: &Rules, throw: &Throw, bonus: i32, tn: Option<i32>, is_save: bool) -> Self {
        let dice = throw.roll().total();
        let total = dice.saturating_add(bonus);
        let nova = throw.roll().is_nova();
        let against = tn.map(|tn| Against::new(rules, total.saturating_sub(tn), is_save));

        let mut text = format!("{total} = {dice} dice ({throw})");
        if bonus != 0 {
            let sign = if bonus < 0 { '-' } else { '+' };
            text += &format!(" {sign} {}", bonus.unsigned_abs());
        }
        if let Some((tn, against)) = tn.zip(against) {
            text += &format!(", against TN {tn}: {}", against.words());
        }
        if nova {
            text += ". A Nova Roll: it earns a Fate Point";
        }
        Self { total, nova, faces: throw.faces().to_vec(), against, text: text + "." }
    }
}

/// Nobody defends or spends Fate Points, and the Boons were named beforehand.
struct Alone<'a> {
    dice: &'a mut Dice,
    /// Each as `ID` or `ID=POINTS`.
    boons: &'a [String],
    entries: Vec<LogEntry>,
    warnings: Vec<String>,
}

impl Decider for Alone<'_> {
    type Wait = DiceError;
    type Tally = Working;

    fn face(&mut self, _: Who, why: Why, die: Die) -> Result<u8, DiceError> {
        self.dice.face(die).map_err(|error| error.during(&format!("the {why}")))
    }

    fn was_typed(&self) -> bool {
        self.dice.is_typed()
    }

    fn fate(&mut self, _: Scene<'_>, _: Who, _: Why, _: i32, _: i32) -> Result<bool, DiceError> {
        Ok(false)
    }

    fn react(&mut self, _: Scene<'_>, _: &Threat, _: impl FnOnce() -> Assault) -> Result<Option<Defence>, DiceError> {
        Ok(None)
    }

    fn counter(&mut self, _: Scene<'_>, _: Who, _: Who) -> Result<bool, DiceError> {
        Ok(false)
    }

    fn spend(&mut self, scene: Scene<'_>, offer: &Offer) -> Result<Picks, DiceError> {
        let mut picks = Picks::new();
        for typed in if offer.are_snags { &[] } else { std::mem::take(&mut self.boons) } {
            picks.extend(pick(scene, typed));
            if let Err(reason) = scene.check_picks(offer, &picks) {
                self.warnings.push(format!("`{typed}` was not taken: {reason}"));
                picks.pop();
            }
        }
        Ok(picks)
    }

    fn aim(&mut self, _: Scene<'_>, aim: &Aim) -> Result<Option<Who>, DiceError> {
        Ok(aim.usual)
    }

    fn record(&mut self, entry: LogEntry) {
        self.entries.push(entry);
    }
}

fn pick(scene: Scene<'_>, typed: &str) -> Result<Pick, String> {
    let (name, points) = typed.split_once('=').map_or((typed, None), |(name, points)| (name, Some(points)));
    let (id, boons) = (Id::new(name), &scene.roster.boons);
    let index = boons.iter().position(|boon| boon.id == id || Id::new(&boon.name) == id);
    let index = index
        .ok_or_else(|| format!("there is no Boon `{name}`{}", did_you_mean(name, boons.iter().map(|it| &*it.id))))?;
    let points = points.map_or(Ok(boons[index].cost), |it| it.trim().parse::<u8>().map(i32::from));
    Ok(Pick {
        index: index as u8,
        points: points.map_err(|_| format!("`{typed}` is not a Boon with its points, such as `bleeder=2`"))?,
    })
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Dice(#[from] DiceError),
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
struct Saved {
    stat: Stat,
    tn: i32,
    total: i32,
    success: bool,
}

#[derive(Debug, Clone, Copy, Serialize, JsonSchema)]
struct Inflicted {
    on: &'static str,
    id: Condition,
    rounds: Option<i32>,
}

/// What came of it. The figures are those of the first roll of each kind; the events have them all.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub(crate) struct Single {
    #[serde(skip_serializing_if = "Option::is_none")]
    ctn: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sp: Option<i32>,
    total: i32,
    #[serde(skip_serializing_if = "Option::is_none")]
    success: Option<bool>,
    boons: i32,
    snags: i32,
    #[serde(flatten)]
    blow: Option<Struck>,
    save: Option<Saved>,
    conditions: Vec<Inflicted>,
    #[serde(serialize_with = "as_lines")]
    #[schemars(with = "Vec<EventLine<'static>>")]
    pub events: Vec<Event>,
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, JsonSchema)]
struct Struck {
    def: i32,
    hit: bool,
    base: i32,
    scaled: i32,
    ar: i32,
    damage: i32,
}

#[derive(Serialize, JsonSchema)]
struct EventLine<'a> {
    #[schemars(with = "String")]
    kind: EventKind,
    text: &'a str,
    working: &'a str,
}

fn as_lines<S: serde::Serializer>(events: &[Event], serializer: S) -> Result<S::Ok, S::Error> {
    let lines = events.iter().map(|event| EventLine { kind: event.kind, text: &event.text, working: &event.working });
    serializer.collect_seq(lines)
}

impl Duel {
    pub fn attack(&mut self, strike: Strike, dice: &mut Dice, boons: &[String]) -> Result<Single, Failure> {
        let ar = self.scene().blow::<i32>(Self::ACTOR, &strike).ar;
        let mut single = self.resolve(Action::Strike(strike), ar, dice, boons)?;
        single.warnings.extend(self.assumption(&strike));
        Ok(single)
    }

    /// What an attack needs that only a whole round could show, and that has been taken as given.
    pub fn assumption(&self, strike: &Strike) -> Option<String> {
        let (_, it) = self.roster.profile(Self::ACTOR).technique(strike.technique);
        let need = it.needs.iter().find(|&&need| need == crate::rules::Need::OffHandFoe)?;
        Some(format!("{} works only against {}; these figures take it that he is", it.name, need.words()))
    }

    pub fn cast(&mut self, cast: Cast, dice: &mut Dice, boons: &[String]) -> Result<Single, Failure> {
        let target = cast.targets.first().copied().filter(|_| cast.casting.damage.is_some());
        let blow = target.map(|target| self.scene().spell_blow::<i32>(Self::ACTOR, &cast.casting, 0, target));
        let mut single = self.resolve(Action::Cast(cast), blow.as_ref().map_or(0, |blow| blow.ar), dice, boons)?;
        single.blow = single.blow.or(blow.map(|blow| Struck { def: blow.def, ar: blow.ar, ..Struck::default() }));
        Ok(single)
    }

    pub(super) fn resolve(
        &mut self,
        action: Action,
        ar: i32,
        dice: &mut Dice,
        boons: &[String],
    ) -> Result<Single, Failure> {
        boons.iter().try_for_each(|typed| pick(self.scene(), typed).map(drop)).map_err(Failure::Refused)?;
        let mut alone = Alone { dice, boons, entries: Vec::new(), warnings: Vec::new() };
        let mut resolver = Resolver { roster: &self.roster, state: &mut self.state, decider: &mut alone };
        resolver.act(Self::ACTOR, &Plan::of(action))?.map_err(|refusal| Failure::Refused(refusal.to_string()))?;
        let Alone { boons, entries, mut warnings, .. } = alone;
        let events: Vec<Event> = self.roster.events(&entries).collect();
        if !boons.is_empty() {
            warnings.push("the roll earned no Boon Points to spend".into());
        }
        let figures = Single::figures_of(&events, ar);
        Ok(Single { events, warnings, ..figures })
    }
}

impl Single {
    /// `ar` is the target's, which no event tells if the blow misses.
    fn figures_of(events: &[Event], ar: i32) -> Self {
        let mut single = Self::default();
        let mut attacks = 0;
        for event in events {
            let Some(detail) = event.detail else { continue };
            attacks += usize::from(matches!(detail, Detail::Attack { .. }));
            match detail {
                Detail::Cast { ctn, sp, total, success, boons, snags } => {
                    single =
                        Self { ctn: Some(ctn), sp: Some(sp), total, success: Some(success), boons, snags, ..single };
                }
                Detail::Attack { total, def, hit, boons, snags } if attacks == 1 => {
                    single.blow = Some(Struck { def, hit, ar, ..Struck::default() });
                    let is_spell = single.ctn.is_some();
                    if !is_spell {
                        single = Self { total, boons, snags, ..single };
                    }
                }
                Detail::Damage { base, scaled, ar, damage } if attacks == 1 => {
                    let has_no_damage_yet = |blow: &&mut Struck| blow.base + blow.scaled == 0;
                    if let Some(blow) = single.blow.as_mut().filter(has_no_damage_yet) {
                        *blow = Struck { base, scaled, ar, damage, ..*blow };
                    }
                }
                Detail::Save { stat, tn, total, success } => {
                    single.save.get_or_insert(Saved { stat, tn, total, success });
                }
                Detail::Condition { id, rounds } => {
                    let on = if event.actor == Some(Duel::ACTOR) { "attacker" } else { "target" };
                    single.conditions.push(Inflicted { on, id, rounds });
                }
                Detail::Attack { .. } | Detail::Damage { .. } => {}
            }
        }
        single
    }
}
