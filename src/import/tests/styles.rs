use super::*;

fn prices(rules: &Rules, style: &str) -> Vec<(String, i32)> {
    let (book, style) = (rules.book(), rules.book().styles.get(style).unwrap());
    style.moves.iter().map(|id| (id.to_string(), book.base_price(id).unwrap() - book.discount(style, id))).collect()
}

fn costs(rules: &Rules, style: &str) -> Vec<i32> {
    prices(rules, style).into_iter().map(|(_, cost)| cost).collect()
}

#[test]
fn a_new_style_has_its_prerequisite_and_prices() {
    let rules = saved(STYLE);
    assert_eq!(costs(&rules, "quay-brawling"), [2, 1, 2, 2, 1]);
    assert_eq!(rules.value_at("styles.quay-brawling.prerequisite").unwrap(), "\"basic-martial-arts\"");
    assert_eq!(rules.value_at("styles.quay-brawling.prices"), None, "these follow from the discount");
}

#[test]
fn a_price_off_the_formula_holds_in_that_style_alone() {
    let rules = saved(&STYLE.replace("Jab | 2", "Jab | 7"));
    assert_eq!(costs(&rules, "quay-brawling")[0], 7);
    assert_eq!(prices(&rules, "boxing"), prices(&built_in(), "boxing"));
}

#[test]
fn a_style_may_list_a_move_pasted_after_it() {
    let text = format!("{STYLE}| Rib Tap | 4 |\nRib Tap (6)\nAB: +0 DEF: +0 AP: 3");
    assert_eq!(prices(&saved(&text), "quay-brawling")[5], ("rib-tap".into(), 4));
    let import = read(&format!("{STYLE}| Rib Tap | 4 |"));
    assert!(skipped_lines(&import) == [9] && import.skipped[0].reason.contains("no known Move"));
}

#[test]
fn a_table_may_run_over_a_page_and_replaces_the_old_list() {
    let text = "Boxing\nCombat Move Cost\nJab 3\nHook 2\nCross 4\n\nPage 12\n\nCombat Move Cost\nSlam 4\nPunch 3";
    let listed: Vec<_> = prices(&saved(text), "boxing").into_iter().map(|(id, _)| id).collect();
    assert_eq!(listed, ["cross", "hand-strike", "hook", "jab", "slam"]);
    assert_eq!(skipped_lines(&read(text)), [7]);
}

#[test]
fn a_style_with_no_prerequisite_says_where_its_stat_came_from() {
    let text = STYLE.replace(" It takes as many ranks in the Basic Martial Arts skill.", "");
    assert!(read(&text).entries[0].notes[0].contains("names no stat"));
    assert_eq!(
        saved(&text.replace("way.", "way.\nStat: Dex.")).value_at("styles.quay-brawling.stat").unwrap(),
        "\"dex\""
    );
}

#[test]
fn a_style_that_would_not_load_is_left_out() {
    assert_refused(&STYLE.replace("| Jab | 2 |\n", ""), "5 to 15 Moves, and 4 known ones");
    assert_refused(&STYLE.replace("Quay Brawling", "Stealth"), "a skill has that name");
    assert_refused(&STYLE.replace("Basic Martial Arts", "Rope").replace("Jab", "Brace"), "melee, ranged or unarmed");
}
