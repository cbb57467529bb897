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
_URL = re.compile(r"""https?://[^\s,|"'<]+""", re.IGNORECASE)
_HEADING_OR_COMMENT = re.compile(r"^[ \t]*\[.*|[ \t][#;].*", re.MULTILINE)

MAVEN_SETTINGS = ".m2/settings.xml"
# A build reads these where they are, since it sees /etc.
_SYSTEM_FILES = ("/etc/pip.conf", "/etc/xdg/pip/pip.conf", "/etc/npmrc", "/etc/maven/settings.xml")


def mirror_variables() -> dict[str, str]:
    return {
        name: _URL_CREDENTIALS.sub("", value)
        for name, value in os.environ.items()
        if _VARIABLES.fullmatch(name) or name in _CERTIFICATES
    }


def is_proxy_variable(name: str) -> bool:
    return name.lower().endswith("_proxy")


def certificate_paths() -> list[Path]:
    """The files and folders of certificates that the host's variables name."""
    named = [Path(os.environ[name]) for name in _CERTIFICATES if os.environ.get(name)]
    return [*filter(Path.is_absolute, dict.fromkeys(named))]


def network_files() -> list[Path]:
    """The files that a build needs to find and trust a mirror."""
    return [*certificate_paths(), Path("/etc/resolv.conf")]


def mirror_settings() -> dict[str, str]:
    """Each tool's settings file for a build's home, cut down to the settings for mirrors."""
    files = {}
    for name, keep in _FILES.items():
        with suppress(FileNotFoundError, NotADirectoryError, PermissionError, UnicodeError):
            files[name] = _URL_CREDENTIALS.sub("", keep((Path.home() / name).read_text()))
    return files


def mirror_urls() -> list[str]:
    """The URLs of the mirrors that a build is told of. A proxy is not one: it leads anywhere."""
    files = mirror_settings()
    for name in _SYSTEM_FILES:
        with suppress(OSError, UnicodeError):
            files[name] = Path(name).read_text()
    texts = [text for name, text in mirror_variables().items() if not is_proxy_variable(name)]
    for name, text in files.items():
        if name.endswith(".xml"):
            mirrors = re.findall(r"<mirror>.*?</mirror>", _maven(text), re.DOTALL)
            # Maven's own settings have a blocked mirror whose address leads to this host.
            used = (mirror for mirror in mirrors if not re.search(r"<blocked>\s*true", mirror))
            texts += re.findall(r"<url>(.*?)</url>", "".join(used), re.DOTALL)
        else:
            texts.append(_MIRROR_SETTINGS(_HEADING_OR_COMMENT.sub("", text)))
    return _URL.findall("\n".join(texts))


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
_MIRROR_SETTINGS = _settings(
    r"(?:extra[-_])?index(?:[-_]url)?|find[-_]links|(?:@[\w.-]+:)?registry|GO(?:PROXY|SUMDB)"
)
_FILES = {
    ".config/pip/pip.conf": _PIP,
    ".pip/pip.conf": _PIP,
    ".npmrc": _settings(r"(?:@[\w.-]+:)?registry|(?:https-|no)?proxy|cafile|strict-ssl|audit|fund"),
    ".config/go/env": _settings("GO(?:PROXY|SUMDB|NOSUMDB|INSECURE|TOOLCHAIN)"),
    ".cargo/config.toml": _settings("replace-with|registry|index|protocol|proxy|cainfo"),
    MAVEN_SETTINGS: _maven,
}
