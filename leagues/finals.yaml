# Six bots are cut to four, and then to two, who play on other maps with a longer clock.
name: Finals
bots: [planner, greedy, green, hoarder, lurker, random]
maps: [germany, usa]
players: 4
seed: 1
stages:
  - {name: open, games: 60}
  - {name: semi, top: 4, games: 32}
  - name: final
    top: 2
    games: 24
    players: 2
    maps: [europe, north-america]
    clock: {move: 2s}
