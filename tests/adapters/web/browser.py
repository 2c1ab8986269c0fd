"""Drives the table in Chromium. A `Screen` sees and clicks only what a player could."""

import os
import re
import shutil
from contextlib import contextmanager
from weakref import WeakSet

import pytest
from playwright.sync_api import expect, sync_playwright

from ludocore.engine.position import referee_of
from tests.servers import PATIENCE, eventually

CHROMIUM = os.environ.get("LUDOCORE_CHROMIUM") or shutil.which("chromium")
WIDE = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
# Others' moves show at once, which a test of a whole game needs to be quick.
STILL = {"reduced_motion": "reduce"}
DEVICES = pytest.mark.parametrize("device", [{}, PHONE], ids=["mouse", "finger"])

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A point at which this very part is on top, and not one that lies in it or over it.
_VISIBLE_POINT = """(part) => {
  part.scrollIntoView({block: "center"});
  const {x, y, width, height} = part.getBoundingClientRect();
  const shares = [0.5, 0.3, 0.7, 0.15, 0.85];
  const points = shares.flatMap((down) => shares.map((by) => [x + by * width, y + down * height]));
  return points.find((at) => document.elementFromPoint(...at)?.closest("[data-part]") === part);
}"""

_screens = WeakSet()

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield browser
        browser.close()


def close_pages_at(url):
    """Call this before a server stops, or a page that polls it may log a refused connection."""
    for screen in list(_screens):
        if screen.page.url.startswith(url) and not screen.page.is_closed():
            screen.page.close()


def link(table, *seats):
    """The address of a match for some of its players, or its `host`."""
    return f"#match={table.id}" + "".join(f"&token={table.tokens[seat]}" for seat in seats)


def offer_of(match, move):
    offers = referee_of(match.at(match.ply)).offers(None)
    return next(offer for offer in offers if offer["move"] == str(move))


def hold(screen, address):
    """Keeps the next request to such an address from the server. Returns a list that gets it."""
    held = []
    screen.page.route(
        re.compile(address), lambda route: route.continue_() if held else held.append(route)
    )
    return held


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_click(screen, at, result):
    """The second click comes when `result` shows, so that it lands on what the first one brought.

    It is marked as the system marks it, which holds however slow this machine is.
    """
    screen.settle()
    screen.page.mouse.click(*at)
    screen(result).wait_for()
    screen.page.mouse.down(click_count=2)
    screen.page.mouse.up(click_count=2)
    screen.pause()


def open_room(screen, title, **options):
    """Opens a room for two from the lobby, as Ana. Returns the link to send."""
    screen.fill_in(title, **options)
    screen.page.get_by_label("Others join a room").check()
    screen.press("Open the room")
    return screen.page.get_by_label("Send this link").input_value()


def start_room(ana, visit, title):
    """Ana opens a room, Bo joins it, and both get ready. Returns Bo's screen."""
    bo = visit(open_room(ana, title))
    bo.join("Bo")
    for screen in (ana, bo):
        screen.press("I am ready")
    return bo


class Screen:
    """A browser of its own. Motion is on, as it is for most people, unless told otherwise."""

    def __init__(self, browser, url, script=None, **settings):
        self.context = browser.new_context(**(WIDE | settings))
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page, self.errors = self.context.new_page(), []
        _screens.add(self)
        self._touch = settings.get("has_touch")
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        if script:
            self.page.add_init_script(script)
        self.page.goto(url)

    def __call__(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, name):
        self.button(name).click()

    def start(self, title, *kinds, **options):
        self.fill_in(title, *kinds, **options)
        self.press("Start the match")

    def fill_in(self, title, *kinds, **options):
        """Fill in the lobby. Each of `kinds` is `here`, `away` or a bot."""
        self.page.get_by_role("radio", name=title, exact=True).click()
        for number, kind in enumerate(kinds, 1):
            if number > self(".seat-row").count():
                self.press("Add a player")
            self.page.get_by_label(f"Who is player {number}").select_option(kind)
        if options:
            self("summary").click()
        for name, value in options.items():
            field = self(f'.field:has(> b:text-is("{name.replace("_", " ")}")) > :nth-child(2)')
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.matches('select')"):
                field.select_option(value)
            else:
                field.fill(str(value))

    def join(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Join")

    def match_in(self, library):
        self(".table").wait_for()
        return library.get(re.search(r"#match=(\w+)", self.page.url)[1])

    def forgive(self, words):
        """Chromium logs each refused or failed request, which some tests bring about."""
        self.errors[:] = [error for error in self.errors if words not in error]

    def part(self, name):
        return self(f'.board [data-part="{name}"]')

    def place_of(self, name):
        """A point at which a click reaches this part."""
        return eventually(lambda: self.part(name).evaluate(_VISIBLE_POINT))

    def point(self, *names):
        self._wait_for_none(".board[data-cooldown]")
        for name in names:
            self.click_at(*self.place_of(name))

    def click_at(self, x, y):
        (self.page.touchscreen.tap if self._touch else self.page.mouse.click)(x, y)

    def pause(self):
        """Wait until the next press is no longer taken for half of a double-click."""
        self._wait_for_none("html.shielded")

    def settle(self):
        """Wait until a press counts anywhere, even on a control that has just appeared."""
        self._wait_for_none("html.shielded, [data-cooldown]")

    def _wait_for_none(self, selector):
        eventually(lambda: not self(selector).count())

    def stop_clock(self):
        """Stop the page's timers, so that a test of a short wait holds on a slow machine too."""
        self.page.clock.install(time=0)
        # The clock jumps to this second. A jump past 15 would time out a request that is under way.
        self.page.clock.pause_at(10)

    def shown(self):
        """All that is written on the board."""
        return self(".board").evaluate(
            "board => [...board.querySelectorAll('title, text')].map((it) => it.textContent)"
        )

    def marked(self):
        """The parts that are outlined as leading to a move."""
        names = "marks => marks.map((mark) => mark.closest('[data-part]').dataset.part)"
        return set(self(".live").evaluate_all(names))

    def reach(self, version):
        """Wait until this version is on the table, and can be played on."""
        expect(self(".table:not([aria-busy])")).to_have_attribute("data-version", str(version))

    def make(self, offer):
        """Point at a move's parts, and press its button unless that has settled it."""
        parts = [p for p in dict.fromkeys(offer["parts"]) if self.part(p).count() or p[0] == "@"]
        spots = [part for part in parts if part[0] == "@"]
        version = self(".table").get_attribute("data-version")
        self.point(*(part for part in parts if part not in spots[:-1]))
        waiting = self(f'.table:not([aria-busy])[data-version="{version}"]')
        own = waiting.locator(f'.turn [data-move="{offer["move"]}"]')
        for _ in range(6):
            if not waiting.count():
                return
            if own.count():
                own.click()
                return
            self("[data-key^='Turn it']").click(timeout=5000)
        raise AssertionError(f"{offer['move']} cannot be made by pointing.")
