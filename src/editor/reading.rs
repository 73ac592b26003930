//! Making a form's controls, from a shape, the value that the rules have, and whatever has been typed over it.

use std::sync::LazyLock;

use indexmap::IndexSet;
use serde_json::{Map, Value as Json, json};

use super::{
    Adding, Body, Control, Field, Label, Menu, Row, Rows, Typed, Typing,
    notation::Notation,
    shape::{Presence, Record, Shape},
};
use crate::text::{DASHES, Id, LARGEST_FIGURE};

const MOST_ROWS: usize = 100;
const LONGEST_LINE: usize = 200;
const LONGEST_PARAGRAPH: usize = 20_000;
/// The token of a part that is either there or not, such as a Save.
const PRESENT: &str = "on";
/// No id has this in it, so no new row can be taken for an old one.
pub(super) const NEW: char = '_';
/// What a box is given in place of a figure that could not be read.
pub(super) const DOUBT: &str = "?";
/// The key by which an effect keeps its mark in a pack of the GM's.
pub(super) const STAND_IN: &str = "stand_in";

/// For a row whose value has no name in it.
static ROW_NAME: LazyLock<Label> = LazyLock::new(|| Label { words: "Name".into(), ..Label::default() });

/// One place on a form.
#[derive(Clone, Copy)]
pub(super) struct Question<'a> {
    pub name: &'a str,
    pub label: &'static Label,
    pub presence: &'a Presence,
    /// Null for something new.
    pub given: &'a Json,
    pub typed: &'a Typed,
}

/// What a control is, and what it comes to.
type Answer = (Body, Result<Json, String>);

/// A value as it stands in a field.
fn text_of(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        _ => String::new(),
    }
}

/// Whether a value says no more than leaving its key out does.
pub(super) fn is_unsaid(value: &Json, presence: &Presence) -> bool {
    let is_empty = *value == json!([]) || *value == json!({}) || *value == false;
    match presence {
        Presence::Required => false,
        Presence::Optional => value.is_null(),
        Presence::Default(default) => value.is_null() || value == default || is_empty,
    }
}

