"""Every flow of `arena serve`, as people go through it in a real browser."""

import re
import zipfile
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import arena, eventually
from tests.server.people import PASSWORD
from tests.server.servers import LEAGUE, bot_zip, serving
from tests.site.browsers import FLAWS, launch, overflow

pytestmark = [pytest.mark.slow, pytest.mark.sandbox]

MARKUP = "<img src=x onerror=alert(1)>"
PATIENCE_MS = 90_000
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 320, "height": 700}

# Pages ask for changes every few seconds, which would be most of these tests' time.
HURRY = "{ const wait = setTimeout; window.setTimeout = (act, ms) => wait(act, ms / 4); }"


class Visitor:
    """One person's browser. `troubles` has each message of its console, and each dialog."""

    def __init__(self, browser, server):
        self.server, self.troubles, self.refusals = server, [], set()
        self.context = browser.new_context(viewport=DESKTOP)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(HURRY)
        self.page = page = self.context.new_page()
        # A breach of the content security policy is a console error too.
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.troubles.append(str(error)))
        page.on("dialog", lambda dialog: (self.troubles.append(dialog.message), dialog.dismiss()))

    def _hear(self, message):
        is_refusal = "responded with a status of 4" in message.text
        self.troubles.append(f"refused {message.location['url']}" if is_refusal else message.text)

    def open(self, address):
        self.page.goto(self.server.url + address if address.startswith("/") else address)

    def follow(self, link, within="body"):
        self._go(self.page.locator(within).get_by_role("link", name=link, exact=True).first)

    def send(self, button, fields=(), within="body"):
        """Fills in the form that has this button, by its labels, and sends it."""
        control = self.page.locator(within).get_by_role("button", name=button, exact=True).first
        for label, value in dict(fields).items():
            field = control.locator("xpath=ancestor::form").get_by_label(re.compile(f"^ ?{label}"))
            if value is True:
                field.check()
            elif isinstance(value, bytes):
                field.set_input_files({"name": "bot.zip", "mimeType": "", "buffer": value})
            elif isinstance(value, list):
                field.select_option(value)
            else:
                field.fill(value)
        self._go(control)

    def _go(self, control):
        control.wait_for()  # A page that waits for results first loads itself again.
        with self.page.expect_navigation():
            control.click()

    def download(self, name, folder):
        with self.page.expect_download() as started:
            self.page.get_by_role("link", name=name, exact=True).click()
        started.value.save_as(file := folder / started.value.suggested_filename)
        return file

    def sees(self, text, within="main"):
        expect(self.page.locator(within)).to_contain_text(text, timeout=PATIENCE_MS)

    def finds(self, selector, count=1):
        expect(self.page.locator(selector)).to_have_count(count, timeout=PATIENCE_MS)

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    def is_refused(self, text):
        """Chromium logs the status of a refusal as an error, which is no fault of the page."""
        self.sees(text, "[role=alert]")
        self.refusals.add(f"refused {self.page.url}")

    @contextmanager
    def staying(self):
        """The page must not be loaded again in this block."""
        self.page.evaluate("window.stayed = true")
        yield
        assert self.page.evaluate("window.stayed")

    def inspect(self):
        """The page must fit a phone, be legible in both colour schemes and label its fields."""
        for size, scheme in (PHONE, "dark"), (DESKTOP, "light"):
            self.page.set_viewport_size(size)
            self.page.emulate_media(color_scheme=scheme)
            eventually(lambda: overflow(self.page) == 0)  # Charts are redrawn a moment later.
            assert self.page.evaluate(FLAWS) == []

    def tab_to(self, selector):
        """Presses Tab until this has the focus. Each stop must show that it has the focus."""
        for _ in range(100):
            self.page.keyboard.press("Tab")
            found, is_marked = self.page.evaluate(
                """(selector, at = document.activeElement) => [at.matches(selector),
                at === document.body || getComputedStyle(at).outlineStyle !== "none"]""",
                selector,
            )
            assert is_marked
            if found:
                return
        pytest.fail(f"Tab never reaches {selector}")

    def enter(self):
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")

    def sign_up(self, name, team=""):
        self.open("/sign-up")
        self.send("Sign up", {"Your name": name, "Password": PASSWORD, "Team name": team})
        return self

    def log_in(self, name, password=PASSWORD):
        self.send("Log in", {"Your name": name, "Password": password})

    def upload(self, content):
        self.follow("My team")
        self.send("Upload", {"Your bot": content})

    def become_organiser(self):
        self.open(self.server.organiser_link)
        self.sees("Become the organiser", "h1")
        self.inspect()
        self.send("Sign up", {"Your name": "Olga", "Password": PASSWORD})
        self.sees("Became an organiser", "#acts")
        return self


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def chromium(playwright):
    with launch(playwright, "chromium") as browser:
        yield browser


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    league = LEAGUE + "clock: {startup: 2min}\nserver: {ladder_games: 4}"
    with serving(tmp_path_factory.mktemp("cup"), league) as started:
        yield started


