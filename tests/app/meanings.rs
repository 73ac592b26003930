//! The rules as the app tells them, and what it does with a pack's effects.

use crate::server::Server;

#[test]
fn a_player_may_read_a_term_but_not_a_creature() {
    let server = Server::start(&["--lan"]);
    let (player, _) = server.join("Ann");
    assert!(player.get("/rules/term.def").ok().text().contains("DEF"));
    assert!(server.gm.get("/rules/creature.orc").ok().text().contains("Falchion"));
    for path in ["/rules/creature.orc", "/rules/move.nothing", "/rules/nothing.def", "/rules/def"] {
        assert_eq!(player.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_pack_changes_the_figures_in_the_guide() {
    let server = Server::start(&[]);
    let guide = || server.gm.get("/rules/guide.two-weapons").ok().text();
    assert!(guide().contains("the second at -3"));

    let pack = "format = 1\ncombat.second_weapon = -7";
    server.gm.submit("/packs", &[("do", "upload"), ("file", "hard.toml"), ("text", pack), ("confirmed", "1")]).ok();
    assert!(guide().contains("the second at -7"));
}

#[test]
fn a_new_pack_with_an_effect_that_would_do_nothing_is_refused() {
    let server = Server::start(&[]);
    let pack = "format = 1\nmoves.cut.effects = [{ does = ['misdirect'] }]";
    let fields = [("do", "upload"), ("file", "idle.toml"), ("text", pack), ("confirmed", "1")];
    let answer = server.gm.submit("/packs", &fields);
    assert_eq!(answer.status, 400);
    assert!(answer.text().contains("only for the Snags of a casting roll"), "{}", answer.text());
    assert!(!server.data.path().join("packs/idle.toml").exists());
}

#[test]
fn blessing_water_from_the_sheet_puts_a_vial_in_the_kit() {
    let server = Server::start(&[]);
    // A CTN of 1 is missed only by an imploding roll, so a few tries are enough.
    let sure = "format = 1\nspells.bless-water-oil.ctn = 1";
    server.gm.submit("/packs", &[("do", "upload"), ("file", "sure.toml"), ("text", sure), ("confirmed", "1")]).ok();
    let id = server.gm.store(PRIEST);
    let has_vial = || server.gm.character(&id)["text"].as_str().unwrap().contains("holy-water-vial");
    assert!(!has_vial());
    let cast = || server.gm.submit(&format!("/characters/{id}"), &[("do", "cast|bless-water-oil")]).ok();
    assert!((0..6).any(|_| cast().text().contains("Holy Water Vial") && has_vial()));
}

const PRIEST: &str = "format = 1\nname = 'Mia'\nrace = 'human'\nclass = 'classic-mage'\nschools = ['divine']\n\
    [[level]]\nranks = { spellcasting = 5 }\nspells = ['bless-water-oil']";
