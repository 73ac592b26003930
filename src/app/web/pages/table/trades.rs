//! The trade that a press in the stash's card asks for.

use super::presses::{Press, no_longer_offered};
use crate::{
    app::{
        Error, Result,
        web::pages::parts::{chosen_lot, chosen_treasure},
    },
    character::{Goods, Item, Lot},
    fight::log::{Holder, Trade},
    rules::Price,
    text::name,
};

impl Press<'_> {
    fn holder(&self, token: &str) -> Result<Holder> {
        let found = self.view.holders().into_iter().find(|(_, own, _)| own == token);
        found.map(|(holder, ..)| holder).ok_or_else(no_longer_offered)
    }

    /// All that a holder has of the thing that the press is about.
    fn pressed_lot(&self, holder: Holder) -> Result<Lot> {
        let [_, _, pressed, _] = self.form.pressed();
        let token = if pressed.is_empty() { self.form.get("thing") } else { pressed };
        let goods = self.view.table().goods_of(holder);
        let lot = goods.lots().iter().find(|lot| self.view.seated.token(&lot.thing) == token);
        lot.cloned().ok_or_else(|| Error::Conflict("that is no longer there".into()))
    }

    /// The holder whom the button is for, and what he parts with.
    fn parted_with(&self) -> Result<(Holder, Goods)> {
        let holder = self.holder(self.subject)?;
        let lot = self.pressed_lot(holder)?;
        let has_field = self.form.all("count").next().is_some();
        Ok((holder, lot.with_count(if has_field { self.form.number("count", 1..=lot.count)? } else { 1 }).into()))
    }

    pub fn gift(&self) -> Result<Trade> {
        let (from, goods) = self.parted_with()?;
        Ok(Trade::Gift { from, to: self.holder(self.form.get("to"))?, goods })
    }

    /// Only the GM can agree on another price.
    pub fn sale(&self) -> Result<Trade> {
        let (seller, goods) = self.parted_with()?;
        let agreed = self.form.optional::<Price>("price")?.filter(|_| self.view.is_gm());
        let in_copper = agreed.map(|price| self.view.call.rules().book().character.in_copper(price));
        Ok(self.view.table().sale(seller, goods, in_copper)?)
    }

    pub fn discard(&self) -> Result<Trade> {
        self.parted_with().map(|(owner, goods)| Trade::Discard { owner, goods })
    }

    pub fn purchase(&self) -> Result<Trade> {
        let buyer = self.holder(self.form.get("to"))?;
        if let Holder::Fighter(who) = buyer
            && !self.view.viewer.plays(who)
        {
            return Err(no_longer_offered());
        }
        Ok(self.view.table().purchase(buyer, chosen_lot(self.view.call.rules(), self.form)?)?)
    }

    pub fn hand_out(&self) -> Result<Trade> {
        Ok(Trade::Find { finder: self.holder(self.form.get("to"))?, goods: self.treasure()?.into() })
    }

    /// It is for one of the thing, since each of several may be something different.
    pub fn identification(&self) -> Result<Trade> {
        let seemed = self.pressed_lot(Holder::Stash)?.with_count(1);
        Ok(Trade::Identification { seemed: seemed.into(), goods: self.treasure()?.into() })
    }

    /// What the GM has picked, or else typed.
    fn treasure(&self) -> Result<Lot> {
        if !self.form.has("ware") {
            return self.typed_lot();
        }
        let rules = self.view.call.rules();
        Lot::of_item(rules, &chosen_treasure(rules, self.form)?).map_err(Error::Refused)
    }

    /// Some coins, or a thing of the GM's own.
    fn typed_lot(&self) -> Result<Lot> {
        let typed = self.form.filled("other")?;
        if let Ok(Price(count, coin)) = typed.parse() {
            return Ok(Lot::of_coins(coin, count.into()));
        }
        self.form.read_with("other", name::check)?;
        let item = Item { name: Some(typed.into()), worth: self.form.optional("worth")?, ..Item::default() };
        Lot::of_item(self.view.call.rules(), &item).map_err(Error::Refused)
    }
}
