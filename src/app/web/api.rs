//! `/api/v1`. One list of operations gives both the routes and their OpenAPI description.

use std::sync::Arc;

use axum::{Json, Router, http::StatusCode, response::IntoResponse, routing::MethodFilter};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    App,
    call::{Answer, Call, Route, gm, open},
    openapi, stream,
    table::Deed,
};
use crate::{
    AttackChoice, Character, CheckOdds, Odds, Simulation,
    app::{Error, Result, store::Fights},
    fight::{Cast, Duel, Strike},
    magic::Request,
    play::Rolled,
    text::Id,
};

pub(super) const MOST_FIGHTS: u64 = 1_000_000;
/// A simulation that takes longer reports the fights that it has played.
const LONGEST_SIMULATION: std::time::Duration = std::time::Duration::from_secs(30);

pub(super) struct Operation {
    pub method: &'static str,
    pub path: &'static str,
    pub summary: &'static str,
    pub route: Route,
    pub body: Option<fn() -> schemars::Schema>,
    /// The keys of the answer that may be relied on, each as `name:type`.
    pub gives: &'static str,
}

macro_rules! operations {
    ($($method:ident $path:literal $(($body:ty))? => $route:expr, $summary:literal, $gives:expr;)+) => {
        pub(super) const OPERATIONS: &[Operation] = &[$(Operation {
            method: stringify!($method), path: $path, summary: $summary, route: $route, gives: $gives,
            body: operations!(@body $($body)?),
        }),+];
    };
    (@body) => { None };
    (@body $body:ty) => { Some(|| schemars::schema_for!($body)) };
}

const SHEET: &str = "name:string level:integer cp:object stats:object hits:integer def:integer ar:integer initiative:integer \
    spell_points:integer skills:object attacks:array spells:array purchases:array problems:array explain:object";
const STORED: &str = "id:string revision:integer text:string sheet:object";
const ODDS: &str = "success:number hit:number mean_damage:number mean_attacks_to_drop:number? damage:array conditions:array error_bound:number";
const TABLE: &str = "fighting:boolean winner:string? rounds:integer prompt:string prompt_id:string? choices:array fighters:array events:array";

operations! {
    get "/rules" => open(rules), "Search the rules by `query`; `stand_ins=true` keeps only what rests on one", "entries:array";
    get "/schemas/{id}" => open(schema), "The JSON Schema of `character`, `encounter` or `pack` files", "title:string";
    get "/characters" => open(list), "List the stored characters", "characters:array";
    post "/characters"(Text) => open(create), "Store a character", STORED;
    get "/characters/{id}" => open(stored), "A stored character, with its sheet at `level` or the highest", STORED;
    put "/characters/{id}"(Revised) => open(revise), "Replace a character, if nobody else has since `revision`", STORED;
    delete "/characters/{id}" => open(delete), "Move a character to the bin, from which the app can bring it back", "id:string";
    post "/check"(Text) => open(check), "Check a character without storing it", "problems:array open_choices:array";
    post "/sheet"(Text) => open(sheet), "A character's sheet, without storing it", SHEET;
    post "/roll"(Roll) => open(roll), "Roll 2d10; with a `tn`, also `success`, `boons` and `snags`", "total:integer nova:boolean faces:array text:string";
    post "/attack"(Attack) => open(attack), "Make one attack", "total:integer def:integer hit:boolean damage:integer save:object? conditions:array events:array";
    post "/cast"(Spell) => open(cast), "Cast one spell", "ctn:integer sp:integer total:integer success:boolean boons:integer events:array";
    post "/odds/check"(Roll) => open(check_odds), "The exact chances of a roll against `tn`", "success:number boon:number snag:number error_bound:number";
    post "/odds/attack"(Attack) => open(attack_odds), "The exact chances of an attack", ODDS;
    post "/odds/cast"(Spell) => open(cast_odds), "The exact chances of a spell", ODDS;
    post "/simulate"(Simulate) => gm(simulate).simulating(), "Play an encounter many times", "fights:integer wins:object draws:integer mean_rounds:number attacks:integer fighters:array";
    post "/join"(Join) => open(join), "Trade the invitation's key for a player's own", "id:string key:string";
    get "/tables" => open(tables), "List the tables", "tables:array";
    post "/tables"(NewTable) => gm(open_table), "Open a table", "id:string";
    get "/tables/{id}" => open(table), "A table as the caller may know it, with its last 100 events", TABLE;
    get "/tables/{id}/events" => open(events), "The same as server-sent events, one whenever it changes", "";
    post "/tables/{id}/commands"(Command) => open(command), "Give a command of `novus play`", "text:string";
    get "/openapi.json" => open(describe), "This description", "openapi:string paths:object";
}

