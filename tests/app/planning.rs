//! Judging scenes before they are played, hints at the table, and foes who give up.

use serde_json::json;

use crate::crypt::Crypt;

fn first_estimate(crypt: &Crypt, stream: &str) -> f64 {
    let message = crypt.server.gm.listen(stream).next().unwrap();
    let (_, verdict) = message.split_once("class=\"verdict\"").unwrap();
    verdict.split('%').next().unwrap().rsplit(['>', ';']).next().unwrap().parse().unwrap()
}

/// The party against so many of a creature.
fn scene_with(crypt: &Crypt, creature: &str, count: u8) -> String {
    let heroes = format!("'{}.toml', '{}.toml'", crypt.raglin, crypt.ysolde);
    crypt.server.gm.scene(&format!(
        "format = 1\nname = 'The {creature} den'\n[[side]]\nname = 'Party'\nmembers = [{heroes}]
        [[side]]\nname = 'Foes'\nmembers = [{{ who = '{creature}', count = {count} }}]"
    ))
}

#[test]
fn the_workshop_says_how_it_takes_the_party_and_offers_both() {
    let crypt = Crypt::new();
    let (gm, page) = (&crypt.server.gm, format!("/encounters/{}", scene_with(&crypt, "goblin", 3)));
    assert!(gm.get(&page).text().contains("as it is now, which is rested"));
    gm.commands(&crypt.table, &["hits raglin 3", "hits ysolde 3"]);
    let said = gm.get(&page).words_between("id=\"readiness\"", "<section");
    assert!(said.contains("Rested As it is now") && said.contains("Raglin has 3 of 63 hits"), "{said}");
    let [rested, now] =
        ["rested", "now"].map(|party| first_estimate(&crypt, &format!("{page}/estimate?party={party}")));
    assert!(rested > 90.0 && now < 50.0, "{rested} and {now}");
}

#[test]
fn a_preset_changes_the_foes_and_can_be_undone() {
    let crypt = Crypt::new();
    let (gm, page) = (&crypt.server.gm, format!("/encounters/{}", scene_with(&crypt, "goblin", 30)));
    let fields = [("do", "balance|hard"), ("vary", "count"), ("creature", ""), ("revision", "1")];
    let answer = gm.submit(&format!("{page}/balance"), &fields).ok().text();
    let file: toml::Value = toml::from_str(&gm.get(&format!("{page}/export")).text()).unwrap();
    let count = file["side"][1]["members"][0]["count"].as_integer().unwrap();
    assert!(count < 6 && answer.contains(&format!("{count} × Goblin at level 1: the party wins")), "{answer}");
    assert!(answer.contains("put-back|"));
}

#[test]
fn scenes_are_played_in_a_row_on_the_page_and_through_the_api() {
    let crypt = Crypt::new();
    let (gm, [goblins, dragon]) = (&crypt.server.gm, ["goblin", "ancient-dragon"].map(|it| scene_with(&crypt, it, 1)));
    assert!(gm.get(&format!("/in-a-row?scene={goblins}")).text().contains("Tick two or more scenes"));
    let told = gm.listen(&format!("/in-a-row/estimate?scene={goblins}&scene={dragon}&rest=1+hour")).next().unwrap();
    assert!(told.contains("most often stopped at The ancient-dragon den"), "{told}");
    assert_eq!(crypt.ann.get("/in-a-row").status, 403);

    let duel = "format = 1
        side = [{ name = 'Us', members = ['ancient-dragon'] }, { name = 'Them', members = ['goblin'] }]";
    let asked = json!({ "encounter": duel, "then": [duel], "rest": "1 hour", "fights": 20 });
    let report = gm.post("/api/v1/simulate", &asked).json();
    assert_eq!([&report["wins"]["Us"], &report["scenes"][1]["reached"]], [20, 20]);
}

/// Raglin is to declare, and the goblins are still hidden.
fn raglin_to_declare(commands: &[&str]) -> Crypt {
    let crypt = Crypt::new();
    crypt.server.gm.commands(&crypt.table, &["auto ysolde", "mod raglin by +99 initiative"]);
    crypt.server.gm.commands(&crypt.table, commands);
    crypt.server.gm.commands(&crypt.table, &["manual goblin-1", "manual goblin-2", "go"]);
    crypt
}

#[test]
fn a_player_asks_for_a_hint_and_declares_from_it() {
    let crypt = raglin_to_declare(&["reveal old-tom"]);
    let (ann, page) = (&crypt.ann, &crypt.page);
    assert!(crypt.bob.command(&crypt.table, "hint").text().contains("your turn"));
    ann.tap(page, ">Hint", &[]);
    let hint = ann.get(page).words_between("id=\"hint\"", "</ul>");
    assert!(hint.contains("on Old Tom The best") && hint.contains("to win") && !hint.contains("Goblin"), "{hint}");
    ann.tap(page, "take-hint|", &[]);
    assert!(crypt.server.gm.log(&crypt.table).contains("Raglin declares"));
    assert!(!ann.get(page).text().contains("id=\"hint\""));
}

#[test]
fn there_is_no_hint_against_figures_that_are_withheld() {
    let crypt = raglin_to_declare(&[]);
    assert!(!crypt.ann.get(&crypt.page).text().contains(">Hint<"));
    assert!(crypt.ann.command(&crypt.table, "hint").text().contains("withholding"));
}

#[test]
fn a_fight_that_the_foes_give_up_earns_its_xp_and_only_those_who_stay_leave_their_gear() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.commands(table, &["remove old-tom", "remove goblin-2", "add orc", "show goblin-1", "manual all"]);
    gm.commands(
        table,
        &["mod party by +99 initiative", "mod orc by +50 initiative", "go", "flee", "surrender", "wait", "wait"],
    );
    assert_eq!(gm.table(table)["winner"], "Party");
    gm.press(&crypt.page, "Wrap up", &[("xp", "15")]);
    let log = gm.log(table);
    assert!(log.contains("15 XP") && log.contains("Falchion") && !log.contains("Short Bow"), "{log}");
}
