"""The error for which no bot is blamed."""


class HostError(Exception):
    """The machine or the harness failed. No bot is to blame."""
