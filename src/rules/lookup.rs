//! Finding entries by name, for people.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use super::{
    CORE, Description, Effect, KATA, Kind, Line, Rules, STAND_INS, Spell, Style, Subject, describe::guide::GUIDES, mark,
};
use crate::text::{Id, Node, Value};

/// The keys of a spell that may be worked out from its form and not written.
const BUILT_KEYS: [&str; 3] = ["ctn", "sp", "cost"];

/// The id and the name of each section of figures.
pub(crate) const SECTIONS: [(&str, &str); 7] = [
    ("rolls", "Rolls"),
    ("character", "Character rules"),
    ("combat", "Combat rules"),
    ("map", "Map rules"),
    ("magic", "Magic rules"),
    ("treasure", "Treasure"),
    ("encounters", "Encounter checks"),
];

/// One entry of the rules, a term, a page of the guide, or a section of numbers. It serialises as
/// `novus rules --json` prints it.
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
    /// The entry in plain words.
    pub(crate) description: Description,
    #[serde(skip)]
    pub(crate) subject: Subject,
    /// It was found only because its name is spelled somewhat as the query is.
    #[serde(skip)]
    pub(crate) is_a_guess: bool,
}

impl RuleEntry {
    /// `move`, `spell`, `creature` and so on; `rule` for a section of numbers, `term` for a game term and `guide` for a
    /// page of them.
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

    /// Whether these words are its very id or name, or one of a term's other spellings.
    pub(crate) fn is_called(&self, words: &str) -> bool {
        let terms = GUIDES.values().filter_map(|guide| guide.terms.get(&*self.id)).filter(|_| self.kind == "term");
        let mut names = terms.flat_map(|term| term.aliases.iter().chain(&term.sought_as)).chain([&self.id, &self.name]);
        names.any(|name| Id::new(name) == Id::new(words))
    }

    /// Whether its name takes a `*`: it is ours, or a figure that it shows is.
    pub(crate) fn is_marked(&self) -> bool {
        let explains = matches!(self.subject, Subject::Term(_) | Subject::Guide(_));
        !explains && (self.origin == STAND_INS || self.description.has_stand_in())
    }
}

/// Something that can be found, before it is put in words.
pub(super) struct Listed<'a> {
    pub subject: Subject,
    pub name: &'a str,
    pub aliases: Vec<&'a str>,
    /// What the packs say of it, if it is in them.
    pub node: Option<&'a Node>,
}

impl Rules {
    /// The entry for one subject.
    pub(crate) fn look_up(&self, subject: &Subject) -> Option<RuleEntry> {
        self.listed().find(|listed| listed.subject == *subject).map(|listed| self.entry(&listed))
    }

    /// Each page of the guide by its name, with the terms that it explains.
    pub(crate) fn guides() -> impl Iterator<Item = (Subject, &'static str, Vec<Subject>)> {
        GUIDES.iter().map(|(id, guide)| {
            (Subject::Guide(id.clone()), &*guide.name, guide.terms.keys().cloned().map(Subject::Term).collect())
        })
    }

