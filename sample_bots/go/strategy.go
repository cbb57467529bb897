package main

import (
	"math"
	"slices"

	"bot/pb"
)

// Strategy plays one seat of one game. Add fields for anything to remember between moves.
type Strategy struct {
	game *Game
}

// Decide returns the move to play, or nil for the request's default move.
func (s *Strategy) Decide(request *pb.DecideRequest) *pb.Move {
	switch options := request.Options.GetKind().(type) {
	case *pb.Options_Offer:
		return s.offer(request.View, options.Offer)
	case *pb.Options_Bid:
		return s.bid(request.View, options.Bid)
	case *pb.Options_Buy:
		return s.buy(request.View, options.Buy)
	case *pb.Options_Build:
		return s.build(request.View, options.Build)
	case *pb.Options_Power:
		return s.power(options.Power)
	default:
		return nil
	}
}

// offer offers the highest plant that is worth its opening bid.
func (s *Strategy) offer(view *pb.View, options *pb.OfferOptions) *pb.Move {
	for _, lot := range slices.Backward(options.Lots) {
		if lot.MinBid <= s.worth(view, lot.Plant) {
			return &pb.Move{Kind: &pb.Move_Offer{Offer: &pb.Offer{Plant: lot.Plant, Bid: lot.MinBid}}}
		}
	}
	return nil
}

// bid raises by the least allowed, while the plant is worth it.
func (s *Strategy) bid(view *pb.View, options *pb.BidOptions) *pb.Move {
	if options.MinBid <= min(s.worth(view, options.Plant), options.MaxBid) {
		return &pb.Move{Kind: &pb.Move_Bid{Bid: &pb.Bid{Amount: options.MinBid}}}
	}
	return &pb.Move{Kind: &pb.Move_Pass{Pass: &pb.Pass{}}}
}

// buy tops up the fuel to one run of each plant, the highest first, a token at a time.
func (s *Strategy) buy(view *pb.View, options *pb.BuyOptions) *pb.Move {
	spare, basket := BasketOf(me(view).Fuel), Basket{}
	for _, number := range slices.Backward(me(view).Plants) {
		plant := s.game.Plants[number]
		for range plant.Burns {
			held := slices.IndexFunc(plant.Fuels, func(fuel string) bool { return spare[fuel] > 0 })
			if held >= 0 {
				spare[plant.Fuels[held]]--
				continue
			}
			best, lowest := basket, int32(math.MaxInt32)
			for _, fuel := range plant.Fuels {
				bigger := basket.Plus(fuel, 1)
				if bigger.Allowed(options, s.game.Rules) && bigger.Cost(options) < lowest {
					best, lowest = bigger, bigger.Cost(options)
				}
			}
			basket = best
		}
	}
	return &pb.Move{Kind: &pb.Move_Buy{Buy: &pb.Buy{Fuel: basket.Tokens()}}}
}

// build builds the cheapest cities: as many as the plants can power, or in Step 3 all it can.
func (s *Strategy) build(view *pb.View, options *pb.BuildOptions) *pb.Move {
	wanted := options.MaxCities
	if view.Step < 3 {
		wanted = min(wanted, s.spareCapacity(view))
	}
	money, network := options.Money, slices.Clone(me(view).Cities)
	for range wanted {
		// With no network yet, the cheapest city is an empty one, as EmptyFirst asks.
		city, lowest := "", int32(math.MaxInt32)
		for _, site := range options.Sites {
			cost := site.SlotCost + s.game.RouteCost(network, site.City)
			if cost < lowest && !slices.Contains(network, site.City) {
				city, lowest = site.City, cost
			}
		}
		if lowest > money {
			break
		}
		money -= lowest
		network = append(network, city)
	}
	return &pb.Move{Kind: &pb.Move_Build{Build: &pb.Build{Cities: network[len(me(view).Cities):]}}}
}

// power earns the most: the runs come best first.
func (s *Strategy) power(options *pb.PowerOptions) *pb.Move {
	return &pb.Move{Kind: &pb.Move_Power{Power: options.Runs[0].Move}}
}

// worth is the most to pay for a plant: nothing while there is capacity to spare.
func (s *Strategy) worth(view *pb.View, number int32) int32 {
	if s.spareCapacity(view) > 0 {
		return 0
	}
	return number + s.game.Plants[number].Powers
}

// spareCapacity is how many more cities the bot's plants could power than it has.
func (s *Strategy) spareCapacity(view *pb.View) int32 {
	return s.game.Capacity(view) - int32(len(me(view).Cities))
}
