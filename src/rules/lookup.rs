//! Finding entries by name, for people.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::{Effect, KATA, Kind, Rules, STAND_INS, Spell, Style};
use crate::text::{Id, Node, likeness};

const SECTIONS: [(&str, &str); 6] = [
    ("rolls", "Rolls"),
    ("character", "Character rules"),
    ("combat", "Combat rules"),
    ("magic", "Magic rules"),
    ("treasure", "Treasure"),
    ("encounters", "Encounter checks"),
];

/// One entry of the rules, or one section of their numbers. It serialises as `novus rules --json` prints it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct RuleEntry {
    kind: &'static str,
    id: String,
    name: String,
    origin: String,
    #[serde(flatten)]
    pub(crate) fields: Map<String, Json>,
    /// The keys whose values come from another pack than the entry does.
    pub(crate) origins: IndexMap<String, String>,
    stand_ins: Vec<String>,
}

impl RuleEntry {
    /// `move`, `spell`, `creature` and so on; `rule` for a section of numbers.
    pub fn kind(&self) -> &str {
        self.kind
    }

    /// Its permanent id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its printed name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The pack that introduced it.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// Its keys whose values are stand-ins.
    pub fn stand_ins(&self) -> &[String] {
        &self.stand_ins
    }
}

struct Listed<'a> {
    kind: Option<Kind>,
    id: &'a str,
    name: &'a str,
    node: &'a Node,
}

impl Listed<'_> {
    /// 3 for its very name, 2 for part of it or its kind, and up to 1 for a slip.
    fn score(&self, query: &str) -> Option<f64> {
        let aliases = self.node.get("aliases").into_iter().flat_map(Node::items).filter_map(Node::text);
        let mut names: Vec<Id> = [self.id, self.name].into_iter().chain(aliases).map(Id::new).collect();
        if self.kind.is_none() {
            names.extend(self.node.table().into_iter().flat_map(IndexMap::keys).cloned());
        }
        let of_name = |name: &Id| match name {
            name if &**name == query => Some(3.0),
            name if name.contains(query) => Some(2.0),
            name => name.split_terminator('-').chain([&**name]).filter_map(|it| likeness(query, it)).reduce(f64::max),
        };
        let of_kind = self.kind.filter(|kind| [kind.id(), kind.key()].contains(&query)).map(|_| 3.0);
        let school = |school: &Node| school.text() == Some(query) && self.kind == Some(Kind::Spell);
        let of_school = self.node.get("schools").filter(|list| list.items().iter().any(school)).map(|_| 2.0);
        names.iter().filter_map(of_name).chain(of_kind).chain(of_school).reduce(f64::max)
    }
}

impl Rules {
    /// The entries that match a name, a part of one, a kind or a School, best first. Near misses are given only when
    /// nothing matches outright. An empty query lists everything.
    pub fn search(&self, query: &str) -> Vec<RuleEntry> {
        let query = Id::new(query);
        let query = query.split().0;
        let score = |listed: &Listed<'_>| if query.is_empty() { Some(2.0) } else { listed.score(query) };
        let mut found: Vec<_> = self.listed().filter_map(|listed| Some((score(&listed)?, listed))).collect();
        found.sort_by(|a, b| {
            b.0.total_cmp(&a.0).then_with(|| {
                let whole = |listed: &Listed<'_>| likeness(query, listed.id).filter(|_| a.0 < 2.0).unwrap_or(0.0);
                whole(&b.1).total_cmp(&whole(&a.1))
            })
        });
        let best = found.first().map_or(0.0, |(score, _)| *score);
        found.retain(|(score, _)| *score >= if best >= 2.0 { 2.0 } else { best - 0.1 });
        found.iter().map(|(_, listed)| self.entry(listed)).collect()
    }