@contextmanager
def visitors(browser, server):
    """Gives a function that makes a visitor. None of them may meet an error."""
    made = []

    def arrive():
        made.append(Visitor(browser, server))
        return made[-1]

    try:
        yield arrive
    finally:
        for visitor in made:
            visitor.context.close()
    assert [line for one in made for line in one.troubles if line not in one.refusals] == []


@pytest.fixture
def arrive(chromium, server):
    with visitors(chromium, server) as make:
        yield make


@pytest.fixture(scope="module")
def organiser_cookies(chromium, server):
    with visitors(chromium, server) as arrive:
        return arrive().become_organiser().context.cookies()


@pytest.fixture
def organiser(arrive, organiser_cookies):
    (visitor := arrive()).context.add_cookies(organiser_cookies)
    visitor.open("/organiser")
    return visitor


def signal_bot(server, team, word):
    """Puts a file in the folder of the build that has a file named after the team."""
    eventually(lambda: [*server.out.glob(f"server/builds/*/bot/{team}")])
    next(server.out.glob(f"server/builds/*/bot/{team}")).with_name(word).touch()


@contextmanager
def games_paused(organiser):
    organiser.send("Pause the games")
    organiser.sees("The organiser has paused the games.", "#menu")
    organiser.server.wait_until_noticed()
    try:
        yield
    finally:
        organiser.open("/organiser")
        organiser.send("Resume the games")


def test_the_organisers_link_works_once(organiser, arrive, server):
    organiser.sees("Organiser", "h1")
    (late := arrive()).open(server.organiser_link)
    late.is_refused("has been used")
    late.inspect()


def test_a_person_takes_a_seat_against_a_bot(arrive):
    (pia := arrive()).sign_up("Pia")
    pia.follow("Play")
    pia.inspect()
    pia.send("Take a seat", {"greedy": True})
    pia.sees("Your turn", "#decision")
    pia.page.get_by_role("button", name="Ask planner").click()
    pia.sees("planner would", "#decision")
    pia.page.click("#decision .primary")
    pia.sees(re.compile("Pia (offers|bids|passes)"), "#moves")
    pia.follow("Your games")
    pia.sees("You have a game that is not over")
    pia.inspect()
    pia.follow("Continue")
    pia.sees("Your turn", "#decision")


def test_people_sign_up_form_a_team_and_log_in_again(arrive):
    (ada := arrive()).open("/")
    ada.follow("Log in")
    ada.inspect()
    ada.follow("Sign up")
    ada.send("Sign up", {"Your name": "Ada", "Password": PASSWORD, "Team name": "greedy"})
    ada.is_refused("greedy")
    ada.inspect()
    assert ada.page.get_by_label("Your name").input_value() == "Ada"
    ada.send("Sign up", {"Password": PASSWORD, "Team name": ""})
    ada.sees("You are in no team yet", "h1")
    ada.inspect()
    ada.send("Make the team", {"Team name": "Analytical Engines"})
    ada.sees("Analytical Engines", "h1")
    ada.inspect()
    team_page = ada.page.url

    ada.send("Invite a member")
    ada.inspect()
    (bob := arrive()).open(ada.text(".secret"))
    bob.sees("Join Analytical Engines", "h1")
    bob.send("Sign up", {"Your name": "Bob", "Password": PASSWORD})
    assert bob.page.url == team_page
    ada.follow("Done")
    ada.sees("Ada, Bob", "#members")

    bob.follow("Account")
    bob.send("Log out")
    bob.open(team_page)
    bob.log_in("Bob", "a wrong password")
    bob.is_refused("password is wrong")
    bob.log_in("Bob")
    assert bob.page.url == team_page


