# Four shipped bots, from strong to weak, on every printed map: arena run demo
name: Demo league
bots: [planner, greedy, lurker, random]
maps: [germany, usa, europe, north-america]
players: 2-4
games: 144
seed: 1  # every run gives the same standings; leave this out when others' bots play
