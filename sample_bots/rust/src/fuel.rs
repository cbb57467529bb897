//! Counts and prices fuel, which plants and markets name by strings such as "coal".

use crate::pb::{BuyOptions, Rules, Tokens};

impl Tokens {
    /// How many of these tokens are of one fuel.
    pub fn count(mut self, fuel: &str) -> i32 {
        *self.field(fuel)
    }

    /// These tokens, with `amount` more of one fuel.
    pub fn plus(mut self, fuel: &str, amount: i32) -> Self {
        *self.field(fuel) += amount;
        self
    }

    fn field(&mut self, fuel: &str) -> &mut i32 {
        match fuel {
            "coal" => &mut self.coal,
            "oil" => &mut self.oil,
            "gas" => &mut self.gas,
            "garbage" => &mut self.garbage,
            "uranium" => &mut self.uranium,
            _ => panic!("there is no fuel {fuel:?}"),
        }
    }
}

impl BuyOptions {
    /// The price of a basket of tokens, which must be for sale.
    pub fn cost(&self, basket: Tokens) -> i32 {
        self.prices
            .iter()
            .flat_map(|sale| &sale.prices[..basket.count(&sale.fuel) as usize])
            .sum()
    }

    /// Whether a basket is for sale, fits in the bot's plants and can be paid for.
    pub fn allows(&self, basket: Tokens, rules: &Rules) -> bool {
        let room = self.room.unwrap_or_default();
        let fits = self.prices.iter().all(|sale| {
            basket.count(&sale.fuel) <= room.count(&sale.fuel).min(sale.prices.len() as i32)
        });
        let hybrid: i32 = rules.hybrid_fuels.iter().map(|f| basket.count(f)).sum();
        fits && hybrid <= self.hybrid_room && self.cost(basket) <= self.money
    }
}
