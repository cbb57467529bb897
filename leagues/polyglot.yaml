# The six starter kits, which play one strategy, on every map and at every table size.
# Each needs its language's toolchain: `arena doctor` lists any that are missing.
name: Polyglot
bots: [python, typescript, go, rust, java, cpp]
maps: [germany, usa, europe, north-america]
players: 2-6
games: 40
rotate: never
