"""The choice between English and Korean, for the commands that learners use."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser

from ricochet.learn.messages import LANGS, Lang

_KOREAN_ON_WINDOWS = 0x12


def add_lang_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lang",
        type=str.lower,
        choices=LANGS,
        default=_locale_lang(),
        help="English or Korean (default: from the locale)",
    )


def _locale_lang() -> Lang:
    # The same order as gettext's.
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return "ko" if name.lower()[:3].rstrip("_-.:") == "ko" else "en"
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == _KOREAN_ON_WINDOWS:
            return "ko"
    return "en"
