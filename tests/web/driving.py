"""A server in a thread, and a user at its page."""

import json
import re
import threading
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from boards import NAMES
from ricochet import Goal, Puzzle, convert, parse
from ricochet.web.models import Start
from ricochet.web.server import HOST, Server, listen

PATIENCE = 30  # Seconds. Only so that a hang ends.
DEAL = "82F5+41+C240C58A+2B"

# Eight robots must build their way to the middle of an empty board: no search ends.
ENDLESS = Puzzle.build(
    40, 40, robots={name: (0, col) for col, name in enumerate(NAMES)}, goal=Goal((20, 20), "red")
)


@contextmanager
def running_server(searches, start=None):
    ready = threading.Event()
    server = Server(searches, start or Start(view="play", lines=[]), ready.set)
    with listen(0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        assert ready.wait(PATIENCE)
        try:
            yield f"http://{HOST}:{listener.getsockname()[1]}/"
        finally:
            server.should_exit = True
            thread.join(PATIENCE)


def wait_until(condition, pause=time.sleep):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        pause(0.02)


def result_of(client, path, **body):
    """The result that ends a search's stream."""
    response = client.post(f"api/{path}", json=body)
    assert response.status_code == 200, response.text
    *before, last = map(json.loads, response.iter_lines())
    assert all(list(event) == ["progress"] for event in before)
    return last["result"]


class Player:
    """What a user does and sees."""

    def __init__(self, page, address, puzzle, view):
        self.page = page
        self.par = page.locator(".score.par output")
        self.moves = page.locator(".score.count output")
        self.panel = page.locator("#panel")
        self.heard = page.locator("#announcer")
        if isinstance(puzzle, str):
            puzzle = parse(puzzle)
        page.goto(address + (f"#{view}/{convert(puzzle, 'line')}" if puzzle else ""))
        expect(page.locator("#panel button:visible").first).to_be_visible()

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(
                re.sub("up|down|left|right", lambda m: f"Arrow{m[0].title()}", key)
            )

    def click(self, name, role="button"):
        dialog = self.page.get_by_role("dialog")
        scope = dialog if dialog.count() else self.page
        scope.get_by_role(role, name=name, exact=isinstance(name, str)).click()

    def paste(self, text):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("ControlOrMeta+v")

    def point(self, row, col):
        """Where the middle of a cell is on the screen. Fractions go toward its sides."""
        box = self.page.locator("#board").bounding_box()
        cols = int(self.page.locator(".terrain .floor").get_attribute("width"))
        cell = box["width"] / cols
        return box["x"] + (col + 0.5) * cell, box["y"] + (row + 0.5) * cell

    def tap(self, row, col):
        self.page.mouse.click(*self.point(row, col))

    def drag(self, start, end):
        self.page.mouse.move(*self.point(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.point(*end), steps=2)
        self.page.mouse.up()

    def sees_robot(self, name, cell):
        figure = self.page.locator(f".figure[data-name='{name}']")
        expect(figure).to_have_attribute("data-cell", f"{cell[0]},{cell[1]}")

    def kept(self, condition=bool):
        """The puzzle in the address, once it meets a condition."""
        self.until(lambda: "#" in self.page.url and condition(parse(self.page.url)))
        return parse(self.page.url)

    def until(self, condition):
        wait_until(condition, lambda seconds: self.page.wait_for_timeout(seconds * 1000))
