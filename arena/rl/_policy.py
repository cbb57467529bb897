"""The bot that plays a trained policy."""

from typing import SupportsIndex

from arena.rl import layout
from arena.rl._draft import Draft
from arena.rl._encoder import Encoder, Observation
from arena.sdk import Bot
from powergrid import Move, Options, View


class PolicyBot(Bot):
    """A bot that makes each move from the actions of `act`, as an agent does in training."""

    layout_version: int | None = None
    """The `layout.VERSION` that the policy was trained on. If it is set, any other is refused."""
    __encoder: Encoder | None = None

    def act(self, observation: Observation) -> SupportsIndex:
        """Choose one of the actions that `observation["action_mask"]` allows."""
        raise NotImplementedError(f"{type(self).__name__} must define act(self, observation)")

    def decide(self, view: View, options: Options) -> Move:
        if self.layout_version not in (None, layout.VERSION):
            raise ValueError(
                f"This policy was trained on layout {self.layout_version}, and this release has "
                f"layout {layout.VERSION}. Train it again with this release."
            )
        encoder = self.__encoder
        if encoder is None or encoder.board is not view.board or encoder.rules is not view.rules:
            encoder = self.__encoder = Encoder(view.board, view.rules)
        draft = Draft(view, options)
        while draft.move is None:
            draft.take(self.act(encoder.observe(view, draft)))
        return draft.move
