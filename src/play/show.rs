//! The state of the fight, for people.

use std::fmt::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Fight, Voice};
use crate::{
    fight::{Location, Point, Presence, Stage, Who},
    magic::Focus,
    rules::{Stat, Sum, Time, Unit},
    text::list,
};

/// Any longer time left is given in whole minutes.
const ROUNDS_TOLD: i32 = 2 * Unit::Minute.rounds();

/// What may be withheld about a fighter.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Figures {
    pub hits: i32,
    pub full_hits: i32,
    pub def: i32,
    pub ar: i32,
    pub ap: i32,
    pub spell_points: i32,
    pub full_spell_points: i32,
    pub fate_points: i32,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Row {
    #[serde(skip)]
    pub who: Who,
    /// The name as a command takes it.
    #[serde(rename = "id")]
    pub word: String,
    pub name: String,
    pub side: String,
    pub initiative: Option<i32>,
    pub standing: bool,
    #[serde(flatten)]
    pub figures: Option<Figures>,
    pub at: Option<Point>,
    /// With the time that each has left.
    pub conditions: Vec<String>,
    /// What he has declared and not yet done.
    pub plan: Option<String>,
}

/// Everyone that a speaker can see, in the order that they act.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Standings(pub Vec<Row>);

impl Fight {
    pub(crate) fn standings(&self, voice: &Voice) -> Standings {
        let (sight, scene) = (self.sight(voice), self.scene());
        let row = |who: Who| {
            let (fighter, profile) = (&scene.state[who], self.roster.profile(who));
            let sees_figures = voice.sees_figures(sight.controls, who);
            let is_fighting = scene.state.is_fighting && fighter.is_present();
            let plan = (fighter.turn.stage == Stage::Declared && fighter.can_act())
                .then(|| scene.describe_plan(who, &fighter.turn.plan));
            let is_tellable = |text: &String| *voice == Voice::Gm || !self.names_any(text, self.hidden());
            Row {
                who,
                word: sight.word_for(who),
                name: self.roster.name(who).into(),
                side: self.roster.sides[self.roster.side_of(who)].clone(),
                initiative: fighter
                    .ip
                    .filter(|_| is_fighting)
                    .map(|ip| if scene.state.round > 0 { fighter.turn.ip } else { ip }),
                standing: fighter.is_standing(),
                figures: sees_figures.then(|| Figures {
                    hits: fighter.hits,
                    full_hits: profile.hits,
                    def: scene.def(who),
                    ar: scene.armor(who, None, Default::default()),
                    ap: fighter.turn.ap,
                    spell_points: fighter.mana.points,
                    full_spell_points: profile.spell_points,
                    fate_points: fighter.fate,
                }),
                at: fighter.at,
                conditions: self.conditions(who, voice, sees_figures),
                plan: plan.filter(is_tellable),
            }
        };
        let mut rows: Vec<Row> =
            sight.visible().filter(|&who| scene.state[who].presence != Presence::Left).map(row).collect();
        let place =
            |who: Who| scene.state.order.iter().position(|&other| other == who).filter(|_| scene.state.is_fighting);
        rows.sort_by_key(|row| (std::cmp::Reverse(row.initiative), place(row.who)));
        Standings(rows)
    }

