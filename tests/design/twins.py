"""Slow and obvious answers that use nothing but the rules and the plain search."""

from collections import Counter

from ricochet.rules import is_solved, legal_moves, start_position
from ricochet.search.budget import Budget
from ricochet.search.plain import shortest_route


def plain_par(puzzle, position=None):
    route = shortest_route(puzzle, position or start_position(puzzle), Budget())
    return -1 if route is None else len(route)


def plain_positions(puzzle):
    found = [start_position(puzzle)]
    for position in found:
        if not is_solved(puzzle, position):
            found += [after for _, after in legal_moves(puzzle, position) if after not in found]
    return found


def plain_traps(puzzle):
    return {at.cells[0] for at in plain_positions(puzzle) if plain_par(puzzle, at) < 0}


def plain_routes(puzzle, moves):
    """How many routes of exactly this length solve the puzzle."""
    ways = Counter([start_position(puzzle)])
    for _ in range(moves):
        earlier, ways = ways, Counter()
        for position, count in earlier.items():
            for _, after in legal_moves(puzzle, position):
                ways[after] += count
    return sum(count for position, count in ways.items() if is_solved(puzzle, position))
