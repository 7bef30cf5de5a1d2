"""Every sentence of a verdict or an explanation, in English and in Korean."""

from __future__ import annotations

from typing import Literal

from ricochet.moves import Route

Lang = Literal["en", "ko"]
LANGS: tuple[Lang, ...] = ("en", "ko")

_FIRST_MOVES, _LAST_MOVES = 30, 10

MESSAGES: dict[str, tuple[str, str]] = {
    "up": ("up", "위"),
    "down": ("down", "아래"),
    "left": ("left", "왼쪽"),
    "right": ("right", "오른쪽"),
    "more_moves": ("… {count:,} more …", "… {count:,}번 생략 …"),
    "route": ("Route", "경로"),
    # The stages of a check.
    "starting": ("starting", "준비 중"),
    "testing": ("testing", "검사 중"),
    "diagnosing": ("looking for the cause", "원인을 찾는 중"),
    "shrinking": ("shrinking the board", "보드를 줄이는 중"),
    "runs": ("runs", "회 실행"),
    # Verdicts.
    "pass": ("Passed", "통과"),
    "wrong_answer": ("Wrong answer", "오답"),
    "crash": ("Crash", "런타임 에러"),
    "time_limit": ("Time limit exceeded", "시간 초과"),
    "memory_limit": ("Memory limit exceeded", "메모리 초과"),
    "output_limit": ("Output limit exceeded", "출력 크기 초과"),
    "compile_error": ("Compile error", "컴파일 에러"),
    "on_board": ("{verdict} on this {rows} × {cols} board", "{verdict}: {rows} × {cols} 보드"),
    "at_line": ("Line {line}", "{line}번째 줄"),
    "expected": ("Right answer", "정답"),
    "got": ("Your answer", "내 답"),
    "nothing": ("nothing was returned", "반환값 없음"),
    "no_route": ("no route exists", "도달할 수 없음"),
    "mistake": ("Likely mistake", "예상 원인"),
    "paste": (
        "To add it to the judge's tests, paste this as the board and {expected} as the result:",
        "채점기의 '테스트 케이스 추가'에서 board에 아래 줄을, Return에 {expected} 값을 넣으세요:",
    ),
    "not_minimal": (
        "Shrinking ran out of time, so a smaller board may fail too.",
        "보드를 끝까지 줄일 시간이 부족했습니다. 더 작은 보드에서도 실패할 수 있습니다.",
    ),
    "tried": ("Right on all {count:,} boards tried:", "시도한 보드 {count:,}개를 모두 맞혔습니다:"),
    "given": ("the board you gave", "직접 지정한 보드"),
    "samples": ("the problem's samples", "문제의 입출력 예"),
    "tiny": ("tiny boards, up to 25 cells", "25칸 이하의 아주 작은 보드"),
    "small": ("random boards up to 10 × 10", "10 × 10 이하의 무작위 보드"),
    "large": ("random boards up to 100 × 100", "100 × 100 이하의 무작위 보드"),
    "extreme": (
        "extremes: 3 × 100, 100 × 100, full-length slides, a shut-in start, over 3,000 moves",
        "극단적인 보드: 3 × 100, 100 × 100, 끝까지 미끄러지기, 갇힌 시작점, 3,000번 넘는 이동",
    ),
    "no_proof": (
        "This is no proof: the judge has other boards, and its own clock.",
        "정답이라는 증명은 아닙니다. 채점기의 보드와 시간 제한은 이와 다릅니다.",
    ),
    "given_passed": ("The board you gave is answered right.", "직접 지정한 보드는 맞혔습니다."),
    "given_failed": ("The board you gave fails too.", "직접 지정한 보드에서도 실패합니다."),
    "cut_short": (
        "The solution is slow, so some of the random boards were left out.",
        "풀이가 느려서 무작위 보드 일부를 건너뛰었습니다.",
    ),
    "skipped_top_level": (
        "The file's own test calls and input reading were skipped. Remove them before you submit.",
        "파일에 있는 테스트 호출과 입력 코드는 건너뛰었습니다. 제출하기 전에 지우세요.",
    ),
    # Mistakes.
    "one_cell_steps": (
        "The robot steps one cell at a time. A move slides on until a block or the edge stops it.",
        "로봇이 한 칸씩 움직입니다. 한 번의 이동은 장애물이나 가장자리에 닿을 때까지 "
        "미끄러지는 것입니다.",
    ),
    "stops_anywhere": (
        "Every cell along a slide goes into the queue. The robot can only stop at the slide's end.",
        "미끄러지며 지나간 칸을 모두 큐에 넣고 있습니다. 로봇은 끝까지 간 칸에서만 멈춥니다.",
    ),
    "goal_in_passing": (
        "Sliding over G counts as arriving. Test for G only after the slide has ended.",
        "G를 지나치기만 해도 도착으로 칩니다. 다 미끄러져 멈춘 뒤에 G인지 확인하세요.",
    ),
    "slid_over_visited": (
        "Cells that the robot slides over are marked as visited. Mark only the cell where it "
        "stops, and let slides pass over marked cells.",
        "미끄러지며 지나간 칸까지 방문 처리합니다. 멈춘 칸만 방문 처리하고, 방문한 칸 위로도 "
        "지나갈 수 있게 하세요.",
    ),
    "visited_is_block": (
        "Visited stops get in a slide's way. Only D and the edge stop the robot: look at the "
        "visited mark after the slide has ended.",
        "방문한 칸이 미끄러지는 길을 막습니다. 로봇을 막는 것은 D와 가장자리뿐이니, 방문 여부는 "
        "멈춘 뒤에 확인하세요.",
    ),
    "depth_first": (
        "The search goes depth-first, so a stop is first reached by a long way round. "
        "Use a queue, and take the oldest entry first.",
        "깊이 우선(DFS)으로 탐색해서 먼 길로 먼저 도착합니다. 큐를 써서 먼저 넣은 칸부터 "
        "꺼내세요(BFS).",
    ),
    "start_is_block": (
        "R is treated as a block. Once the robot has left, its start is floor: only D stops it.",
        "R을 장애물로 취급합니다. 로봇이 떠난 시작 칸은 빈 칸이며, 막는 것은 D뿐입니다.",
    ),
    "rows_and_cols_swapped": (
        "Rows and columns are mixed up. In board[row][col], row runs over the strings and col "
        "over one string's letters.",
        "행과 열이 뒤바뀌었습니다. board[행][열]에서 행의 범위는 문자열의 개수, 열의 범위는 "
        "문자열의 길이입니다.",
    ),
    "edge_off_by_one": (
        "The check for the edge is off by one, or missing. Make sure that 0 <= row < rows and "
        "0 <= col < cols before you read a cell.",
        "가장자리 검사가 한 칸 어긋났거나 빠졌습니다. 칸을 읽기 전에 0 <= 행 < 행 수, "
        "0 <= 열 < 열 수인지 확인하세요.",
    ),
    "count_off_by_one": (
        "The count is off by one. The start is 0 moves, and the slide onto G counts too.",
        "이동 횟수가 1만큼 어긋납니다. 시작 위치는 0번이고, G에 멈추는 이동도 횟수에 넣습니다.",
    ),
    "zero_for_no_route": (
        "It returns 0 when no route exists. The problem asks for -1.",
        "도달할 수 없을 때 0을 반환합니다. 이때는 -1을 반환해야 합니다.",
    ),
    "wrong_value_for_no_route": (
        "It does not return -1 when no route exists.",
        "도달할 수 없을 때 -1을 반환하지 않습니다.",
    ),
    "small_infinity": (
        "A small number stands for infinity, or caps the moves. A route can take thousands.",
        "무한대(또는 이동 횟수의 상한)로 쓴 수가 너무 작습니다. 이동은 수천 번까지 필요할 수 "
        "있습니다.",
    ),
    "no_visited_set": (
        "Stops are not remembered, so the search goes round in circles. Mark each stop as visited "
        "when it joins the queue, and skip those already marked.",
        "멈춘 칸을 기억하지 않아 같은 곳을 계속 맴돕니다. 큐에 넣을 때 방문 처리하고, 이미 "
        "방문한 칸은 건너뛰세요.",
    ),
    "prints_answer": (
        "The right answer is printed but not returned. The judge reads only the returned value.",
        "정답을 출력만 하고 반환하지 않습니다. 채점기는 return한 값만 봅니다.",
    ),
    # The search, explained.
    "intro": (
        "Breadth-first search from {start} to {goal}. Cells are [row, col], from 0.\n"
        "Take the oldest stop from the queue and slide four ways. Each new end joins the queue.",
        "{start}에서 {goal}까지 너비 우선 탐색(BFS)을 합니다. 칸은 0부터 세는 [행, 열]입니다.\n"
        "큐에서 가장 오래된 칸을 꺼내 네 방향으로 미끄러지고, 처음 멈춘 칸을 큐에 넣습니다.",
    ),
    "must_turn": (
        "The robot must move along both axes, so a cell is new again once it has used another.",
        "가로와 세로로 모두 움직여야 하므로, 움직인 축이 달라지면 같은 칸도 새로 셉니다.",
    ),
    "wave": ("Wave {moves}", "{moves}단계"),
    "queue": ("queue: {cells}", "큐: {cells}"),
    "more_cells": ("and {count:,} more", "외 {count:,}개"),
    "from": ("from {cell}", "{cell}에서"),
    "stopper_edge": ("the edge", "가장자리"),
    "stopper_block": ("a block", "장애물"),
    "stopper_wall": ("a wall", "벽"),
    "stopper_stop": ("a stop cell", "정지 칸"),
    "slide": ("to {end}, stopped by {stopper}", "{end}까지, {stopper}에서 멈춤"),
    "blocked": ("no move: {stopper} is in the way", "{stopper}에 막혀 움직일 수 없음"),
    "hole": ("no move: it would fall into the hole at {end}", "{end}의 구멍에 빠지므로 갈 수 없음"),
    "new": ("new", "처음 온 칸"),
    "seen": ("seen before", "이미 방문"),
    "goal": ("the goal!", "목표 도착!"),
    "cut": (
        "… The trace is cut after {count:,} slides. --slides N shows more, and --all everything.",
        "… {count:,}번째 시도 뒤는 생략했습니다. --slides N으로 더 보거나 --all로 모두 보세요.",
    ),
    "legend": (
        "Rings are the queue. Solid arrows end on a new stop, dotted ones on a stop seen before.",
        "동그라미는 큐에 든 칸입니다. 실선은 처음 온 칸, 점선은 이미 방문한 칸에서 끝납니다.",
    ),
    "last_panel": ("… The picture has room for no more waves.", "… 그림에는 여기까지만 담습니다."),
    "distances": ("Moves to each stop found:", "멈춘 칸마다 필요한 이동 횟수:"),
    "solved": (
        "Answer: {moves:,}. No earlier wave stopped on the goal, so no route is shorter.",
        "답: {moves:,}. 앞 단계에서는 목표에 멈추지 못했으므로 이보다 짧은 경로는 없습니다.",
    ),
    "already_there": (
        "Answer: 0. The robot starts on the goal.",
        "답: 0. 로봇이 처음부터 목표에 있습니다.",
    ),
    "cannot_stop": (
        "Answer: -1. The robot can never stop on the goal: no slide ends there, from any cell.",
        "답: -1. 로봇은 목표에 멈출 수 없습니다. 어느 칸에서 미끄러져도 그곳에서 끝나지 않습니다.",
    ),
    "never_arrives": (
        "Answer: -1. The robot could stop on the goal (sliding {ways}), but it never gets there: "
        "the queue ran empty first.",
        "답: -1. 목표에 멈출 수는 있지만({ways} 방향), 그렇게 미끄러질 자리에 가지 못한 채 큐가 "
        "비었습니다.",
    ),
    "never_turns": (
        "Answer: -1. The robot stands on the goal, but never after moving along both axes.",
        "답: -1. 목표에 서기는 하지만, 가로와 세로로 모두 움직인 뒤에는 서지 못합니다.",
    ),
}


def message(key: str, lang: Lang, **values: object) -> str:
    return MESSAGES[key][LANGS.index(lang)].format(**values)


def route_text(route: Route, lang: Lang) -> str:
    """A lone robot's directions, less the middle of a long route."""
    words = [message(move.direction, lang) for move in route]
    if (hidden := len(words) - _FIRST_MOVES - _LAST_MOVES) > 1:
        words[_FIRST_MOVES:-_LAST_MOVES] = [message("more_moves", lang, count=hidden)]
    return ", ".join(words)
