//! `novus price`

use clap::Args;
use serde_json::json;

use super::{
    Context,
    advise::Effort,
    console::{say, table},
};
use crate::{
    Appraisal,
    advice::{Market, priced_entries},
    app::{Error, Result, words},
    rules::Kind,
    text::Id,
};

#[derive(Debug, Args)]
pub(super) struct Price {
    /// A Move, spell or Talent. Default: all that your own packs add or change
    id: Option<String>,
    /// Every Move, spell and Talent, the built-in ones too
    #[arg(long, conflicts_with = "id")]
    all: bool,
    #[command(flatten)]
    effort: Effort,
}

impl Price {
    pub fn run(self, context: &Context) -> Result {
        // A price should not change from one asking to the next.
        let adviser = self.effort.adviser(context).seed(context.seed.unwrap_or(0));
        if let Some(id) = &self.id {
            let appraisal = adviser.price(id).map_err(|reason| Error::Unreadable(reason.to_string()))?;
            return context.show(&appraisal, || say(describe(&appraisal)));
        }
        let is_wanted = |(kind, id): &(Kind, Id)| self.all || !context.rules.users_files_behind(*kind, id).is_empty();
        let mut market = Market::new(&adviser);
        let appraise = |(kind, id)| Ok(market.appraise(kind, &id)?);
        let entries: Vec<Appraisal> =
            priced_entries(&context.rules).filter(is_wanted).map(appraise).collect::<Result<_>>()?;
        context.show(&json!({ "entries": entries }), || {
            let row = |it: &Appraisal| {
                [
                    it.name.clone(),
                    it.kind.noun().into(),
                    it.cost.to_string(),
                    words::fair_price(it),
                    words::verdict(it).into(),
                ]
            };
            say(match entries.is_empty() {
                true => "Your packs have no Move, spell or Talent. Name one, or add --all.".into(),
                false => table(["", "", ">CP", ">Fair", ""], entries.iter().map(row)),
            })
        })
    }
}

fn describe(appraisal: &Appraisal) -> String {
    let Appraisal { name, cost, peers, .. } = appraisal;
    let (verdict, fair) = (words::verdict(appraisal), words::fair_price(appraisal));
    let mut parts =
        vec![format!("{name} costs {cost} CP, which is {verdict}. A fair price is {fair}."), words::grounds(appraisal)];
    let rows = peers.iter().map(|it| [it.name.clone(), it.cost.to_string(), format!("{:+.0}", it.gain * 100.0)]);
    parts.extend((!peers.is_empty()).then(|| format!("\n{}", table(["", ">CP to him", ">Wins in 100"], rows))));
    parts.extend(
        appraisal.stand_in.then(|| "Some of the others are stand-ins, so this rests on our own values.".into()),
    );
    parts.join("\n")
}