    fn conditions(&self, who: Who, voice: &Voice, with_figures: bool) -> Vec<String> {
        let (scene, roster) = (self.scene(), &self.roster);
        let (fighter, clock) = (&scene.state[who], scene.state.clock);
        if fighter.presence == Presence::Dead {
            return vec!["dead".into()];
        }
        let mut all: Vec<String> = (fighter.hits <= 0)
            .then(|| if fighter.bleeding > 0 { "dying" } else { "down" }.into())
            .into_iter()
            .collect();
        let known = fighter.statuses.iter().filter(|status| !status.secret || *voice == Voice::Gm);
        for status in known.filter(|status| with_figures || status.condition().is_some()) {
            let is_spent = scene.state.is_fighting && fighter.turn.stage == Stage::Resolved;
            let left = match status.until.map(|until| until - clock + i32::from(!is_spent)) {
                _ if !with_figures => String::new(),
                _ if status.from > clock => " (next round)".into(),
                Some(..=0) => " (ends this round)".into(),
                Some(rounds @ ..=ROUNDS_TOLD) => format!(" ({})", Time(rounds)),
                Some(rounds) => format!(" ({})", Time(rounds + (-rounds).rem_euclid(Unit::Minute.rounds()))),
                None => String::new(),
            };
            all.push(format!("{}{left}{}", status.label(roster), if status.secret { ", in secret" } else { "" }));
        }
        for grip in &fighter.grips {
            let by = if voice.sees(&self.live.controls, grip.holder) {
                format!(" by {}", roster.name(grip.holder))
            } else {
                String::new()
            };
            all.push(roster.condition_name(grip.condition).to_lowercase() + &by);
        }
        all.extend((fighter.choke < 0 && with_figures).then(|| format!("{} from choking", fighter.choke)));
        let bleeding = if with_figures { format!("bleeding {}", fighter.bleeding) } else { "bleeding".into() };
        all.extend((fighter.bleeding > 0).then_some(bleeding));
        all.extend((fighter.focus != Focus::Held).then(|| format!("focus {}", fighter.focus)));
        all.extend(
            Location::ALL[1..]
                .iter()
                .filter(|&&limb| fighter.wounds[limb as usize].blows > 0)
                .map(|&limb| format!("{limb} {}", if scene.is_maimed(who, limb) { "useless" } else { "hurt" })),
        );
        all.extend(
            Stat::ALL
                .iter()
                .zip(fighter.drained)
                .filter(|(_, lost)| *lost > 0 && with_figures)
                .map(|(stat, lost)| format!("-{lost} {}", stat.short())),
        );
        let arms = &roster.profile(who).arsenal.arms;
        all.extend(fighter.dropped.iter().map(|(arm, _)| format!("{} on the ground", arms[usize::from(*arm)].name)));
        all
    }

    /// The figures that a fighter takes back to his sheet.
    pub(crate) fn current(&self, who: Who) -> crate::character::Current {
        let (fighter, small) = (&self.scene().state[who], |figure: i32| Some(figure.clamp(0, u16::MAX.into()) as u16));
        crate::character::Current {
            hits: Some(fighter.hits),
            spell_points: small(fighter.mana.points),
            fate_points: small(fighter.fate),
            focus: fighter.focus,
        }
    }

