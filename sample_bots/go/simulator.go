package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"bot/pb"
)

// Simulator is a client of the arena's rules engine: see docs/simulator.md. Keep one for the whole
// process, and call Start for each game. The engine's process ends when the bot's does.
type Simulator struct {
	requests *json.Encoder
	replies  *json.Decoder
}

// Position is a simulated game at a decision, or at its end.
type Position struct {
	// Game is the number by which the simulator knows the game.
	Game int
	// Request is what the seat to move would be sent. It has no options once the game is over.
	Request *pb.DecideRequest
	// Result is nil until the game is over.
	Result *pb.Result
}

// Playouts are the settings of an evaluation. Set Count, TimeMs or both.
type Playouts struct {
	Count  int32  `json:"playouts"`
	TimeMs int32  `json:"time_ms"`
	Seed   uint32 `json:"seed"`
	// Policy is "sensible", which is the default, or "random".
	Policy string `json:"policy"`
	// Suggest adds the policy's own move as the last candidate.
	Suggest bool `json:"suggest"`
}

// Candidate is how a move did for the seat that makes it. The means are 0 if Playouts is.
type Candidate struct {
	Move     *pb.Move `json:"-"`
	Playouts int      `json:"playouts"`
	Wins     float64  `json:"wins"`
	MeanRank float64  `json:"mean_rank"`
	// MeanLead is the cities powered at the end, less those of the best rival.
	MeanLead float64 `json:"mean_lead"`
	// Illegal says why the move is not allowed, if it is not.
	Illegal string `json:"illegal"`
}

// Start sets the board and the rules, and releases all games. The first call launches the engine.
func (s *Simulator) Start(board *pb.Board, rules *pb.Rules) error {
	if s.requests == nil {
		if err := s.launch(); err != nil {
			return fmt.Errorf("the simulator did not start: %w", err)
		}
	}
	return s.call("start", simulatorFields{"board": asJSON(board), "rules": asJSON(rules)}, nil)
}

// Deal makes a game that looks like view, with the hidden cards dealt from seed.
func (s *Simulator) Deal(view *pb.View, seed uint32) (*Position, error) {
	return s.position("deal", simulatorFields{"view": asJSON(view), "seed": seed})
}

// Options gives a game's position, with what is legal in it.
func (s *Simulator) Options(game int) (*Position, error) {
	return s.position("options", simulatorFields{"game": game})
}

// Apply plays moves in a game, or in a new copy of it. If one is illegal, none is played.
func (s *Simulator) Apply(game int, inCopy bool, moves ...*pb.Move) (*Position, error) {
	return s.position("apply", simulatorFields{"game": game, "copy": inCopy, "moves": allJSON(moves)})
}

// Release frees games that are no longer needed.
func (s *Simulator) Release(games ...int) error {
	return s.call("release", simulatorFields{"games": games}, nil)
}

// Evaluate plays each move and then the rest of the game, on the same deals of the hidden cards.
func (s *Simulator) Evaluate(view *pb.View, moves []*pb.Move, playouts Playouts) ([]Candidate, error) {
	request := struct {
		Playouts
		View  *protoJSON   `json:"view"`
		Moves []*protoJSON `json:"moves"`
	}{playouts, asJSON(view), allJSON(moves)}
	var reply struct {
		Candidates []struct {
			Candidate
			Move json.RawMessage
		}
	}
	if err := s.call("evaluate", request, &reply); err != nil {
		return nil, err
	}
	candidates := make([]Candidate, len(reply.Candidates))
	for i, found := range reply.Candidates {
		candidates[i] = found.Candidate
		candidates[i].Move = &pb.Move{}
		if err := asJSON(candidates[i].Move).UnmarshalJSON(found.Move); err != nil {
			return nil, err
		}
	}
	return candidates, nil
}

func (s *Simulator) launch() error {
	command := exec.Command("arena-simulator")
	command.Stderr = os.Stderr
	stdin, inErr := command.StdinPipe()
	stdout, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		return err
	}
	s.requests, s.replies = json.NewEncoder(stdin), json.NewDecoder(stdout)
	return nil
}

func (s *Simulator) position(kind string, request simulatorFields) (*Position, error) {
	position, result := &Position{Request: &pb.DecideRequest{}}, &pb.Result{}
	reply := struct {
		Game             *int
		Position, Result *protoJSON
	}{&position.Game, asJSON(position.Request), asJSON(result)}
	if err := s.call(kind, request, &reply); err != nil {
		return nil, err
	}
	if len(result.Ranks) > 0 {
		position.Result = result
	}
	return position, nil
}

func (s *Simulator) call(kind string, request, reply any) error {
	if s.requests == nil {
		return errors.New("call the simulator's Start first")
	}
	if err := s.requests.Encode(simulatorFields{kind: request}); err != nil {
		return fmt.Errorf("the simulator cannot be reached: %w", err)
	}
	var line json.RawMessage
	if err := s.replies.Decode(&line); err != nil {
		return fmt.Errorf("the simulator did not reply: %w", err)
	}
	var refusal struct{ Error string }
	if err := json.Unmarshal(line, &refusal); err != nil {
		return err
	}
	if refusal.Error != "" {
		return errors.New(refusal.Error)
	}
	return json.Unmarshal(line, &reply)
}

type simulatorFields = map[string]any

// protoJSON lets encoding/json write and read a message in the protocol's form.
type protoJSON struct{ message proto.Message }

func (p *protoJSON) MarshalJSON() ([]byte, error) {
	return protojson.Marshal(p.message)
}

func (p *protoJSON) UnmarshalJSON(data []byte) error {
	return protojson.UnmarshalOptions{DiscardUnknown: true}.Unmarshal(data, p.message)
}

func asJSON(message proto.Message) *protoJSON {
	return &protoJSON{message}
}

func allJSON(moves []*pb.Move) []*protoJSON {
	all := make([]*protoJSON, len(moves))
	for i, move := range moves {
		all[i] = asJSON(move)
	}
	return all
}
