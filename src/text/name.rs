//! The limits on a name that someone gives to a character, a fighter or a side.

/// In characters.
pub(crate) const LONGEST: usize = 100;

/// Why a new name is refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BadName {
    #[error("a name has at most {LONGEST} characters")]
    TooLong,
    #[error("a name is one line, with no tabs or other control characters")]
    NotOneLine,
}

/// Whether a character could start a new line of output, or drive a terminal.
fn breaks_line(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}')
}

/// Checks a name as it is given. One that is already stored is never refused, but shown through [`tidy`].
pub(crate) fn check(name: &str) -> Result<(), BadName> {
    if name.chars().count() > LONGEST {
        return Err(BadName::TooLong);
    }
    if name.contains(breaks_line) {
        return Err(BadName::NotOneLine);
    }
    Ok(())
}

/// Text as a single line.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(breaks_line, " ")
}

/// A name cut down to the limits.
pub(crate) fn tidy(name: &str) -> String {
    let short: String = name.chars().take(LONGEST).collect();
    one_line(&short)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_measured_in_characters_and_kept_to_one_line() {
        assert_eq!(check(&"Я".repeat(LONGEST)), Ok(()));
        assert_eq!(check(&"Я".repeat(LONGEST + 1)), Err(BadName::TooLong));
        assert_eq!(check("Bob\nOgre dies."), Err(BadName::NotOneLine));
        assert_eq!(tidy("Bob\nOgre\u{1b}[2J"), "Bob Ogre [2J");
        assert_eq!(tidy(&"Я".repeat(900_000)), "Я".repeat(LONGEST));
    }
}
