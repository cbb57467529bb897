"""The processes that rate the games and write the results site's pages, as games come in."""
