//! Every figure on a sheet or a button is the one that play gives.

use super::{Choice, Command, Directive, Fight, Response, Viewer};
use crate::{
    Character, Combatant, Dice, Encounter, Event, Pack, Rules, Sheet,
    fight::{Action, AttackChoice, Detail, Duel, Plan, Status, StatusKind, Technique, Who},
    magic::Request,
    odds::{TWO_D10, tests::polymath},
    rules::{Description, Kind, Known, Purpose, Time},
};

/// An ogre whom any roll hits, who fails every Save, and whom nothing kills.
const DUMMY: &str = "format = 1
    [creatures.ogre]
    hits = 9000
    def = 1
    unholy = true
    bonuses = { con = -50, spd = -50, str = -50, will = -50, wis = -50 }";

/// What two dice come to when both show this face.
const FACE: u8 = 9;
const DICE: i32 = 18;

fn rules() -> Rules {
    Rules::with_packs(&[Pack::new("dummy.toml", DUMMY)]).unwrap()
}

fn dice() -> Dice {
    Dice::typed([FACE; 200])
}

/// Every sample character, someone who knows everything, and someone with a shield and his hands full.
fn everyone(rules: &Rules) -> Vec<Sheet> {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").read_dir().unwrap();
    let texts = samples.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let laden = "format = 1\nname = 'Laden'\nrace = 'human'\nclass = 'fighter'
        equipment = { weapons = ['battle-axe', 'short-bow', 'short-sword', 'dagger'], armor = ['normal-shield'] }
        [[level]]
        ranks = { axes = 5, bows = 5, light-blades = 5, 'two-weapon-combo:short-sword+dagger' = 5 }
        moves = { axes = ['power-strike', 'shield-bash'] }";
    let characters = texts.chain([laden.into()]).filter_map(|text| text.parse::<Character>().ok());
    let sheets: Vec<Sheet> = characters.chain([polymath(rules)]).map(|character| character.sheet(rules)).collect();
    assert!(sheets.len() > 18);
    sheets
}

fn duel(sheet: &Sheet) -> Duel {
    Duel::new(&Combatant::from(sheet), Some(&Combatant::creature(&sheet.rules, "ogre").unwrap()))
}

fn details(events: &[Event]) -> impl Iterator<Item = Detail> {
    events.iter().filter_map(|event| event.detail)
}

#[track_caller]
fn assert_says(words: &str, expected: &str) {
    assert!(words.replace('*', "").contains(expected), "no `{expected}` in `{words}`");
}

#[test]
fn every_row_of_every_sheet() {
    for sheet in everyone(&rules()) {
        for (attack_place, attack) in (0..).zip(&sheet.arsenal.attacks) {
            for (&with, line) in attack.moves.iter().zip(sheet.move_lines(attack)) {
                let it = &sheet.arsenal.moves[usize::from(with)];
                if it.purpose != Purpose::Attack {
                    continue;
                }
                let what = format!("{}: {} with {}", sheet.name, it.name, attack.label());
                let mut duel = duel(&sheet);
                let choice = AttackChoice { foe_off_hand: true, ..AttackChoice::default() };
                let strike = duel.ready_with(Technique { attack: attack_place, with }, &choice).unwrap();
                let terms = duel.state[Duel::ACTOR].turn.terms;
                assert_eq!((line.ap, line.total_def), (terms.ap, duel.scene().def(Duel::ACTOR)), "{what}");

                let events = duel.attack(strike, &mut dice(), &[]).unwrap().events;
                let mut base_damage = None;
                for detail in details(&events) {
                    match detail {
                        Detail::Attack { total, .. } => assert_eq!(line.ab, Some(total - DICE), "{what}"),
                        Detail::Damage { base, .. } if base > 0 => base_damage = Some(base),
                        // A TN that depends on the roll is given as a formula.
                        Detail::Save { tn, .. }
                            if !line.text.contains("roll succeeded") && !line.text.contains("range") =>
                        {
                            assert_says(&line.text, &format!("(TN {tn})"));
                        }
                        _ => {}
                    }
                }
                assert_eq!(line.damage, base_damage, "{what}");
            }
        }
    }
}

/// Whatever has come to the fighters is in the words, with its figures.
fn assert_statuses_are_described(duel: &Duel, description: &Description) {
    let words = description.prose();
    for Status { kind, from, until, .. } in duel.state.fighters.iter().flat_map(|fighter| &fighter.statuses) {
        match kind {
            StatusKind::Modifier { to, by, .. } => assert_says(&words, &format!("{by:+} to {}", to.words())),
            StatusKind::Condition { condition, .. } => assert_says(&words, &condition.words()),
            StatusKind::Anointed { .. } => assert_says(&words, "counts as magical"),
        }
        if let Some(until) = until {
            assert_says(&words, &format!("for {}", Time(until - from + 1)));
        }
    }
}

