"""Loading the kernels in the background, so that a search can say what it is waiting for."""

from __future__ import annotations

import threading

from ricochet import design
from ricochet.search import engines, jit


class Warmth:
    def __init__(self) -> None:
        self._thread = threading.Thread(target=_load_all, name="ricochet-warm-up", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def is_loading(self, kernel: str | None) -> bool:
        """Whether a module of kernels is still on its way. `None` stands for needing none."""
        return kernel is not None and self._thread.is_alive() and not jit.is_loaded(kernel)


def _load_all() -> None:
    engines.warm_up()
    design.warm_up()