impl Question<'_> {
    pub fn control(self, shape: &'static Shape) -> Control {
        let (body, value) = match shape {
            Shape::Nothing => (Body::Parts(Vec::new()), Ok(Json::Null)),
            Shape::Flag => self.tick(),
            &Shape::Whole { may_be_negative } => {
                self.text_box(Typing::Whole { may_be_negative }, |text| whole(text, may_be_negative))
            }
            Shape::Decimal => self.text_box(Typing::Decimal, decimal),
            Shape::Text if self.label.is_long => self.text_box(Typing::Paragraph, |it| words(it, LONGEST_PARAGRAPH)),
            Shape::Text => self.text_box(Typing::Line, |text| words(text, LONGEST_LINE)),
            Shape::Written(notation, parts) if parts.is_empty() => {
                self.text_box(Typing::Short(notation.example()), |text| notation.read(text))
            }
            Shape::Written(notation, parts) => self.parts(*notation, parts),
            Shape::Choice(menu) => self.menu(menu),
            Shape::Record(_) if *self.presence == Presence::Optional => self.maybe(shape),
            Shape::Record(record) => self.record(record),
            Shape::OneOf(variants) => self.variant(variants),
            Shape::List(item) => match &**item {
                Shape::Choice(menu) => self.picks(menu),
                item => self.list(item),
            },
            Shape::Grants(menu) => self.grants(menu),
            Shape::Table(Some(menu), value) => self.table(menu, value),
            Shape::Table(None, value) => self.named_rows(value),
        };
        let mut control = Control {
            name: self.name.to_owned(),
            label: self.label,
            body,
            fault: value.as_ref().err().cloned(),
            value: value.unwrap_or_default(),
            was_said: !is_unsaid(self.given, self.presence),
        };
        // A part that is as its default leaves it out says nothing either.
        if let (Body::Record { controls, .. }, Presence::Default(_)) = (&control.body, self.presence) {
            control.was_said = controls.iter().any(|inner| inner.was_said);
        }
        control
    }

    /// What its field holds now.
    fn text(self, given: &str) -> String {
        self.typed.get(self.name).map_or(given, String::as_str).replace("\r\n", "\n").trim().to_owned()
    }

    fn if_blank(self, complaint: &str) -> Result<Json, String> {
        match self.presence {
            Presence::Required => Err(complaint.into()),
            Presence::Optional => Ok(Json::Null),
            Presence::Default(default) => Ok(default.clone()),
        }
    }

    /// The control for something inside this one.
    fn inner(self, key: &str, shape: &'static Shape, given: &Json) -> Control {
        let name = format!("{}.{key}", self.name);
        Question { name: &name, presence: &Presence::Required, given, ..self }.control(shape)
    }

    fn field(self, field: &'static Field, owner: &Json) -> Control {
        let in_owner = field.key.parse::<usize>().map_or_else(|_| &owner[&field.key], |place| &owner[place]);
        let given = match (&field.label.start, &field.presence) {
            _ if !in_owner.is_null() => in_owner,
            (Some(start), _) => start,
            (None, Presence::Default(default)) => default,
            (None, _) => in_owner,
        };
        let name = format!("{}.{}", self.name, field.key);
        Question { name: &name, label: &field.label, presence: &field.presence, given, ..self }.control(&field.shape)
    }

    fn tick(self) -> Answer {
        let given = *self.given == true;
        let is_ticked = self.typed.get(self.name).map_or(given, |typed| !typed.is_empty());
        (Body::Tick { given }, Ok(is_ticked.into()))
    }

    fn text_box(self, typing: Typing, read: impl FnOnce(&str) -> Result<Json, String>) -> Answer {
        let given = text_of(self.given);
        let value = match self.text(&given) {
            text if text.is_empty() => self.if_blank("fill this in first"),
            text if text == given && text != DOUBT => Ok(self.given.clone()),
            text => read(&text),
        };
        (Body::Box { typing, given }, value)
    }

    fn menu(self, menu: &'static Menu) -> Answer {
        let given = text_of(self.given);
        let chosen = self.text(&given);
        let value = if chosen.is_empty() { self.if_blank("choose one first") } else { Ok(chosen.into()) };
        let may_be_blank = given.is_empty() || *self.presence == Presence::Optional;
        (Body::Menu { menu, given, may_be_blank }, value)
    }

    fn parts(self, notation: Notation, parts: &'static [Field]) -> Answer {
        let given = notation.split(self.given);
        let mut controls: Vec<Control> = parts.iter().map(|part| self.field(part, &given)).collect();
        if let Some(Control { body: Body::Box { typing, .. }, .. }) = controls.first_mut() {
            *typing = Typing::Short(notation.example());
        }
        let typed = controls.iter().map(|part| (part.key().to_owned(), text_of(&part.value).into())).collect();
        let value = match notation.join(&Json::Object(typed)) {
            text if text.is_empty() => self.if_blank("fill this in first"),
            text => notation.read(&text),
        };
        (Body::Parts(controls), value)
    }

    fn record(self, record: &'static Record) -> Answer {
        let asked = record.fields.iter().filter(|field| !field.label.is_hidden);
        let controls: Vec<Control> = asked.map(|field| self.field(field, self.given)).collect();
        let value = if record.is_tuple {
            controls.iter().map(|control| control.value.clone()).collect()
        } else {
            let said = controls.iter().filter(|control| !control.value.is_null());
            let mut keys: Map<_, _> = said.map(|control| (control.key().to_owned(), control.value.clone())).collect();
            // An effect of ours keeps its mark for as long as it is left alone.
            let mut with_mark = keys.clone();
            with_mark.insert(STAND_IN.into(), true.into());
            let is_ours_and_untouched = says_the_same(&with_mark.into(), self.given);
            if is_ours_and_untouched {
                keys.insert(STAND_IN.into(), true.into());
            }
            keys.into()
        };
        (Body::Record { sentence: record.sentence, controls }, Ok(value))
    }

    fn variant(self, variants: &'static [Field]) -> Answer {
        let given_key = self.given.as_object().and_then(|keys| keys.keys().next().cloned());
        let given = given_key.unwrap_or_else(|| text_of(self.given));
        let typed = self.text(&given);
        let chosen = variants.iter().find(|variant| variant.key == typed);
        let with_value = chosen.filter(|variant| !matches!(variant.shape, Shape::Nothing));
        let inner = with_value.map(|variant| Box::new(self.field(variant, self.given)));
        let value = match (chosen, &inner) {
            (None, _) => self.if_blank("choose one first"),
            (Some(variant), None) => Ok(json!(variant.key)),
            (Some(variant), Some(inner)) => Ok(json!({ &variant.key: inner.value })),
        };
        let is_optional = *self.presence == Presence::Optional;
        (Body::Variant { variants, given, is_optional, chosen, value: inner }, value)
    }

    /// The tokens of the rows that a list has now, and those that it was given as they stand in its field.
    fn tokens(self, given: Vec<String>) -> (Vec<String>, String) {
        let given_text = given.join(" ");
        let typed = self.text(&given_text);
        if typed == given_text {
            return (given, given_text);
        }
        let tokens: IndexSet<&str> = typed.split_whitespace().filter(|token| !token.contains('.')).collect();
        (tokens.into_iter().take(MOST_ROWS.max(given.len())).map(str::to_owned).collect(), given_text)
    }

    fn given_keys(self) -> Vec<String> {
        let keys = self.given.as_object().into_iter().flatten();
        keys.filter(|(_, value)| **value != false).map(|(key, _)| key.clone()).collect()
    }

    /// An empty list stays left out if it was, since that may mean "as its Base has it".
    fn rows(self, given: String, rows: Vec<Row>, adding: Adding, value: Json) -> Answer {
        let is_left_out = rows.is_empty() && self.given.is_null() && *self.presence == Presence::Optional;
        let adding = if rows.len() >= MOST_ROWS { Adding::Full } else { adding };
        (Body::Rows(Rows { given, rows, adding, is_grid: false }), Ok(if is_left_out { Json::Null } else { value }))
    }

    fn chosen_rows(self, menu: &'static Menu, given: Vec<String>, value: impl FnOnce(&[String]) -> Json) -> Answer {
        let (tokens, given) = self.tokens(given);
        let value = value(&tokens);
        let rows = tokens.into_iter().map(|token| Row { token, control: None, given: Json::Null });
        self.rows(given, rows.collect(), Adding::Choice(menu), value)
    }

    fn picks(self, menu: &'static Menu) -> Answer {
        let given = self.given.as_array().into_iter().flatten().map(text_of).collect();
        self.chosen_rows(menu, given, |tokens| json!(tokens))
    }

    fn grants(self, menu: &'static Menu) -> Answer {
        self.chosen_rows(menu, self.given_keys(), |tokens| tokens.iter().map(|token| (token.clone(), true)).collect())
    }

    fn row(self, token: String, shape: &'static Shape, given: &Json) -> Row {
        Row { control: Some(self.inner(&token, shape, given)), token, given: given.clone() }
    }

    /// A record that may be left out, as a list of at most one row.
    fn maybe(self, shape: &'static Shape) -> Answer {
        let (tokens, given) = self.tokens(Vec::from_iter((!self.given.is_null()).then(|| PRESENT.to_owned())));
        // Its fields are named as their paths are, with no token between.
        let control = (!tokens.is_empty()).then(|| Question { presence: &Presence::Required, ..self }.control(shape));
        let value = control.as_ref().map(|control| control.value.clone()).unwrap_or_default();
        let adding = if control.is_some() { Adding::Full } else { Adding::Blank(PRESENT.into()) };
        let row = control.map(|it| Row { token: PRESENT.into(), control: Some(it), given: self.given.clone() });
        self.rows(given, row.into_iter().collect(), adding, value)
    }

    fn list(self, item: &'static Shape) -> Answer {
        let length = self.given.as_array().map_or(0, Vec::len);
        let (tokens, given) = self.tokens((0..length).map(|place| place.to_string()).collect());
        let adding = blank_row_after(&tokens);
        let row = |token: String| {
            let given = token.parse::<usize>().map_or(&Json::Null, |place| &self.given[place]);
            self.row(token, item, given)
        };
        let rows: Vec<Row> = tokens.into_iter().map(row).collect();
        let value = rows.iter().map(Row::value).collect();
        let mut answer = self.rows(given, rows, adding, value);
        if let (Body::Rows(rows), Shape::Record(record)) = (&mut answer.0, item) {
            rows.is_grid = record.sentence.is_none() && record.fields.iter().all(|field| field.shape.is_one_box());
        }
        answer
    }

    fn table(self, menu: &'static Menu, shape: &'static Shape) -> Answer {
        let (tokens, given) = self.tokens(self.given_keys());
        let rows: Vec<Row> = tokens.into_iter().map(|key| self.row(key.clone(), shape, &self.given[&key])).collect();
        let value = rows.iter().map(|row| (row.token.clone(), row.value())).collect();
        self.rows(given, rows, Adding::Choice(menu), value)
    }

    /// A table whose new rows are keyed by the names that the GM gives them.
    fn named_rows(self, shape: &'static Shape) -> Answer {
        let (tokens, given) = self.tokens(self.given_keys());
        let adding = blank_row_after(&tokens);
        let mut taken: IndexSet<String> = tokens.iter().cloned().collect();
        let (mut rows, mut table) = (Vec::new(), Map::new());
        for token in tokens {
            let mut row = self.row(token.clone(), shape, &self.given[&token]);
            let value = row.value();
            let name = match shape {
                Shape::Record(_) => value.get("name").or(value.get("from")).map(text_of).unwrap_or_default(),
                _ => self.ask_name_of(&mut row),
            };
            let keeps_its_key =
                !token.starts_with(NEW) && matches!(shape, Shape::Record(_)) || *Id::new(&name) == token;
            let key = if keeps_its_key { token } else { unused_key(&name, &mut taken) };
            table.insert(key, value);
            rows.push(row);
        }
        self.rows(given, rows, adding, table.into())
    }

    /// Puts a box for its name before a row's value, and gives what is in it.
    fn ask_name_of(self, row: &mut Row) -> String {
        let given = if row.token.starts_with(NEW) { Json::Null } else { Id::title(&row.token).into() };
        let asking = Question { label: &ROW_NAME, ..self };
        let name = asking.inner(&format!("{}.name", row.token), &Shape::Text, &given);
        let typed = text_of(&name.value);
        row.control = row.control.take().map(|value| Control { body: Body::Parts(vec![name, value.clone()]), ..value });
        typed
    }
}

