package main

import (
	"maps"

	"bot/pb"
)

// Basket counts tokens by the names that plants and markets use, such as "coal".
type Basket map[string]int32

// BasketOf reads the protocol's form of a basket.
func BasketOf(tokens *pb.Tokens) Basket {
	return Basket{
		"coal":    tokens.GetCoal(),
		"oil":     tokens.GetOil(),
		"gas":     tokens.GetGas(),
		"garbage": tokens.GetGarbage(),
		"uranium": tokens.GetUranium(),
	}
}

// Tokens is the protocol's form of the basket.
func (b Basket) Tokens() *pb.Tokens {
	return &pb.Tokens{
		Coal:    b["coal"],
		Oil:     b["oil"],
		Gas:     b["gas"],
		Garbage: b["garbage"],
		Uranium: b["uranium"],
	}
}

// Plus is a copy of the basket, with amount more of one fuel.
func (b Basket) Plus(fuel string, amount int32) Basket {
	bigger := maps.Clone(b)
	bigger[fuel] += amount
	return bigger
}

// Cost is the price of the basket, which must be for sale.
func (b Basket) Cost(options *pb.BuyOptions) int32 {
	var cost int32
	for _, sale := range options.Prices {
		for _, price := range sale.Prices[:b[sale.Fuel]] {
			cost += price
		}
	}
	return cost
}

// Allowed reports whether the basket is for sale, fits in the bot's plants and can be paid for.
func (b Basket) Allowed(options *pb.BuyOptions, rules *pb.Rules) bool {
	room := BasketOf(options.Room)
	for _, sale := range options.Prices {
		if b[sale.Fuel] > min(room[sale.Fuel], int32(len(sale.Prices))) {
			return false
		}
	}
	var hybrid int32
	for _, fuel := range rules.HybridFuels {
		hybrid += b[fuel]
	}
	return hybrid <= options.HybridRoom && b.Cost(options) <= options.Money
}
