"""One end of an HTTP/1.1 connection: h11 on a trio stream."""

import h11
import trio


class HttpPeer:
    def __init__(self, stream: trio.abc.Stream, *, server: bool) -> None:
        """`server` says whether the arena is the server on this connection."""
        self.stream = stream
        self.state = h11.Connection(h11.SERVER if server else h11.CLIENT)

    async def send(self, *events: h11.Event) -> None:
        for event in events:
            await self.stream.send_all(self.state.send(event) or b"")

    async def receive(self) -> h11.Event:
        """The next event. Raises `trio.BrokenResourceError` if no more will come."""
        while (event := self.state.next_event()) is h11.NEED_DATA:
            self.state.receive_data(bytes(await self.stream.receive_some()))
        if not isinstance(event, h11.Event) or isinstance(event, h11.ConnectionClosed):
            raise trio.BrokenResourceError
        return event

    async def receive_response(self) -> h11.Response:
        """The head of the final response, after any informational ones."""
        while not isinstance(event := await self.receive(), h11.Response):
            pass
        return event

    async def pass_body_to(self, other: "HttpPeer") -> None:
        while isinstance(event := await self.receive(), h11.Data):
            await other.send(event)
        await other.send(h11.EndOfMessage())

    def unread(self) -> bytes:
        """The bytes that came after the last message. They belong to a tunnel."""
        return self.state.trailing_data[0]
