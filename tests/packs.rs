//! Packs: what is refused, how they layer, what the built-in ones hold, and look-up.

use novus::{Character, Pack, ReadError, Rules};
use serde_json::{Value, json};

/// Each text becomes a pack, from line 2, in the files `a.toml`, `b.toml` and so on.
fn load(texts: &[&str]) -> Result<Rules, ReadError> {
    let pack = |(text, name): (&&str, char)| Pack::new(format!("{name}.toml"), format!("format = 1\n{text}"));
    Rules::with_packs(&texts.iter().zip('a'..).map(pack).collect::<Vec<_>>())
}

fn entry(rules: &Rules, kind: &str, id: &str) -> Value {
    json!(rules.search(id).iter().find(|entry| entry.kind() == kind && entry.id() == id))
}

fn style_of(moves: usize) -> String {
    let ids = "jab hook cross haymaker knockout slam hold escape resist shove legsweep takedown reversal side-kick \
        snap-kick iron-fist";
    let moves: Vec<_> = ids.split(' ').take(moves).map(|id| format!("{id} = true")).collect();
    format!("[styles.brawl]\nname = 'Brawl'\ncombat = 'unarmed'\nstat = 'str'\nmoves = {{ {} }}", moves.join(", "))
}

#[test]
fn a_broken_pack_is_refused_with_file_line_and_cause() {
    let (four, sixteen) = (style_of(4), style_of(16));
    let mut wrong = Vec::new();
    for (text, line, cause) in [
        (
            "[moves.fient]\nab = 1",
            2,
            "there is no Move `fient` to change, and a new one needs a `name`; did you mean `feint`?",
        ),
        ("[styles.boxing]\n\nmoves.jabb = true", 4, "there is no Move `jabb`; did you mean `jab`?"),
        ("[classes.fighter]\nkit = ['plait']", 3, "`plait`"),
        ("[spells.clean]\nbase = 'atack'", 3, "did you mean `attack`?"),
        (&four, 6, "a Style has 5 to 15 Moves (its Katas count as one), and this has 4"),
        (&sixteen, 6, "and this has 16"),
        ("[moves.feint]\nab = 1\ncots = 3", 4, "unknown key `cots`; did you mean `cost`?"),
        ("[mooves.feint]\nab = 1", 2, "unknown key `mooves`; did you mean `moves`?"),
        ("[moves.feint]\neffects = [{ does = { condition = 'stuned' } }]", 3, "did you mean `stunned`?"),
        ("[creatures.orc]\nimmune = ['dased']", 3, "did you mean `dazed`?"),
        ("[conditions.paralyzed]\nname = 'Stiff'", 2, "is another spelling of `paralysed`"),
        ("[conditions.wrapped-from-head-to-foot-in-wet-and-heavy-sailcloth]\nname = 'Wrapped'", 2, "too long"),
        ("[moves.rap]\nname = 'Rap'\ncost = 1\nwith = ['melee']", 2, "the key `ap` is missing"),
        ("[talents]\nwaylaying.needs = ['frenzy']\nfrenzy.needs = ['waylaying']", 3, "prerequisites go in a circle"),
        ("[styles.sanju]\nprerequisite = 'sanju'", 3, "prerequisites go in a circle among sanju"),
        ("[moves.jab]\nap = 0", 3, "a Move takes 1 to 100 AP"),
        ("[map]\nsquare = 11", 3, "map.square: must be from 3 to 10"),
        ("[creatures.ogre.attacks.thrown-rocks]\nrange_increment = '0'", 3, "thrown-rocks.range_increment: must be 1"),
        ("[weapons.long-bow]\nrange_increment = 0", 3, "range_increment: must be 1 or more"),
        ("[moves.jab]\nab = 5000000000", 3, "`ab` must be a whole number from -10000 to 10000"),
        ("[spells.blessing.options.additional-targets]\nper.targets = 3000000000", 3, "a whole number from 0 to 10000"),
        ("[moves.jab]\neffects = [{ does = { bleed = 5000000000 } }]", 3, "not a number from 0 to 10000"),
        ("[moves.jab]\nab = 99999999999999999999", 3, "not a usable number"),
        ("[weapons.sai]\nweight = nan", 3, "not a usable number"),
        ("[moves.jab]\nab = 1\nAB = 2", 4, "`AB` repeats `ab` on line 3"),
        ("[moves.jab]\ntext = “quick”", 3, "curly quotes"),
        ("[encounters]\ncamp_every = '0 rounds'", 3, "must be 1 hour or more"),
        ("[treasure.levels.1-3]\nfinds.gp = '1d0'", 3, "is not a haul"),
        ("\n[moves.jab]\nremoved = true", 3, "the Move `jab` was removed, but this still names it"),
        ("[moves.jab]\nap = { removed = true }", 3, "the key `ap` is missing"),
        ("[moves.jab]\nextra_base = { removed = true }", 3, "there is no `extra_base` to remove"),
        ("name = 'Core'", 2, "is a built-in pack"),
    ] {
        match load(&[text]) {
            Err(error)
                if (error.file(), error.line()) == (Some("a.toml"), Some(line)) && error.cause().contains(cause) => {}
            other => wrong.push(format!("{text}\n=> {:?}", other.err())),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    assert!(load(&[&style_of(5)]).is_ok() && load(&[&style_of(15)]).is_ok());
}

#[test]
fn the_pack_at_fault_is_named_even_when_the_fault_shows_in_a_built_in_one() {
    for fault in ["character.fewest_style_moves = 12", "moves.jab.removed = true"] {
        let error = load(&["moves.hook.ab = 1", fault, "moves.cut.ab = 1"]).unwrap_err();
        assert_eq!(error.file(), Some("b.toml"), "{error}");
    }
}

#[test]
fn oversized_and_unversioned_packs_are_refused() {
    let cause = |text: String| Rules::with_packs(&[Pack::new("a.toml", text)]).unwrap_err().to_string();
    assert_eq!(cause("#".repeat((16 << 20) + 1)), "a.toml: the file is over the limit of 16 MB");
    assert!(cause("format = 2".into()).contains("upgrade"));
    assert!(cause("name = 'Ours'".into()).contains("must begin with `format = 1`"));
    assert!(cause(format!("format = 1\na = {}", "[".repeat(100_000))).starts_with("a.toml"));
    assert!(cause(format!("format = 1\n{}a = 1", "a.".repeat(100_000))).starts_with("a.toml"));
}

#[test]
fn later_packs_win_field_by_field_and_each_value_knows_its_pack() {
    let rules =
        load(&["name = 'Our Book'\n[moves.feint]\nab = 3\ndef = 3", "[moves.Feint]\nDEF = 4\neffects = []"]).unwrap();
    let feint = entry(&rules, "move", "feint");
    assert_eq!(
        [&feint["cost"], &feint["ab"], &feint["def"], &feint["effects"]],
        [&json!(4), &json!(3), &json!(4), &json!([])]
    );
    let origins = [&feint["origin"], &feint["origins"]["ab"], &feint["origins"]["def"], &feint["origins"]["ap"]];
    assert_eq!(origins, ["core", "Our Book", "b", "stand-ins"]);
    assert_eq!(feint["stand_ins"], json!(["text", "ap", "deals"]));
}

#[test]
fn entries_and_keys_can_be_removed() {
    let rules =
        load(&["creatures.goblin.removed = true\nmoves.jab.dr.removed = true\nstyles.boxing.moves.hook = false"])
            .unwrap();
    assert_eq!(entry(&rules, "creature", "goblin"), Value::Null);
    assert_eq!(entry(&rules, "move", "jab")["dr"], Value::Null);
    assert_eq!(entry(&rules, "move", "hook")["styles"], json!([]));
}

#[test]
fn renaming_an_entry_or_sharing_its_name_leaves_characters_alone() {
    let wat: Character = "format = 1\nname = 'Wat'\nrace = 'Human'\nclass = 'Fighter'\nstats.str = 15\n\
        [[level]]\nranks = { 'Heavy Blades' = 5 }\nmoves = { heavy-blades = ['All Out Attack'] }"
        .parse()
        .unwrap();
    let renamed = "moves.all-out-attack.name = 'Berserk Blow'";
    let namesake = "moves.ours = { name = 'All Out Attack', cost = 1, with = ['melee'], ap = 3 }";
    for packs in [&[][..], &[renamed], &[namesake], &[renamed, namesake]] {
        assert_eq!(wat.sheet(&load(packs).unwrap()).cp_left(), 30 - 5 - 6, "{packs:?}");
    }
    assert_eq!(load(&[renamed]).unwrap().search("berserk blow")[0].id(), "all-out-attack");
}

/// A character that names things of every kind, none by its id if it has another name.
const NAMER: &str = "format = 1\nname = 'Wat'\nrace = 'Dwarf'\nclass = 'Dual Mage'\nbackground = 'Urban'
    schools = ['Wizardry']\nlanguages = { spoken = ['Common', 'Low Dwarvish'], written = ['Common'] }
    [equipment]\nweapons = ['Compound Bow', 'Dagger']\narmor = ['Brigandine']\ngear = ['Crossbow Bolts', 'REMEDY']
    [[level]]\nranks = { Grappling = 1, boxing = 1, 'Crafting (Cooking)' = 1, 'Two Weapon Combo: Dagger + Dagger' = 1 }
    talents = ['Medium Armor', 'Weapon Focus: Compound Bow']\nmoves = { boxing = ['Punch'] }";

#[test]
fn a_new_entry_takes_no_name_from_an_old_one() {
    let plain = load(&[]).unwrap();
    let remedy = plain.search("remedies").remove(0);
    let wat: Character = NAMER.replace("REMEDY", remedy.id()).parse().unwrap();
    let meaning = |rules: &Rules| {
        let sheet = json!(wat.sheet(rules));
        ["background", "purchases", "equipment", "languages", "attacks", "problems"].map(|key| sheet[key].clone())
    };
    assert!(wat.sheet(&plain).problems().iter().all(|problem| problem.rule() != "unknown-id"));

    let weapon = "price = '1 sp', size = 'large', dr = 1, damage = ['bashing'], group = 'axes'";
    for entry in [
        // Its id is an older entry's other name.
        "backgrounds.urban = { name = 'Urban' }".to_owned(),
        "talents.medium-armor = { name = 'Medium Armor', cost = 1 }".into(),
        "moves.punch = { name = 'Punch', cost = 9, with = ['unarmed'], ap = 3 }".into(),
        "armor.brigandine = { name = 'Brigandine', slot = 'torso', ar = 1 }".into(),
        "gear.crossbow-bolts = { name = 'Crossbow Bolts' }".into(),
        "languages.low-dwarvish = { name = 'Low Dwarvish', restricted = true }".into(),
        "skills.crafting = { name = 'Crafting', stat = 'chr' }".into(),
        format!("weapons.compound-bow = {{ name = 'Compound Bow', {weapon} }}"),
        // It has a name or the id of something that is listed in the same place.
        "skills.ours = { name = 'Boxing', stat = 'chr' }".into(),
        "skills.grappling = { name = 'Grappling', stat = 'chr' }".into(),
        format!("gear.ours = {{ name = '{}' }}", remedy.name()),
        format!("gear.{} = {{ name = 'Ours' }}", remedy.id()),
        // A Style's weapon may leave out the word "bow".
        format!("weapons.ours = {{ name = 'Dagger Bow', {weapon} }}"),
    ] {
        assert_eq!(meaning(&load(&[&entry]).unwrap()), meaning(&plain), "{entry}");
    }
}

#[test]
fn an_entry_whose_id_is_anothers_name_is_found_by_that_id_alone() {
    let ours = "armor.brigandine = { name = 'Brigandine', slot = 'torso', ar = 1 }";
    let rules = load(&[ours, "armor.Brigandine.ar = 7"]).unwrap();
    for (typed, ar) in [("brigandine", 1), ("Brigandine", 7), ("reinforced-leather", 7)] {
        let wat: Character = format!("format = 1\nname = 'Wat'\nequipment.armor = ['{typed}']").parse().unwrap();
        assert_eq!(wat.sheet(&rules).ar().total(), ar, "{typed}");
    }
}

#[test]
fn two_languages_of_one_name_are_two_languages() {
    let rules = load(&["languages.ours = { name = 'Common' }"]).unwrap();
    let wat: Character = "format = 1\nname = 'Wat'\nlanguages.spoken = ['common', 'ours']".parse().unwrap();
    assert_eq!(wat.sheet(&rules).problems(), []);
}

#[test]
fn the_68_style_prices_are_the_printed_ones() {
    let printed = [
        (
            "archery",
            "brace 2, defensive-shot 1, double-shot 2, far-shot 2, moving-shot 3, ranged-disarm 2, set 1, \
            well-aimed-shot 3",
        ),
        (
            "boxing",
            "body-shift 3, cross 4, hand-strike 3, haymaker 3, hook 2, jab 3, knockout 5, martial-block 3, \
            weapon-kata:cestus 2",
        ),
        (
            "sanju",
            "body-shift 2, dancing-dodge 3, disarming-strike 3, flying-kick 3, hand-strike 2, legsweep 2, \
            martial-block 2, resist 3, shove 2, side-kick 2, snap-kick 3, stunning-kick 4, stunning-strike 3, \
            weapon-kata:baton 1, weapon-kata:dagger 1, weapon-kata:quarterstaff 4, weapon-kata:sai 1",
        ),
        (
            "sword-and-board",
            "all-out-attack 4, cut 3, feint 2, parry 3, probe 1, riposte 3, shield-bash 1, \
            shield-parry 3, shield-ram 3, slash 1, stab 1",
        ),
        (
            "two-weapon-combo",
            "all-out-attack 4, cut 3, feint 2, killing-strike 2, moving-strike 3, parry 3, \
            power-strike 4, probe 1, riposte 3, shove 2, slash 1, stab 1, thrust 2, trip 3",
        ),
        (
            "wrestling",
            "body-shift 3, choke-hold 3, escape 3, hold 4, resist 4, reversal 4, shove 3, slam 4, takedown 5",
        ),
    ];
    let rules = load(&[]).unwrap();
    for (style, prices) in printed {
        let style = entry(&rules, "style", style);
        let line = |it: &Value| format!("{} {}", it["id"].as_str().unwrap(), it["cost"]);
        assert_eq!(style["moves"].as_array().unwrap().iter().map(line).collect::<Vec<_>>().join(", "), prices);
        assert_eq!(style["prices"], Value::Null, "no price is typed twice");
    }
    assert_eq!(printed.iter().map(|(_, prices)| prices.split(", ").count()).sum::<usize>(), 68);
}

#[test]
fn the_built_in_packs_hold_all_that_is_known() {
    let all = load(&[]).unwrap().search("");
    let count =
        |kind: &str, origin: &str| all.iter().filter(|it| it.kind() == kind && it.origin().contains(origin)).count();
    for (kind, origin, number) in [
        ("stat", "", 8),
        ("race", "", 6),
        ("background", "core", 3),
        ("background", "stand-ins", 2),
        ("class", "", 8),
        ("weapon", "core", 34),
        ("armor", "core", 3 + 6 + 3 + 3 + 3),
        ("remedy", "core", 9),
        ("creature", "core", 10),
        ("creature", "stand-ins", 4),
        ("style", "core", 6),
        ("school", "core", 6),
        ("caster", "core", 3),
        ("spell", "core", 12 + 1),
        ("base", "", 8),
        ("award", "core", 14),
    ] {
        assert_eq!(count(kind, origin), number, "{kind} from `{origin}`");
    }
    for list in ["universal", "black", "divine", "high", "mysticism", "natural", "wizardry"] {
        let on_list = |spell: Value| spell["schools"].as_array().is_some_and(|schools| schools.contains(&json!(list)));
        assert!(all.iter().filter(|it| it.kind() == "spell" && on_list(json!(it))).count() >= 8, "{list}");
    }
    let talents = "advanced-combat-training agile-defense armor-heavy armor-light armor-medium combat-training-i \
        combat-training-ii waylaying major-adept minor-adept extra-school-of-magic physical-training-minor \
        physical-training-major nightvision-lesser nightvision-greater darkvision enhanced-senses skill-flexibility \
        improved-save weapon-focus weapon-specialty natural-talent frenzy noble extra-wealth";
    for id in talents.split(' ').chain(["standard-pack", "kobold", "goblin", "giant-ant", "bandit"]) {
        assert!(all.iter().any(|entry| entry.id() == id), "{id}");
    }
}

#[test]
fn search_forgives_typos() {
    let rules = load(&[]).unwrap();
    let mut wrong = Vec::new();
    for (typed, id) in [
        ("ARCANE BOLT", "arcane-bolt"),
        ("arcain bolt", "arcane-bolt"),
        ("brodsword", "broadsword"),
        ("broad sword", "broadsword"),
        ("stuning kick", "stunning-kick"),
        ("zombei", "zombie"),
        ("compound bow", "composite-bow"),
        ("sword & board", "sword-and-board"),
        ("sword-and-board:broadsword", "sword-and-board"),
        ("thieves’ cant", "thieves-cant"),
        ("light armor", "armor-light"),
        ("combat training 2", "combat-training-ii"),
        ("tresure", "treasure"),
        ("encounter checks", "encounters"),
    ] {
        let found = rules.search(typed);
        wrong.extend(
            (found.first().map(|it| it.id()) != Some(id))
                .then(|| format!("{typed}: {:?}", found.first().map(|it| it.id()))),
        );
    }
    assert_eq!(wrong, [""; 0]);
    assert!(rules.search("xyzzyq").is_empty() && rules.search(&"a".repeat(100_000)).is_empty());
    for entry in rules.search("") {
        assert!(rules.search(entry.name()).iter().any(|it| it.id() == entry.id()), "{}", entry.name());
    }
}

#[test]
fn the_examples_in_the_guide_load() {
    let examples: Vec<_> = include_str!("../docs/packs.md").split("```toml").skip(1).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        Rules::with_packs(&[Pack::new("example.toml", example.split("```").next().unwrap())]).unwrap();
    }
}
