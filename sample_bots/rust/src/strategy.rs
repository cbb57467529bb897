//! How the bot plays.

use crate::game::Game;
use crate::pb::r#move::Kind as Move;
use crate::pb::options::Kind as Options;
use crate::pb::{
    Bid, BidOptions, Build, BuildOptions, Buy, BuyOptions, DecideRequest, Offer, OfferOptions,
    Pass, PowerOptions, Tokens, View,
};

/// One seat of one game. Add fields for anything to remember between moves.
pub struct Strategy {
    game: Game,
}

impl Strategy {
    pub fn new(game: Game) -> Self {
        Self { game }
    }

    /// The move to play, or `None` for the request's default move.
    pub fn decide(&mut self, request: &DecideRequest) -> Option<Move> {
        let view = request.view.as_ref()?;
        match request.options.as_ref()?.kind.as_ref()? {
            Options::Offer(options) => self.offer(view, options),
            Options::Bid(options) => Some(self.bid(view, options)),
            Options::Buy(options) => Some(self.buy(view, options)),
            Options::Build(options) => Some(self.build(view, options)),
            Options::Power(options) => self.power(options),
            _ => None,
        }
    }

    /// Offers the highest plant that is worth its opening bid.
    fn offer(&self, view: &View, options: &OfferOptions) -> Option<Move> {
        let mut lots = options.lots.iter();
        let lot = lots.rfind(|lot| lot.min_bid <= self.worth(view, lot.plant))?;
        Some(Move::Offer(Offer {
            plant: lot.plant,
            bid: lot.min_bid,
        }))
    }

    /// Raises by the least allowed, while the plant is worth it.
    fn bid(&self, view: &View, options: &BidOptions) -> Move {
        let amount = options.min_bid;
        if amount <= self.worth(view, options.plant).min(options.max_bid) {
            Move::Bid(Bid { amount })
        } else {
            Move::Pass(Pass {})
        }
    }

    /// Tops up the fuel to one run of each plant, the highest first, a token at a time.
    fn buy(&self, view: &View, options: &BuyOptions) -> Move {
        let mut spare = view.me().fuel.unwrap_or_default();
        let mut basket = Tokens::default();
        for &number in view.me().plants.iter().rev() {
            let plant = self.game.plant(number);
            for _ in 0..plant.burns {
                if let Some(held) = plant.fuels.iter().find(|fuel| spare.count(fuel) > 0) {
                    spare = spare.plus(held, -1);
                } else {
                    let bigger = plant.fuels.iter().map(|fuel| basket.plus(fuel, 1));
                    basket = bigger
                        .filter(|&tokens| options.allows(tokens, &self.game.rules))
                        .min_by_key(|&tokens| options.cost(tokens))
                        .unwrap_or(basket);
                }
            }
        }
        Move::Buy(Buy { fuel: Some(basket) })
    }

    /// Builds the cheapest cities: as many as the plants can power, or in Step 3 all it can.
    fn build(&self, view: &View, options: &BuildOptions) -> Move {
        let mut wanted = options.max_cities;
        if view.step < 3 {
            wanted = wanted.min(self.spare_capacity(view));
        }
        let mut money = options.money;
        let mut network = view.me().cities.clone();
        for _ in 0..wanted {
            // With no network yet, the cheapest city is an empty one, as `empty_first` asks.
            let open = options.sites.iter().filter(|s| !network.contains(&s.city));
            let (site, cost) = open
                .map(|s| (s, s.slot_cost + self.game.route_cost(&network, &s.city)))
                .min_by_key(|&(_, cost)| cost)
                .expect("max_cities is at most the number of sites");
            if cost > money {
                break;
            }
            money -= cost;
            network.push(site.city.clone());
        }
        let cities = network.split_off(view.me().cities.len());
        Move::Build(Build { cities })
    }

    /// Earns the most: the runs come best first.
    fn power(&self, options: &PowerOptions) -> Option<Move> {
        options.runs[0].r#move.clone().map(Move::Power)
    }

    /// The most to pay for a plant: nothing while there is capacity to spare.
    fn worth(&self, view: &View, number: i32) -> i32 {
        if self.spare_capacity(view) > 0 {
            return 0;
        }
        number + self.game.plant(number).powers
    }

    /// How many more cities the bot's plants could power than it has.
    fn spare_capacity(&self, view: &View) -> i32 {
        self.game.capacity(view) - view.me().cities.len() as i32
    }
}
