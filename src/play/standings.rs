//! The fighters and their figures, as one viewer may know them.

use std::{cmp::Reverse, fmt};

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Fight, Mark, Viewer};
use crate::{
    fight::{EventKind, Point, Presence, Scene, Stage, Who},
    rules::{ArmorCounts, Aspect, Condition},
};

/// What may be withheld about a fighter.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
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

/// One fighter. His figures are left out if they are withheld.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "Fighter")]
pub(crate) struct Row {
    #[serde(skip)]
    pub who: Who,
    /// The word for him in a typed command.
    #[serde(rename = "id")]
    pub handle: String,
    pub name: String,
    pub side: String,
    pub initiative: Option<i32>,
    pub standing: bool,
    #[serde(flatten)]
    pub figures: Option<Figures>,
    pub at: Option<Point>,
    /// With the time that each has left.
    #[schemars(with = "Vec<String>")]
    pub conditions: Vec<Mark>,
    /// What he has declared and not yet done.
    pub plan: Option<String>,
}

/// Everyone that a viewer can see, in the order that they act.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Standings(pub Vec<Row>);

/// A fight, as one viewer may know it.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct FightView {
    pub name: String,
    fighting: bool,
    winner: Option<String>,
    rounds: i32,
    prompt: String,
    fighters: Vec<Row>,
    events: Vec<EventView>,
}

/// One line of the log.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "Event")]
struct EventView {
    /// More kinds may be added.
    #[schemars(with = "String")]
    kind: EventKind,
    round: i32,
    /// The name of the fighter whom it is about.
    actor: Option<String>,
    text: String,
    /// The arithmetic, with `*` on each stand-in.
    working: String,
}

impl Fight {
    pub(crate) fn standings(&self, viewer: &Viewer) -> Standings {
        let state = self.scene().state;
        let known_state = self.state_known_to(viewer);
        let known = Scene { state: &known_state, ..self.scene() };
        let names = self.names(viewer);
        let on_the_board = self.seen_by(viewer).filter(|&who| state[who].presence != Presence::Left);
        let mut rows: Vec<Row> = on_the_board.map(|who| self.row(known, who, names.handle(who), viewer)).collect();
        let place = |who: Who| state.order.iter().position(|&other| other == who).filter(|_| state.is_fighting);
        rows.sort_by_cached_key(|row| (Reverse(row.initiative), place(row.who)));
        Standings(rows)
    }

    /// `known` is the scene as far as the viewer knows it.
    fn row(&self, known: Scene<'_>, who: Who, handle: String, viewer: &Viewer) -> Row {
        let state = self.scene().state;
        let fighter = &state[who];
        let rolled = fighter.ip.filter(|_| state.is_fighting && fighter.is_present());
        let is_surprised_unawares = fighter.totals.has(Condition::Surprised) && self.hides_surprise_from(viewer);
        let surprise = self.roster.condition_modifier(Condition::Surprised, Aspect::Initiative);
        let unseen_surprise = if is_surprised_unawares { surprise } else { 0 };
        let has_plan = fighter.turn.stage == Stage::Declared && fighter.can_act();
        Row {
            who,
            handle,
            name: self.roster.name(who).into(),
            side: self.roster.sides[self.roster.side_of(who)].clone(),
            initiative: rolled.map(|rolled| if state.round > 0 { fighter.turn.ip - unseen_surprise } else { rolled }),
            standing: fighter.is_standing(),
            figures: self.are_figures_seen(who, viewer).then(|| Self::figures(known, who)),
            at: fighter.at,
            conditions: self.marks(who, viewer),
            plan: if has_plan { self.describe_plan(who, &fighter.turn.plan, viewer) } else { None },
        }
    }

    fn figures(scene: Scene<'_>, who: Who) -> Figures {
        let fighter = &scene.state[who];
        let profile = scene.roster.profile(who);
        Figures {
            hits: fighter.hits,
            full_hits: scene.full_hits(who),
            def: scene.def(who),
            ar: scene.armor(who, None, ArmorCounts::Whole),
            ap: fighter.turn.ap,
            spell_points: fighter.mana.points,
            full_spell_points: profile.spell_points,
            fate_points: fighter.fate,
        }
    }

    /// The fight as a viewer may know it, with at most so many of the last events.
    pub(crate) fn view(&self, viewer: &Viewer, most_events: usize) -> FightView {
        let events = self.log(viewer, most_events).into_iter().map(|event| EventView {
            kind: event.kind,
            round: event.round,
            actor: event.actor.map(|who| self.roster.name(who).into()),
            text: event.text,
            working: event.working,
        });
        FightView {
            name: self.name().into(),
            fighting: self.is_fighting(),
            winner: self.winner().map(Into::into),
            rounds: self.round(),
            prompt: self.prompt_with_hints(viewer),
            fighters: self.standings(viewer).0,
            events: events.collect(),
        }
    }
}

/// As `novus play --json` prints it. [`Fight::save`] is what can be opened again.
impl Serialize for Fight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.view(&Viewer::Gm, usize::MAX).serialize(serializer)
    }
}

impl Figures {
    fn columns(&self) -> String {
        let hits = format!("{}/{}", self.hits, self.full_hits);
        let spell_points = match self.full_spell_points {
            ..=0 => String::new(),
            full => format!("{}/{full}", self.spell_points),
        };
        let Self { def, ar, ap, fate_points, .. } = self;
        format!("  {hits:>7}  {def:>3}  {ar:>2}  {ap:>2}  {spell_points:>5}  {fate_points:>4}")
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width_of = |column: fn(&Row) -> &str| {
            let widest = self.0.iter().map(|row| column(row).chars().count()).max();
            widest.unwrap_or(0).clamp(4, 30)
        };
        let names = width_of(|row| &row.name);
        let sides = width_of(|row| &row.side);
        writeln!(f, "Init  {:names$}  {:sides$}     Hits  DEF  AR  AP     SP  Fate", "Name", "Side")?;
        for row in &self.0 {
            let initiative = row.initiative.map(|ip| ip.to_string()).unwrap_or_default();
            let figures = row.figures.as_ref().map(Figures::columns).unwrap_or_default();
            let mut notes: Vec<String> = row.at.iter().map(|at| format!("at {at}")).collect();
            notes.extend(row.conditions.iter().map(Mark::to_string).chain(row.plan.clone()));
            let line =
                format!("{initiative:>4}  {:names$}  {:sides$}{figures}  {}", row.name, row.side, notes.join("; "));
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