    pub(super) fn listed(&self) -> impl Iterator<Item = Listed<'_>> {
        let tree = &self.0.layers.tree;
        let entries = Kind::ALL.iter().flat_map(move |&kind| {
            tree.get(kind.key()).and_then(Node::table).into_iter().flatten().map(move |(id, node)| Listed {
                subject: Subject::Entry(kind, id.clone()),
                name: node.get("name").and_then(Node::text).unwrap_or(id),
                aliases: node.get("aliases").into_iter().flat_map(Node::items).filter_map(Node::text).collect(),
                node: Some(node),
            })
        });
        let sections = SECTIONS.iter().map(|&(id, name)| Listed {
            subject: Subject::Section(Id::new(id)),
            name,
            aliases: Vec::new(),
            node: tree.get(id),
        });
        let guides = Self::guides().map(|(subject, name, _)| Listed { subject, name, aliases: Vec::new(), node: None });
        let terms = GUIDES.values().flat_map(|guide| &guide.terms).map(|(id, term)| Listed {
            subject: Subject::Term(id.clone()),
            name: &term.name,
            aliases: term.aliases.iter().chain(&term.sought_as).map(String::as_str).collect(),
            node: None,
        });
        entries.chain(sections).chain(guides).chain(terms)
    }

    pub(super) fn entry(&self, Listed { subject, name, node, .. }: &Listed<'_>) -> RuleEntry {
        let layers = &self.0.layers;
        let origin = node.map_or(CORE, |node| layers.pack(node.place)).to_owned();
        let leaves = node.iter().flat_map(|node| node.leaves());
        let mut packs: IndexMap<_, _> = leaves.map(|(path, leaf)| (path, layers.pack(leaf.place).to_owned())).collect();
        if let Subject::Entry(Kind::Spell, id) = subject
            && let Some(spell) = self.spells().get(id)
        {
            packs.extend(BUILT_KEYS.map(|key| (key.to_owned(), self.origin_in_spell(spell, key).to_owned())));
        }

        let description = self.explain(subject);
        let mut fields = node.map(|node| self.fields(subject, node)).unwrap_or_default();
        for own in ["id", "name", "kind", "origin"] {
            fields.shift_remove(own);
        }
        if description.text.is_empty() {
            fields.insert("text".into(), description.prose().into());
        }
        fields.entry("text").or_insert_with(|| description.text.clone().into());
        RuleEntry {
            kind: subject.kind(),
            id: subject.id().to_string(),
            name: (*name).to_owned(),
            stand_ins: packs.iter().filter(|(_, pack)| *pack == STAND_INS).map(|(path, _)| path.clone()).collect(),
            origins: packs.into_iter().filter(|(_, pack)| *pack != origin).collect(),
            origin,
            fields,
            description,
            subject: subject.clone(),
            is_a_guess: false,
        }
    }

    fn explain(&self, subject: &Subject) -> Description {
        let term = |id: &Id| GUIDES.values().find_map(|guide| guide.terms.get(id));
        match subject {
            Subject::Entry(kind, id) => self.describe(*kind, id),
            Subject::Term(id) => term(id).map(|term| self.describe_term(term)).unwrap_or_default(),
            Subject::Guide(id) => GUIDES.get(id).map(|guide| self.describe_guide(guide)).unwrap_or_default(),
            Subject::Section(id) => self.describe_section(id),
        }
    }

    /// Each figure under the key that a pack sets it by.
    fn describe_section(&self, id: &Id) -> Description {
        let line = |(label, leaf): (String, &Node)| {
            let value = match &leaf.value {
                Value::Text(text) => text.clone(),
                _ => super::to_toml(&leaf.to_json()).to_string(),
            };
            Line { label, value: value + mark(self.0.layers.pack(leaf.place) == STAND_INS) }
        };
        Description {
            text: "These are the keys by which a pack sets these figures. The guide explains the rules that use them."
                .into(),
            details: self.node_at(id).into_iter().flat_map(Node::leaves).map(line).collect(),
            ..Description::default()
        }
    }

    /// The keys that the packs wrote, and those worked out from them.
    fn fields(&self, subject: &Subject, node: &Node) -> Map<String, Json> {
        let (book, id) = (self.book(), &**subject.id());
        let kind = if let Subject::Entry(kind, _) = subject { Some(*kind) } else { None };
        let Json::Object(mut fields) = (match (kind, id) {
            (Some(Kind::Spell), _) => self.spells().get(id).map_or(Json::Null, |spell| self.spell_json(spell)),
            (Some(kind), _) => book.as_json(kind, id),
            (None, _) => book.section_as_json(id),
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
        let mut json = json!(spell.empowered());
        let prices =
            self.book().casters.iter().map(|caster| (caster.id.to_string(), json!(caster.price_of(spell.cost))));
        json["prices"] = Json::Object(prices.collect());
        json["options"] = (spell.options.iter())
            .map(|(id, it)| {
                let repeats = it.per.is_some();
                json!({ "id": id, "name": it.label(), "ctn": it.ctn, "sp": it.sp, "repeats": repeats })
            })
            .collect();
        json
    }
}
