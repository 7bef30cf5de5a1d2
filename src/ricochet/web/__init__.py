"""A local page to play, edit and watch the search, and the JSON API behind it."""

from ricochet.web.server import serve

__all__ = ["serve"]
