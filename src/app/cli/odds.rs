//! `novus odds`

use clap::Subcommand;
use serde_json::json;

use super::{
    Context,
    actions::{Blow, Spell, figure},
    console::{bars, say, table},
};
use crate::{
    CheckOdds, Odds,
    app::{
        Error, Result,
        words::{bands, percent},
    },
    fight::Duel,
    odds::TWO_D10,
};

#[derive(Debug, clap::Args)]
pub(super) struct Target {
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = figure())]
    bonus: i32,
    /// The Target Number
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = figure())]
    tn: i32,
}

#[derive(Debug, Subcommand)]
pub(super) enum Question {
    /// A skill roll
    Check(Target),
    /// A Save
    Save(Target),
    /// One attack, with Boons unspent
    Attack(Blow),
    /// Every Move of a fighter against one foe, by damage for each AP
    Moves(Blow),
    /// A spell, and what each further Casting Option would cost
    Cast(Spell),
}

impl Question {
    pub fn run(self, context: &Context) -> Result {
        match self {
            Self::Check(target) => check(context, &target, CheckOdds::new(&context.rules, target.bonus, target.tn)),
            Self::Save(target) => {
                check(context, &target, CheckOdds::new(&context.rules, target.bonus, target.tn).as_save())
            }
            Self::Attack(blow) => {
                let (mut duel, choice) = blow.set_up(context)?;
                let strike = duel.ready(&choice).map_err(crate::app::Error::Refused)?;
                duel.assumption(&strike).iter().for_each(super::console::warn);
                let (scene, odds) = (duel.scene(), Odds::of_strike(duel.scene(), Duel::ACTOR, &strike));
                let (blow, action) = (
                    scene.blow::<crate::Sum>(Duel::ACTOR, &strike),
                    scene.describe(Duel::ACTOR, &crate::fight::Action::Strike(strike)),
                );
                let (ab, def) = (
                    format!("{:+}{}", blow.ab.total(), blow.ab.mark()),
                    format!("{}{}", blow.def.total(), blow.def.mark()),
                );
                context.show(&odds, || say(format!("{action}: {ab} against DEF {def}\n{}", describe(&odds))))
            }
            Self::Moves(blow) => moves(context, &blow),
            Self::Cast(spell) => cast(context, &spell),
        }
    }
}

fn exactness() -> String {
    format!("Exact to within {:.0e}.", 2.0 * TWO_D10.error_bound)
}

fn check(context: &Context, &Target { bonus, tn }: &Target, odds: CheckOdds) -> Result {
    context.show(&odds, || {
        let rows = [
            ("Success", odds.success()),
            ("With a Fate Point", odds.success_with_fate()),
            ("A Boon", odds.boon()),
            ("A Snag", odds.snag()),
        ];
        let rows = rows
            .into_iter()
            .filter(|(label, chance)| *chance > 0.0 || *label == "Success")
            .map(|(label, chance)| [label.into(), percent(chance)]);
        let band = |from: i32| {
            (format!("{from} to {}", from + 4), TWO_D10.at_least(from - bonus) - TWO_D10.at_least(from + 5 - bonus))
        };
        let first = tn + (bonus - 8 - tn).div_euclid(5) * 5;
        let totals: Vec<_> = (0..9).map(|step| band(first + 5 * step)).collect();
        say(format!(
            "2d10 {bonus:+} against TN {tn}\n{}\n\n{}\n{}",
            table(["", ">"], rows),
            bars("Total", &totals),
            exactness()
        ))
    })
}

fn attacks_to_drop(attacks: Option<f64>) -> String {
    attacks.map_or("never".into(), |attacks| if attacks > 9_999.0 { "10,000+".into() } else { format!("{attacks:.1}") })
}

fn describe(odds: &Odds) -> String {
    let does_damage = odds.mean_damage() > 0.0;
    let mut rows: Vec<[String; 2]> = odds.success.map(|chance| ["Cast".into(), percent(chance)]).into_iter().collect();
    rows.extend((odds.success != Some(odds.hit()) || does_damage).then(|| ["Hit".into(), percent(odds.hit())]));
    rows.extend([["A Boon".into(), percent(odds.boon)], ["A Snag".into(), percent(odds.snag)]]);
    rows.extend(
        odds.effects()
            .filter(|(_, chance)| *chance > 0.0)
            .map(|(words, chance)| [words.trim_end_matches('.').into(), percent(chance)]),
    );
    if does_damage || odds.success.is_none() {
        rows.push(["Mean damage".into(), format!("{:.2}", odds.mean_damage())]);
        rows.push(["Attacks to drop the target".into(), attacks_to_drop(odds.mean_attacks_to_drop())]);
    }
    let chart = if does_damage { format!("\n\n{}", bars("Damage", &bands(odds.damage(), 14))) } else { String::new() };
    format!("{}{chart}\n{} Boons and Fate Points are unspent.", table(["", ">"], rows), exactness())
}

fn moves(context: &Context, blow: &Blow) -> Result {
    let (duel, choice) = blow.set_up(context)?;
    duel.roster.profile(Duel::ACTOR).techniques_for(&choice, None).map_err(Error::Refused)?;
    let moves = duel.compare_moves(&choice);
    context.show(&json!({ "moves": moves, "error_bound": 2.0 * TWO_D10.error_bound }), || {
        let rows = moves.iter().map(|it| {
            let conditions =
                it.conditions.iter().map(|(condition, chance)| format!("{} {}", condition.words(), percent(*chance)));
            let conditions = conditions.chain(it.needs_off_hand_foe.then(|| "only against an off-hand attack".into()));
            let [damage, per_ap] = [it.mean_damage, it.damage_per_ap].map(|mean| format!("{mean:.2}"));
            let (drop, conditions) =
                (attacks_to_drop(it.mean_attacks_to_drop), conditions.collect::<Vec<_>>().join(", "));
            [
                it.name.clone(),
                if it.load_ap > 0 { format!("{} + {} to load", it.ap, it.load_ap) } else { it.ap.to_string() },
                format!("{:+}", it.def),
                percent(it.hit),
                damage,
                per_ap,
                drop,
                conditions,
            ]
        });
        say(format!(
            "{}\n{}",
            table(["Move", ">AP", ">DEF", ">Hit", ">Damage", ">Per AP", ">To drop", ""], rows),
            exactness()
        ))
    })
}

fn cast(context: &Context, spell: &Spell) -> Result {
    let (duel, request, cast) = spell.set_up(context)?;
    let (odds, options) = (Odds::of_cast(duel.scene(), Duel::ACTOR, &cast), duel.compare_options(&request, spell.fast));
    let (mut document, casting) = (json!(odds), &cast.casting);
    (document["ctn"], document["sp"], document["options"]) =
        (json!(casting.ctn.total()), json!(casting.sp), json!(options));
    context.show(&document, || {
        say(format!(
            "{}: CTN {}{}, {} SP\n{}",
            casting.label(),
            casting.ctn.total(),
            casting.ctn.mark(),
            casting.sp,
            describe(&odds)
        ))?;
        let rows = options.iter().map(|it| {
            let damage = if it.mean_damage > 0.0 { format!("{:.2} damage", it.mean_damage) } else { String::new() };
            [
                format!("{}: {}", it.id, it.name),
                it.ctn.to_string(),
                it.sp.to_string(),
                percent(it.success),
                format!("-{:.1}", it.costs * 100.0),
                damage,
            ]
        });
        if options.is_empty() {
            Ok(())
        } else {
            say(format!("\n{}", table(["With one more option", ">CTN", ">SP", ">Cast", ">Points", ">"], rows)))
        }
    })
}
