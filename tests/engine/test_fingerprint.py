"""One hash of a few whole games, which a refactoring or a speed-up must leave alone."""

from hashlib import sha256

from powergrid import (
    RULES_VERSION,
    Bid,
    BidOptions,
    Build,
    BuildOptions,
    Buy,
    BuyOptions,
    Fuel,
    Game,
    Offer,
    OfferOptions,
    Pass,
    ScrapOptions,
    Tokens,
)

# A change here means that the rules or the dealing changed. If the same setup and moves now give
# a different game, raise RULES_VERSION. If a seed now gives a different setup, stored seeds no
# longer reproduce their games.
FINGERPRINT = (1, "1e07d1ce225391f5")

GAMES = [("germany", 2, 1), ("usa", 3, 2), ("germany", 4, 3), ("usa", 5, 4), ("germany", 6, 5)]


def steady_move(game):
    """A player of its own, so that the hash depends on nothing but the engine."""
    view, options = game.view(game.seat), game.options()
    match options:
        case OfferOptions() if options.lots and view.me.capacity <= len(view.me.cities):
            return Offer(options.lots[-1].plant, options.lots[-1].min_bid)
        case BidOptions() if options.min_bid <= min(options.max_bid, options.plant.number + 2):
            return Bid(options.min_bid)
        case OfferOptions() | BidOptions():
            return Pass()
        case ScrapOptions():
            return min(options.choices, key=lambda choice: (choice.plant, tuple(choice.keep)))
        case BuyOptions():
            basket = Tokens()
            for fuel in [*Fuel] * 4:
                if options.allows(basket + Tokens.of(fuel, 1)):
                    basket += Tokens.of(fuel, 1)
            return Buy(basket)
        case BuildOptions():
            sites = sorted((s.cost, s.city) for s in options.sites if s.cost <= options.money // 2)
            return Build(city for _, city in sites[: 2 if view.me.cities else 1])
    return max(options.runs, key=lambda run: (run.income, repr(run.move))).move


def test_fixed_seeds_give_the_same_games():
    digest, last_steps = sha256(), set()
    for name, players, seed in GAMES:
        game = Game.new(name, players, seed)
        while game.result is None:
            digest.update(repr(game.apply(steady_move(game))).encode())
        digest.update(repr(game.result).encode())
        assert not game.result.at_round_limit
        last_steps.add(game.view(0).step)
    assert 3 in last_steps
    assert (RULES_VERSION, digest.hexdigest()[:16]) == FINGERPRINT
