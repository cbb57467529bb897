# The shipped bots at every table size on every printed map: arena run demo
name: Demo league
bots: [greedy, green, hoarder, lurker, random, sprawler]
maps: [germany, usa, europe, north-america]
players: 2-6
games: 120
seed: 1  # every run gives the same standings; leave this out when others' bots play
