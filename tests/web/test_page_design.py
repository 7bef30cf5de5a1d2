"""Editing, the table and the lesson, in a real browser."""

import random
import re

import pytest
from playwright.sync_api import expect

import ricochet
from boards import SAMPLE, UNSOLVABLE_SAMPLE, random_puzzle
from ricochet import Goal, Puzzle, design, learn, tiles
from web.driving import DEAL, ENDLESS

GRID = "\n".join(SAMPLE)
EMPTY = Puzzle.build(5, 6, robots={"red": (0, 0)}, goal=Goal((4, 5), "red"))


def test_painting_by_mouse_moves_par_and_the_traps(visit):
    player = visit(EMPTY, "edit")
    expect(player.par).to_have_text("2")
    player.drag((2, 0), (2, 5))
    expect(player.par).to_have_text("∞")
    player.tap(2, 5)
    expect(player.par).to_have_text("2")
    player.click("Wall")
    player.drag((0, 2.45), (1, 2.2))
    player.click("Stop cell")
    player.tap(4, 5)
    player.click("Hole")
    player.tap(4, 0)
    player.drag((0, 0), (0, 3))
    player.drag((4, 5), (0, 5))
    puzzle = player.kept(lambda puzzle: puzzle.goal.cell == (0, 5))
    assert puzzle.blocks == tuple((2, col) for col in range(5))
    assert puzzle.walls == ((0, 2, "right"), (1, 2, "right"))
    assert (puzzle.stops, puzzle.holes, puzzle.robots[0].cell) == (((4, 5),), ((4, 0),), (0, 3))

    player.click("Block")
    player.tap(3, 5)
    player.drag((0, 5), (1, 4))
    level = design.analyze(player.kept(lambda puzzle: puzzle.goal.cell == (1, 4)))
    assert level.traps
    expect(player.page.locator(".score.traps output")).to_have_text(str(len(level.traps)))
    drawn = re.findall(r"M(\d+) (\d+)", player.page.locator(".trap").get_attribute("d"))
    assert [(int(row), int(col)) for col, row in drawn] == list(level.traps)

    player.press("z " * 9)  # One for each stroke, however many cells it changed.
    player.kept(lambda puzzle: puzzle == EMPTY)
    player.click("Redo")
    player.kept(lambda puzzle: len(puzzle.blocks) == 6)


def test_editing_by_keyboard(visit):
    player = visit(EMPTY, "edit")
    player.press("right right Enter")
    expect(player.heard).to_contain_text("row 0, column 2, Block")
    player.press("down Shift+left left left up 6 Enter down down Enter")
    puzzle = player.kept(lambda puzzle: puzzle.robots[0].cell == (2, 0))
    assert (puzzle.blocks, puzzle.walls) == (((0, 2),), ((1, 1, "right"),))


def test_size_robots_and_rules(visit):
    player = visit(GRID, "edit")
    player.page.get_by_label("Columns", exact=True).fill("3")
    player.click("Add a robot")
    player.click("Get green to the goal")
    player.click("Must turn", role="switch")
    puzzle = player.kept(lambda puzzle: puzzle.must_turn)
    assert (puzzle.cols, len(puzzle.robots), puzzle.goal.robot) == (3, 2, "green")
    expect(player.par).to_have_text(str(ricochet.solve(puzzle).moves))
    player.click("Remove the last robot")
    player.page.get_by_label("Rows", exact=True).fill("5000")
    player.press("Enter")
    assert player.kept(lambda puzzle: puzzle.rows == 100).goal.robot == "red"


def test_a_size_left_blank_changes_nothing(visit):
    player = visit(GRID, "edit")
    rows = player.page.get_by_label("Rows", exact=True)
    rows.fill("")
    player.press("Tab")
    expect(rows).to_have_value("5")
    expect(player.par).to_have_text("7")


def test_the_silver_switch_adds_silver_whoever_else_is_missing(visit):
    player = visit(DEAL, "edit")
    player.click("Remove the last robot")
    player.click("Table", role="tab")
    player.click("Silver robot", role="switch")
    names = ["red", "green", "blue", "silver"]
    player.kept(lambda puzzle: list(dict(puzzle.robots)) == names)


def test_space_runs_the_lesson_after_a_click_on_its_tab(visit):
    player = visit("R.G")
    player.click("Learn", role="tab")
    story = player.page.locator(".story")
    expect(story).to_contain_text("begins")
    player.press("Space")
    expect(story).not_to_contain_text("begins")


