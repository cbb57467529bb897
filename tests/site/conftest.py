import pytest

from arena.cli.commands import app
from tests.site.browsers import PROGRAMS, launch
from tests.site.cup import write_cup


def run_here(*arguments):
    app(list(map(str, arguments)), standalone_mode=False)


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `arena` in this process, at 80 columns, and gives what it printed."""
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments):
        run_here(*arguments)
        return capsys.readouterr()

    return run


@pytest.fixture
def cup(tmp_path):
    return write_cup(tmp_path / "cup")


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """A folder with the cup's results, its `site` and its `private` bundles."""
    folder = tmp_path_factory.mktemp("a site #1? 100%")
    results = write_cup(folder / "cup")
    run_here("site", results, "--out", folder / "site", "--private", folder / "private")
    return folder


@pytest.fixture(scope="package", params=PROGRAMS)
def browser(request):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = launch(playwright, request.param)
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def tab(browser):
    """One page for all tests, as each new one starts a process, and all that went wrong in it."""
    page, troubles = browser.new_page(), []
    page.set_default_timeout(60_000)

    def on_request(request):
        if not request.url.startswith(("file:", "data:", "http://127.0.0.1:")):
            troubles.append(f"loaded {request.url}")

    def on_dialog(dialog):
        troubles.append(f"dialog {dialog.message}")
        dialog.dismiss()

    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", lambda error: troubles.append(str(error)))
    page.on("requestfailed", lambda request: troubles.append(f"failed {request.url}"))
    page.on("request", on_request)
    page.on("dialog", on_dialog)
    return page, troubles


@pytest.fixture
def visit(tab):
    """Opens a file. The test fails on any console message, dialog or request to elsewhere."""
    page, troubles = tab

    def open_file(file, suffix="", width=1280, height=800):
        page.set_viewport_size({"width": width, "height": height})
        address = file if isinstance(file, str) else file.as_uri()
        if page.url.startswith(address):
            page.goto("about:blank")  # or a change after the "#" would not load the page afresh
        page.goto(address + suffix)
        return page

    troubles.clear()
    yield open_file
    assert troubles == []
