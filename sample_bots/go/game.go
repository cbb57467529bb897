package main

import (
	"slices"

	"bot/pb"
)

// Game has look-ups in what stays fixed for the game.
type Game struct {
	Board *pb.Board
	Rules *pb.Rules
	// Plants holds every plant, by number.
	Plants    map[int32]*pb.Plant
	cityIndex map[string]int
}

// NewGame indexes the board and the rules, which are sent only once.
func NewGame(start *pb.StartRequest) *Game {
	game := &Game{start.Board, start.Rules, map[int32]*pb.Plant{}, map[string]int{}}
	for _, plant := range start.Rules.Plants {
		game.Plants[plant.Number] = plant
	}
	for index, city := range start.Board.Cities {
		game.cityIndex[city.Id] = index
	}
	return game
}

// Capacity is how many cities the bot's plants would power, given fuel.
func (g *Game) Capacity(view *pb.View) int32 {
	var capacity int32
	for _, number := range me(view).Plants {
		capacity += g.Plants[number].Powers
		if number == view.TransformerPlant {
			capacity++
		}
	}
	return capacity
}

// RouteCost is the cheapest route to city from any city of network, or 0 if that is empty.
func (g *Game) RouteCost(network []string, city string) int32 {
	if len(network) == 0 {
		return 0
	}
	costs := g.Board.Cities[g.cityIndex[city]].RouteCosts
	routes := make([]int32, len(network))
	for i, own := range network {
		routes[i] = costs[g.cityIndex[own]]
	}
	return slices.Min(routes)
}

// me is what the bot owns.
func me(view *pb.View) *pb.Player {
	return view.Players[view.Seat]
}