def test_a_long_search_shows_its_bound_and_gives_way(visit, searches):
    player = visit(ENDLESS, "edit")
    expect(player.par).to_have_text(re.compile(r"≥ \d"))
    player.click("Stop")
    expect(player.panel).to_contain_text(re.compile("Stopped. Any route takes at least [1-9]"))
    player.until(lambda: not searches.running)
    player.click("Retry")
    player.until(lambda: searches.running)
    [older] = searches.running
    player.drag((20, 20), (39, 0))
    player.until(older.is_set)
    expect(player.par).to_have_text("1")


def test_a_puzzle_too_hard_for_par_is_still_played_and_its_hint_stopped(visit, searches):
    player = visit(ENDLESS)
    player.click("Stop")
    player.press("down")
    player.sees_robot("red", (39, 0))
    player.until(lambda: not searches.running)
    player.click("Hint")
    player.click("Stop")
    expect(player.page.locator(".hints")).to_contain_text("Stopped")
    player.until(lambda: not searches.running)


def test_a_game_at_the_table(visit):
    player = visit(GRID, "table")
    player.click("Lay these tiles")
    for quadrant, tile in (("Top left", "1C"), ("Top right", "3A"), ("Bottom left", "2B")):
        player.click(re.compile(quadrant))
        player.click(tile)
        expect(player.page.get_by_role("button", name=f"{quadrant} tile: {tile}")).to_be_visible()
    player.drag((0, 0), (3, 3))
    target = tiles.lay_tiles("8225").targets[2]
    player.tap(*target.cell)
    puzzle = player.kept(lambda puzzle: puzzle.goal == target)
    assert (tiles.find_tiles(puzzle), puzzle.robots[0].cell) == ("8225", (3, 3))

    player.click("Show answer")
    chips = player.page.locator(".moves li")
    expect(chips).to_have_count(ricochet.solve(puzzle).moves)
    route = [chip.get_attribute("title").split()[:2] for chip in chips.all()]
    player.click("Next target from here")
    after = player.kept(lambda puzzle: puzzle.goal != target)
    assert tuple(dict(after.robots).values()) == ricochet.replay(puzzle, route).position.cells
    assert after.goal in after.targets
    player.click("Silver robot", role="switch")
    assert "+5" in ricochet.convert(player.kept(lambda puzzle: len(puzzle.robots) == 5), "game-id")


def test_a_won_round_goes_on_from_where_the_robots_ended(visit):
    puzzle = ricochet.parse(DEAL)
    route = ricochet.solve(puzzle).route
    player = visit(puzzle)
    for robot, direction, _ in route:
        player.press(f"{tiles.COLORS.index(robot) + 1} {direction}")
    player.click("Next target from here")
    after = player.kept(lambda kept: kept.goal != puzzle.goal)
    assert dict(after.robots)["green"] == puzzle.goal.cell


def test_the_lesson_shows_each_waves_queue_and_the_distances(visit):
    trace = learn.explain(ricochet.parse(GRID))
    player = visit(GRID, "learn")
    story, queue = player.page.locator(".story"), player.page.locator(".queue > .chip")
    for wave in trace.waves():
        expect(queue).to_have_text([str(list(cell)) for cell in wave.queue])
        player.press("w")
    player.press("End")
    expect(story).to_contain_text("The answer is 7")
    distances = map(str, trace.conclusion().distances.values())
    expect(player.page.locator(".distances text")).to_have_text(list(distances))
    player.page.get_by_role("slider").fill("2")
    expect(story).to_contain_text("Down from [0, 6]: a block stops it at [1, 6]. That is new")
    expect(player.page.locator(".distances text")).to_have_text(["0", "1"])

    player.paste("\n".join(UNSOLVABLE_SAMPLE))
    expect(story).to_contain_text("begins")
    player.press("End")
    expect(story).to_contain_text("the answer is -1")
    player.paste(DEAL)
    expect(player.panel).to_contain_text("several robots")


@pytest.mark.parametrize("seed", [1, 2])
def test_every_view_takes_boards_of_every_shape_and_rule(visit, seed):
    rng = random.Random(seed)
    player = visit(locale=["en", "ko"][seed % 2])
    for rows, cols in ((1, 1), (1, 100), (6, 6), (100, 100)):
        puzzle = random_puzzle(rng, rows, cols)
        moves = ricochet.solve(puzzle).moves
        player.paste(ricochet.convert(puzzle, "json"))
        player.kept(lambda kept, puzzle=puzzle: kept == puzzle)
        for view in ("edit", "table", "play"):
            player.page.locator(f"#tab-{view}").click()
            expect(player.par).to_have_text(str(moves) if moves >= 0 else "∞")
        player.page.locator("#tab-learn").click()
        expect(player.page.locator(".story")).to_be_visible()
        player.press("w w End")
        expect(player.page.locator(".story")).to_contain_text(str(moves))
