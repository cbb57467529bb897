package bot;

import java.util.List;
import powergrid.v1.*;

final class Probe {
  private static Simulator simulator;

  static void probe(Game game, DecideRequest request) {
    if (!game.rules.getTransformer()) {
      return;
    }
    boolean first = simulator == null;
    simulator = first ? new Simulator() : simulator;
    View view = request.getView();
    simulator.start(game.board, game.rules);
    int dealt = simulator.deal(view, 7).game();
    var next = simulator.apply(dealt, List.of(request.getDefaultMove()), true);
    DecideRequest again = simulator.options(dealt).position();
    boolean same = again.getView().equals(view) && again.getOptions().equals(request.getOptions());
    simulator.release(List.of(dealt));
    try {
      simulator.options(dealt);
      same = false;
    } catch (IllegalArgumentException refusal) {
      same &= refusal.getMessage().startsWith("There is no game");
    }
    Move place = Move.newBuilder().setPlace(Place.newBuilder().setCity("x")).build();
    var playouts = new Simulator.Playouts(1, 0, 7, "sensible", true);
    var found = simulator.evaluate(view, List.of(request.getDefaultMove(), place), playouts);
    simulator.apply(simulator.deal(view, 7).game(), List.of(found.get(2).move()), false);
    System.err.printf(
        "probe %d %b %d %.0f %.0f %s%n",
        request.getDecisionId(),
        same,
        next.position().getEventsCount(),
        found.get(0).meanRank(),
        found.get(0).meanLead(),
        found.get(1).illegal());
    if (first) {
      while (next.result() == null) {
        next = simulator.apply(next.game(), List.of(next.position().getDefaultMove()), false);
      }
      System.err.println("ended " + next.result().getAtRoundLimit());
    }
  }
}
