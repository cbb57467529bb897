package bot;

import powergrid.v1.*;

/** Counts and prices fuel, which plants and markets name by strings such as "coal". */
final class Fuel {
  private Fuel() {}

  /** How many of these tokens are of one fuel. */
  static int count(Tokens tokens, String fuel) {
    return switch (fuel) {
      case "coal" -> tokens.getCoal();
      case "oil" -> tokens.getOil();
      case "gas" -> tokens.getGas();
      case "garbage" -> tokens.getGarbage();
      case "uranium" -> tokens.getUranium();
      default -> throw new IllegalArgumentException("There is no fuel " + fuel);
    };
  }

  /** These tokens, with some more of one fuel. */
  static Tokens plus(Tokens tokens, String fuel, int amount) {
    int total = count(tokens, fuel) + amount;
    return switch (fuel) {
      case "coal" -> tokens.toBuilder().setCoal(total).build();
      case "oil" -> tokens.toBuilder().setOil(total).build();
      case "gas" -> tokens.toBuilder().setGas(total).build();
      case "garbage" -> tokens.toBuilder().setGarbage(total).build();
      case "uranium" -> tokens.toBuilder().setUranium(total).build();
      default -> throw new IllegalArgumentException("There is no fuel " + fuel);
    };
  }

  /** The price of a basket of tokens, which must be for sale. */
  static int cost(Tokens basket, BuyOptions options) {
    int cost = 0;
    for (FuelPrices sale : options.getPricesList()) {
      for (int price : sale.getPricesList().subList(0, count(basket, sale.getFuel()))) {
        cost += price;
      }
    }
    return cost;
  }

  /** Whether a basket is for sale, fits in the bot's plants and can be paid for. */
  static boolean allowed(Tokens basket, BuyOptions options, Rules rules) {
    for (FuelPrices sale : options.getPricesList()) {
      int most = Math.min(count(options.getRoom(), sale.getFuel()), sale.getPricesCount());
      if (count(basket, sale.getFuel()) > most) {
        return false;
      }
    }
    int hybrid = rules.getHybridFuelsList().stream().mapToInt(fuel -> count(basket, fuel)).sum();
    return hybrid <= options.getHybridRoom() && cost(basket, options) <= options.getMoney();
  }
}
