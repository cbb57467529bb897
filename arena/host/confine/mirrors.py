"""Hands the host's package mirrors to a sandboxed build, without the credentials beside them."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_VARIABLES = re.compile(
    r"(https?|all|no)_proxy|pip_(index_url|extra_index_url|find_links|trusted_host|default_timeout)"
    r"|uv_(default_index|index_url)|(npm_config|corepack_npm|yarn)_registry"
    r"|go(proxy|sumdb|nosumdb|insecure)|cargo_registries_\w+_(index|protocol)",
    re.IGNORECASE,
)
_CERTIFICATES = (
    "SSL_CERT_FILE", "SSL_CERT_DIR", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "PIP_CERT",
    "NODE_EXTRA_CA_CERTS", "CARGO_HTTP_CAINFO", "GIT_SSL_CAINFO",
)  # fmt: skip
_URL_CREDENTIALS = re.compile(r"(?<=://)[^/\s]*@")


def mirror_variables() -> dict[str, str]:
    return {
        name: _URL_CREDENTIALS.sub("", value)
        for name, value in os.environ.items()
        if _VARIABLES.fullmatch(name) or name in _CERTIFICATES
    }


def network_files() -> list[Path]:
    """The files that a build needs to find and trust a mirror."""
    named = [Path(os.environ[name]) for name in _CERTIFICATES if os.environ.get(name)]
    return [*filter(Path.is_absolute, named), Path("/etc/resolv.conf")]


def mirror_settings() -> dict[str, str]:
    """Each tool's settings file for a build's home, cut down to the settings for mirrors."""
    files = {}
    for name, keep in _FILES.items():
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError, UnicodeError):
            files[name] = _URL_CREDENTIALS.sub("", keep((Path.home() / name).read_text()))
    return files


def _settings(keys: str) -> Callable[[str], str]:
    """A filter that keeps section headings, and these keys with their continuation lines."""
    wanted = re.compile(
        rf"^[ \t]*(?:\[.*\]|(?:{keys})[ \t]*=.*(?:\n[ \t]+[^\s=]+$)*)", re.IGNORECASE | re.MULTILINE
    )
    return lambda text: "".join(f"{setting}\n" for setting in wanted.findall(text))


def _maven(text: str) -> str:
    text = re.sub(r"<!--.*?-->|<(username|password)>.*?</\1>", "", text, flags=re.DOTALL)
    parts = re.finditer(r"<(mirrors|proxies)>.*?</\1>", text, re.DOTALL)
    return f"<settings>{''.join(part[0] for part in parts)}</settings>\n"


_PIP = _settings("(?:extra[-_])?index[-_]url|trusted[-_]host|find[-_]links|cert|proxy|timeout")
_FILES = {
    ".config/pip/pip.conf": _PIP,
    ".pip/pip.conf": _PIP,
    ".npmrc": _settings(r"(?:@[\w.-]+:)?registry|(?:https-|no)?proxy|cafile|strict-ssl|audit|fund"),
    ".config/go/env": _settings("GO(?:PROXY|SUMDB|NOSUMDB|INSECURE|TOOLCHAIN)"),
    ".cargo/config.toml": _settings("replace-with|registry|index|protocol|proxy|cainfo"),
    ".m2/settings.xml": _maven,
}
