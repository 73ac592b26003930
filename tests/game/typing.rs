//! Commands as people type them, and names that could be taken for something else.

use crate::table::{SWORD, Table, ana, bo, fighter};

fn named(name: &str) -> String {
    fighter(name, SWORD, "")
}

#[test]
fn a_minus_sign_counts_however_it_is_typed() {
    for minus in ["-", "- ", "–", "– ", "—", "−", "− "] {
        let mut table = Table::new(&[&ana(SWORD)], &[&bo()]);
        table.say(&format!("mod ana {minus}2 def | hits bo {minus}5"));
        assert_eq!((table.def("Ana"), table.hits("Bo")), (16 - 2, -5), "`{minus}`");
    }
}

#[test]
fn a_sign_that_a_figure_cannot_have_is_refused() {
    let mut table = Table::new(&[&ana(SWORD)], &[&bo()]);
    for line in ["damage bo - 5", "heal bo – 5", "fall bo - 10"] {
        table.refuses(line, "from 0 to");
    }
}

#[test]
fn a_fighter_is_found_by_any_word_of_his_name_and_without_its_accents() {
    let mut table = Table::new(&[&named("Brother Odo"), &named("Zoë"), &named("Brother Tuck")], &["orc"]);
    table.say("hits odo 3 | hits zoe 4 | Hits TUCK 5");
    assert_eq!(["Brother Odo", "Zoë", "Brother Tuck"].map(|name| table.hits(name)), [3, 4, 5]);
    table.refuses("hits brother 1", "could be Brother Odo or Brother Tuck");
}

#[test]
fn a_new_name_may_hold_the_words_of_the_command() {
    let typed_and_meant = [
        ("\"Heir to Ruin\"", "Heir to Ruin"),
        ("“Heir to Ruin”", "Heir to Ruin"),
        ("Hidden Blade", "Hidden Blade"),
        ("Man at Arms", "Man at Arms"),
        ("Tough as Nails", "Tough as Nails"),
    ];
    for (typed, meant) in typed_and_meant {
        let mut table = Table::new(&[&ana(SWORD)], &["orc"]);
        table.say(&format!("add goblin as {typed}"));
        assert_eq!(table.row(meant)["side"], "Them");
    }
}

#[test]
fn a_name_with_a_plus_is_no_group() {
    let mut table = Table::new(&[&named("Them+")], &["orc"]);
    let orc_hits = table.hits("Orc");
    table.say("hits Them+ 1");
    assert_eq!((table.hits("Them+"), table.hits("Orc")), (1, orc_hits));
}

#[test]
fn a_name_that_is_also_a_groups_has_to_be_told_apart() {
    let mut table = Table::new(&[&named("Orcs")], &["orc", "orc"]);
    table.refuses("hits orcs 1", "`orcs/1`");
    table.say("hits orcs/1 1 | hits orcs/all 2");
    assert_eq!(["Orcs", "Orc 1", "Orc 2"].map(|name| table.hits(name)), [1, 2, 2]);
}

#[test]
fn a_new_name_is_one_line_of_at_most_100_characters() {
    let mut table = Table::new(&[&ana(SWORD)], &["orc"]);
    table.say(&format!("add goblin as {}", "Я".repeat(100)));
    table.refuses(&format!("add goblin as {}", "Я".repeat(101)), "100 characters");
    table.refuses(&format!("add goblin to {}", "Я".repeat(101)), "100 characters");
}

#[test]
fn a_note_cannot_forge_a_line_of_the_log() {
    let mut table = Table::new(&[&ana(SWORD)], &["orc"]);
    table.say("note Quiet.\nOrc dies.");
    assert_eq!(table.log().lines().count(), 1, "{}", table.log());
}

#[test]
fn the_length_of_a_command_is_counted_in_characters() {
    let mut table = Table::new(&[&ana(SWORD)], &["orc"]);
    let longest = "я".repeat(2_000 - "note ".len());
    table.say(&format!("note {longest}")).told(&longest);
    table.refuses(&format!("note {longest}я"), "2000 characters");
}
