#pragma once

#include <iostream>

#include "game.hpp"
#include "simulator.hpp"

inline void probe(const Game& game, const Json& request) {
  if (!game.rules.at("transformer")) return;
  static Simulator simulator;
  static bool probed = false;
  const Json& view = request.at("view");
  simulator.start(game.board, game.rules);
  const int dealt = simulator.deal(view, 7).at("game");
  Json next = simulator.apply(dealt, {request.at("default_move")}, true);
  const Json again = simulator.options(dealt).at("position");
  bool same = again.at("view") == view && again.at("options") == request.at("options");
  simulator.release({dealt});
  try {
    simulator.options(dealt);
    same = false;
  } catch (const std::runtime_error&) {
  }
  const Json found =
      simulator.evaluate(view, {request.at("default_move"), {{"place", {{"city", "x"}}}}},
                         {{"playouts", 1}, {"seed", 7}, {"suggest", true}});
  simulator.apply(simulator.deal(view, 7).at("game"), {found[2].at("move")});
  std::cerr << std::boolalpha << "probe " << request.at("decision_id") << " " << same << " "
            << next.at("position").at("events").size() << " " << found[0].at("mean_rank").get<int>()
            << " " << found[0].at("mean_lead").get<int>() << " "
            << found[1].at("illegal").get<std::string>() << "\n";
  if (!probed) {
    for (probed = true; !next.contains("result");) {
      next = simulator.apply(next.at("game"), {next.at("position").at("default_move")});
    }
    std::cerr << "ended " << next.at("result").at("at_round_limit") << "\n";
    Simulator{};  // Its destructor must not hang.
  }
}
