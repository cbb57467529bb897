from arena.sdk import Bot, cheapest_cities, cheapest_fuel, serve


class Mine(Bot):
    def buy(self, view, options):
        return cheapest_fuel(view, options)

    def build(self, view, options):
        return cheapest_cities(view, options, 1)


serve(Mine)
