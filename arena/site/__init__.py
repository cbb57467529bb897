"""Static web pages of a league: its standings, its bots and its replays."""
