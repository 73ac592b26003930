//! Who is in the party, and what the GM is told of them.

use serde_json::json;

use crate::{
    crypt::Crypt,
    server::{RAGLIN, Server},
};

#[test]
fn an_npc_is_the_gms_own_until_he_offers_him() {
    let server = Server::start(&["--lan"]);
    let (gm, (ann, _)) = (&server.gm, server.join("Ann"));
    let villain = gm.post("/api/v1/characters", &json!({ "text": RAGLIN, "private": true })).json()["id"].take();
    let villain = villain.as_str().unwrap();
    gm.submit("/npcs", &[("do", "new"), ("name", "Gorsk"), ("creature", "orc")]).ok();
    let seen = || ["/", "/npcs", "/api/v1/characters"].map(|path| ann.get(path).text()).concat();
    assert!(!seen().contains("Raglin") && !seen().contains("Gorsk"));
    assert_eq!(ann.get(&format!("/api/v1/characters/{villain}")).status, 404);
    assert_eq!(ann.submit("/", &[("do", &format!("take|{villain}"))]).status, 404);
    assert_eq!(ann.post("/api/v1/odds/attack", &json!({ "attacker": villain, "target": villain })).status, 400);

    let roll = gm.get("/npcs").button("roll|");
    let fields = [("do", &*roll), ("test", "save|con"), ("tn", "15")];
    assert!(gm.submit("/npcs", &fields).ok().text().contains("Gorsk: Con Save"));
    assert_eq!(ann.submit("/npcs", &fields).status, 404);

    gm.press("/", "Offer to players", &[]);
    let gorsk = roll.strip_prefix("roll|").unwrap();
    let offer = [("do", &*format!("change|{gorsk}")), ("name", "Gorsk"), ("notes", "A traitor"), ("offered", "1")];
    gm.submit("/npcs", &offer).ok();
    assert!(seen().contains("Raglin") && seen().contains("Gorsk") && !seen().contains("traitor"));
    gm.seat(&gm.live_table(), gorsk);
    ann.commands(&gm.live_table(), &["check gorsk con"]);
}

#[test]
fn foes_who_come_first_are_not_taken_for_the_party() {
    let server = Server::start(&[]);
    let gm = &server.gm;
    let table = gm.post("/api/v1/tables", &json!({ "commands": ["add orc"] })).json()["id"].take();
    let (table, raglin) = (table.as_str().unwrap(), gm.store(RAGLIN));
    gm.seat(table, &raglin);
    gm.commands(table, &["auto foes", "go"]);
    assert!(gm.table(table)["prompt"].as_str().unwrap().starts_with("Raglin declares"));
}

#[test]
fn the_gms_own_character_is_no_hero_whatever_his_side() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    let text = RAGLIN.replace("Raglin", "Traitor");
    let traitor = gm.post("/api/v1/characters", &json!({ "text": text, "private": true })).json()["id"].take();
    let traitor = traitor.as_str().unwrap();
    gm.seat(table, traitor);

    gm.edit(traitor, "add|weapons|dagger");
    gm.commands(table, &["xp party 30"]);
    assert_eq!([&crypt.raglin, traitor].map(|id| gm.figure(id, "xp").unwrap_or(0)), [30, 0]);
    assert!(!crypt.ann.command(table, "log 100").text().contains("Dagger"));

    gm.commands(table, &["remove traitor"]);
    let lair = format!("format = 1\nname = 'Lair'\n[[side]]\nname = 'Cult'\nmembers = ['{traitor}.toml', 'goblin']");
    gm.submit(&crypt.page, &[("do", &format!("bring-in|{}", gm.scene(&lair)))]).ok();
    assert_eq!(["Traitor", "Goblin"].map(|name| gm.fighter(table, name)["side"].take()), ["Cult", "Cult"]);
}

#[test]
fn a_companion_who_is_down_stays_with_the_party() {
    let crypt = Crypt::new();
    let (gm, table) = (&crypt.server.gm, &crypt.table);
    gm.commands(table, &["add wolf to party", "hits wolf -1"]);
    crypt.win();
    gm.commands(table, &["clear"]);
    assert!(gm.fighter(table, "Wolf").is_object() && gm.fighter(table, "Old Tom").is_null());
}

#[test]
fn a_hero_who_is_in_the_party_again_has_his_seat_again() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.press("/", "Leave the party", &[]);
    assert!(gm.fighter(&crypt.table, "Raglin").is_null());
    gm.press("/", "Add to the party", &[]);
    assert!(gm.fighter(&crypt.table, "Raglin").is_object());
}

#[test]
fn a_rest_taken_alone_is_shown_to_the_gm_until_he_undoes_it() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    gm.commands(&crypt.table, &["damage raglin 30"]);
    let rest = [("do", "rest"), ("time", "8 hours"), ("activity", "sleeping")];
    crypt.ann.submit(&format!("/characters/{}", crypt.raglin), &rest).ok();
    assert!(gm.get("/").text().contains("Edited by hand"));
    gm.commands(&crypt.table, &["undo"]);
    assert!(!gm.get("/").text().contains("Edited by hand"));
}

#[test]
fn a_hero_deleted_by_mistake_gets_his_seat_back() {
    let crypt = Crypt::new();
    for verb in ["delete", "undelete"] {
        crypt.ann.submit("/", &[("do", &format!("{verb}|{}", crypt.raglin))]).ok();
    }
    assert_eq!(crypt.ann.fighter(&crypt.table, "Raglin")["standing"], true);
}

#[test]
fn new_stats_are_shown_to_the_gm_once_a_hero_has_been_played() {
    let crypt = Crypt::new();
    let gm = &crypt.server.gm;
    let stats = format!("/characters/{}/build?step=stats", crypt.raglin);
    crypt.ann.press(&stats, "Swap", &[("one", "str"), ("other", "chr")]);
    assert!(!gm.get("/").text().contains("New raw stats"));
    gm.commands(&crypt.table, &["xp raglin 10"]);
    crypt.ann.press(&stats, "Roll all eight", &[]);
    assert!(gm.get("/").text().contains("New raw stats"));
}