def test_a_person_makes_and_revokes_a_token_and_changes_their_password(arrive, server):
    cleo = arrive().sign_up("Cleo", "Cables")
    cleo.follow("Account")
    cleo.send("Make a token", {"What it is for": MARKUP})
    cleo.tab_to(".secret")
    token = cleo.page.evaluate("getSelection().toString()").strip().partition("=")[2]
    assert server.get("/api/v1/submissions/999", token).status_code == 404
    cleo.follow("Done")
    cleo.sees(MARKUP)
    cleo.inspect()
    cleo.send("Revoke")
    assert server.get("/api/v1/submissions/999", token).status_code == 401
    cleo.send("Change the password", {"Current password": PASSWORD, "New password": "another one"})
    cleo.sees("Your password is set.")


def test_a_kit_from_the_start_page_climbs_standings_that_need_no_reload(arrive, tmp_path):
    reader, dara = arrive(), arrive().sign_up("Dara", "Dynamos")
    reader.open("/")
    reader.sees("greedy", "#standings")
    reader.page.locator("#standings").get_by_role("button", name="Bot").click()
    dara.follow("Take part")
    dara.sees("No deadline is set yet.")
    dara.inspect()
    kit = dara.download("Python", tmp_path)
    with reader.staying():
        dara.upload(kit.read_bytes())
        dara.sees("Accepted", "#verdict")
        reader.sees("Dynamos", "#standings")
    names = reader.page.locator("#standings tbody .name").all_inner_texts()
    assert names == sorted(names, key=str.lower)
    assert reader.text(":focus").startswith("Bot")
    reader.inspect()
    reader.follow("Dynamos")
    reader.finds(".career polyline")
    reader.inspect()
    reader.follow("Watch", "#games")
    reader.sees("Dynamos", "#players")


def test_an_upload_is_followed_from_the_queue_to_its_verdict(arrive, organiser, server):
    wait = "until [ -e built ]; do sleep 0.1; done"
    held = bot_zip(
        "while not os.path.exists('started'): time.sleep(0.1)",
        f"build: echo compiling; {wait}; echo linked\nrun: python bot.py",
        Eels="",
    )
    broken = bot_zip(f"def decide(self, view, options): raise KeyError({MARKUP!r})")
    eve, mate = arrive().sign_up("Eve", "Eels"), arrive()
    mate.context.add_cookies(eve.context.cookies())
    mate.open("/")
    eve.upload(held)
    with eve.staying(), organiser.staying():
        eve.sees("Building", "#verdict")
        eve.sees("compiling", "#log")
        eve.inspect()
        mate.upload(broken)
        mate.sees("Queued", "#verdict")
        organiser.finds("#queue tr:has-text('Eels')", 2)
        organiser.inspect()
    with eve.staying(), mate.staying():
        signal_bot(server, "Eels", "built")
        eve.sees("Checking", "#verdict")
        eve.sees("linked", "#log")
        signal_bot(server, "Eels", "started")
        eve.sees("Accepted", "#verdict")
        mate.sees("Rejected", "#verdict")
        mate.sees(f"KeyError: '{MARKUP}'", "#log")
    mate.inspect()
    version = eve.text("#verdict code")
    eve.follow("See it play")
    eve.sees("active", f"#versions tr:has([title='{version}'])")
    eve.sees("rejected", "#uploads")


