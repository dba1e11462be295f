"""With a false bound put in, a strategy that beats it is a fault and never a result."""

import pytest
from click.testing import CliRunner

import oddcoin
from oddcoin import InputError, OddcoinError, Puzzle
from oddcoin._cli.main import main
from oddcoin._model.errors import TooLargeError
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.result import Result, Settings, Status
from oddcoin._model.weighing import Weighing
from oddcoin._proofs.certifying import Certificate
from oddcoin._session.coaching import advice
from oddcoin._session.coaching.review import review
from oddcoin._solvers.bounds import counting as bounds, reasons
from oddcoin._solvers.bounds.counting import Bound
from oddcoin._solvers.bounds.never import Never
from oddcoin._solvers.construct.one_fake import construct
from oddcoin._solvers.exact import average
from oddcoin._solvers.rounds import Rounds
from oddcoin._solvers.standing import Standing
from oddcoin._tasks.check import search as check_search
from oddcoin._tasks.table import row as table_row

THREE_COINS = "1 v 2\n1 v 3\n"


def assert_fault(call, *arguments, **options):
    with pytest.raises(OddcoinError, match=r"against a proof.*fault in oddcoin") as caught:
        call(*arguments, **options)
    assert not isinstance(caught.value, InputError)


@pytest.fixture(autouse=True)
def no_earlier_advice(monkeypatch):
    monkeypatch.setattr(advice, "_recent", type(advice._recent)())


@pytest.mark.parametrize(
    "options", [[], ["--method", "search"], ["--method", "search", "--fixed"]], ids=str
)
def test_solve_exits_with_70(options, monkeypatch):
    monkeypatch.setattr(reasons, "bound_by", lambda *_: 5)
    result = CliRunner().invoke(main, ["solve", "4", *options])
    assert result.exit_code == 70
    assert "against a proof that fewer than 5 fail" in result.stderr
    assert not result.stdout


def test_a_bound_that_comes_after_the_strategy():
    knowledge = Knowledge.of(Puzzle(12))
    standing = Standing(knowledge, Settings(), Bound(1, ""))
    standing.offer(construct(knowledge), "construction")
    standing.prove(Bound(3, ""), "exact search")
    assert_fault(standing.prove, Bound(4, ""), "exact search")
    standing.prove_total(72)
    assert_fault(standing.prove_total, 73)


def test_never_after_a_strategy(monkeypatch):
    def run(self):
        self._standing.offer(construct(self._standing.knowledge), "construction")
        raise Never(list(Puzzle(12).scenarios())[:2])

    monkeypatch.setattr(Rounds, "run", run)
    assert_fault(oddcoin.solve, Puzzle(12), method="search")


def test_an_average_below_a_bound_that_came_first():
    knowledge = Knowledge.of(Puzzle(12))
    standing = Standing(knowledge, Settings(), reasons.by_counting(knowledge))
    standing.prove_total(73)
    assert_fault(standing.offer, construct(knowledge), "construction")


@pytest.mark.parametrize("at_the_root", [True, False])
def test_a_false_bound_on_the_average(at_the_root, monkeypatch):
    true = average.least_total

    def false(scenarios, answers, base):
        return true(scenarios, answers, base) + 100 * ((scenarios == 8) == at_the_root)

    monkeypatch.setattr(average, "least_total", false)
    assert_fault(oddcoin.solve, Puzzle(4), minimize="average")


def test_check_with_a_false_count(monkeypatch):
    assert oddcoin.check(THREE_COINS).optimal
    monkeypatch.setattr(check_search, "counting_bound", lambda knowledge: 3)
    assert_fault(oddcoin.check, THREE_COINS)
    assert CliRunner().invoke(main, ["check", "-"], input=THREE_COINS).exit_code == 70


@pytest.mark.parametrize("least", [3, None, "too large"])
def test_check_with_a_false_search(least, monkeypatch):
    def find(knowledge, settings):
        if least == "too large":
            raise TooLargeError("too large", 3)
        return Result(knowledge.puzzle, Status.IMPOSSIBLE, least, "")

    monkeypatch.setattr(check_search, "counting_bound", lambda knowledge: 1)
    monkeypatch.setattr(check_search, "find", find)
    assert_fault(oddcoin.check, THREE_COINS)


def test_a_table_whose_later_row_denies_an_earlier_one(monkeypatch):
    def false(knowledge):
        return bounds.counting_bound(knowledge) + 5 * (knowledge.puzzle.coins > 2)

    true = table_row.counted_row
    first = true(Puzzle(), 2)
    monkeypatch.setattr(table_row, "counting_bound", false)
    monkeypatch.setattr(table_row, "certify", lambda *_: Certificate(verified=True))
    monkeypatch.setattr(
        "oddcoin._tasks.table.table.counted_row", lambda p, w: first if w == 2 else true(p, w)
    )
    assert_fault(oddcoin.table, 3)


def test_a_row_that_refutes_what_it_has_solved():
    row = table_row.counted_row(Puzzle(), 3).with_solved(12)
    assert row.with_refuted(range(13, 99)).proved
    assert_fault(row.with_refuted, range(12, 99))
    assert_fault(row.with_refuted(range(13, 14)).with_solved, 13)


def test_advice_and_review(monkeypatch):
    start = Knowledge.of(Puzzle(12))
    weighing = advice.advise(start, 60).weighing
    monkeypatch.setattr(advice, "counting_bound", lambda knowledge: 3)
    assert_fault(advice.advise, start.after(weighing, "b"), 60)
    assert_fault(review, Puzzle(12), [(weighing, "l")], 3)
    assert_fault(advice.advise, start.after(Weighing.of(range(5, 9), range(9, 13)), "b"), 60)
    assert_fault(advice.Advice(2, 2).merged, advice.Advice(None))
