//! The creature picker.

use crate::Rules;

/// Each creature's id and label, weakest first, for a `select`.
pub fn creature_options(rules: &Rules) -> Vec<(String, String)> {
    let mut all: Vec<_> = rules.book().creatures.iter().collect();
    all.sort_by_key(|it| (it.level, &it.name));
    all.into_iter().map(|it| (it.id.to_string(), format!("{} (level {})", it.name, it.level))).collect()
}
