"""Finding a browser, for the tests and for the page's benchmark."""

import os
import shutil

from playwright.sync_api import Error

# The headless shell comes first, since it needs half the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


class NoBrowserError(Exception):
    pass


def launch(playwright):
    """The Firefox that RICOCHET_FIREFOX names, or else a Chromium.

    That is the one that RICOCHET_CHROMIUM names, or one on PATH, or Playwright's own.
    """
    if firefox := os.environ.get("RICOCHET_FIREFOX"):
        # This channel drives an ordinary Firefox, through WebDriver BiDi.
        return playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
    path = os.environ.get("RICOCHET_CHROMIUM") or next(
        filter(None, map(shutil.which, _NAMES)), None
    )
    try:
        return playwright.chromium.launch(executable_path=path)
    except Error as error:
        raise NoBrowserError(
            "no Chromium to drive: install one, name it in RICOCHET_CHROMIUM, or run "
            f"'playwright install chromium' ({error.message.splitlines()[0]})"
        ) from None
