"""The comparison with the winners, on a bot's web page and in its private zip."""

import json
import re
from zipfile import ZipFile

import pytest

from tests.site.browsers import overflow
from tests.site.conftest import run_here
from tests.standings.ledger import reckless_games, write_games


def publish(folder, *options, unplayed=()):
    """Publishes `reckless_games`. Returns them by id, with ada's page and the page in ada's zip."""
    games = write_games(folder / "cup", reckless_games(), unplayed=unplayed)
    out = "--out", folder / "site", "--private", folder / "private"
    run_here("site", folder / "cup", *out, *options)
    with ZipFile(folder / "private/ada.zip") as archive:
        archive.extractall(folder / "ada")
    return games, folder / "site/bots/ada.html", folder / "ada/index.html"


def sentences(file):
    section = file.read_text().partition('id="losses"')[2].partition("</ul>")[0]
    return re.findall("<li>(.*)</li>", section)


def test_the_pages_say_what_the_command_does_and_link_to_a_game(command, tmp_path):
    _, *pages = publish(tmp_path, "--replays=12")
    shown = " ".join(command("standings", tmp_path / "cup", "--bot=ada").out.split())
    for page in pages:
        *lines, example = sentences(page)
        assert len(lines) == 3
        assert " ".join(lines).replace("&#39;", "'") in shown
        assert (page.parent / re.search('href="(.*?)"', example)[1]).is_file()
        cells = re.search("Cities not powered</td><td>(.*?)</td><td>(.*?)<", page.read_text())
        assert f"Cities not powered {cells[1]} {cells[2]} +" in shown


def test_a_game_that_is_held_back_is_neither_studied_nor_named(command, capsys, tmp_path):
    held = [f"d{number}" for number in range(1, 24)]
    games, *pages = publish(tmp_path, "--replays=1", unplayed=held)
    first = next(iter(games.values()))
    assert first.record.result.ranks[0] > 1
    for page in pages:
        assert "With 1 loss to compare" in sentences(page)[1]
        assert f"Unspent money</td><td>{first.figures[0]['money']}<" in page.read_text()
    assert "From the replays of 1 of its 24 games" in pages[0].read_text()
    assert not (tmp_path / "ada/games").exists()
    capsys.readouterr()
    own = json.loads(command("standings", tmp_path / "cup", "--bot=ada", "--format=json").out)
    assert own["losses"][0]["compared"] > 8  # The organiser's own report has every game.


def test_a_game_without_a_page_is_named_and_not_linked(tmp_path):
    games, page, _ = publish(tmp_path, "--replays=0")
    example = sentences(page)[-1]
    assert "href" not in example
    assert re.search("<code>(.*)</code>", example)[1] in games


@pytest.mark.slow
def test_the_comparison_fits_a_phone_and_leads_to_a_replay(visit, tmp_path):
    for file in publish(tmp_path, "--replays=12")[1:]:
        page = visit(file, width=360)
        hidden = "frames => frames.map(frame => frame.scrollWidth - frame.clientWidth)"
        assert page.locator("#losses .scroll").evaluate_all(hidden) == [0, 0]
        assert overflow(page) == 0
        page.click("#losses a")
        page.wait_for_url("**/games/*.html")
