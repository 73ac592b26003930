//! One line as a PDF, a web page or a terminal gives it, in plain letters.

use unicode_normalization::UnicodeNormalization;
use unicode_security::{GeneralSecurityProfile, general_security_profile::IdentifierType, skeleton};

/// At the end of a line, it says that the word goes on. Anywhere else it is dropped.
pub(super) const SOFT_HYPHEN: char = '\u{ad}';
/// Chrome's PDF viewer gives this for the hyphen that splits a word.
const PDFIUM_HYPHEN: char = '\u{2}';
/// Letters before this are Latin, and are what they look like.
const FIRST_FOREIGN_LETTER: char = '\u{370}';

/// With plain quotes and dashes, no ligatures, colour codes or invisible characters, and single spaces.
pub(super) fn plain(raw: &str) -> String {
    let raw = raw.replace(PDFIUM_HYPHEN, "\u{ad}").replace("\u{ad} ", "\u{ad}");
    let uncoloured = anstream::adapter::strip_str(&raw).to_string();
    // Some viewers give both the soft hyphen and the one that was drawn for it.
    let splits_word = uncoloured.trim_end().trim_end_matches(['-', '‐']).ends_with(SOFT_HYPHEN);
    let kept = if splits_word { uncoloured.trim_end().trim_end_matches(['-', '‐']) } else { &uncoloured };

    let text: String = kept.chars().filter(|&letter| !is_invisible(letter)).flat_map(spelled_out).nfc().collect();
    let is_latin = text.contains(|letter: char| letter.is_ascii_alphabetic());
    let word = |word: &str| in_latin_letters(word).filter(|_| is_latin).unwrap_or_else(|| word.to_owned());
    let mut line = text.split_whitespace().map(word).collect::<Vec<_>>().join(" ");
    line.extend((splits_word && !line.is_empty()).then_some(SOFT_HYPHEN));
    line
}

fn is_invisible(letter: char) -> bool {
    let is_joiner = matches!(letter, '\u{200c}' | '\u{200d}');
    !letter.is_ascii() && (is_joiner || letter.identifier_type() == Some(IdentifierType::Default_Ignorable))
}

fn spelled_out(letter: char) -> Vec<char> {
    match letter {
        '‘' | '’' | 'ʼ' | '′' | '´' => vec!['\''],
        '“' | '”' | '„' | '″' => vec!['"'],
        '‐' | '‑' | '‒' | '–' | '—' | '−' => vec!['-'],
        // Spelled out, these would run into the number before them: a 4 with a footnote would be 42.
        '¹' | '²' | '³' | '⁰'..='₉' | '¼'..='¾' | '⅐'..='⅟' => vec![letter],
        _ if letter.is_control() => vec![' '],
        _ => letter.nfkd().collect(),
    }
}

/// None unless each of its foreign letters looks just like a Latin one.
fn in_latin_letters(word: &str) -> Option<String> {
    let latin = |letter: char| {
        if letter < FIRST_FOREIGN_LETTER || !letter.is_alphabetic() {
            return Some(letter);
        }
        match skeleton(&letter.to_string()).collect::<Vec<_>>()[..] {
            ['l'] if letter.is_uppercase() => Some('I'),
            [twin] if twin.is_ascii_alphabetic() => Some(twin),
            _ => None,
        }
    };
    word.chars().map(latin).collect()
}
