"""Anneal a one-robot level toward a par, remove the pieces that it does not need, and measure it.

One breadth-first search from the start prices every possible goal at once, so only the terrain
and the start are annealed, unless a room fixes the goal. A position is `4 * cell + axes`.
"""

from __future__ import annotations

from ricochet.board import BLOCK, DOWN, EDGE_WALL, LEFT, RIGHT, STOP, UP
from ricochet.design import draft_kernel
from ricochet.design.draft_kernel import (
    DRAFT_REGISTERS,
    FIRST_PIECE,
    GOAL,
    NO_PIECE,
    PIECES,
    START,
    WALLS,
    adopt,
    below,
    copy_draft,
    edit,
    lift,
    size_of,
    toggle,
    undo,
)
from ricochet.design.elimination import MAX_DIFFICULTY, NO_MOVE, WINS, expected_moves
from ricochet.search.intrinsics import unchecked
from ricochet.search.jit import inline, kernel, part
from ricochet.search.stops_slides import GROUND, NOWHERE, Array, Arrays, axis_of, bare, slide

# The registers: first the wishes, then all that a call must know of the one before.
TARGET, AXES_NEEDED, UNIQUE, NO_TRAPS, CATCH, FIXED, PRUNES, PATIENCE = range(DRAFT_REGISTERS, 11)
POLISHES, WORK, IDLE_STEPS, SCORE, TOP_SCORE, BEST_PAR, BEST_SCORE = range(11, 18)
CURSOR, UNPRUNED, FOUND, MEASURABLE, REGISTERS = range(18, 23)
# The real numbers: the range of difficulty that pruning keeps to, and the last that was measured.
EASIEST, HARDEST, DIFFICULTY = range(3)

# A search's table has a row for each position found, from 1. `_LINK` heads four fields.
POSITION, DEPTH, PARENT, _ROUTES, _FIRST_INTO, SAFE, _STACK, _LINK = range(8)
ROW = _LINK + 4

ANNEAL, PRUNE, MEASURE, ADOPT, SHAKE, SCATTER = range(6)
NO_SCORE = -(1 << 30)
_IN_FULL = 1 << 30  # A depth that no search reaches.
_TOLERANCE = 12  # The chance in 100 of accepting each move that an edit loses.
# In the polish a move is worth several points, and what looks clumsy costs some.
_POINTS_A_MOVE, _TOLERANCE_A_POINT = 16, 66
_NUDGE, _SHORT_SLIDE, _ALONG_THE_RIM, _PIECE = 14, 5, 5, 2


@inline
def _coast(ground: Arrays, flags: Array, cell: int, heading: int, stride: int, room: int) -> int:
    """As `slide`, which it calls for all but bare floor, a block and a walled edge.

    `room` counts the cells up to the edge. Those three cases make the search much faster.
    """
    if not flags[cell]:
        while room and not flags[cell + stride]:
            cell += stride
            room -= 1
        if flags[cell + stride] == BLOCK if room else ground[2] == EDGE_WALL:
            return cell
    return _slide(ground, cell, heading)


@part
def _slide(ground: Arrays, cell: int, heading: int) -> int:
    return slide(ground, cell, heading)[0]


@inline
def _link(table: Array, rows_of: Array, found: int, source: int, heading: int, after: int) -> int:
    """Note a move. Gives the last row, which is a new one if its position is."""
    row, depth = rows_of[after], table[source + DEPTH] + 1
    if row == 0:
        row = rows_of[after] = found = found + ROW
        table[row + POSITION], table[row + DEPTH], table[row + PARENT] = after, depth, source
        table[row + _ROUTES] = table[row + _FIRST_INTO] = 0
    if table[row + DEPTH] == depth:
        table[row + _ROUTES] = min(2, table[row + _ROUTES] + table[source + _ROUTES])
    table[source + _LINK + heading] = table[row + _FIRST_INTO]
    table[row + _FIRST_INTO] = 4 * source + heading
    return found


