"""Ctrl-C, remembered. Compiled code, such as NumPy's import, may turn it into another error."""

import signal

_was_pressed = False


def listen() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _remember)


def raise_if_pressed() -> None:
    if _was_pressed:
        raise KeyboardInterrupt


def _remember(*_: object) -> None:
    global _was_pressed
    _was_pressed = True
    raise KeyboardInterrupt
