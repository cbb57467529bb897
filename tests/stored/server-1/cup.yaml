name: Cup
bots: [greedy, random]
maps: [usa]
players: 2
round_limit: 2
server: {ladder_games: 2}