@part
def _explore(bench: Arrays, search: Arrays, goal: int, max_depth: int) -> int:
    """Fill the table from the start, not going on from `goal`. Gives its row, or 0."""
    ground, _, registers, draft = bench
    table, rows_of, flags = search[0], search[1], ground[3]
    rows, cols, axes_needed = ground[0], ground[1], registers[AXES_NEEDED]
    rows_of[4 * draft[START]] = found = ROW
    table[ROW + POSITION], table[ROW + DEPTH], table[ROW + _ROUTES] = 4 * draft[START], 0, 1
    table[ROW + _FIRST_INTO] = source = 0
    while source < found and table[source + ROW + DEPTH] < max_depth:
        source += ROW
        position = table[source + POSITION]
        if position == goal:
            if max_depth < _IN_FULL:  # Then only the goal's own row is wanted.
                break
            continue
        cell = position >> 2
        row, col = divmod(cell, cols)
        ends = (
            _coast(ground, flags, cell, UP, -cols, row),
            _coast(ground, flags, cell, DOWN, cols, rows - 1 - row),
            _coast(ground, flags, cell, LEFT, -1, col),
            _coast(ground, flags, cell, RIGHT, 1, cols - 1 - col),
        )
        for heading, end in enumerate(ends):
            if end != NOWHERE and end != cell:
                after = 4 * end + (axes_needed & (position | axis_of(heading)))
                found = _link(table, rows_of, found, source, heading, after)
    goal_row = rows_of[goal] if goal >= 0 else 0
    for row in range(ROW, found + 1, ROW):
        rows_of[table[row + POSITION]] = 0
    registers[FOUND] = found // ROW
    registers[WORK] += registers[FOUND]
    return int(goal_row)


@part
def _count_traps(table: Array, found: int, goal_row: int) -> int:
    """The positions found that cannot reach the goal, by following each one's incoming slides."""
    for row in range(ROW, found * ROW + 1, ROW):
        table[row + SAFE] = row == goal_row
    table[_STACK] = goal_row
    safe, done = 1, 0
    while done < safe:
        link = table[table[done * ROW + _STACK] + _FIRST_INTO]
        done += 1
        while link:
            source = link >> 2
            if not table[source + SAFE]:
                table[source + SAFE] = 1
                table[safe * ROW + _STACK] = source
                safe += 1
            link = table[source + _LINK + (link & 3)]
    return found - safe


@part
def _difficulty(registers: Array, search: Arrays, goal_row: int) -> float:
    """Of the level that was last explored in full."""
    table, _, links, matrix, _ = search
    found, positions = registers[FOUND], 0
    if found > registers[MEASURABLE]:
        return MAX_DIFFICULTY
    _count_traps(table, found, goal_row)
    for row in range(ROW, found * ROW + 1, ROW):  # The stack is free to number the positions.
        is_under_way = table[row + SAFE] and row != goal_row
        table[row + _STACK] = positions if is_under_way else WINS if row == goal_row else 0
        positions += 1 if is_under_way else 0
    for move in range(4 * positions):
        links[move] = NO_MOVE
    for row in range(ROW, found * ROW + 1, ROW):
        link = table[row + _FIRST_INTO]
        while link:
            source = link >> 2
            if table[source + SAFE]:
                links[4 * table[source + _STACK] + (link & 3)] = table[row + _STACK]
            link = table[source + _LINK + (link & 3)]
    registers[WORK] += positions * positions // 8
    return expected_moves(links, positions, 4, matrix)


@part
def _play(bench: Arrays, search: Arrays, max_depth: int) -> int:
    """Explore the level with the draft's goal, which is a stop cell only while this runs."""
    ground, _, registers, draft = bench
    flags, goal = ground[3], draft[GOAL]
    before = flags[goal]
    flags[goal] |= STOP * registers[CATCH]
    row = _explore(bench, search, 4 * goal + registers[AXES_NEEDED], max_depth)
    flags[goal] = before
    return row