#[test]
fn every_spell_of_every_sheet_plain_and_with_each_option() {
    for sheet in everyone(&rules()) {
        for known in sheet.spellbook.spells.iter().filter(|known| sheet.casting(&known.spell.id).is_ok()) {
            let options = known.spell.options.iter().filter(|(_, option)| option.needs.is_none());
            for option in options.map(|(id, _)| Some(id)).chain([None]) {
                let mut request = Request::known(&known.spell.id);
                request.options.extend(option.map(|id| (id.to_string(), 1)));
                let mut duel = duel(&sheet);
                duel.state[Duel::TARGET].hits = 100;
                duel.state[Duel::ACTOR].mana.points = 100;
                let on_himself = || Duel::new(&Combatant::from(&sheet), None).ready_cast(&request, false);
                let cast = duel.ready_cast(&request, false).or_else(|_| on_himself()).unwrap();
                let casting = cast.casting.clone();
                let description = match option {
                    None => sheet.describe_spell(known),
                    Some(_) => casting.describe(&sheet.rules, Known::of(sheet.bonuses())),
                };

                // Both dice explode, so that any CTN is reached.
                let mut dice = Dice::typed([10, 10, 10, 9, 10, 9].into_iter().chain([FACE; 20]));
                let events = duel.cast(cast, &mut dice, &[]).unwrap().events;
                let words = description.prose();
                for detail in details(&events) {
                    match detail {
                        Detail::Cast { ctn, sp, success, .. } => {
                            assert_eq!((ctn, success), (casting.ctn.total(), true), "{}", casting.name);
                            assert_says(description.figure("SP"), &sp.to_string());
                        }
                        Detail::Damage { base, .. } if casting.damage.is_some() => {
                            assert_says(&words, &format!("Base Damage {base}."))
                        }
                        Detail::Damage { base, .. } => {
                            assert_says(&words, &format!("{} + 1d10", base - i32::from(FACE)))
                        }
                        Detail::Save { tn, .. } => assert_says(&words, &format!("(TN {tn})")),
                        Detail::Attack { .. } | Detail::Condition { .. } => {}
                    }
                }
                if let healed @ 1.. = duel.state[Duel::TARGET].hits - 100 {
                    assert_says(&words, &format!("regains {healed} hits"));
                }
                assert_statuses_are_described(&duel, &description);
            }
        }
    }
}

fn table(rules: &Rules, character: &Character, commands: &[&str]) -> Fight {
    let text = "format = 1\nside = [{ name = 'Us', members = ['ana.toml'] }, { name = 'Them', members = ['orc'] }]";
    let encounter = Encounter::parse(text, rules, |_| Ok(character.clone())).unwrap();
    // Ana wins the initiative.
    let mut fight = Fight::new(&encounter, Dice::typed([9, 9, 2, 2].into_iter().chain([FACE; 200])));
    let never = ["ask all cancel never", "ask all fate never", "ask all boons never"];
    for command in never.iter().chain(commands) {
        fight.command(command).unwrap_or_else(|refused| panic!("{command}: {refused}"));
    }
    fight
}

#[test]
fn every_item_and_every_talent_that_is_used() {
    let rules = rules();
    let book = rules.book();
    let gear = book.gear.iter().map(|it| (Kind::Gear, it)).chain(book.remedies.iter().map(|it| (Kind::Remedy, it)));
    let items = gear.filter(|(_, item)| item.power.is_some()).map(|(kind, item)| (kind, &item.id));
    let talents = book.talents.iter().filter(|talent| talent.power.is_some()).map(|it| (Kind::Talent, &it.id));
    for (kind, id) in items.chain(talents) {
        let held = if kind == Kind::Talent {
            format!("[[level]]\ntalents = ['{id}']")
        } else {
            format!("equipment.gear = ['{id}']")
        };
        let sheet =
            format!("format = 1\nname = 'Ana'\ncurrent.hits = 1\n{held}").parse::<Character>().unwrap().sheet(&rules);
        let mut duel = duel(&sheet);
        let action = Action::Use { supply: 0, target: Duel::ACTOR };
        let description = rules.describe(kind, id);
        assert_says(&description.prose(), &format!("takes {} AP", duel.scene().price(Duel::ACTOR, &action)));
        duel.resolve(action, 0, &mut dice(), &[]).unwrap();
        assert_statuses_are_described(&duel, &description);
        if let healed @ 1.. = duel.state[Duel::ACTOR].hits - 1 {
            assert_says(&description.prose(), &format!("regains {}d10 hits", healed / i32::from(FACE)));
        }
    }
}

/// The signed number that follows a label in a button's note; 0 if it has none.
fn figure_in(choice: &Choice, label: &str) -> i32 {
    let found = choice.note.split(", ").find_map(|part| part.strip_prefix(label));
    found.map_or(0, |figure| figure.trim_end_matches('*').parse().unwrap())
}