    fn listed(&self) -> impl Iterator<Item = Listed<'_>> {
        let tree = &self.0.layers.tree;
        let entries = Kind::ALL.iter().flat_map(move |&kind| {
            tree.get(kind.key()).and_then(Node::table).into_iter().flatten().map(move |(id, node)| Listed {
                kind: Some(kind),
                id,
                name: node.get("name").and_then(Node::text).unwrap_or(id),
                node,
            })
        });
        entries
            .chain(SECTIONS.iter().filter_map(|&(id, name)| Some(Listed { kind: None, id, name, node: tree.get(id)? })))
    }

    fn entry(&self, &Listed { kind, id, name, node }: &Listed<'_>) -> RuleEntry {
        let layers = &self.0.layers;
        let origin = layers.pack(node.place).to_owned();
        let packs = node.leaves().into_iter().map(|(path, leaf)| (path, layers.pack(leaf.place).to_owned()));
        let packs: IndexMap<_, _> = packs.collect();
        let mut fields = self.fields(kind, id, node);
        for own in ["id", "name", "kind", "origin"] {
            fields.shift_remove(own);
        }
        RuleEntry {
            kind: kind.map_or("rule", Kind::id),
            id: id.to_owned(),
            name: name.to_owned(),
            stand_ins: packs.iter().filter(|(_, pack)| *pack == STAND_INS).map(|(path, _)| path.clone()).collect(),
            origins: packs.into_iter().filter(|(_, pack)| *pack != origin).collect(),
            origin,
            fields,
        }
    }

    /// The keys that the packs wrote, and those worked out from them.
    fn fields(&self, kind: Option<Kind>, id: &str, node: &Node) -> Map<String, Json> {
        let book = self.book();
        let Json::Object(mut fields) = (match (kind, id) {
            (Some(Kind::Spell), _) => self.spells().get(id).map_or(Json::Null, |spell| self.spell_json(spell)),
            (Some(kind), _) => book.as_json(kind, id),
            (None, "rolls") => json!(book.rolls),
            (None, "character") => json!(book.character),
            (None, "combat") => json!(book.combat),
            (None, "treasure") => json!(book.treasure),
            (None, "encounters") => json!(book.encounters),
            (None, _) => json!(book.magic),
        }) else {
            return Map::new();
        };
        let always =
            |key: &str| kind == Some(Kind::Spell) || (kind == Some(Kind::Move) && ["ab", "def"].contains(&key));
        fields.retain(|key, value| !value.is_null() && (always(key) || node.get(&Id::new(key)).is_some()));
        let effects = fields.get("effects").and_then(|json| serde_json::from_value::<Vec<Effect>>(json.clone()).ok());
        if let Some(effects) = effects {
            fields.insert("effects".into(), effects.iter().map(ToString::to_string).collect());
        }
        match kind {
            Some(Kind::Style) => {
                fields.extend(book.styles.get(id).map(|style| ("moves".into(), self.prices_in(style))))
            }
            Some(Kind::Move) => {
                let styles = book.styles.iter().filter(|style| style.moves.has(id));
                fields.insert("styles".into(), styles.map(|style| style.id.to_string()).collect());
            }
            _ => {}
        }
        fields
    }

    fn prices_in(&self, style: &Style) -> Json {
        let book = self.book();
        let line = |id: &Id| {
            let name = match id.split() {
                (KATA, Some(weapon)) => format!("Weapon Kata: {}", book.weapons.get(weapon)?.name),
                _ => book.moves.get(id)?.name.to_string(),
            };
            Some(json!({ "id": id, "name": name, "cost": (book.base_price(id)? - book.discount(style, id)).max(0) }))
        };
        style.moves.iter().filter_map(line).collect()
    }

    fn spell_json(&self, spell: &Spell) -> Json {
        let mut json = json!(spell);
        let prices =
            self.book().casters.iter().map(|caster| (caster.id.to_string(), json!(caster.price_of(spell.cost))));
        json["prices"] = Json::Object(prices.collect());
        json["options"] = (spell.options.iter())
            .map(|(id, it)| json!({ "id": id, "name": it.label(), "ctn": it.ctn, "sp": it.sp, "repeats": it.per.is_some() }))
            .collect();
        json
    }
}
