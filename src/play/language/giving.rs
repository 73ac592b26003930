//! Reading `give [N] THING [from WHO|stash] to WHO|stash`.

use super::{Parser, Read, words::Words};
use crate::{
    character::{Goods, Lot, Thing},
    fight::log::{Holder, Trade},
    play::{Holdings, Viewer, bounds, spoils::NO_SHEETS},
    text::{Id, did_you_mean},
};

impl Parser<'_> {
    pub(super) fn gift(&self, words: &mut Words<'_>) -> Read<Trade> {
        let holdings = self.fight.holdings.as_ref().ok_or(NO_SHEETS)?;
        let to = self.holder(words.after("to").ok_or("say who gets it, as in `give 5 sp to NAME`")?)?;
        let named_giver = words.after("from").map(|giver| self.holder(giver)).transpose()?;
        let count = words.is_at_number().then(|| words.number(&bounds::GOODS)).transpose()?;
        let typed = words.text();
        let so_many = |lot: Lot| Goods::from(count.map_or(lot.clone(), |count| lot.with_count(count.unsigned_abs())));

        let from = named_giver.map_or_else(|| self.usual_giver(), Ok)?;
        // Nobody learns what someone else carries by asking to give it away.
        if let Holder::Fighter(giver) = from {
            self.fight.permit_playing(giver, self.viewer)?;
        }
        match thing_of(holdings, from, &typed) {
            Ok(thing) if from != to => Ok(Trade::Gift { from, to, goods: so_many(Lot { thing, count: 1 }) }),
            // What the stash lacks, the GM can hand out from nowhere.
            _ if self.viewer.is_gm() && named_giver.is_none() => {
                let coins = typed.parse().map(|coin| Lot::of_coins(coin, 1));
                let lot = coins.or_else(|_| Lot::of_id(&self.fight.rules, &typed))?;
                Ok(Trade::Find { finder: to, goods: so_many(lot) })
            }
            Ok(_) => Err("that is where it is already".into()),
            Err(lacking) => Err(lacking.into()),
        }
    }

    fn holder(&self, mut words: Words<'_>) -> Read<Holder> {
        words.keyword(&["the"]);
        let is_stash = words.keyword(&["stash"]);
        let holder = if is_stash { Holder::Stash } else { Holder::Fighter(self.names.fighter(&mut words)?) };
        words.end()?;
        Ok(holder)
    }

    fn usual_giver(&self) -> Read<Holder> {
        match self.viewer {
            Viewer::Gm => Ok(Holder::Stash),
            Viewer::Player(own) if own.len() == 1 => Ok(Holder::Fighter(own[0])),
            Viewer::Player(_) => Err("say who gives it, as in `give 5 sp from NAME to NAME`".into()),
        }
    }
}

/// What a holder has that goes by this name or id.
fn thing_of(holdings: &Holdings, holder: Holder, typed: &str) -> Result<Thing, String> {
    let lots = holdings.of(holder).map(Goods::lots).unwrap_or_default();
    let word = typed.parse().map_or_else(|_| Id::new(typed), |coin| Id::new(Thing::Coin(coin).name()));
    let by_name = lots.iter().find(|lot| Id::new(lot.thing.name()) == word);
    let by_id = || lots.iter().find(|lot| lot.article().is_some_and(|article| article.id() == word));
    let found = by_name.or_else(by_id).filter(|_| !word.is_empty());
    found.map(|lot| lot.thing.clone()).ok_or_else(|| {
        format!("there is no `{typed}` to give{}", did_you_mean(typed, lots.iter().map(|lot| lot.thing.name())))
    })
}
