// Bot serves the strategy to the referee over gRPC.
package main

//go:generate go run ./generate

import (
	"context"
	"log"
	"net"
	"os"
	"strings"

	"google.golang.org/grpc"

	"bot/pb"
)

// server needs no lock, as the referee makes one call at a time. It does not recover from a panic,
// so Go prints the stack trace.
type server struct {
	pb.UnimplementedBotServiceServer
	strategy *Strategy
}

func (s *server) Start(_ context.Context, request *pb.StartRequest) (*pb.StartResponse, error) {
	s.strategy = &Strategy{game: NewGame(request)}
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
