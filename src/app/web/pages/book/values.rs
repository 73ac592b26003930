//! Putting values from a form into a pack, so that one which will not do is pointed out beside its own field.

use crate::{
    Pack, Rules,
    app::{Error, Result, web::pages::parts::about_this},
};

/// A value that has been typed for a place in the rules.
pub(super) struct TypedValue {
    pub field: String,
    /// Such as `weapons.dagger.damage`.
    pub path: String,
    pub toml: String,
}

pub(super) fn with_values(rules: &Rules, pack: &Pack, values: &[TypedValue]) -> Result<Pack> {
    let mut changed = pack.clone();
    for value in values {
        changed = value.put_in(rules, &changed)?;
    }
    // If the pack did not load before either, no field is to blame.
    if fault(rules, &changed).is_some() && fault(rules, pack).is_none() {
        for value in values {
            if let Some(cause) = fault(rules, &value.put_in(rules, pack)?) {
                return Err(Error::Unreadable(about_this(&value.path, &cause)).in_field(&value.field));
            }
        }
    }
    Ok(changed)
}

impl TypedValue {
    fn put_in(&self, rules: &Rules, pack: &Pack) -> Result<Pack> {
        if self.toml.trim().parse::<toml_edit::Value>().is_err() {
            return Err(Error::Unreadable(self.advice(rules)).in_field(&self.field));
        }
        Ok(pack.with_value(&self.path, &self.toml)?)
    }

    /// How to type a value of the same sort as the one in force.
    fn advice(&self, rules: &Rules) -> String {
        let in_force = rules.value_at(&self.path).unwrap_or_default();
        match in_force.trim().parse() {
            Ok(toml_edit::Value::Boolean(_)) => "type true or false".into(),
            Ok(toml_edit::Value::Array(_) | toml_edit::Value::InlineTable(_)) => {
                "keep the brackets, quotes and commas as they were, and change only what is between them".into()
            }
            _ => format!("type a number, such as {}", in_force.trim()),
        }
    }
}

/// Why the rules would not load with this pack in place of the one of its name, or else after the others.
fn fault(rules: &Rules, pack: &Pack) -> Option<String> {
    let mut packs = rules.packs().to_vec();
    match packs.iter_mut().find(|other| other.file() == pack.file()) {
        Some(old) => *old = pack.clone(),
        None => packs.push(pack.clone()),
    }
    Rules::with_packs(&packs).err().map(|error| error.cause().to_owned())
}
