package main

import (
	"log"

	"google.golang.org/protobuf/proto"

	"bot/pb"
)

var probed bool

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func probe(game *Game, request *pb.DecideRequest) {
	if !game.Rules.Transformer {
		return
	}
	must(0, simulator.Start(game.Board, game.Rules))
	dealt := must(simulator.Deal(request.View, 7))
	next := must(simulator.Apply(dealt.Game, true, request.DefaultMove))
	again := must(simulator.Options(dealt.Game)).Request
	same := proto.Equal(again.View, request.View) && proto.Equal(again.Options, request.Options)
	must(0, simulator.Release(dealt.Game))
	_, refusal := simulator.Options(dealt.Game)
	moves := []*pb.Move{request.DefaultMove, {Kind: &pb.Move_Place{Place: &pb.Place{City: "x"}}}}
	found := must(simulator.Evaluate(request.View, moves, Playouts{Count: 1, Seed: 7, Suggest: true}))
	must(simulator.Apply(must(simulator.Deal(request.View, 7)).Game, false, found[2].Move))
	log.Println("probe", request.DecisionId, same && refusal != nil, len(next.Request.Events),
		found[0].MeanRank, found[0].MeanLead, found[1].Illegal)
	if !probed {
		for probed = true; next.Result == nil; {
			next = must(simulator.Apply(next.Game, false, next.Request.DefaultMove))
		}
		log.Println("ended", next.Result.AtRoundLimit)
	}
}