    /// One fighter in full.
    pub(crate) fn look(&self, who: Who) -> String {
        let (scene, profile) = (self.scene(), self.roster.profile(who));
        let (fighter, arsenal, def) = (&scene.state[who], &profile.arsenal, scene.def::<Sum>(who));
        let mut lines = vec![
            format!(
                "{}, level {}: {} of {} hits, moves {}' an AP",
                self.roster.name(who),
                profile.level,
                fighter.hits,
                profile.hits,
                profile.movement
            ),
            format!("DEF {} = {def}; AR {}", def.total(), scene.armor::<i32>(who, None, Default::default())),
            format!(
                "Saves: {}",
                Stat::ALL
                    .iter()
                    .map(|&it| format!("{} {:+}", it.short(), scene.save_bonus::<i32>(who, it, None)))
                    .collect::<Vec<_>>()
                    .join(", ")
            ),
        ];
        let mut listed = |title: &str, items: Vec<String>| {
            lines.extend((!items.is_empty()).then(|| format!("{title}: {}", items.join(", "))))
        };
        listed(
            "In hand",
            fighter.hands.iter().flatten().map(|&arm| arsenal.arms[usize::from(arm)].name.to_string()).collect(),
        );
        for attack in &arsenal.attacks {
            let moves = attack
                .moves
                .iter()
                .map(|&with| &arsenal.moves[usize::from(with)])
                .filter(|it| !it.is_basic())
                .map(|it| it.name.to_string());
            let figures = [
                format!("AB {:+}", attack.ab.total()),
                format!("Base Damage {}", attack.damage.total()),
                format!("{} AP", attack.bma),
            ];
            listed(
                &attack.label(),
                figures.into_iter().chain(moves).chain(attack.effects.iter().map(ToString::to_string)).collect(),
            );
        }
        let counted = arsenal
            .supplies
            .iter()
            .zip(&fighter.stocks)
            .filter(|(it, _)| it.power.is_some() || it.count > 1 || it.daily);
        listed(
            "Supplies",
            counted
                .map(
                    |(it, stock)| {
                        if it.count == i32::MAX { it.name.to_string() } else { format!("{} {}", it.name, stock.left) }
                    },
                )
                .collect(),
        );
        for spell in profile.spellbook.spells.iter().map(|known| &known.spell) {
            let options = spell.options.keys().map(ToString::to_string);
            listed(
                &spell.name,
                [format!("CTN {}", spell.ctn), format!("{} SP", spell.sp)].into_iter().chain(options).collect(),
            );
        }
        listed(
            "Resists",
            profile
                .resists
                .iter()
                .map(|it| format!("takes {} from {}", it.takes, list(it.from.iter(), "or")))
                .collect(),
        );
        listed("Conditions", self.conditions(who, &Voice::Gm, true));
        let distance = |other| {
            Some(format!("{} {}'", self.roster.name(other), scene.distance(who, other).filter(|_| other != who)?))
        };
        listed("Distances", scene.state.present().filter_map(distance).collect());
        lines.iter().chain(&profile.notes).map(|line| format!("{line}\n")).collect()
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest =
            |of: fn(&Row) -> &str| self.0.iter().map(|row| of(row).chars().count()).max().unwrap_or(0).clamp(4, 30);
        let (names, sides) = (widest(|row| &row.name), widest(|row| &row.side));
        writeln!(f, "Init  {:names$}  {:sides$}     Hits  DEF  AR  AP     SP  Fate", "Name", "Side")?;
        for row in &self.0 {
            let mut line = format!(
                "{:>4}  {:names$}  {:sides$}",
                row.initiative.map_or(String::new(), |it| it.to_string()),
                row.name,
                row.side
            );
            if let Some(it) = &row.figures {
                let mana = if it.full_spell_points > 0 {
                    format!("{}/{}", it.spell_points, it.full_spell_points)
                } else {
                    String::new()
                };
                write!(
                    line,
                    "  {:>7}  {:>3}  {:>2}  {:>2}  {mana:>5}  {:>4}",
                    format!("{}/{}", it.hits, it.full_hits),
                    it.def,
                    it.ar,
                    it.ap,
                    it.fate_points
                )?;
            }
            let notes =
                row.at.map(|at| format!("at {at}")).into_iter().chain(row.conditions.clone()).chain(row.plan.clone());
            writeln!(f, "{}", format!("{line}  {}", notes.collect::<Vec<_>>().join("; ")).trim_end())?;
        }
        Ok(())
    }
}

impl Fight {
    /// The fight as a speaker may know it, with at most so many of the last events.
    pub(crate) fn as_json(&self, voice: &Voice, events: usize) -> serde_json::Value {
        let events = self.log(voice, events).into_iter().map(|event| {
            let actor = event.actor.map(|who| self.roster.name(who));
            json!({ "kind": event.kind, "round": event.round, "actor": actor, "text": event.text, "working": event.working })
        });
        json!({
            "name": self.live.name, "fighting": self.is_fighting(), "winner": self.winner(), "rounds": self.round(),
            "prompt": self.prompt_for(voice), "fighters": self.standings(voice), "events": events.collect::<Vec<_>>(),
        })
    }
}

/// As `novus play --json` prints it. [`Fight::save`] is what can be opened again.
impl Serialize for Fight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_json(&Voice::Gm, usize::MAX).serialize(serializer)
    }
}
