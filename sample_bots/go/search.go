package main

import (
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"bot/pb"
)

// simulator serves every game that this process plays.
var simulator Simulator

// Search is the example that `./bot -search` plays. It lists a few moves, has the simulator play
// the rest of the game after each, and chooses the one that did best.
type Search struct {
	game     *Game
	random   *rand.Rand
	playouts int32
}

// NewSearch prepares to try each move in up to this many playouts.
func NewSearch(start *pb.StartRequest, playouts int32) *Search {
	if err := simulator.Start(start.Board, start.Rules); err != nil {
		log.Fatal(err)
	}
	return &Search{NewGame(start), rand.New(rand.NewPCG(uint64(start.Seed), 0)), playouts}
}

// Decide returns the best candidate. It takes at most half of the time for a move.
func (s *Search) Decide(request *pb.DecideRequest) *pb.Move {
	moves := s.candidates(request.View, request.Options)
	playouts := Playouts{
		Count:   s.playouts,
		TimeMs:  max(1, request.Clock.MoveMs/2),
		Seed:    s.random.Uint32(),
		Suggest: true,
	}
	if len(moves) == 0 { // There is nothing to compare the suggestion with.
		playouts.Count = 1
	}
	candidates, err := simulator.Evaluate(request.View, moves, playouts)
	if err != nil {
		log.Fatal(err)
	}
	// A few playouts are noisy, so another move must beat the policy's own by a margin.
	best := candidates[len(candidates)-1]
	highest := score(best) + 0.5/math.Sqrt(float64(best.Playouts))
	for _, candidate := range candidates {
		if candidate.Playouts > 0 && score(candidate) > highest {
			best, highest = candidate, score(candidate)
		}
	}
	return best.Move
}

// score counts the lead as well as the wins, since it tells moves apart in fewer playouts.
func score(candidate Candidate) float64 {
	return candidate.MeanLead + 2*candidate.Wins/float64(max(1, candidate.Playouts))
}

// candidates lists the moves worth trying. Some may be illegal: the simulator skips those.
func (s *Search) candidates(view *pb.View, options *pb.Options) []*pb.Move {
	var moves []*pb.Move
	pass := &pb.Move{Kind: &pb.Move_Pass{Pass: &pb.Pass{}}}
	switch kind := options.GetKind().(type) {
	case *pb.Options_Offer:
		moves = append(moves, pass)
		for _, lot := range kind.Offer.Lots {
			offer := &pb.Offer{Plant: lot.Plant, Bid: lot.MinBid}
			moves = append(moves, &pb.Move{Kind: &pb.Move_Offer{Offer: offer}})
		}
	case *pb.Options_Bid:
		moves = append(moves, pass)
		for _, amount := range []int32{kind.Bid.MinBid, kind.Bid.MinBid + 5} {
			moves = append(moves, &pb.Move{Kind: &pb.Move_Bid{Bid: &pb.Bid{Amount: amount}}})
		}
	case *pb.Options_Scrap:
		for _, choice := range kind.Scrap.Choices {
			moves = append(moves, &pb.Move{Kind: &pb.Move_Scrap{Scrap: choice}})
		}
	case *pb.Options_Buy:
		moves = s.purchases(view, kind.Buy)
	case *pb.Options_Build:
		moves = s.builds(view, kind.Build)
	}
	return moves
}

// purchases varies the starter strategy's purchase: each fuel is left out, or stocked up.
func (s *Search) purchases(view *pb.View, options *pb.BuyOptions) []*pb.Move {
	usual := BasketOf((&Strategy{game: s.game}).buy(view, options).GetBuy().Fuel)
	var moves []*pb.Move
	for _, sale := range options.Prices {
		for _, change := range []int32{-usual[sale.Fuel], usual[sale.Fuel]} {
			if change != 0 {
				buy := &pb.Buy{Fuel: usual.Plus(sale.Fuel, change).Tokens()}
				moves = append(moves, &pb.Move{Kind: &pb.Move_Buy{Buy: buy}})
			}
		}
	}
	return moves
}

// builds lists no city, the cheapest city, the cheapest two, and so on while the money lasts.
func (s *Search) builds(view *pb.View, options *pb.BuildOptions) []*pb.Move {
	var moves []*pb.Move
	money, owned := options.Money, len(me(view).Cities)
	for network := slices.Clone(me(view).Cities); money >= 0; {
		moves = append(moves, &pb.Move{Kind: &pb.Move_Build{Build: &pb.Build{Cities: network[owned:]}}})
		next, price := "", int32(math.MaxInt32)
		for _, site := range options.Sites {
			cost := site.SlotCost + s.game.RouteCost(network, site.City)
			if cost < price && !slices.Contains(network, site.City) {
				next, price = site.City, cost
			}
		}
		money, network = money-price, append(network, next)
	}
	return moves
}
