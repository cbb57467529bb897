"""Imports a library without the modules that it imports but does not need for a bot's calls."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any


@contextmanager
def deferring(*names: str) -> Iterator[None]:
    """Code that imports these modules in this block gets proxies, which import them on first use.

    After the block, an import statement gets the real module as usual.
    """
    proxies = [_Proxy(name) for name in names if name not in sys.modules]
    sys.modules.update({proxy.__name__: proxy for proxy in proxies})
    try:
        yield
    finally:
        for proxy in proxies:
            _withdraw(proxy)


class _Proxy(ModuleType):
    def __getattr__(self, attribute: str) -> Any:
        _withdraw(self)
        return getattr(importlib.import_module(self.__name__), attribute)


def _withdraw(proxy: _Proxy) -> None:
    if sys.modules.get(proxy.__name__) is proxy:
        del sys.modules[proxy.__name__]
