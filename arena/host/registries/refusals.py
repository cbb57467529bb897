"""The reasons for which the proxy does not serve a request, as the build's output gives them."""

from http import HTTPStatus

from arena.inputs.hosts import HTTPS_PORT, Endpoint


class RefusalError(Exception):
    """A request that is not served. Anyone who submits a bot can read the message."""

    def __init__(self, sentence: str, status: HTTPStatus = HTTPStatus.FORBIDDEN) -> None:
        super().__init__(sentence)
        self.status = status


def not_listed(endpoint: Endpoint) -> RefusalError:
    return RefusalError(
        f"The build may not reach {endpoint}, which is not a listed package registry; "
        f"{_how_to_add(endpoint)}."
    )


def not_public(endpoint: Endpoint, *, named: bool) -> RefusalError:
    if named:
        return RefusalError(
            f"The build may not reach {endpoint}, which has a loopback or link-local address; "
            "if that is a mirror on this host, the organiser can name it as localhost."
        )
    return RefusalError(
        f"The build may not reach {endpoint}, which has no public address on this host; "
        f"if that is a package cache, {_how_to_add(endpoint)}."
    )


def other_name(endpoint: Endpoint) -> RefusalError:
    return RefusalError(
        f"The build's connection to {endpoint} was closed, as it did not ask for that name by TLS."
    )


def unreachable(endpoint: Endpoint, reason: str) -> RefusalError:
    return RefusalError(f"The arena could not reach {endpoint}: {reason}.", HTTPStatus.BAD_GATEWAY)


def not_understood() -> RefusalError:
    return RefusalError(
        "The build sent its proxy a request that is neither a CONNECT nor for an http:// URL.",
        HTTPStatus.BAD_REQUEST,
    )


def _how_to_add(endpoint: Endpoint) -> str:
    entry = str(endpoint).removesuffix(f":{HTTPS_PORT}")
    entry = f'"{entry}"' if "[" in entry else entry
    return f"the organiser can allow it with 'build: {{registries: [{entry}]}}' in the league file"
