"""Plays a person's seat through its routes, and starts the real `arena play` with one."""

import json
import re
from contextlib import contextmanager

import httpx2

from tests.harness import eventually, running


class SeatClient:
    """Asks what the page of the seat at `path` would ask."""

    def __init__(self, client, path):
        self.client, self.path = client, path

    def get(self, route="", **query):
        return self.client.get(self.path + route, params=query)

    def post(self, route, **form):
        return self.client.post(
            self.path + route, data=form, headers={"Accept": "application/json"}
        )

    def send(self, number, move):
        return self.post("move", number=number, move=json.dumps(move))

    def wait(self):
        """The state, once it is this seat's turn or the game has ended."""
        states = []

        def is_ready():
            states[:] = [self.get("state", known=10_000)]
            keys = "decision", "outcome", "stopped"
            return states[0].is_success and any(states[0].json()[key] for key in keys)

        eventually(is_ready)
        return states[0].json()

    def take_hint(self, decision):
        """Makes the move that `planner` would."""
        hint = self.get("hint", number=decision["number"]).json()
        button = hint["pass"] if hint["advises_pass"] else hint["confirm"]
        assert self.send(decision["number"], button["move"]).is_success

    def play_out(self):
        """Takes every hint, and gives the last state."""
        while decision := (state := self.wait())["decision"]:
            self.take_hint(decision)
        return state


@contextmanager
def playing(*arguments, cwd, people=1, env=None):
    """The running command, and a client for each person's seat."""
    options = [] if env else ["--no-browser"]
    with running("play", *arguments, *options, cwd=cwd, env=env) as process:
        seats = []
        while len(seats) < people:
            line = process.stderr.readline()
            assert line, "the command gave no address"
            if found := re.search(r"plays at (http://127\.0\.0\.1:\d+)(\S+)", line):
                client = httpx2.Client(
                    base_url=found[1],
                    headers={"Origin": found[1]},
                    timeout=60,
                    trust_env=False,
                    verify=False,
                )
                seats.append(SeatClient(client, found[2]))
        try:
            yield process, *seats
        finally:
            for seat in seats:
                seat.client.close()


def address_of(seat):
    return str(seat.client.base_url.join(seat.path))
