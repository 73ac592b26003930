//! A GM makes the rules match his book, through forms alone.

use serde_json::{Value, json};

use crate::server::{Answer, Client, Server, novus};

pub const DAGNA: &str = include_str!("../../samples/fighter-1.toml");
const MAGE: &str = include_str!("../../samples/dual-mage-1.toml");

/// Presses Save on an entry's form, with these fields typed in.
pub fn save(server: &Server, entry: &str, fields: &[(&str, &str)]) -> Answer {
    server.gm.submit(&format!("/entries/{entry}"), &[&[("do", "save")], fields].concat())
}

impl Client {
    /// An entry as the rules now have it. Null if there is none.
    pub fn rule(&self, kind: &str, id: &str) -> Value {
        let found = self.get(&format!("/api/v1/rules?query={id}")).json();
        let is_it = |entry: &&Value| entry["kind"] == kind && entry["id"] == id;
        found["entries"].as_array().unwrap().iter().find(is_it).cloned().unwrap_or_default()
    }
}

impl Answer {
    /// The words of what is asked before a change is made.
    #[track_caller]
    pub fn question(&self) -> String {
        self.words_between("id=\"question\"", "</dialog>")
    }

    /// The address of the first entry's form that it links to, after `/entries/`.
    #[track_caller]
    fn link_to_form(&self) -> String {
        let page = self.text();
        let (_, link) = page.split_once("href=\"/entries/").unwrap();
        link.split('"').next().unwrap().replace("&amp;", "&")
    }

    /// Where it leads on to.
    #[track_caller]
    pub fn location(&self) -> String {
        self.headers["location"].to_str().unwrap().into()
    }
}

#[test]
fn a_stand_in_that_is_corrected_loses_its_mark_and_can_be_taken_back() {
    let server = Server::start(&[]);
    assert_eq!(save(&server, "rule.rolls", &[("rolls.fate_bonus", "four")]).status, 422);
    save(&server, "rule.rolls", &[("rolls.fate_bonus", "4")]).ok();
    let printed = novus(server.data.path()).args(["rules", "rolls", "--json"]).output().unwrap().stdout;
    let rolls = &serde_json::from_slice::<Value>(&printed).unwrap()["entries"][0];
    assert_eq!((&rolls["fate_bonus"], &rolls["origins"]["fate_bonus"]), (&json!(4), &json!("my-book")));
    assert_eq!(rolls["origins"]["snag_step"], "stand-ins", "Save confirms only what was changed");

    let listed = server.gm.get("/entries").ok();
    assert!(listed.words_between("id=\"changes\"", "</section>").contains("5 → 4"));
    server.gm.submit("/entries", &[("do", &listed.button("Take back")), ("pack", "my-book")]).ok();
    let rolls = server.gm.rule("rule", "rolls");
    assert_eq!((&rolls["fate_bonus"], &rolls["origins"]["fate_bonus"]), (&json!(5), &json!("stand-ins")));
}

#[test]
fn a_formula_is_corrected_without_quotes() {
    let server = Server::start(&[]);
    save(&server, "rule.character", &[("character.starting_silver.number", "20 + 2d10")]).ok();
    assert_eq!(server.gm.rule("rule", "character")["starting_silver"], "20 + 2d10");
}

#[test]
fn undo_takes_back_only_the_last_change() {
    let server = Server::start(&[]);
    let first = save(&server, "move.jab", &[("moves.jab.ab", "5")]).ok().button("Undo");
    let second = save(&server, "move.jab", &[("moves.jab.ab", "6")]).ok().button("Undo");
    assert_eq!(server.gm.submit("/entries/move.jab", &[("do", &first)]).status, 409);
    server.gm.submit("/entries/move.jab", &[("do", &second)]).ok();
    assert_eq!(server.gm.rule("move", "jab")["ab"], 5);
}

#[test]
fn one_press_a_form_leads_through_the_stand_ins_until_a_sheet_has_no_mark() {
    let server = Server::start(&[]);
    let (gm, dagna) = (&server.gm, server.gm.store(DAGNA));
    let has_stand_ins = || gm.character(&dagna)["sheet"].to_string().contains("\"origin\":\"stand-ins\"");
    assert!(has_stand_ins());
    let list = gm.get("/stand-ins").ok().text();
    let (_, first) = list.split_once("href=\"/stand-ins/").unwrap();
    let mut page = format!("/stand-ins/{}", first.split('"').next().unwrap());
    while page.starts_with("/stand-ins/") {
        // No figure changes, so nothing is asked.
        page = gm.submit(&page, &[("do", "confirm")]).ok().location();
    }
    assert!(gm.get(&page).ok().text().contains("Nothing is left to check."));
    assert!(!has_stand_ins(), "{}", gm.character(&dagna)["sheet"]);
}

