"""A report, written out for the learner."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ricochet.draw import to_text
from ricochet.errors import printable
from ricochet.formats import convert
from ricochet.formats.grid import from_rows
from ricochet.learn.messages import Lang, message, route_text
from ricochet.learn.report import Report


def headline(report: Report, lang: Lang) -> str:
    verdict = message(report.verdict, lang)
    if report.board is None:
        return verdict
    rows, cols = len(report.board), len(report.board[0])
    return message("on_board", lang, verdict=verdict, rows=rows, cols=cols)


def details(report: Report, lang: Lang, *, color: bool = False, width: int = 80) -> Iterator[str]:
    """The paragraphs under the headline."""
    say = partial(message, lang=lang)
    if report.passed:
        groups = [f"{count:6,}  {say(group)}" for group, count in report.tried.items()]
        yield "\n".join([say("tried", count=sum(report.tried.values())), *groups])
        yield say("no_proof")
    if report.board is not None:
        puzzle = from_rows(report.board)
        yield to_text(puzzle, report.route, color=color, width=width)
        yield "\n".join(_answers(report, lang))
    if report.message is not None:
        place = "" if report.line is None else say("at_line", line=report.line) + ": "
        source = (
            f"\n    {printable(report.source_line.expandtabs(1))}" if report.source_line else ""
        )
        yield f"{place}{printable(report.message)}{source}"
    if report.diagnosis is not None:
        yield f"{say('mistake')}: {say(report.diagnosis)}"
    if report.board is not None:
        yield f"{say('paste', expected=report.expected)}\n{convert(puzzle, 'array')}"
    notes = {
        "given_passed": report.given_passed and not report.passed,
        "given_failed": report.given_passed is False,
        "not_minimal": report.board and not report.minimal,
        "cut_short": report.cut_short and report.passed,
        "skipped_top_level": report.skipped_top_level,
    }
    yield from (say(note) for note, applies in notes.items() if applies)


def _answers(report: Report, lang: Lang) -> Iterator[str]:
    say = partial(message, lang=lang)
    aside = "" if report.route else f" ({say('no_route')})"
    yield f"{say('expected')}: {report.expected}{aside}"
    if report.verdict == "wrong_answer":
        got = say("nothing") if report.got is None else printable(str(report.got))
        yield f"{say('got')}: {got}"
    if report.route:
        yield f"{say('route')}: {route_text(report.route, lang)}"
