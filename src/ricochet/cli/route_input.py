"""A player's route from the command line, a file or standard input."""

from __future__ import annotations

import os
import re
from argparse import Namespace
from collections.abc import Sequence

from ricochet.cli.inputs import FILE_ENDING, STDIN, open_stdin, sources_of
from ricochet.errors import RouteError, printable
from ricochet.formats.encoding import decode
from ricochet.words import later, say

_MOST_ROUTE_BYTES = 64 << 20


def read_route(args: Namespace, words: Sequence[str]) -> str:
    text = " ".join(words)
    if text == STDIN:
        if STDIN in sources_of(args):
            raise RouteError(say("the puzzle and the route cannot both come from standard input"))
        prompt = later("Paste the route, then press {keys} on a new line.")
        data = open_stdin(prompt).read(_MOST_ROUTE_BYTES + 1)
    elif os.path.exists(text) and not os.path.isdir(text):
        with open(text, "rb") as file:
            data = file.read(_MOST_ROUTE_BYTES + 1)
    elif len(words) == 1 and re.search(FILE_ENDING, text):
        raise RouteError(f"{printable(text)}: " + say("no such file"))
    else:
        return text
    if len(data) > _MOST_ROUTE_BYTES:
        raise RouteError(
            say("the route is past the limit of {size} MB", size=_MOST_ROUTE_BYTES >> 20)
        )
    return decode(data) if data else ""
