//! A declaration that is put together on the table's page, a tap at a time.

use crate::server::{Answer, Server};

const TWO_BLADES: &str = "format = 1
name = 'Di'
race = 'human'
equipment.weapons = ['short-sword', 'dagger']
[[level]]
granted = true
ranks = { light-blades = 5, 'two-weapon-combo:short-sword+dagger' = 5 }";

/// Di is to declare, with both blades in hand and AP to use them.
struct Duel {
    server: Server,
    table: String,
}

impl Duel {
    fn against(foe: &str) -> Self {
        let server = Server::start(&["--seed", "1"]);
        let di = server.gm.store(TWO_BLADES);
        let join = format!("add ogre to Foes as \"{foe}\"");
        let commands = [&join, "remove orc", "pace turns", "go", "init di 50", "wait", "ap di 8"];
        let table = server.gm.open_table(&[&di], &["orc"], &commands);
        Self { server, table }
    }

    fn page(&self) -> Answer {
        self.server.gm.get(&format!("/tables/{}", self.table))
    }

    fn tap(&self, words: &str, fields: &[(&str, &str)]) {
        let button = self.page().button(words);
        let form = [&[("do", button.as_str())], fields].concat();
        self.server.gm.submit(&format!("/tables/{}", self.table), &form).ok();
    }

    fn declared(&self) -> String {
        self.server.gm.table(&self.table)["fighters"][0]["plan"].as_str().unwrap().to_owned()
    }
}

#[test]
fn a_half_built_declaration_outlives_a_restart() {
    let mut duel = Duel::against("Ogre");
    duel.tap("first of two", &[]);
    duel.server.restart();
    duel.tap("Declare that", &[]);
    assert!(duel.declared().contains("on Ogre"), "{}", duel.declared());
}

#[test]
fn ab_shifted_to_def_is_still_in_the_form_for_the_second_tap() {
    let duel = Duel::against("Ogre");
    duel.tap("first of two", &[("defensive", "2")]);
    let page = duel.page().text();
    let (_, field) = page.split_once("name=\"defensive\"").unwrap();
    assert!(field.split('>').next().unwrap().contains("value=\"2\""));
    duel.tap("second weapon: Ogre", &[("defensive", "2")]);
    assert!(duel.declared().contains("shift 2 AB"), "{}", duel.declared());
}

#[test]
fn a_button_aims_at_a_foe_whose_name_is_a_word_of_the_commands() {
    for name in ["Head", "Behind", "With", "All", "Self", "12", "Di: wait; x"] {
        let duel = Duel::against(name);
        duel.tap(&format!("Short Sword: {name}"), &[]);
        assert_eq!(duel.declared(), format!("Short Sword on {name}"));
    }
}
