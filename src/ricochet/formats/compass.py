"""Directions as the planning formats name them."""

from ricochet.puzzle import Direction

COMPASS: dict[str, Direction] = {"north": "up", "south": "down", "west": "left", "east": "right"}