#[test]
fn inventions_are_hidden_but_for_those_that_a_hero_has_and_can_be_brought_back() {
    let server = Server::start(&[]);
    let (gm, mage) = (&server.gm, server.gm.store(MAGE));
    let spells = || {
        let rules = gm.get("/api/v1/rules").json();
        rules["entries"].as_array().unwrap().iter().filter(|entry| entry["kind"] == "spell").count()
    };
    let (sheet, at_first) = (gm.character(&mage)["sheet"].clone(), spells());
    gm.submit("/entries", &[("do", "hide"), ("kind", "spell"), ("kind", "talent")]).ok();
    assert!(spells() < at_first / 2);
    assert_eq!(gm.character(&mage)["sheet"], sheet);
    assert!(gm.rule("creature", "ogre").is_object(), "creatures were not ticked");
    gm.submit("/entries", &[("do", "bring-back"), ("pack", "my-book")]).ok();
    assert_eq!(spells(), at_first);
}

#[test]
fn a_paste_is_saved_as_it_is_on_the_screen_and_not_as_it_was_first_read() {
    let server = Server::start(&[]);
    let spells = include_str!("../fixtures/paste/spells.txt");
    server.gm.submit("/import", &[("do", "read"), ("text", spells), ("school", "wizardry")]).ok();
    let corrected = spells.replacen("CTN: 19", "CTN: 23", 1);
    server.gm.submit("/import", &[("do", "save"), ("text", &corrected), ("school", "mysticism")]).ok();
    let dart = server.gm.rule("spell", "ember-dart");
    assert_eq!((&dart["ctn"], &dart["schools"]), (&json!(23), &json!(["mysticism"])));
}

#[test]
fn what_a_paste_cannot_read_is_finished_in_its_form_beside_the_text() {
    let server = Server::start(&[]);
    let text = include_str!("../fixtures/paste/creature.txt").replace("Hits: 52", "Hits: <b>5Z");
    let entry = server.gm.submit("/import", &[("do", "read"), ("text", &text)]).ok().link_to_form();
    assert!(server.gm.get(&format!("/entries/{entry}")).ok().text().contains("Hits: &lt;b&gt;5Z"));
    assert_eq!(save(&server, &entry, &[]).status, 422, "the figure that was not read has to be typed");
    assert!(save(&server, &entry, &[("creatures._.hits", "52")]).ok().location().starts_with("/import"));
    let made = server.gm.rule("creature", "bog-lurker");
    let figures = [&made["hits"], &made["level"], &made["stats"]["con"], &made["attacks"]["bite"]["ab"]];
    assert_eq!(figures, [52, 3, 17, 11]);
}

