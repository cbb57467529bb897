package bot;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import powergrid.v1.*;

/** Look-ups in what stays fixed for the game. */
final class Game {
  final Board board;
  final Rules rules;
  private final Map<Integer, Plant> plants = new HashMap<>();
  private final Map<String, Integer> cityIndex = new HashMap<>();

  Game(Board board, Rules rules) {
    this.board = board;
    this.rules = rules;
    for (Plant plant : rules.getPlantsList()) {
      plants.put(plant.getNumber(), plant);
    }
    for (int index = 0; index < board.getCitiesCount(); index++) {
      cityIndex.put(board.getCities(index).getId(), index);
    }
  }

  /** What the bot owns. */
  static Player me(View view) {
    return view.getPlayers(view.getSeat());
  }

  /** The plant with this number. */
  Plant plant(int number) {
    return plants.get(number);
  }

  /** How many cities the bot's plants would power, given fuel. */
  int capacity(View view) {
    int capacity = 0;
    for (int number : me(view).getPlantsList()) {
      capacity += plant(number).getPowers() + (number == view.getTransformerPlant() ? 1 : 0);
    }
    return capacity;
  }

  /** The cheapest route to a city from any city of the network, or 0 if that is empty. */
  int routeCost(List<String> network, String city) {
    City target = board.getCities(cityIndex.get(city));
    return network.stream()
        .mapToInt(own -> target.getRouteCosts(cityIndex.get(own)))
        .min()
        .orElse(0);
  }
}
