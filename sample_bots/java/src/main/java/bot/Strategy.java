package bot;

import static bot.Game.me;
import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import powergrid.v1.*;

/** How the bot plays one seat of one game. Add fields for anything to remember between moves. */
final class Strategy {
  private final Game game;

  Strategy(Game game) {
    this.game = game;
  }

  /** The move to play. */
  Move decide(DecideRequest request) {
    View view = request.getView();
    Options options = request.getOptions();
    return switch (options.getKindCase()) {
      case OFFER -> offer(view, options.getOffer()).orElse(request.getDefaultMove());
      case BID -> bid(view, options.getBid());
      case BUY -> buy(view, options.getBuy());
      case BUILD -> build(view, options.getBuild());
      case POWER -> power(options.getPower());
      default -> request.getDefaultMove();
    };
  }

  /** Offers the highest plant that is worth its opening bid. */
  private Optional<Move> offer(View view, OfferOptions options) {
    return options.getLotsList().stream()
        .filter(lot -> lot.getMinBid() <= worth(view, lot.getPlant()))
        .max(comparingInt(Lot::getPlant))
        .map(lot -> Offer.newBuilder().setPlant(lot.getPlant()).setBid(lot.getMinBid()))
        .map(offer -> Move.newBuilder().setOffer(offer).build());
  }

  /** Raises by the least allowed, while the plant is worth it. */
  private Move bid(View view, BidOptions options) {
    if (options.getMinBid() <= Math.min(worth(view, options.getPlant()), options.getMaxBid())) {
      return Move.newBuilder().setBid(Bid.newBuilder().setAmount(options.getMinBid())).build();
    }
    return Move.newBuilder().setPass(Pass.getDefaultInstance()).build();
  }

  /** Tops up the fuel to one run of each plant, the highest first, a token at a time. */
  private Move buy(View view, BuyOptions options) {
    Tokens spare = me(view).getFuel();
    Tokens basket = Tokens.getDefaultInstance();
    for (int index = me(view).getPlantsCount() - 1; index >= 0; index--) {
      Plant plant = game.plant(me(view).getPlants(index));
      for (int token = 0; token < plant.getBurns(); token++) {
        Optional<String> held = heldFuel(spare, plant);
        if (held.isPresent()) {
          spare = Fuel.plus(spare, held.get(), -1);
        } else {
          basket = withCheapestToken(basket, plant, options);
        }
      }
    }
    return Move.newBuilder().setBuy(Buy.newBuilder().setFuel(basket)).build();
  }

  private static Optional<String> heldFuel(Tokens spare, Plant plant) {
    return plant.getFuelsList().stream().filter(fuel -> Fuel.count(spare, fuel) > 0).findFirst();
  }

  private Tokens withCheapestToken(Tokens basket, Plant plant, BuyOptions options) {
    return plant.getFuelsList().stream()
        .map(fuel -> Fuel.plus(basket, fuel, 1))
        .filter(bigger -> Fuel.allowed(bigger, options, game.rules))
        .min(comparingInt(bigger -> Fuel.cost(bigger, options)))
        .orElse(basket);
  }

  /** Builds the cheapest cities: as many as the plants can power, or in Step 3 all it can. */
  private Move build(View view, BuildOptions options) {
    int wanted = options.getMaxCities();
    if (view.getStep() < 3) {
      wanted = Math.min(wanted, spareCapacity(view));
    }
    int money = options.getMoney();
    List<String> network = new ArrayList<>(me(view).getCitiesList());
    ToIntFunction<Site> cost = site -> site.getSlotCost() + game.routeCost(network, site.getCity());
    Build.Builder build = Build.newBuilder();
    while (build.getCitiesCount() < wanted) {
      // With no network yet, the cheapest city is an empty one, as empty_first asks.
      Site cheapest =
          options.getSitesList().stream()
              .filter(site -> !network.contains(site.getCity()))
              .min(comparingInt(cost))
              .orElseThrow();
      if (cost.applyAsInt(cheapest) > money) {
        break;
      }
      money -= cost.applyAsInt(cheapest);
      network.add(cheapest.getCity());
      build.addCities(cheapest.getCity());
    }
    return Move.newBuilder().setBuild(build).build();
  }

  /** Earns the most: the runs come best first. */
  private Move power(PowerOptions options) {
    return Move.newBuilder().setPower(options.getRuns(0).getMove()).build();
  }

  /** The most to pay for a plant: nothing while there is capacity to spare. */
  private int worth(View view, int number) {
    return spareCapacity(view) > 0 ? 0 : number + game.plant(number).getPowers();
  }

  /** How many more cities the bot's plants could power than it has. */
  private int spareCapacity(View view) {
    return game.capacity(view) - me(view).getCitiesCount();
  }
}
