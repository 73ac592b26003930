//! Bringing a saved fight up from an older format. It works on the JSON alone, so the engine's types are free to move.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Parts, Sealed, history::Damaged};
use crate::text::name;

/// Takes the parts through each format in turn, up to the present one.
pub(super) fn upgrade(mut parts: Parts) -> Result<Parts, Damaged> {
    if parts.format == 1 {
        parts = from_format_1(parts)?;
    }
    Ok(parts)
}

/// In format 1 a step held the whole state, and its log as sentences.
#[derive(Deserialize)]
struct WholeStep {
    state: Map<String, Value>,
    events: Vec<Value>,
    #[serde(default)]
    by: Option<u16>,
    #[serde(default)]
    secret: bool,
    #[serde(default)]
    hidden: Vec<u16>,
    /// The secret conditions and modifiers then in force: on whom, and by what name.
    #[serde(default)]
    secrets: Vec<(u16, String)>,
}

/// A name that was past today's limits, and what it has been cut to.
type Renaming = (String, String);

fn from_format_1(parts: Parts) -> Result<Parts, Damaged> {
    let mut roster: Value = parts.roster.ok_or(Damaged::Mismatched)?.open()?;
    let renamings = tidy_names(&mut roster);

    let mut steps: Vec<Sealed> = Vec::new();
    let mut before: Option<Value> = None;
    for sealed in parts.steps {
        let mut old: WholeStep = sealed.open()?;
        let after = snapshot(std::mem::take(&mut old.state));
        let patch = before.map(|before| json_patch::diff(&after, &before));
        let entries: Vec<Value> = old.events.iter().map(|event| log_entry(event, &old.secrets, &renamings)).collect();
        steps.push(Sealed::of(&json!({
            "entries": entries, "by": old.by, "secret": old.secret, "hidden": old.hidden, "patch": patch,
        })));
        before = Some(after);
    }

    let mut table: Value = parts.live.open()?;
    for pending in items(&mut table, "pending").filter_map(Value::as_object_mut) {
        pending.insert("since".into(), steps.len().into());
        if let Some(command) = pending.get("task").and_then(|task| task.get("command")) {
            let unread = json!({ "text": command["text"], "viewer": command["voice"], "secret": command["secret"] });
            pending.insert("task".into(), json!({ "unread": unread }));
        }
    }
    let present = json!({ "table": table, "now": before.ok_or(Damaged::Mismatched)?, "standing": steps.len() });
    Ok(Parts { format: 2, roster: Some(Sealed::of(&roster)), live: Sealed::of(&present), kept: 0, steps })
}

fn items<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Format 1 had no limits on a name.
fn tidy_names(roster: &mut Value) -> Vec<Renaming> {
    let mut renamings = Vec::new();
    let mut tidy = |stored: &mut Value| {
        if let Value::String(old) = stored
            && name::check(old).is_err()
        {
            let new = name::tidy(old);
            renamings.push((std::mem::replace(old, new.clone()), new));
        }
    };
    items(roster, "sides").for_each(&mut tidy);
    for list in ["seats", "profiles"] {
        items(roster, list).filter_map(|item| item.get_mut("name")).for_each(&mut tidy);
    }
    renamings
}

/// Format 1 did not keep what tactics had in mind.
fn snapshot(mut state: Map<String, Value>) -> Value {
    let fighters = match state.remove("fighters") {
        Some(Value::Array(fighters)) => fighters,
        _ => Vec::new(),
    };
    let by_seat: Map<String, Value> =
        fighters.into_iter().enumerate().map(|(seat, fighter)| (seat.to_string(), fighter)).collect();
    json!({ "state": state, "fighters": by_seat, "memory": { "intentions": {}, "marks": {} } })
}

fn log_entry(event: &Value, secrets: &[(u16, String)], renamings: &[Renaming]) -> Value {
    let round = &event["round"];
    // Fights are counted by this one.
    if event["kind"] == "round" && *round == 0 {
        return json!({ "round": round, "news": "initiative-called" });
    }
    let concerns = |who: u16| event["actor"] == who || event["other"] == who;
    let secrets: Vec<&String> = secrets.iter().filter(|(who, _)| concerns(*who)).map(|(_, name)| name).collect();
    let mut event = event.clone();
    for key in ["text", "working"] {
        if let Some(Value::String(words)) = event.get_mut(key) {
            for (old, new) in renamings {
                *words = words.replace(old, new);
            }
        }
    }
    json!({ "round": round, "news": { "sentence": { "event": event, "secrets": secrets } } })
}
