"""The variables and files that make a confined build's tools use the proxy."""

import re
from collections.abc import Mapping

from arena.host.confine.mirrors import MAVEN_SETTINGS, is_proxy_variable
from arena.host.registries.listener import PROXY_HOST, PROXY_PORT

# A tool's own variable overrides any proxy in its settings files, including those in /etc.
_PROXY_VARIABLES = (
    "http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY", "PIP_PROXY", "CARGO_HTTP_PROXY",
    "npm_config_proxy", "npm_config_https_proxy", "YARN_HTTP_PROXY", "YARN_HTTPS_PROXY",
)  # fmt: skip
_SCHEMES = ("http", "https")


def proxied_variables(variables: Mapping[str, str]) -> dict[str, str]:
    """A build's variables, with the arena's proxy in place of the host's."""
    kept = {name: value for name, value in variables.items() if not is_proxy_variable(name)}
    for scheme in _SCHEMES:  # Gradle and Maven's wrapper read these.
        kept["JAVA_TOOL_OPTIONS"] += (
            f" -D{scheme}.proxyHost={PROXY_HOST} -D{scheme}.proxyPort={PROXY_PORT}"
        )
    kept["npm_config_noproxy"] = "none.invalid"  # An empty value would not override .npmrc.
    return kept | dict.fromkeys(_PROXY_VARIABLES, f"http://{PROXY_HOST}:{PROXY_PORT}")


def proxied_settings(files: Mapping[str, str]) -> dict[str, str]:
    """A build's settings files, with the arena's proxy in those of Maven, which has no variable."""
    mirrors = re.search(r"<mirrors>.*?</mirrors>", files.get(MAVEN_SETTINGS, ""), re.DOTALL)
    proxies = "".join(
        f"<proxy><id>arena-{scheme}</id><protocol>{scheme}</protocol>"
        f"<host>{PROXY_HOST}</host><port>{PROXY_PORT}</port></proxy>"
        for scheme in _SCHEMES
    )
    maven = f"<settings>{mirrors[0] if mirrors else ''}<proxies>{proxies}</proxies></settings>\n"
    return {**files, MAVEN_SETTINGS: maven}