#[test]
fn the_command_line_lists_the_stand_ins_that_a_scene_rests_on() {
    let data = tempfile::tempdir().unwrap();
    let scene = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/ambush.toml");
    let output = novus(data.path()).args(["rules", "--stand-ins", "--json", "--for", scene]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let ids: Vec<&str> = report["entries"].as_array().unwrap().iter().filter_map(|it| it["id"].as_str()).collect();
    // Raglin and Ysolde both roll Perception, and neither is a thief.
    assert!(ids.contains(&"perception") && !ids.contains(&"thief"), "{ids:?}");
}

#[test]
fn a_deleted_entry_of_the_gms_own_can_be_brought_back_or_its_name_used_afresh() {
    let server = Server::start(&[]);
    let delete = || server.gm.submit("/entries/talent.iron-gut", &[("do", "delete")]).ok();
    save(&server, "talent", &[("talents._.name", "Iron Gut"), ("talents._.cost", "3")]).ok();
    delete();
    assert!(server.gm.rule("talent", "iron-gut").is_null());
    server.gm.submit("/entries", &[("do", &server.gm.get("/entries").button("Bring back Iron Gut"))]).ok();
    assert_eq!(server.gm.rule("talent", "iron-gut")["cost"], 3);
    delete();
    save(&server, "talent", &[("talents._.name", "Iron Gut")]).ok();
    let afresh = server.gm.rule("talent", "iron-gut");
    assert_eq!((&afresh["name"], &afresh["cost"]), (&json!("Iron Gut"), &Value::Null));
}

#[test]
fn a_creature_is_brought_back_with_the_spell_that_it_casts() {
    let server = Server::start(&[]);
    save(&server, "creature?from=orc", &[("creatures._.name", "Hag"), ("creatures._.spells", "gust")]).ok();
    for entry in ["creature.hag", "spell.gust", "spell.rebuke"] {
        server.gm.submit(&format!("/entries/{entry}"), &[("do", "delete")]).ok();
    }
    server.gm.submit("/entries", &[("do", "bring-back|creature.hag")]).ok();
    assert!(server.gm.rule("spell", "gust").is_object() && server.gm.rule("spell", "rebuke").is_null());
}

#[test]
fn deleting_what_a_hero_has_says_that_it_breaks_his_sheet() {
    let server = Server::start(&[]);
    server.gm.store(DAGNA);
    let asked = server.gm.submit("/entries/race.dwarf", &[("do", "delete")]).question();
    assert!(asked.contains("Dagna Orrum has something that would no longer be in the rules"), "{asked}");
}

#[test]
fn a_new_entry_does_not_write_over_one_in_a_pack_that_is_off() {
    let server = Server::start(&[]);
    let gut = |cost| [("talents._.name", "Iron Gut"), ("talents._.cost", cost), ("confirmed", "1")];
    save(&server, "talent", &gut("3")).ok();
    server.gm.submit("/packs", &[("do", "off|my-book")]).ok();
    let refused = save(&server, "talent", &gut("9"));
    assert!(refused.status == 422 && refused.text().contains("has one of that name, but is switched off"));
}

#[test]
fn what_was_read_is_confirmed_by_its_form_and_can_be_pasted_again() {
    let server = Server::start(&[]);
    let (gm, cost) = (&server.gm, server.gm.rule("talent", "frenzy")["cost"].clone());
    let text = format!("Frenzy\nCost: {cost} Trainable: Yes\nEffect: He froths.");
    let entry = gm.submit("/import", &[("do", "read"), ("text", &text)]).ok().link_to_form();
    save(&server, &entry, &[]).ok();
    assert_eq!(gm.rule("talent", "frenzy")["origins"]["cost"], "my-book");
    assert!(gm.submit("/import", &[("do", "read"), ("text", &text)]).text().contains("left out below: Frenzy."));
    assert!(gm.submit("/import", &[("do", "read-all"), ("text", &text)]).text().contains("1 understood"));
}

#[test]
fn a_condition_of_the_gms_own_is_made_used_in_a_fight_under_way_and_deleted() {
    let mut server = Server::start(&[]);
    let dagna = server.gm.store(DAGNA);
    let table = server.gm.open_table(&[&dagna], &["zombie"], &[]);
    let fighter = |server: &Server, place: usize| server.gm.table(&table)["fighters"][place].take();
    let def_at_first = fighter(&server, 0)["def"].as_i64().unwrap();
    assert_eq!(server.gm.command(&table, "condition dagna on fire").status, 422);

    let fields =
        [("conditions._.name", "On Fire"), ("conditions._.modifiers", "def"), ("conditions._.modifiers.def", "-3")];
    save(&server, "condition", &fields).ok();
    server.gm.command(&table, "condition dagna on fire").ok();
    server.gm.command(&table, "condition dagna on-fire").ok();
    server.restart();
    assert_eq!(fighter(&server, 0)["def"], def_at_first - 3, "it counts once, and outlasts a restart");
    assert!(server.gm.character(&dagna)["text"].as_str().unwrap().contains("condition = \"on-fire\""));

    server.gm.submit("/entries/condition.on-fire", &[("do", "delete")]).ok();
    assert!(server.gm.rule("condition", "on-fire").is_null());
    let sheet = server.gm.character(&dagna)["sheet"].take();
    assert!(sheet["warnings"].to_string().contains("On Fire has been deleted"), "{sheet}");
    server.gm.command(&table, "lift dagna on fire").ok();
    assert_eq!(fighter(&server, 0)["def"], def_at_first);
}

#[test]
fn a_trap_has_to_name_a_condition_that_the_rules_have_by_its_id() {
    let server = Server::start(&[]);
    save(&server, "condition.dazed", &[("conditions.dazed.name", "Reeling")]).ok();
    for (written, advice) in [("reeling", "id here: `dazed`"), ("stuned", "did you mean `stunned`?")] {
        let sides = "side = [{ name = 'A', members = ['orc'] }, { name = 'B', members = ['orc'] }]";
        let encounter = format!("format = 1\n{sides}\ntrap = [{{ condition = '{written}' }}]");
        let refusal = server.gm.post("/api/v1/tables", &json!({ "encounter": encounter })).text();
        assert!(refusal.contains(advice), "{refusal}");
    }
}

#[test]
fn saving_on_the_spot_confirms_only_what_was_changed() {
    let server = Server::start(&[]);
    let page = "/correct?at=rolls.fate_bonus&at=rolls.snag_step";
    server.gm.submit(page, &[("do", "save"), ("rolls.fate_bonus", "4")]).ok();
    let origins = server.gm.rule("rule", "rolls")["origins"].take();
    assert_eq!([&origins["fate_bonus"], &origins["snag_step"]], ["my-book", "stand-ins"]);
}
