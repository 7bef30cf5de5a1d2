"""The ice maps of the University of Westminster's coursework, whose finish catches the player."""

from __future__ import annotations

from collections.abc import Iterator

from ricochet.formats.letters import Alphabet
from ricochet.formats.places import Outcome
from ricochet.puzzle import BLOCK, STOP

# Whether the start catches cannot change a shortest route, so it is plain floor.
ALPHABET = Alphabet(
    {".": 0, "0": BLOCK, "S": 0, "F": STOP},
    robot="S",
    goals="F",
    legend=". ice, 0 rock, S start and F finish",
)


def read(text: str) -> Iterator[Outcome]:
    from ricochet.formats import paste

    return paste.read(text, (ALPHABET,))
