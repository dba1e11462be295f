"""What a game says about hints, losses, lies and answers is true."""

from itertools import combinations

import pytest
from click.testing import CliRunner
from session import naive

import oddcoin
from oddcoin import Game, InputError, Puzzle, load_puzzle, resume
from oddcoin._cli.main import main
from oddcoin._model.knowledge import Knowledge
from oddcoin._session import game
from oddcoin._session.coaching import advice, ways
from oddcoin._session.slips import refuse_slip


def talk(command, *lines):
    result = CliRunner().invoke(main, command, "".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def played(start, *weighings):
    for weighing in weighings:
        start = start.weigh(weighing)
    return start


def win_by_hints(position):
    """Each hint is asked for as in a new process, which remembers no earlier search."""
    while position.knowledge.answer is None:
        advice._recent.clear()
        ways._kept.clear()
        hint = position.hint()
        assert hint.winnable and hint.sure, hint
        position = position.weigh(hint.weighing) if hint.weighing else position.reveal()
        position = resume(position.to_log())


@pytest.mark.parametrize("fixed", [False, True])
@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(6, lies=1),
        Puzzle(3, weight="light", lies=2),
        Puzzle(9, pan_limit=2),
        Puzzle(7, fakes=2, weight="light"),
        Puzzle(4, fakes=(0, 2), weight="same", spare=1),
        Puzzle(7, fakes=2, weight="heavy", goal="one-fake"),
        load_puzzle("medals"),
    ],
    ids=lambda puzzle: repr(puzzle)[:50],
)
def test_hints_win_against_the_adversary_whatever_is_forgotten(puzzle, fixed):
    win_by_hints(Game(puzzle.replace(fixed=fixed)))


@pytest.mark.parametrize("fixed", [False, True])
def test_hints_win_where_their_own_search_has_no_time(fixed, monkeypatch):
    monkeypatch.setattr(game, "MOVE_SECONDS", 0)
    win_by_hints(Game(Puzzle(6, lies=1, fixed=fixed), 6))


def test_the_review_blames_the_loss_that_lasted():
    moves = ["1-6 v 7-12", "5 6 v 1 2", "1 v 2"]
    review = played(Game(Puzzle(12), seed=2419485695), *moves).review()
    assert (review.lost_at, review.better_at, review.sure) == (2, 2, True)
    assert "not sure after weighing 1, but a lucky outcome" in review.words
    assert "lost at weighing 3 (1 v 2)" in talk("play --seed 2419485695", *moves)


def test_a_hopeless_game_that_luck_opened_can_still_be_lost():
    history = [(([1, 2, 3, 4], [5, 6, 7, 8]), "l"), (([9], [10]), "b")]
    review = Game(Puzzle(13), 3, history=history).review()
    assert (review.winnable_at_start, review.lost_at) == (False, 1)


def test_the_review_names_each_lie_of_a_hidden_fake_but_not_before_the_end():
    for seed in range(20):
        first = Game(Puzzle(4, lies=1), 3, seed=seed).weigh("1 v 2")
        assert "The scale" not in first.review().words
        end = played(first, "3 v 4", "1 v 3")
        lies = [n for n, (w, o) in enumerate(end.history, 1) if naive.shows(end.fake, w) != o]
        said = f"The scale lied: weighing {lies[0]} should" if lies else "The scale told no lie."
        assert said in end.review().words


@pytest.mark.parametrize(
    ("outcomes", "said"),
    [("lrr", "weighing 1 should have been 'right heavier'"), ("lr", "it is not known which")],
)
def test_the_review_names_what_is_known_of_the_adversarys_lie(outcomes, said):
    history = [(([1], [2]), outcome) for outcome in outcomes]
    assert said in Game(Puzzle(3, weight="heavy", lies=1), 4, history=history).review().words


@pytest.mark.parametrize(
    ("puzzle", "weighings", "pans", "said"),
    [
        # 5 scenarios with a lie to spare take 1 + 3 * 2 sequences each, and the other 4 take one.
        (Puzzle(9, weight="heavy", lies=1), 4, "1 2 v 3 4", "need 21, 39 and 21 sequences"),
        (Puzzle(13, goal="which"), 3, "1-4 v 5-8", "need 8, 5 and 8 sequences"),
    ],
)
def test_a_preview_gives_the_numbers_that_it_compares(puzzle, weighings, pans, said):
    split = Game(puzzle, weighings).preview(pans)
    assert said in split.words
    assert all(p.fits == (split.needs[o] <= split.capacity) for o, p in split.parts.items())


@pytest.mark.parametrize(
    ("puzzle", "answer", "cause"),
    [
        (Puzzle(12), "3 heavy, 4 light", "names 2 coins, but there is 1 fake"),
        (Puzzle(7, fakes=2, weight="light"), "3", "names only 1 coin, but there are 2 fakes"),
        (Puzzle(7, fakes=(0, 2), goal="one-fake"), "1 2 3 fake", "at most 2 fakes"),
        (Puzzle(7, fakes=2, weight="opposite"), "1 and 2 are heavy", "do not allow"),
        (Puzzle(12), "no fake", "do not allow"),
        (load_puzzle("medals"), "silver1 and silver2 are light", "names 2 coins"),
    ],
)
def test_an_answer_that_no_scenario_allows_is_asked_for_again(puzzle, answer, cause):
    with pytest.raises(InputError, match=cause):
        Game(puzzle, 3).answer(answer)


@pytest.mark.parametrize("goal", ["full", "which", "one-fake", "one-genuine"])
@pytest.mark.parametrize("weight", ["light", "either", "same"])
def test_just_those_answers_are_slips(goal, weight):
    puzzle = Puzzle(4, fakes=(2, 3), weight=weight, goal=goal, spare=1)
    sets = [coins for size in range(5) for coins in combinations(range(1, 6), size)]
    field = "genuine" if goal == "one-genuine" else "fake"
    answers = [oddcoin.Answer(goal, **{field: coins}) for coins in sets]
    if goal == "full":
        answers = [oddcoin.Answer(goal, heavy, light) for heavy in sets for light in sets]
    scenarios = list(puzzle.scenarios())
    for answer in answers:
        if any(puzzle.accepts(answer, scenario) for scenario in scenarios):
            refuse_slip(answer, Knowledge.of(puzzle))
        else:
            with pytest.raises(InputError):
                refuse_slip(answer, Knowledge.of(puzzle))


def test_play_asks_again_after_a_slip():
    output = talk("play 7 0 --fakes 2 --weight light", "3 light")
    assert "Answer again." in output
    assert "Not proved" not in output


@pytest.mark.parametrize(
    ("fakes", "words"),
    [(1, "the fake is"), ((0, 1), "the fake is"), (2, "the fakes are"), ((1, 2), "any fake is")],
)
def test_a_direction_is_worded_for_the_number_of_fakes(fakes, words):
    puzzle = Puzzle(5, fakes=fakes, weight="same", goal="direction", spare=2)
    solution = oddcoin.solve(puzzle)
    for form in ("text", "table", "csv", "svg", "html", "dot", "mermaid"):
        assert f"{words} heavy" in solution.render(form), form
    assert oddcoin.check(solution.render()).verdict == "correct"
    assert oddcoin.check(solution.render().replace(words, "any fake is")).verdict == "correct"
    assert f"{words} heavy" in oddcoin.deduce("1 > 6", puzzle).summary
