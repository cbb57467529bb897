"""Serves the strategy to the referee. The SDK prints any exception with its traceback."""

from arena.sdk import serve
from strategy import Strategy

if __name__ == "__main__":
    serve(Strategy)
