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

# Lists the text that is too faint to read, and the fields that have no label.
FLAWS = """() => {
  const light = (colour) => {
    const parts = colour.match(/[\\d.]+/g).map((n) => (colour.startsWith("rgb") ? n / 255 : +n));
    const [r, g, b] = parts.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
  };
  const flaws = [];
  if (light(behind(document.body)) < 0.5 !== matchMedia("(prefers-color-scheme: dark)").matches) {
    flaws.push("the page ignores the colour scheme");
  }
  for (const element of document.querySelectorAll("body :not(svg *, option)")) {
    if (!element.checkVisibility()) continue;
    if (element.labels?.length === 0 && !element.ariaLabel && !element.matches("button")) {
      flaws.push(`no label: ${element.outerHTML}`);
    }
    if (![...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim())) continue;
    const ratio = light(getComputedStyle(element).color) / light(behind(element));
    if (Math.max(ratio, 1 / ratio) < 4.5) flaws.push(`too faint: ${element.outerHTML}`);
  }
  return flaws;
}"""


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