pub(super) fn routes() -> Router<Arc<App>> {
    OPERATIONS.iter().fold(Router::new(), |router, it| {
        let method = match it.method {
            "get" => MethodFilter::GET,
            "put" => MethodFilter::PUT,
            "delete" => MethodFilter::DELETE,
            _ => MethodFilter::POST,
        };
        router.route(&format!("/api/v1{}", it.path), it.route.on(method))
    })
}

macro_rules! bodies {
    ($(struct $name:ident { $($fields:tt)* })+) => {
        $(#[derive(Deserialize, JsonSchema)] #[serde(deny_unknown_fields)] struct $name { $($fields)* })+
    };
}

bodies! {
    struct Text {
        /// A character's TOML.
        text: String,
    }
    struct Revised {
        /// The character's new TOML.
        text: String,
        /// The revision that it was made from.
        revision: i64,
    }
    struct Roll {
        #[serde(default)]
        bonus: i16,
        tn: Option<i16>,
        /// The faces of real dice, in the order rolled.
        dice: Option<Vec<u8>>,
        seed: Option<u64>,
    }
    struct Attack {
        /// A stored character's id, a ready-made one's file name, or (for the GM) a creature's id.
        attacker: String,
        /// The same.
        target: String,
        skill: Option<String>,
        weapon: Option<String>,
        #[serde(rename = "move")]
        with: Option<String>,
        /// In feet.
        range: Option<u16>,
        /// Each as `ID` or `ID=POINTS`.
        #[serde(default)]
        boons: Vec<String>,
        dice: Option<Vec<u8>>,
        seed: Option<u64>,
    }
    struct Spell {
        /// A stored character's id, or a ready-made one's file name.
        caster: String,
        spell: String,
        /// Casting Options, each as `ID` or `ID=N`.
        #[serde(default)]
        options: Vec<String>,
        target: Option<String>,
        dice: Option<Vec<u8>>,
        seed: Option<u64>,
    }
    struct Simulate {
        /// An encounter's TOML. A stored character is the member `ID.toml`.
        encounter: String,
        /// 1 to 1,000,000; 10,000 if left out. After 30 seconds, those played so far are reported.
        fights: Option<u64>,
        seed: Option<u64>,
    }
    struct Join {
        name: String,
    }
    struct NewTable {
        /// An encounter's TOML; left out, the table starts empty.
        encounter: Option<String>,
        /// Given before anyone can look, such as `hide foes`.
        #[serde(default)]
        commands: Vec<String>,
    }
    struct Command {
        command: String,
        /// Any text that is unique to this request. One that has been applied is not applied again.
        #[serde(default)]
        request: String,
        /// The `prompt_id` that this answers. If that prompt has passed, the command is refused.
        #[serde(default)]
        prompt_id: String,
    }
}

fn give(value: impl serde::Serialize) -> Answer {
    Ok(Json(value).into_response())
}

fn dice(typed: &Option<Vec<u8>>, seed: Option<u64>) -> crate::Dice {
    typed.clone().map(crate::Dice::typed).or(seed.map(crate::Dice::seeded)).unwrap_or_else(crate::Dice::random)
}

impl Call {
    /// Creatures' figures are the GM's to reveal.
    pub(super) fn search(&self, query: &str) -> Vec<crate::RuleEntry> {
        let mut entries = self.rules.search(query);
        entries.retain(|entry| self.is_gm() || entry.kind() != "creature");
        entries
    }

    /// A player's name, and a key of his own.
    pub(super) fn join(&self, name: &str) -> Result<crate::app::store::Key> {
        let name = name.trim().to_owned();
        if self.player().is_some() || !(1..=60).contains(&name.chars().count()) {
            return Err(Error::Refused("give a name of up to 60 letters, and join only once".into()));
        }
        self.app.change_keys(move |keys| keys.cut("player", &name))
    }

    /// A table's own name may give its foes away, so players get its number.
    pub(super) fn table_title(&self, number: i64, name: &str) -> String {
        if self.is_gm() && !name.is_empty() { name.to_owned() } else { format!("Table {number}") }
    }
}

fn rules(call: &Call) -> Answer {
    let mut entries = call.search(call.query.get("query"));
    entries.retain(|entry| call.query.get("stand_ins") != "true" || !entry.stand_ins().is_empty());
    give(json!({ "entries": entries }))
}

fn schema(call: &Call) -> Answer {
    give(crate::schema::of(call.id.trim_end_matches(".json").parse().map_err(|_| Error::Missing("format"))?))
}

fn list(call: &Call) -> Answer {
    give(json!({ "characters": call.characters()?.into_iter().filter(|it| !it.deleted).collect::<Vec<_>>() }))
}

fn show(call: &Call, id: &str) -> Answer {
    let stored = Some(call.stored(id, None)?).filter(|it| !it.listed.deleted).ok_or(Error::Missing("character"))?;
    let character = stored.character()?;
    let level = if call.query.has("level") { super::call::read(call.query.get("level"))? } else { character.level() };
    let sheet = character.sheet_at(&call.rules, level).ok_or(Error::Missing("level"))?;
    give(json!({ "id": id, "revision": stored.listed.revision, "text": stored.text, "sheet": sheet }))
}

fn create(call: &Call) -> Answer {
    let id = call.create(&call.json::<Text>()?.text.parse()?, "Imported")?;
    Ok((StatusCode::CREATED, show(call, &id)?).into_response())
}

fn stored(call: &Call) -> Answer {
    show(call, &call.id)
}

fn revise(call: &Call) -> Answer {
    let (Revised { text, revision }, old) = (call.json()?, call.own()?);
    if revision != old.listed.revision {
        return Err(Error::Conflict(format!("the character is at revision {}, not {revision}", old.listed.revision)));
    }
    call.save(&old, Some(revision), &text.parse()?, "Replaced through the API".into())?;
    show(call, &call.id)
}

fn delete(call: &Call) -> Answer {
    call.set_deleted(true).and_then(|()| give(json!({ "id": call.id })))
}

fn check(call: &Call) -> Answer {
    let sheet = call.json::<Text>()?.text.parse::<Character>()?.sheet(&call.rules);
    give(json!({ "problems": sheet.problems, "open_choices": sheet.open_choices }))
}

fn sheet(call: &Call) -> Answer {
    give(call.json::<Text>()?.text.parse::<Character>()?.sheet(&call.rules))
}

fn roll(call: &Call) -> Answer {
    let it: Roll = call.json()?;
    give(Rolled::new(&call.rules, &dice(&it.dice, it.seed).roll()?, it.bonus.into(), it.tn.map(i32::from), false))
}

fn check_odds(call: &Call) -> Answer {
    let it: Roll = call.json()?;
    give(CheckOdds::new(&call.rules, it.bonus.into(), it.tn.ok_or(Error::Unreadable("give a `tn`".into()))?.into()))
}

impl Attack {
    fn ready(&self, call: &Call) -> Result<(Duel, Strike)> {
        let mut duel = Duel::new(&call.combatant(&self.attacker)?, Some(&call.combatant(&self.target)?));
        let [skill, weapon, with] = [&self.skill, &self.weapon, &self.with].map(|it| it.as_deref().map(Id::new));
        let manner = Strike { range: self.range, ..Strike::default() };
        let strike =
            duel.ready(&AttackChoice { skill, weapon, with, manner, foe_off_hand: true, ..AttackChoice::default() });
        Ok((duel, strike.map_err(Error::Refused)?))
    }
}

fn attack(call: &Call) -> Answer {
    let it: Attack = call.json()?;
    let (mut duel, strike) = it.ready(call)?;
    give(duel.attack(strike, &mut dice(&it.dice, it.seed), &it.boons)?)
}

fn attack_odds(call: &Call) -> Answer {
    let (duel, strike) = call.json::<Attack>()?.ready(call)?;
    give(Odds::of_strike(duel.scene(), Duel::ACTOR, &strike))
}

impl Spell {
    fn ready(&self, call: &Call) -> Result<(Duel, Cast)> {
        let target = self.target.as_ref().map(|who| call.combatant(who)).transpose()?;
        let (duel, mut request) =
            (Duel::new(&call.combatant(&self.caster)?, target.as_ref()), Request::known(&self.spell));
        self.options.iter().try_for_each(|option| request.add_option(option)).map_err(Error::Unreadable)?;
        let cast = duel.ready_cast(&request, false).map_err(Error::Refused)?;
        Ok((duel, cast))
    }
}

fn cast(call: &Call) -> Answer {
    let it: Spell = call.json()?;
    let (mut duel, cast) = it.ready(call)?;
    give(duel.cast(cast, &mut dice(&it.dice, it.seed), &[])?)
}

fn cast_odds(call: &Call) -> Answer {
    let (duel, cast) = call.json::<Spell>()?.ready(call)?;
    give(Odds::of_cast(duel.scene(), Duel::ACTOR, &cast))
}

fn simulate(call: &Call) -> Answer {
    let (it, start): (Simulate, _) = (call.json()?, std::time::Instant::now());
    let fights = Some(it.fights.unwrap_or(10_000)).filter(|fights| (1..=MOST_FIGHTS).contains(fights));
    let simulation = Simulation::new(
        fights.ok_or_else(|| Error::Unreadable(format!("a simulation is of 1 to {MOST_FIGHTS} fights")))?,
    );
    let go_on = |_| call.is_awaited() && start.elapsed() < LONGEST_SIMULATION;
    give(
        simulation
            .seed(it.seed.unwrap_or_else(|| rand::random::<u32>().into()))
            .run_while(&call.encounter(&it.encounter)?, go_on),
    )
}

fn join(call: &Call) -> Answer {
    let key = call.join(&call.json::<Join>()?.name)?;
    give(json!({ "id": key.id, "key": key.secret }))
}

fn tables(call: &Call) -> Answer {
    let open = call.app.store.read(|db| Fights(db).list())?.into_iter().filter(|it| !it.deleted);
    give(
        json!({ "tables": Value::from_iter(open.map(|it| json!({ "id": it.id, "name": call.table_title(it.number, &it.name) }))) }),
    )
}

fn open_table(call: &Call) -> Answer {
    let it: NewTable = call.json()?;
    Ok((StatusCode::CREATED, give(json!({ "id": call.open_table(it.encounter.as_deref(), &it.commands)? }))?)
        .into_response())
}

fn table_json(call: &Call) -> Result<Value> {
    call.view(|seated, voice| {
        let (fight, mut json) = (&seated.fight, seated.fight.as_json(voice, 100));
        json["name"] = call.table_title(seated.number, &fight.live.name).into();
        json["prompt_id"] =
            seated.prompt_id().filter(|_| fight.waits_for().who().is_some_and(|who| voice.speaks_for(who))).into();
        json["choices"] = fight.choices_for(voice, false).into_iter().map(|choice| choice.command).collect();
        json
    })
}

fn table(call: &Call) -> Answer {
    give(table_json(call)?)
}

fn events(call: &Call) -> Answer {
    stream::follow_table(call, |call| table_json(call).map(|json| json.to_string()))
}

fn command(call: &Call) -> Answer {
    let it: Command = call.json()?;
    give(json!({ "text": call.act(&it.request, &it.prompt_id, |_, _| Ok(Deed::Command(it.command.clone())))? }))
}

fn describe(_: &Call) -> Answer {
    give(openapi::document())
}