#[test]
fn every_button_with_statuses_on_both_sides() {
    const ANA: Who = Who(0);
    let rules = Rules::with_packs(&[Pack::new("tough.toml", "format = 1\ncreatures.orc.hits = 9000")]).unwrap();
    let ana = polymath(&rules);
    let hindered =
        ["go", "condition ana poisoned", "condition orc half-cover", "poison ana save con 99 drain str 4", "wait"];
    let prone = ["condition ana prone", "condition orc entangled", "go", "wait"];
    // The orc's Str Save fails, and he then tries to break free.
    let holding = ["mod orc -30 saves", "go", "wait", "hold orc", "break"];
    for set_up in [&hindered[..], &prone, &holding] {
        let fight = table(&rules, &ana, set_up);
        let saved = fight.save();
        let choices = fight.actions_after(ANA, &Plan::default(), &Viewer::Gm, true);
        let rolled =
            choices.iter().filter(|it| it.odds.is_some() && it.is_usual(fight.scene(), ANA) && !it.carries_over);
        assert!(rolled.clone().count() > 70);
        for choice in rolled {
            let Response::Act { first, action } = &choice.response else { continue };
            let plan = Plan { actions: first.iter().chain([action]).cloned().collect(), ..Plan::default() };
            let mut played = Fight::open(&saved, &rules, dice()).unwrap();
            played.command("pace turns").unwrap();
            let declared = played.obey(Command::Direct(Directive::Declare(ANA, plan)), &Viewer::Gm).unwrap();
            let what = format!("{set_up:?}: {} ({})", choice.label, choice.note);
            assert!(choice.note.starts_with(declared.events()[0].working().split(';').next().unwrap()), "{what}");
            assert_eq!(
                choice.note.contains("lets go"),
                declared.events().iter().any(|it| it.text().contains("is free")),
                "{what}"
            );
            let def_gained = played.scene().def::<i32>(ANA) - fight.scene().def::<i32>(ANA);
            assert_eq!(figure_in(choice, "DEF "), def_gained, "{what}");

            let reply = played.command("next").unwrap();
            let needed = match details(reply.events()).next() {
                Some(Detail::Attack { total, def, .. }) => {
                    assert_eq!(figure_in(choice, "AB "), total - DICE, "{what}");
                    def - (total - DICE)
                }
                Some(Detail::Cast { ctn, total, .. }) => {
                    assert_eq!(figure_in(choice, "CTN "), ctn, "{what}");
                    let is_against_def = matches!(action, Action::Cast(cast) if cast.casting.damage.is_some());
                    let def = if is_against_def { played.scene().def(Who(1)) } else { 0 };
                    ctn.max(def) - (total - DICE)
                }
                other => panic!("{what}: {other:?}"),
            };
            assert_eq!(choice.odds.unwrap().chance, TWO_D10.at_least(needed), "{what}");
        }
    }
}

#[test]
fn a_secret_effect_is_in_the_gms_odds_and_not_in_a_players() {
    const ANA: Who = Who(0);
    let rules = Rules::built_in().unwrap();
    let ana = polymath(&rules);
    let shown = |commands: &[&str], viewer: &Viewer| {
        let fight = table(&rules, &ana, commands);
        let figures: Vec<_> = fight.standings(viewer).0.into_iter().map(|row| row.figures.map(|it| it.def)).collect();
        (fight.actions_after(ANA, &Plan::default(), viewer, true), figures)
    };
    let secrets = [
        "go",
        "secret mod ana -3 attack",
        "secret condition orc full-cover",
        "secret poison ana save con 99 drain dex 6",
        "wait",
    ];
    let player = Viewer::Player(vec![ANA]);
    assert_eq!(shown(&secrets, &player), shown(&["go", "wait"], &player));
    assert_ne!(shown(&secrets, &Viewer::Gm), shown(&["go", "wait"], &Viewer::Gm));
}

#[test]
fn every_defence_that_can_be_cancelled_into() {
    const DAGNA: Who = Who(0);
    let rules = Rules::built_in().unwrap();
    let dagna = include_str!("../../samples/fighter-5.toml").parse().unwrap();
    let fight = table(&rules, &dagna, &["ask all cancel ask", "go", "attack dagna", "hold 1; attack orc"]);
    let choices = fight.choices_for(&Viewer::Gm, false);
    let defences: Vec<_> = choices.iter().filter(|choice| choice.note.starts_with("DEF")).collect();
    // Her shield gives 4, and a Shield Parry's own modifier is a stand-in of 0.
    assert!(defences.iter().any(|choice| choice.label == "Shield Parry" && choice.note.starts_with("DEF -4*")));
    for choice in defences {
        let mut played = Fight::open(&fight.save(), &rules, Dice::typed([])).unwrap();
        played.command("dice all typed").unwrap();
        played.command(&choice.label).unwrap();
        let def_gained = played.scene().def::<i32>(DAGNA) - fight.scene().def::<i32>(DAGNA);
        assert_eq!(figure_in(choice, "DEF "), def_gained, "{}", choice.label);
    }
}
