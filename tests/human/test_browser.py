"""A person plays `arena play` in a real browser: by mouse, by keyboard, and on a phone."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.human.seats import address_of, playing
from tests.site.browsers import FLAWS, launch, overflow

pytestmark = pytest.mark.slow

PHONE = {"width": 360, "height": 700}

# Skips the others' moves, until a decision other than this one, or the end, is on show.
NEXT_KIND = """(last) => {
  const shown = document.getElementById("decision")?.dataset;
  if (shown && !shown.kind) document.getElementById("skip").click();
  return shown?.kind && shown.number !== last && shown.kind;
}"""


@pytest.fixture(scope="module")
def playwright():
    expect.set_options(timeout=60_000)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def chromium(playwright):
    with launch(playwright, "chromium") as launched:
        yield launched


class Player:
    """A person at a page. `troubles` has each message of its console."""

    def __init__(self, browser, seat, **settings):
        self.page, self.troubles, self.number = browser.new_page(**settings), [], None
        self.page.set_default_timeout(60_000)
        self.page.on("console", lambda message: self.troubles.append(message.text))
        self.page.on("pageerror", lambda error: self.troubles.append(str(error)))
        self.page.goto(address_of(seat))

    def next_kind(self):
        kind = self.page.wait_for_function(NEXT_KIND, arg=self.number, polling=30).json_value()
        self.number = self.page.get_attribute("#decision", "data-number")
        return kind

    def sees(self, text, within="#decision"):
        expect(self.page.locator(within)).to_contain_text(text)

    def choose(self, element):
        """Clicks it, and waits for the page to show the choice."""
        before = self.page.inner_text("#decision")
        element.click()
        expect(self.page.locator("#decision")).not_to_have_text(before, use_inner_text=True)

    def confirm(self, told):
        """Makes the chosen move, which the list of moves must then give in these words."""
        self.page.click("#confirm")
        self.sees(told, f"#moves a[href='#move={self.number}']")

    def figure(self, pattern):
        return re.search(pattern, self.page.inner_text("#decision"))[1]

    def tab_to(self, selector):
        for _ in range(60):
            if self.page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {selector}")

    def offer(self):
        card = self.page.locator("#market [data-key]").last
        plant = card.locator("b").inner_text()
        self.choose(card)
        self.confirm(re.compile(rf"human .*plant {plant}\b"))

    def bid(self):
        least = int(self.page.input_value("#bid"))
        self.page.fill("#bid", "9999")
        expect(self.page.locator("#confirm")).to_be_disabled()
        self.page.fill("#bid", str(least))
        self.page.get_by_label("Bid one more").click()
        self.page.reload()  # The amount stays.
        self.sees(f"If you win at {least + 1},")
        self.confirm(f"human bids {least + 1}")

    bid_transformer = bid

    def attach(self):
        self.choose(self.page.locator("#decision .plant").first)
        self.confirm(self.figure(r"station (to plant \d+)"))

    def scrap(self):
        self.choose(self.page.locator("#decision .plant").first)
        self.confirm("human scraps " + self.figure(r"Scrap (plant \d+)"))

    def buy(self):
        for _ in range(2):
            self.choose(self.page.locator("[data-key^=more]:not([aria-disabled])").first)
        fuel = self.figure(r"Buy (2 \w+)")
        self.confirm(f"human buys {fuel} for {self.cost()}.")

    def build(self):
        city = self.page.locator("#map .city[data-key]").first
        name, price = city.locator("text").all_text_contents()
        self.choose(city)
        assert self.cost() == price
        self.page.reload()  # The city stays chosen.
        self.sees(f"Build in {name}", "#confirm")
        self.confirm(f"human builds in {name} for {price}.")

    def power(self):
        self.choose(self.page.locator("#decision .plant[aria-pressed=true]").first)
        income = self.figure(r"You earn (\d+)")
        self.confirm(re.compile(rf"human .* {income}\b"))

    def cost(self):
        return self.figure(r"It costs (\d+)")


def test_each_kind_of_decision_is_made_with_the_mouse(chromium, tmp_path):
    """With this seed, the person wins the transformer station and has a choice of plants."""
    table = "human", "greedy", "greedy", "--variant", "transformer", "--seed", 1156
    with playing(*table, "--round-limit", 4, cwd=tmp_path) as (_, seat):
        player = Player(chromium, seat)
        untried = {"offer", "bid", "bid_transformer", "attach", "scrap", "buy", "build", "power"}
        while (kind := player.next_kind()) != "over":
            if kind in untried:
                getattr(player, kind)()
                untried.remove(kind)
            elif kind == "bid":
                player.page.click("#pass")
            elif kind == "offer":  # A fourth plant calls for scrapping.
                player.choose(player.page.locator("#market [data-key]").first)
                player.page.click("#confirm")
            else:
                player.page.click("#confirm")
        assert untried == set()
        player.page.get_by_role("link", name="Watch the replay").click()
        player.sees("Result after 4 rounds", "#result")
        assert player.page.locator("#moves .fault, #fault:visible").count() == 0
        assert player.troubles == []


def test_deluxe_is_played_by_keyboard_on_a_phone_in_the_dark(chromium, tmp_path):
    table = "human", "greedy", "--map", "europe", "--seed", 1, "--round-limit", 2
    with playing(*table, cwd=tmp_path) as (_, seat):
        player, seen = Player(chromium, seat, viewport=PHONE, color_scheme="dark"), set()
        page = player.page
        while (kind := player.next_kind()) != "over":
            if kind == "place" and kind not in seen:
                player.tab_to("#decision [data-key^=city]")
                city = page.inner_text("#decision :focus b")
                page.keyboard.press("Space")
                player.sees(f"Place the house in {city}", "#confirm")
            else:
                page.keyboard.press("h")
                player.sees("planner would")
            if kind not in seen:
                seen.add(kind)
                assert (overflow(page), page.evaluate(FLAWS)) == (0, [])
                choices = page.locator(".choice-groups")
                assert choices.evaluate("(row) => row.scrollWidth - row.clientWidth") == 0
                expect(page.locator("#decision .primary")).to_be_in_viewport(ratio=1)
            player.tab_to(".primary")
            page.keyboard.press("Enter")
        assert seen >= {"place", "offer", "buy", "build", "power"}
        assert player.troubles == []


def test_firefox_follows_another_tab_and_leaves_the_game(playwright, tmp_path):
    with (
        playing("human:<i>Ada", "greedy", "greedy", "--seed", 29, cwd=tmp_path) as (process, seat),
        launch(playwright, "firefox") as firefox,
    ):
        player = Player(firefox, seat)
        assert player.next_kind() == "offer"
        assert seat.send(player.number, {"offer": {"plant": 4, "bid": 30}}).is_success
        player.sees(re.compile(r"<i>Ada .*30"), "#moves")
        assert player.next_kind() == "buy"
        player.page.on("dialog", lambda dialog: dialog.accept())
        player.page.click("#leave")
        player.sees("The game was left before its end.")
        assert process.wait(60) == 0
        assert player.troubles == []
