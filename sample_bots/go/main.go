// Bot serves the strategy to the referee over gRPC.
package main

//go:generate go run ./generate

import (
	"context"
	"flag"
	"log"
	"net"
	"os"
	"strings"

	"google.golang.org/grpc"

	"bot/pb"
)

var (
	search   = flag.Bool("search", false, "play the example in search.go, and not strategy.go")
	playouts = flag.Int("playouts", 48, "with -search, the most playouts for each move tried")
)

// server needs no lock, as the referee makes one call at a time. It does not recover from a panic,
// so Go prints the stack trace.
type server struct {
	pb.UnimplementedBotServiceServer
	strategy interface {
		Decide(*pb.DecideRequest) *pb.Move
	}
}

func (s *server) Start(_ context.Context, request *pb.StartRequest) (*pb.StartResponse, error) {
	if *search {
		s.strategy = NewSearch(request, int32(*playouts))
	} else {
		s.strategy = &Strategy{game: NewGame(request)}
	}
	return &pb.StartResponse{}, nil
}

func (s *server) Decide(_ context.Context, request *pb.DecideRequest) (*pb.DecideResponse, error) {
	move := s.strategy.Decide(request)
	if move == nil {
		move = request.DefaultMove
	}
	return &pb.DecideResponse{GameId: request.GameId, DecisionId: request.DecisionId, Move: move}, nil
}

// End says that a league may keep this process for another game, as Start begins afresh.
func (s *server) End(context.Context, *pb.EndRequest) (*pb.EndResponse, error) {
	return &pb.EndResponse{Reusable: true}, nil
}

func main() {
	flag.Parse()
	log.SetFlags(0)
	address := os.Getenv("ARENA_ADDRESS")
	if address == "" {
		log.Fatal("ARENA_ADDRESS is not set. To have the referee run this: arena play . greedy")
	}
	listener, err := net.Listen("unix", strings.TrimPrefix(address, "unix:"))
	if err != nil {
		log.Fatal(err)
	}
	service := grpc.NewServer()
	pb.RegisterBotServiceServer(service, &server{})
	log.Fatal(service.Serve(listener))
}
