"""Reaches a Dask scheduler, or says why that failed and what to do."""

import asyncio
import os
import re
import ssl

from distributed import Client, Security
from distributed.comm.core import connect

from arena.inputs.errors import InputError, quoted
from arena.workers.cluster import dask_tasks

_ADDRESS = re.compile(r"(?:(tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORT = 8786
_TRY_SECONDS, _HANDSHAKE_SECONDS = 3, 30
_TLS_FILES = {
    "tls_ca_file": "DASK_DISTRIBUTED__COMM__TLS__CA_FILE",
    "tls_client_cert": "DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT",
    "tls_client_key": "DASK_DISTRIBUTED__COMM__TLS__CLIENT__KEY",
}


def full_address(text: str) -> str:
    """Fill in an address's port and scheme: TLS if Dask has a CA file or requires encryption."""
    match = _ADDRESS.fullmatch(text.strip())
    if match is None or not 0 < int(match[3] or _USUAL_PORT) < 1 << 16:
        fix = "Give the one that 'dask scheduler' prints, such as tls://HOST:8786."
        raise InputError(f"{quoted(text)} is not a scheduler's address", fix)
    settings = Security()
    authority = settings.get_tls_config_for_role("client")["ca_file"]
    usual = "tls" if settings.require_encryption or authority else "tcp"
    return f"{match[1] or usual}://{match[2]}:{match[3] or _USUAL_PORT}"


async def connect_to_scheduler(address: str) -> Client:
    """Connect a Dask client. Raises `InputError` if the scheduler is unreachable or unusable."""
    security = _security(address)
    try:
        # Dask would try for half a minute, and wait for ever for a server that says nothing.
        async with asyncio.timeout(2 * _TRY_SECONDS):
            arguments = security.get_connection_args("client")
            (await connect(address, _TRY_SECONDS, **arguments)).abort()
        async with asyncio.timeout(_HANDSHAKE_SECONDS):
            client: Client = await Client(
                address, security=security, asynchronous=True, set_as_default=False, name="arena"
            )
    except Exception as error:  # a server that is not Dask's can make the client raise anything
        raise _connection_error(address, error) from None
    try:
        async with asyncio.timeout(_HANDSHAKE_SECONDS):
            await client.run_on_scheduler(dask_tasks.installed)
    except TimeoutError as error:
        raise _connection_error(address, error) from None
    except Exception as error:
        await client.close()
        raise InputError(
            f"the scheduler at {address} cannot load the arena ({error!r})",
            'Start it from an environment that has had: pip install ".[cluster]"',
        ) from None
    return client


def _security(address: str) -> Security:
    security = Security()
    if not address.startswith("tls:"):
        if security.require_encryption:
            fix = "Give a tls:// address."
            raise InputError(f"Dask's settings require encryption, and {address} has none", fix)
        return Security(tls_ca_file=None, require_encryption=False)
    for field, variable in _TLS_FILES.items():
        value = getattr(security, field)
        if not value and field != "tls_client_key":  # the key may be in the certificate's file
            fix = f"Set {', '.join(_TLS_FILES.values())} to your PEM files."
            raise InputError(f"{address} needs TLS files, and {variable} is not set", fix)
        if value and "\n" not in value and not os.access(value, os.R_OK):
            raise InputError(f"the TLS file {value} cannot be read", f"Check {variable}.")
    try:
        security.get_connection_args("client")
    except OSError as error:
        raise InputError(
            f"the TLS files cannot be used ({error})",
            "Check that each is a PEM file, and that the key is the certificate's own.",
        ) from None
    return security


def _connection_error(address: str, error: BaseException) -> InputError:
    causes = [error]
    while (cause := causes[-1].__cause__ or getattr(causes[-1], "real_error", None)) is not None:
        causes.append(cause)
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in causes):
        return InputError(
            f"the certificate of the scheduler at {address} is not trusted ({causes[-1]})",
            f"Set {_TLS_FILES['tls_ca_file']} to the authority that signed it.",
        )
    fix = "Check that 'dask scheduler' runs there, and that this is the address that it prints"
    if any(isinstance(cause, ConnectionRefusedError) for cause in causes):
        return InputError(f"nothing listens at {address}", f"{fix}.")
    if address.startswith("tls:"):
        fix += ", with tls://, and that its authority signed your certificate."
    else:
        fix += ": a scheduler with TLS needs tls://."
    detail = str(causes[-1]) or "no answer"
    return InputError(f"no Dask scheduler accepts a connection at {address} ({detail})", fix)
