//! Look-ups in what stays fixed for the game.

use std::collections::HashMap;

use crate::pb::{Board, Plant, Player, Rules, StartRequest, View};

pub struct Game {
    pub board: Board,
    pub rules: Rules,
    city_index: HashMap<String, usize>,
}

impl Game {
    pub fn new(start: StartRequest) -> Self {
        let board = start.board.unwrap_or_default();
        let ids = board.cities.iter().map(|city| city.id.clone());
        Self {
            city_index: ids.zip(0..).collect(),
            rules: start.rules.unwrap_or_default(),
            board,
        }
    }

    /// The plant with this number.
    pub fn plant(&self, number: i32) -> &Plant {
        let mut plants = self.rules.plants.iter();
        plants.find(|p| p.number == number).expect("no such plant")
    }

    /// How many cities the bot's plants would power, given fuel.
    pub fn capacity(&self, view: &View) -> i32 {
        let powers = |&n: &i32| self.plant(n).powers + i32::from(n == view.transformer_plant);
        view.me().plants.iter().map(powers).sum()
    }

    /// The cheapest route to `city` from any city of `network`, or 0 if that is empty.
    pub fn route_cost(&self, network: &[String], city: &str) -> i32 {
        let costs = &self.board.cities[self.city_index[city]].route_costs;
        let routes = network.iter().map(|own| costs[self.city_index[own]]);
        routes.min().unwrap_or(0)
    }
}

impl View {
    /// What the bot owns.
    pub fn me(&self) -> &Player {
        &self.players[self.seat as usize]
    }
}
