"""The `server` section of a league file, and the deadline that an organiser has moved."""

from datetime import UTC, datetime

import pytest

from arena.inputs.errors import InputError
from arena.league.files.deadline import move_deadline
from arena.league.files.league_file import read_league
from arena.league.files.served import mark_as_served


def read(folder, text):
    (folder / "cup.yaml").write_text(text)
    return read_league(folder / "cup.yaml", complete=False)


@pytest.mark.parametrize(
    ("text", "sign_up"),
    [("{}", "open"), ("server: {join_code: 1234}", "code"), ("roster: class.csv", "roster")],
)
def test_the_way_to_sign_up_follows_from_the_other_keys(tmp_path, text, sign_up):
    (tmp_path / "class.csv").write_text("team\nowls\n")
    assert read(tmp_path, text).server.sign_up == sign_up


def test_the_address_is_read_as_a_browser_names_it(tmp_path):
    league = read(tmp_path, "server: {url: 'HTTPS://Arena.Example.org:443/'}")
    assert league.server.url == "https://arena.example.org"


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("sign_up: code", "there is no join code"),
        ("sign_up: open, join_code: x", "would not be asked for"),
        ("sign_up: roster", "has no roster"),
        ("url: arena.example.org", "is not a web address"),
        ("url: 'https://example.org/arena'", "cannot live under a path"),
        ("oidc: {client_id: a, secret_file: s}", "'url' is missing"),
        ("deadline: 2027-03-01", "write it outside 'server:'"),
        ("ladder_game: 5", "Did you mean 'ladder_games'"),
    ],
)
def test_a_mistake_is_explained_with_its_line(tmp_path, keys, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read(tmp_path, f"name: Cup\nserver: {{{keys}}}")


def test_a_key_of_the_server_at_the_top_is_sent_under_server(tmp_path):
    with pytest.raises(InputError, match="It belongs under 'server:'"):
        read(tmp_path, "ladder_games: 10")


def test_a_moved_deadline_holds_until_the_league_file_has_another(tmp_path):
    league = read(tmp_path, text := "deadline: 2027-03-01 17:00 UTC")
    move_deadline(league.file, league.written_deadline, moved := datetime(2027, 4, 1, tzinfo=UTC))
    assert read(tmp_path, text).deadline == moved
    assert read(tmp_path, "deadline: 2027-03-02 17:00 UTC").deadline.day == 2


@pytest.mark.parametrize(
    ("build", "network", "registries"),
    [
        ("{}", True, ()),
        ("{network: yes}", True, ()),
        ("{registries: [repo.example.org]}", True, ("repo.example.org",)),
        ("{network: no}", False, None),
    ],
)
def test_no_command_gives_a_served_league_the_whole_network(tmp_path, build, network, registries):
    mark_as_served(tmp_path / "cup.yaml")
    limits = read(tmp_path, f"build: {build}").build_limits
    assert (limits.network, limits.registries) == (network, registries)
