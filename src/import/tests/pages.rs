use super::*;

/// One Move on each page, whose last sentence runs over on to the next.
fn book(between: impl Fn(usize) -> String) -> String {
    let page = |(number, name): (usize, &str)| {
        format!(
            "{name} Rap (3)\nAB: +1 DEF: +0 AP: 3\nEffects: {}It does no Scaled Dam\u{ad}\n{}age.\n",
            "A quick blow.\n".repeat(30),
            between(number + 40)
        )
    };
    ["Ash", "Elm", "Fir", "Oak", "Yew", "Box"].into_iter().enumerate().map(page).collect()
}

#[test]
fn running_heads_and_page_numbers_change_nothing() {
    let pack = read(&book(|_| String::new())).onto(None).unwrap();
    assert_eq!(pack.matches("base-only").count(), 6);
    let margins: [fn(usize) -> String; 4] = [
        |page| format!("{page}\n\u{c}The Fen Companion\n"),
        |page| format!("The Fen Companion\n{page}\n"),
        |page| format!("The Fen Companion {page}\n"),
        |page| format!("\u{c}{page} | Unarmed Fighting\n\n"),
    ];
    for margin in margins {
        assert_eq!(read(&book(margin)).onto(None).unwrap(), pack, "{:?}", margin(1));
    }
}

#[test]
fn columns_that_stand_side_by_side_are_read_one_after_the_other() {
    let column = |name: &str| {
        wrapped(
            &format!(
                "{name} Rap (3)\nAB: +1 DEF: +0 AP: 3\nEffects: {}It has a DR of 4.",
                "The fen folk like it well. ".repeat(6)
            ),
            36,
        )
    };
    let (left, right) = (column("Ash"), column("Elm"));
    let page: String = left.lines().zip(right.lines()).map(|(left, right)| format!("{left:44}{right}\n")).collect();
    assert_eq!(read(&page).onto(None).unwrap(), read(&format!("{left}{right}")).onto(None).unwrap());
}

#[test]
fn a_name_in_another_script_and_a_footnote_are_left_as_they_are() {
    let import = read("Сова (3)\nAB: +1 DEF: +0 AP: 3\nEffects: It has a DR of 4².");
    assert_eq!((&*import.entries[0].name, &import.entries[0].automated[..]), ("Сова", &[][..]));
}

#[test]
fn numbered_entries_are_not_taken_for_running_heads() {
    let guard = |number| format!("Guard {number}\nCost: 2 Trainable: No\nEffect: He gains +1 DEF.\n");
    assert_eq!(read(&(1..=6).map(guard).collect::<String>()).entries.len(), 6);
}

#[test]
fn page_breaks_count_towards_the_limit_on_lines() {
    let refusal = Import::read(&"a\u{c}".repeat(MOST_LINES + 1), &built_in(), None).unwrap_err();
    assert!(refusal.cause().contains("over the limit"));
}
