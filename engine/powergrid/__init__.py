"""The rules of Power Grid (Funkenschlag), a game by Friedemann Friese, published by 2F-Spiele.

Start from `Game`. The names listed here and in `powergrid.events` are public. Records such as
`View` are named tuples that may gain fields, so read them by name and do not unpack them.
"""

from powergrid import events
from powergrid._board import Board
from powergrid._fuel import Fuel, Plant, Tokens
from powergrid._game import Game
from powergrid._map import MAPS, City, Link, Map
from powergrid._moves import Bid, Build, Buy, IllegalMoveError, Move, Offer, Pass, Power, Scrap
from powergrid._options import (
    BidOptions,
    BuildOptions,
    BuyOptions,
    Lot,
    OfferOptions,
    Options,
    PowerOptions,
    Run,
    ScrapOptions,
    Site,
)
from powergrid._rules import PLAYER_COUNTS, RULES_VERSION, Rules
from powergrid._setup import Setup
from powergrid._view import Auction, Deck, Phase, Player, Result, View

__all__ = [
    "MAPS",
    "PLAYER_COUNTS",
    "RULES_VERSION",
    "Auction",
    "Bid",
    "BidOptions",
    "Board",
    "Build",
    "BuildOptions",
    "Buy",
    "BuyOptions",
    "City",
    "Deck",
    "Fuel",
    "Game",
    "IllegalMoveError",
    "Link",
    "Lot",
    "Map",
    "Move",
    "Offer",
    "OfferOptions",
    "Options",
    "Pass",
    "Phase",
    "Plant",
    "Player",
    "Power",
    "PowerOptions",
    "Result",
    "Rules",
    "Run",
    "Scrap",
    "ScrapOptions",
    "Setup",
    "Site",
    "Tokens",
    "View",
    "events",
]
