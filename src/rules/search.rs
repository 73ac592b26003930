//! Finding the entries that some words may mean.

use indexmap::IndexMap;

use super::{Kind, RuleEntry, Rules, Subject, lookup::Listed};
use crate::text::{Id, Node, likeness};

/// How something suits a query, from the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    /// The query could be a slip for its name, or for a word of it. The likeness is from 0 to 1.
    Slip(f64),
    /// A word of its text begins with the query.
    InText,
    /// It is a section, and one of its keys has the query in it.
    Key,
    /// The query is a part of its name, or is its School.
    Part,
    /// The query is its very name, or its kind.
    Whole,
}

impl Fit {
    fn better(self, other: Self) -> Self {
        if other > self { other } else { self }
    }

    /// The worst that is worth showing beside this one.
    fn worst_beside(self) -> Self {
        match self {
            Self::Slip(likeness) => Self::Slip(likeness - 0.1),
            Self::InText | Self::Key => Self::InText,
            Self::Part | Self::Whole => Self::Key,
        }
    }
}

fn fit_of_name(name: &Id, query: &str) -> Option<Fit> {
    if &**name == query {
        return Some(Fit::Whole);
    }
    if name.contains(query) {
        return Some(Fit::Part);
    }
    let words = name.split_terminator('-').chain([&**name]);
    words.filter_map(|word| likeness(query, word)).reduce(f64::max).map(Fit::Slip)
}

impl Listed<'_> {
    fn fit(&self, query: &str) -> Option<Fit> {
        let names = [self.subject.id(), self.name].into_iter().chain(self.aliases.iter().copied());
        let by_name = names.filter_map(|name| fit_of_name(&Id::new(name), query));
        let by_key = self.keys().filter_map(|key| fit_of_name(key, query));
        let by_key = by_key.map(|fit| if fit > Fit::Key { Fit::Key } else { fit });
        let others = [
            self.is_of_kind(query).then_some(Fit::Whole),
            self.is_of_school(query).then_some(Fit::Part),
            self.has_in_text(query).then_some(Fit::InText),
        ];
        by_name.chain(by_key).chain(others.into_iter().flatten()).reduce(Fit::better)
    }

    /// The keys of a section.
    fn keys(&self) -> impl Iterator<Item = &Id> {
        let section = self.node.filter(|_| matches!(self.subject, Subject::Section(_)));
        section.and_then(Node::table).into_iter().flat_map(IndexMap::keys)
    }

    fn is_of_kind(&self, query: &str) -> bool {
        match &self.subject {
            Subject::Entry(kind, _) => [kind.id(), kind.key()].contains(&query),
            Subject::Term(_) | Subject::Guide(_) => query.trim_end_matches('s') == self.subject.kind(),
            Subject::Section(_) => false,
        }
    }

    fn is_of_school(&self, query: &str) -> bool {
        let spell = self.node.filter(|_| matches!(self.subject, Subject::Entry(Kind::Spell, _)));
        let schools = spell.and_then(|spell| spell.get("schools"));
        schools.is_some_and(|list| list.items().iter().any(|school| school.text() == Some(query)))
    }

    fn has_in_text(&self, query: &str) -> bool {
        let Some(text) = self.node.and_then(|node| node.get("text")?.text()) else { return false };
        format!("-{}", Id::new(text)).contains(&format!("-{query}"))
    }
}

impl Rules {
    /// The entries that match a name, a part of one, a kind or a School, best first. If there are none, it gives those
    /// whose text has the words, or else near misses. An empty query lists everything.
    pub fn search(&self, query: &str) -> Vec<RuleEntry> {
        let query = Id::new(query);
        let query = query.split().0;
        let fit = |listed: &Listed<'_>| if query.is_empty() { Some(Fit::Part) } else { listed.fit(query) };
        let mut found: Vec<_> = self.listed().filter_map(|listed| Some((fit(&listed)?, listed))).collect();

        // Of two slips that are as near, the one for a whole name comes first.
        let rank = |(fit, listed): &(Fit, Listed<'_>)| match fit {
            Fit::Slip(_) => (*fit, likeness(query, listed.subject.id())),
            _ => (*fit, None),
        };
        found.sort_by(|one, other| rank(other).partial_cmp(&rank(one)).unwrap_or(std::cmp::Ordering::Equal));
        let Some(worst) = found.first().map(|(best, _)| best.worst_beside()) else { return Vec::new() };
        found.retain(|(fit, _)| *fit >= worst);

        let entry = |(fit, listed): &(Fit, Listed<'_>)| {
            let mut entry = self.entry(listed);
            entry.is_a_guess = matches!(fit, Fit::Slip(_));
            entry
        };
        found.iter().map(entry).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newcomers_words_find_the_games_own() {
        let rules = Rules::built_in().unwrap();
        let wanted = [
            ("hp", "hits"),
            ("health", "hits"),
            ("dead", "dying"),
            ("mana", "spell-points"),
            ("money", "coins"),
            ("critical hit", "boon"),
            ("turn", "action-points"),
            ("rest", "rest"),
            ("brawling", "brawling"),
        ];
        for (query, id) in wanted {
            let first = &rules.search(query)[0];
            assert_eq!((first.id(), first.is_a_guess), (id, false), "{query}");
        }
    }

    #[test]
    fn text_is_searched_when_no_name_fits_and_a_slip_is_known_for_a_guess() {
        let rules = Rules::built_in().unwrap();
        assert!(rules.search("sneak").iter().any(|entry| entry.id() == "stealth"));
        assert!(rules.search("moves").iter().all(|entry| entry.kind() != "talent"));
        let first = &rules.search("haymakr")[0];
        assert_eq!((first.id(), first.is_a_guess), ("haymaker", true));
    }
}
