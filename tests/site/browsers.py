"""Starts the system's Chromium or Firefox, with its background networking switched off."""

import os
import shutil

import pytest

PROGRAMS = {"chromium": ["chromium", "chromium-browser"], "firefox": ["firefox-esr", "firefox"]}

# Playwright already switches off updates, telemetry and most background requests in both.
_CHROMIUM_ARGUMENTS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "browser.region.update.enabled": False,
    "browser.region.network.url": "",
    "browser.sessionhistory.max_total_viewers": 0,  # Playwright loses a page that Back restores
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.unified": False,
}


def overflow(page):
    """How many pixels the whole page can scroll sideways."""
    root = "document.documentElement"
    return page.evaluate(f"{root}.scrollWidth - {root}.clientWidth")


def launch(playwright, name):
    """Skips the test if that browser is not installed."""
    program = next(filter(None, map(shutil.which, PROGRAMS[name])), None)
    if program is None:
        pytest.skip(f"needs {' or '.join(PROGRAMS[name])} on PATH")
    if name == "chromium":
        return playwright.chromium.launch(executable_path=program, args=_CHROMIUM_ARGUMENTS)
    # Playwright 1.65 and 1.66 send a command that Firefox ESR 153 lacks, so this needs 1.64.
    return playwright.firefox.launch(
        channel="moz-firefox",  # an unpatched Firefox, driven over WebDriver BiDi
        executable_path=program,
        firefox_user_prefs=_FIREFOX_PREFERENCES,
        # Without this variable, Firefox ignores the preference for its settings server.
        env={**os.environ, "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"},
    )