@part
def _flaws(registers: Array, table: Array, goal_row: int) -> int:
    """How far the level that was last played is from the wishes, in moves of par."""
    flaws = 2 if registers[UNIQUE] and table[goal_row + _ROUTES] > 1 else 0
    traps = _count_traps(table, registers[FOUND], goal_row) if registers[NO_TRAPS] else 0
    return flaws + (2 + traps // 2 if traps else 0)


@inline
def _choose_goal(bench: Arrays, table: Array) -> int:
    """Put the goal on the last position that may have it. Gives its row, or that of the start."""
    ground, _, registers, draft = bench
    for row in range(registers[FOUND] * ROW, ROW, -ROW):
        cell, axes = table[row + POSITION] >> 2, table[row + POSITION] & 3
        if registers[CATCH] and registers[POLISHES]:
            # An exit in the open does the catching, and no block behind it gives the route away.
            origin = table[table[row + PARENT] + POSITION] >> 2
            stride = 1 if origin // ground[1] == cell // ground[1] else ground[1]
            if (origin - cell) % stride == 0:
                cell += stride if origin > cell else -stride
                if cell == origin:
                    continue
        is_floor = cell != draft[START] and not ground[3][cell] & ~WALLS
        is_unique = not registers[UNIQUE] or table[row + _ROUTES] == 1
        if axes == registers[AXES_NEEDED] and is_floor and is_unique:
            draft[GOAL] = cell
            return row
    return ROW


@part
def _nearness(bench: Arrays, table: Array) -> int:
    """For a goal that is out of reach: minus the distance to it from the nearest stop."""
    cols, registers, goal = bench[0][1], bench[2], bench[3][GOAL]
    nearest = size_of(bench)
    for row in range(ROW, registers[FOUND] * ROW + 1, ROW):
        cell = table[row + POSITION] >> 2
        nearest = min(nearest, abs(cell // cols - goal // cols) + abs(cell % cols - goal % cols))
    return -nearest


@part
def _clumsiness(bench: Arrays, table: Array, row: int) -> int:
    """Of the route to a row, in points."""
    rows, cols, points = bench[0][0], bench[0][1], _PIECE * bench[3][PIECES]
    down, across = divmod(table[row + POSITION] >> 2, cols)
    while row > ROW:
        row = table[row + PARENT]
        from_down, from_across = divmod(table[row + POSITION] >> 2, cols)
        length = abs(down - from_down) + abs(across - from_across)
        points += _NUDGE * (length == 1) + _SHORT_SLIDE * (length == 2)
        if down in (0, rows - 1) if down == from_down else across in (0, cols - 1):
            points += _ALONG_THE_RIM
        down, across = from_down, from_across
    return int(points)


@part
def _judge(bench: Arrays, search: Arrays, best: Array) -> bool:
    """Score the draft as it is, and say whether the annealing goes on from it."""
    _, _, registers, draft = bench
    table, target = search[0], registers[TARGET]
    lowest, row, flaws = registers[SCORE], ROW, 0
    unit = _POINTS_A_MOVE if registers[POLISHES] else 1
    while below(registers, 100) < (_TOLERANCE_A_POINT if registers[POLISHES] else _TOLERANCE):
        lowest -= 1
    if not registers[FIXED]:
        _explore(bench, search, -1, target)
        row = _choose_goal(bench, table)
        if unit * table[row + DEPTH] < lowest:
            return False
    if registers[FIXED] or (row != ROW and (registers[NO_TRAPS] or registers[CATCH])):
        row = _play(bench, search, _IN_FULL if registers[FIXED] or registers[NO_TRAPS] else target)
        flaws = _flaws(registers, table, row) if row else 0
    par = table[row + DEPTH] if row else 0
    score = target - abs(target - par) - flaws if row else _nearness(bench, table) - 4
    score *= unit
    if registers[POLISHES]:
        score -= _clumsiness(bench, table, row) if row else _POINTS_A_MOVE * target
    if score < lowest:
        return False
    registers[SCORE] = score
    if score > registers[TOP_SCORE]:
        registers[TOP_SCORE], registers[IDLE_STEPS] = score, 0
    is_nearer = not registers[BEST_PAR] or abs(target - par) < abs(target - registers[BEST_PAR])
    is_finer = par == registers[BEST_PAR] and score > registers[BEST_SCORE]
    if par and not flaws and (is_nearer or is_finer):
        registers[BEST_PAR], registers[BEST_SCORE] = par, score
        copy_draft(draft, best)
    return True


@inline
def _change(bench: Arrays) -> tuple[int, int]:
    """As `edit`, but now and then it moves the start."""
    ground, _, registers, draft = bench
    if registers[FIXED] or below(registers, 16):
        return edit(bench)
    cell = below(registers, size_of(bench))
    if not ground[3][cell] & ~WALLS:
        draft[START] = cell
    return NO_PIECE, NO_PIECE


@part
def _anneal(bench: Arrays, search: Arrays, best: Array, until: int) -> bool:
    """Work until `WORK` reaches `until`. True once the target is met or the search is stuck."""
    _, _, registers, draft = bench
    if registers[SCORE] == NO_SCORE:
        _judge(bench, search, best)
    while registers[IDLE_STEPS] < registers[PATIENCE]:
        if registers[BEST_PAR] == registers[TARGET] and not registers[POLISHES]:
            break
        if registers[WORK] >= until:
            return False
        registers[WORK] += 1
        registers[IDLE_STEPS] += 1
        start = draft[START]
        lifted, laid = _change(bench)
        if (lifted or laid or draft[START] != start) and not _judge(bench, search, best):
            undo(bench, lifted, laid)
            draft[START] = start
    return True


@part
def _holds(bench: Arrays, search: Arrays) -> bool:
    """Whether the draft has the best par so far, and meets the wishes."""
    registers, table, reals = bench[2], search[0], search[4]
    is_measured = reals[HARDEST] > 0
    in_full = registers[NO_TRAPS] or is_measured
    row = _play(bench, search, _IN_FULL if in_full else registers[BEST_PAR])
    if not row or table[row + DEPTH] != registers[BEST_PAR] or _flaws(registers, table, row):
        return False
    return (
        not is_measured or reals[EASIEST] <= _difficulty(registers, search, row) <= reals[HARDEST]
    )


@part
def _prune(bench: Arrays, search: Arrays, until: int) -> bool:
    """Work like `_anneal`. True after a whole round of the pieces in which none could go."""
    _, _, registers, draft = bench
    while registers[UNPRUNED] < draft[PIECES]:
        if registers[WORK] >= until:
            return False
        index = registers[CURSOR] = (registers[CURSOR] + 1) % draft[PIECES]
        registers[UNPRUNED] += 1
        piece = draft[FIRST_PIECE + index]
        if piece & registers[PRUNES]:
            toggle(bench, piece)
            is_spare = _holds(bench, search)
            toggle(bench, piece)
            if is_spare:
                lift(bench, index)
                registers[UNPRUNED] = 0
                registers[CURSOR] -= 1
    return True


@kernel(
    f"int64(int64, int64, {GROUND}, uint8[::1], int64[::1], int64[::1], int64[::1], "
    "int32[::1], int32[::1], int32[::1], float64[::1], float64[::1])"
)
def work(
    task: int, amount: int,
    rows: int, cols: int, edge: int, flags: Array, exits: Array, passes: Array,
    reserved: Array, registers: Array, draft: Array, best: Array,
    table: Array, rows_of: Array, links: Array, matrix: Array, reals: Array,
) -> int:  # fmt: skip
    """Do one of the tasks. They share an entry, since they share their many tables."""
    ground = bare(rows, cols, edge, flags, exits, passes)
    bench = ground, unchecked(reserved), unchecked(registers), unchecked(draft)
    search = unchecked(table), unchecked(rows_of), unchecked(links), unchecked(matrix), reals
    if task == ANNEAL:
        return _anneal(bench, search, unchecked(best), registers[WORK] + amount)
    if task == PRUNE:
        return _prune(bench, search, registers[WORK] + amount)
    if task == MEASURE:
        row = _play(bench, search, _IN_FULL)
        reals[DIFFICULTY] = _difficulty(registers, search, row)
        return row
    if task == ADOPT:
        adopt(bench, unchecked(best))
    elif task == SHAKE:
        for _ in range(amount):
            _change(bench)
    elif task == SCATTER:
        flag, cells, pieces = draft_kernel.parts_of(amount)
        draft_kernel.scatter(bench, flag, cells, pieces)
    return 0