def test_a_team_goes_back_to_an_earlier_version_and_challenges_a_rival(arrive, server):
    finn = arrive().sign_up("Finn", "Fuses")
    token = server.token("Fuses")
    with finn.staying():
        first = server.submit(token, bot_zip())["version"]
        finn.finds(".career polyline")
        finn.page.get_by_label("random").check()
        finn.page.locator("h1").click()
        server.submit(token, bot_zip("'The second version'"))
        finn.finds(".career polyline", 2)
    assert finn.page.get_by_label("random").is_checked()
    finn.send("Play an unrated game")
    finn.sees("Watch", "#challenges")
    finn.inspect()
    finn.follow("Result", "#challenges")
    finn.sees("in an unrated challenge", "header")
    finn.follow("Watch the replay")
    finn.sees("random", "#players")

    finn.open("/team")
    finn.send("Make active")
    finn.sees("active", f"#versions tr:has([title='{first}']) .tag")
    finn.send("Play an unrated game")
    finn.is_refused("1 to 5 rivals")
    finn.page.get_by_role("button", name="Go back").click()
    finn.sees("Fuses", "h1")


def test_a_team_finds_its_fault_and_takes_it_to_arena_debug(arrive, organiser, server, tmp_path):
    body = f"""
        def decide(self, view, options):
            print({MARKUP!r}, file=sys.stderr)
            assert not os.path.exists("crash"), "out of fuel"
            return super().decide(view, options)
    """
    gus = arrive().sign_up("Gus", "Grids")
    with games_paused(organiser):
        gus.upload(content := bot_zip(body, "build: 'true'\nrun: python bot.py", Grids=""))
        gus.sees("Accepted", "#verdict")
        signal_bot(server, "Grids", "crash")
    gus.follow("My team")
    gus.sees("forfeit", "#faults")
    gus.inspect()
    gus.follow("Log", "#faults")
    gus.sees("AssertionError: out of fuel")
    gus.sees(MARKUP)
    gus.inspect()

    gus.download("Download for arena debug", tmp_path)
    (tmp_path / "bot.zip").write_bytes(content)
    zipfile.ZipFile(tmp_path / "bot.zip").extractall(tmp_path / "BOT")
    arena(*gus.text("pre:has-text('arena debug')").split()[1:], cwd=tmp_path)

    (rival := arrive().sign_up("Hal", "Hertz")).open(gus.page.url)
    rival.is_refused("")
    assert "out of fuel" not in rival.page.content()
    gus.follow("Watch the replay")
    gus.sees("forfeit", "#result")


def test_the_organiser_announces_rules_and_audits_and_each_act_is_logged(organiser, arrive):
    (reader := arrive()).open("/")
    reader.follow("greedy")
    reader.follow("Watch", "#games")
    game = reader.text(".crumbs").split()[-1]
    reader.follow("Cup")
    with reader.staying():
        organiser.send("Announce", {"Announcement": f"Pizza at six {MARKUP}"})
        reader.sees(f"Pizza at six {MARKUP}", "#menu")
        reader.inspect()
        organiser.send("Remove")
        reader.finds("#menu .notice", 0)
        organiser.send("Rule on the game", {"Game": game, "Reason": "A power cut"})
        reader.sees("A power cut", "#notes")
        for ruling, rows in ("disqualify", 0), ("reinstate", 1):
            fields = {"Bot": ["random"], "Ruling": [ruling], "Reason": "A test of the rules"}
            organiser.send("Rule on the bot", fields)
            reader.finds("#standings a:text-is('random')", rows)

    organiser.follow("Audit")
    organiser.send("Run the audit")
    with organiser.staying():
        organiser.sees("Written", "#report")
    assert organiser.text("#report pre")
    organiser.inspect()
    organiser.follow("Log")
    for act in ("Announced", "Removed", "A power cut", "Disqualified", "Reinstated", "an audit"):
        organiser.sees(act, "#acts")
    organiser.inspect()


def test_the_organiser_invites_suspends_and_resets_a_password(organiser, arrive):
    organiser.follow("People")
    organiser.send("Make an invitation", {"Team": "Insulators"})
    (ida := arrive()).open(organiser.text(".secret"))
    ida.send("Sign up", {"Your name": "Ida", "Password": PASSWORD})
    ida.sees("Insulators", "h1")
    organiser.follow("Done")
    row = "tr:has(.name:text-is('Ida'))"
    organiser.send("Suspend", within=row)
    organiser.inspect()
    ida.open("/team")
    ida.log_in("Ida")
    ida.is_refused("suspended")
    organiser.send("End suspension", within=row)
    organiser.send("Reset link", within=row)
    ida.open(organiser.text(".secret"))
    ida.inspect()
    ida.send("Set the password", {"New password": "another one"})
    ida.sees("Your password is set.")


