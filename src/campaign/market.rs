//! Buying, selling and sharing out. Each of these only makes up a trade, which is then a command like any other.

use super::Table;
use crate::{
    character::{Goods, Lot},
    fight::{
        Refused, Who,
        log::{Holder, News, Trade},
    },
    play::Booking,
};

impl Table {
    pub fn goods_of(&self, holder: Holder) -> Goods {
        match holder {
            Holder::Stash => self.stash().clone(),
            Holder::Fighter(who) => self.character(who).map(|it| it.goods(self.fight.rules())).unwrap_or_default(),
        }
    }

    pub fn purchase(&self, buyer: Holder, lot: Lot) -> Result<Trade, Refused> {
        let rules = self.fight.rules();
        let price = lot.price(rules).ok_or_else(|| format!("no price is known for {}", lot.thing.name()))?;
        let payment = self.goods_of(buyer).payment(rules, price)?;
        Ok(Trade::Purchase { buyer, goods: lot.into(), paid: payment.paid, change: payment.change })
    }

    /// `agreed` is a price in copper, in place of the usual one.
    pub fn sale(&self, seller: Holder, goods: Goods, agreed: Option<i64>) -> Result<Trade, Refused> {
        let rules = self.fight.rules();
        let usual_price = |lot: &Lot| match lot.article() {
            Some(article) => lot.sale_price(rules).ok_or_else(|| {
                format!("no price is known for {}; the GM can name one, and sell it from the stash", article.name)
            }),
            None => Err("coins cannot be sold".into()),
        };
        let price = agreed.map_or_else(|| goods.lots().iter().map(usual_price).sum(), Ok)?;
        Ok(Trade::Sale { seller, goods, price: Goods::of_copper(rules, price) })
    }

    /// The stash's plain weapons and armor, and its valuables.
    pub fn saleable(&self) -> Goods {
        let is_for_sale = |lot: &&Lot| lot.is_valuable() || lot.is_arms();
        let priced = self.stash().items().filter(|lot| lot.sale_price(self.fight.rules()).is_some());
        priced.filter(is_for_sale).cloned().collect()
    }

    /// An equal share of the stash's coins for each living hero.
    pub fn split(&self) -> Result<Trade, Refused> {
        let heroes: Vec<Who> =
            self.heroes().filter(|&who| self.fight.settled_scene().state[who].is_present()).collect();
        let coins = self.stash().coins();
        let (share, left) = coins.shared_among(self.fight.rules(), heroes.len() as u32);
        if heroes.is_empty() || share.is_empty() {
            return Err("there are too few coins to split, or no heroes to have them".into());
        }
        Ok(Trade::Split { coins, heroes, share, left })
    }

    /// Refuses a trade that a hero's file could not take, or that would have him break a rule.
    pub(super) fn check_trade(&self, trade: &Trade) -> Result<(), Refused> {
        let rules = self.fight.rules();
        let mut trial = self.ledgers.clone();
        for booking in Booking::of_news(&News::Trade(trade.clone().into())) {
            trial.write(&self.links, &booking, rules)?;
        }
        let written = trial.heroes.values().zip(self.ledgers.heroes.values());
        for (after, before) in written.filter(|(after, before)| after.character.text() != before.character.text()) {
            if let Some(problem) = after.character.new_problem(&before.character, rules) {
                let advice = if problem.is_too_much_armor() { "; put the old one in the stash first" } else { "" };
                return Err(
                    format!("{} cannot have that: {}{advice}", after.character.name(), problem.message()).into()
                );
            }
        }
        Ok(())
    }
}
