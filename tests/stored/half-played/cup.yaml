name: Half-played cup
bots: [greedy, green, hoarder, random]
maps: [europe, isles.yaml, generated]
players: 3
games: 36
round_limit: 3
clock: {move: 5s}
isolation: none