def test_the_keyboard_alone_signs_up_uploads_and_challenges(arrive, tmp_path):
    (file := tmp_path / "bot.zip").write_bytes(bot_zip())
    (kim := arrive()).open("/start")
    keyboard = kim.page.keyboard
    kim.tab_to("[href='/sign-up']")
    kim.enter()
    for field, text in ("name", "Kim"), ("password", PASSWORD), ("team", "Kilowatts"):
        kim.tab_to(f"[name={field}]")
        keyboard.type(text)
    kim.enter()
    with kim.page.expect_file_chooser() as chooser:
        kim.tab_to("[type=file]")
        keyboard.press("Space")
    chooser.value.set_files(file)
    kim.tab_to("button")
    kim.enter()
    kim.sees("Accepted", "#verdict")
    kim.tab_to("#verdict a")
    kim.enter()
    kim.tab_to("[value=greedy]")
    keyboard.press("Space")
    kim.enter()
    kim.sees("Watch", "#challenges")
    kim.tab_to("#challenges a")
    kim.enter()
    keyboard.press("End")
    assert kim.page.input_value("#scrub") == kim.page.get_attribute("#scrub", "max")


def test_firefox_sends_forms_and_follows_changes(playwright, server):
    with launch(playwright, "firefox") as firefox, visitors(firefox, server) as arrive:
        lea = arrive().sign_up("Lea", "Lignite")
        with lea.staying():
            server.submit(server.token("Lignite"), bot_zip())
            lea.sees("accepted", "#uploads")
        lea.send("Invite a member")
        lea.sees("/join/", ".secret")


def test_the_finals_run_at_the_deadline_and_appear_when_released(chromium, tmp_path):
    stages = "stages: [{name: heats, games: 6}, {name: final, top: 2, games: 2}]\n"
    league = LEAGUE + stages + "server: {ladder_games: 2, finals: released, join_code: volt}"
    with serving(tmp_path / "cup", league) as server, visitors(chromium, server) as arrive:
        organiser, reader, max_ = arrive().become_organiser(), arrive(), arrive()
        organiser.send("Move the deadline", {"Deadline": "2999-03-01 17:00 Europe/Amsterdam"})
        max_.open("/start")
        max_.sees("The deadline is 2999-03-01")
        max_.inspect()
        max_.follow("Sign up")
        account = {"Your name": "Max", "Password": PASSWORD, "Team name": "Megawatts"}
        max_.send("Sign up", account | {"Join code": "volt"})
        max_.upload(bot_zip())
        max_.sees("Accepted", "#verdict")
        max_.follow("My team")
        reader.open("/")
        reader.sees("Megawatts", "#standings")

        with reader.staying(), max_.staying():
            organiser.send("Move the deadline", {"Deadline": "now"})
            max_.sees("deadline passed", "#upload")
            reader.sees("The finals are over. The organiser will release the results.", "#menu")
            reader.finds("#stages", 0)
            organiser.sees("Release the finals")
            expect(organiser.page.get_by_label("Set the finals aside")).to_be_visible()
            organiser.inspect()
            organiser.send("Release the finals")
            reader.sees("Finals", ".crumbs")
            reader.sees("final", "#standings")
            max_.sees("finals", "#latest")
        reader.inspect()
        max_.inspect()
        reader.follow("Megawatts")
        reader.follow("Watch", "#games")
        assert "/finals/games/" in reader.page.url
        reader.follow("Cup")
        reader.follow("Ladder")
        reader.sees("Ladder", ".crumbs")

        later = {"Deadline": "2999-03-01 17:00 UTC", "Set the finals aside": True}
        organiser.send("Move the deadline", later)
        max_.finds("#upload [type=file]")
