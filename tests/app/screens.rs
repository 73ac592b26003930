//! The GM's screen, the TV, and what each is sent.

use serde_json::json;

use crate::{crypt::Crypt, server::Server};

#[test]
fn the_selected_are_changed_together_in_one_step() {
    let Crypt { server, table, page, .. } = Crypt::new();
    let gm = &server.gm;
    let hits = || ["Old Tom", "Goblin 1", "Goblin 2"].map(|name| gm.fighter(&table, name)["hits"].as_i64().unwrap());
    let [tom, first, second] = hits();
    gm.tap(&page, "data-row>Old Tom", &[]);
    gm.tap(&page, "Select Goblin 2 with others", &[]);
    gm.tap(&page, ">Damage", &[("hits", "3")]);
    assert_eq!(hits(), [tom - 3, first, second - 3]);
    gm.commands(&table, &["undo"]);
    assert_eq!(hits(), [tom, first, second]);
}

#[test]
fn a_button_that_was_drawn_for_another_selection_changes_nobody() {
    let Crypt { server, table, page, .. } = Crypt::new();
    let gm = &server.gm;
    gm.tap(&page, "All the foes", &[]);
    let damage_the_foes = gm.get(&page).button(">Damage");
    gm.tap(&page, "Select Raglin with others", &[]);
    let before = gm.table(&table);
    assert_eq!(gm.submit(&page, &[("do", &damage_the_foes), ("hits", "3")]).status, 409);
    assert_eq!(gm.table(&table), before);
}

#[test]
fn a_paused_table_tells_only_the_gm_who_is_next() {
    let Crypt { server, ann, table, page, .. } = Crypt::new();
    let gm = &server.gm;
    gm.commands(&table, &["pace turns", "manual all", "go", "init goblin-1 90"]);
    while gm.table(&table)["prompt"].to_string().contains("declares") {
        gm.commands(&table, &["wait"]);
    }
    assert!(gm.get(&page).text().contains("Paused. Next: Goblin 1"));
    gm.commands(&table, &["show all"]);
    // If she were told now, she would notice the turns at which she was not.
    assert!(!ann.get(&page).words_between("<main", "</main>").contains("Next"));
}

#[test]
fn the_gms_tv_shows_only_what_players_know_and_has_no_controls() {
    let Crypt { server, table, page, .. } = Crypt::new();
    server.gm.commands(&table, &["secret mod raglin -2 attack as Curse", "damage old-tom 3"]);
    let television = server.gm.get(&format!("{page}/tv")).ok().text();
    let (_, shown) = television.split_once("<main").unwrap();
    let (shown, _) = shown.split_once("</main>").unwrap();
    assert!(shown.contains("Old Tom") && shown.contains("It is cold."));
    // Old Tom's figures are withheld, and he is at 37.
    for secret in ["Goblin", "coffin", "A pit", "Curse", ">37<", "37 of", "<button", "name=\"do\""] {
        assert!(!shown.contains(secret), "{secret}");
    }
}

#[test]
fn an_action_among_a_hundred_fighters_sends_only_what_changed() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    let side = |name: &str| format!("{{ name = '{name}', members = [{{ who = 'orc', count = 50 }}] }}");
    let encounter = format!("format = 1\nside = [{}, {}]", side("Red"), side("Blue"));
    let opened = gm.post("/api/v1/tables", &json!({ "encounter": encounter, "commands": ["go"] })).json();
    let table = opened["id"].as_str().unwrap();

    let mut stream = gm.listen(&format!("/tables/{table}/stream"));
    stream.next();
    gm.commands(table, &["damage orc-37 5"]);
    let sent = stream.next().unwrap();
    assert_eq!(sent.matches("<li class=\"fighter").count(), 1, "{sent}");
    assert!(sent.contains("Orc 37") && sent.len() < 20_000, "{} bytes", sent.len());
}

#[test]
fn in_a_fight_a_sheet_shows_the_def_of_the_moment_and_ends_no_condition() {
    let Crypt { server, ann, raglin, table, .. } = Crypt::new();
    let sheet = format!("/characters/{raglin}");
    server.gm.commands(&table, &["manual all", "go", "condition raglin prone"]);
    // One who is prone has DEF 12.
    assert!(ann.get(&sheet).words_between("id=\"figures\"", "</dl>").contains("now 12"));
    let end = server.gm.get(&sheet).button("End prone");
    assert_eq!(ann.submit(&sheet, &[("do", &end)]).status, 422);
}

#[test]
fn a_player_goes_on_seeing_what_came_of_his_own_action() {
    let Crypt { server, ann, table, page, .. } = Crypt::new();
    let start = ["show all", "hits all 500", "auto all", "manual raglin", "ask raglin fate never", "go"];
    server.gm.commands(&table, &[&start[..], &["ask raglin boons auto", "ask raglin cancel never"]].concat());
    server.gm.commands(&table, &["init raglin 90"]);
    ann.commands(&table, &["attack old-tom"]);
    assert!(ann.get(&page).words_between("id=\"latest\"", "</ol>").contains("Old Tom with Broadsword"));
}
