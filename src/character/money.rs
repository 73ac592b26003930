//! Paying, making change and sharing out. Sums are in copper.

use super::goods::{Goods, Lot, Thing};
use crate::rules::{Coin, Price, Rules};

/// The coins that change hands for a price.
pub(crate) struct Payment {
    pub paid: Goods,
    pub change: Goods,
}

fn worth(rules: &Rules, coin: Coin) -> i64 {
    rules.book().character.in_copper(Price(1, coin)).max(1)
}

fn coins(coin: Coin, count: i64) -> Lot {
    Lot::of_coins(coin, count.clamp(0, u32::MAX.into()) as u32)
}

impl Goods {
    /// A sum in the fewest coins. Nobody quotes a price or gives change in platinum.
    pub fn of_copper(rules: &Rules, mut sum: i64) -> Self {
        let mut purse = Self::default();
        for &coin in Coin::ALL.iter().rev().filter(|&&coin| coin != Coin::Platinum) {
            purse.extend([coins(coin, sum / worth(rules, coin))]);
            sum %= worth(rules, coin);
        }
        purse
    }

    /// Pays a price from these coins, the smallest first.
    pub fn payment(&self, rules: &Rules, price: i64) -> Result<Payment, String> {
        let mut owed = price;
        let mut paid = Self::default();
        for &coin in Coin::ALL {
            let each = worth(rules, coin);
            let needed = (owed.max(0) + each - 1) / each;
            let count = needed.min(self.count_of(&Thing::Coin(coin)).into());
            paid.extend([coins(coin, count)]);
            owed -= count * each;
        }
        if owed > 0 {
            let (cost, held) = (Self::of_copper(rules, price), Self::of_copper(rules, price - owed));
            return Err(format!("that costs {cost}, and the purse holds {held}"));
        }
        Ok(Payment { paid, change: Self::of_copper(rules, -owed) })
    }

    /// One of so many equal shares of these coins, and what is left over. An odd coin is changed into smaller ones.
    pub fn shared_among(&self, rules: &Rules, sharers: u32) -> (Self, Self) {
        let sharers = i64::from(sharers.max(1));
        let mut share = Self::default();
        let mut odd = 0;
        for &coin in Coin::ALL.iter().rev() {
            let each = worth(rules, coin);
            let pile = odd + each * i64::from(self.count_of(&Thing::Coin(coin)));
            let count = pile / each / sharers;
            share.extend([coins(coin, count)]);
            odd = pile - count * sharers * each;
        }
        (share, Self::of_copper(rules, odd))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn purse(lots: &[(Coin, u32)]) -> Goods {
        lots.iter().map(|&(coin, count)| Lot::of_coins(coin, count)).collect()
    }

    #[test]
    fn an_odd_coin_is_changed_and_shared() {
        // 1 gp and 3 sp are 1,300 cp. A third of that is 433, with 1 over.
        let rules = Rules::built_in().unwrap();
        let (share, left) = purse(&[(Coin::Gold, 1), (Coin::Silver, 3)]).shared_among(&rules, 3);
        assert_eq!((share.to_string(), left.to_string()), ("4 sp, 3 bp and 3 cp".into(), "1 cp".into()));
    }

    #[test]
    fn a_large_coin_gets_change() {
        let rules = Rules::built_in().unwrap();
        let payment = purse(&[(Coin::Gold, 2)]).payment(&rules, 150).unwrap();
        assert_eq!((payment.paid.to_string(), payment.change.to_string()), ("1 gp".into(), "8 sp and 5 bp".into()));
    }
}
