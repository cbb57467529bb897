"""The strongest shipped bot. Start reading at player.py."""

from arena.sdk import serve
from player import Expert

if __name__ == "__main__":
    serve(Expert)
