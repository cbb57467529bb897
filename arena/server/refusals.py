"""The error for a request that the server will not carry out."""

from http import HTTPStatus

from arena.inputs.errors import InputError


class RefusedError(InputError):
    """Unlike other errors, this names no file of the host, so anyone may be shown it."""

    def __init__(self, cause: str, fix: str, status: int = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(cause, fix)
        self.status = status

    @property
    def message(self) -> str:
        return f"{self.cause[:1].upper()}{self.cause[1:]}. {self.fix}"


def not_found(what: str) -> RefusedError:
    """Also for what is another team's, so that the answer does not say whether it exists."""
    return RefusedError(f"there is no such {what}", "Check the address.", HTTPStatus.NOT_FOUND)


def conflict(cause: str, fix: str) -> RefusedError:
    return RefusedError(cause, fix, HTTPStatus.CONFLICT)


def forbidden(cause: str, fix: str) -> RefusedError:
    return RefusedError(cause, fix, HTTPStatus.FORBIDDEN)