impl Row {
    fn value(&self) -> Json {
        self.control.as_ref().map(|control| control.value.clone()).unwrap_or_default()
    }
}

/// The rules give back a key that is left out as null, where a form leaves it out.
fn says_the_same(typed: &Json, given: &Json) -> bool {
    match (typed, given) {
        (Json::Object(typed), Json::Object(given)) => {
            let value = |keys: &Map<_, Json>, key: &String| keys.get(key).cloned().unwrap_or_default();
            typed.keys().chain(given.keys()).all(|key| says_the_same(&value(typed, key), &value(given, key)))
        }
        (Json::Array(typed), Json::Array(given)) => {
            typed.len() == given.len() && typed.iter().zip(given).all(|(typed, given)| says_the_same(typed, given))
        }
        _ => typed == given,
    }
}

fn blank_row_after(tokens: &[String]) -> Adding {
    let numbers = tokens.iter().filter_map(|token| token.strip_prefix(NEW)?.parse::<u16>().ok());
    Adding::Blank(format!("{NEW}{}", numbers.max().map_or(1, |last| u32::from(last) + 1)))
}

fn unused_key(name: &str, taken: &mut IndexSet<String>) -> String {
    let plain = Some(Id::plain(name)).filter(Id::can_name_an_entry).unwrap_or_else(|| Id::new("row"));
    let mut keys = std::iter::once(plain.to_string()).chain((2..).map(|number| format!("{plain}-{number}")));
    keys.find(|key| taken.insert(key.clone())).unwrap_or_default()
}

fn whole(text: &str, may_be_negative: bool) -> Result<Json, String> {
    let least = if may_be_negative { -LARGEST_FIGURE } else { 0 };
    // The book prints a distance as 12'.
    let digits = text.trim_end_matches(['\'', '’']).replace(DASHES, "-");
    let number = digits.parse().ok().filter(|number| (least..=LARGEST_FIGURE).contains(number));
    number.map(|number: i64| number.into()).ok_or(format!("type a whole number from {least} to {LARGEST_FIGURE}"))
}

fn decimal(text: &str) -> Result<Json, String> {
    let number = text.parse().ok().filter(|number| (0.0..=LARGEST_FIGURE as f64).contains(number));
    number.map(|number: f64| number.into()).ok_or(format!("type a number from 0 to {LARGEST_FIGURE}"))
}

fn words(text: &str, longest: usize) -> Result<Json, String> {
    if text.chars().count() > longest { Err(format!("this is over {longest} letters long")) } else { Ok(text.into()) }
}
