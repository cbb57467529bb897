"""Makes the default move."""

from arena.sdk import Bot, serve

serve(Bot)
