"""The library on its own: its types can be imported, and its errors name no front end."""

import ast
import inspect
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import oddcoin
from oddcoin import Game, InputError, Puzzle, Scenario, Weighing, check, deduce, load_puzzle, solve
from oddcoin._cli.main import COMMAND_LINE
from oddcoin._model.voice import PYTHON
from oddcoin._web.views.refusal import PAGE

SOURCES = {
    path: ast.parse(path.read_text()) for path in Path(oddcoin.__file__).parent.rglob("*.py")
}


def defined(module):
    for node in module.body:
        targets = getattr(node, "targets", [getattr(node, "target", node)])
        yield from {getattr(target, "id", getattr(target, "name", "_")) for target in targets}


def test_one_name_has_one_meaning():
    names = Counter(name for module in SOURCES.values() for name in defined(module))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def signatures(value):
    """The annotations of a function, or of a class's fields, methods and properties."""
    if not inspect.isclass(value):
        yield from map(str, getattr(value, "__annotations__", {}).values())
        return
    for base in (base for base in value.__mro__ if base.__module__.startswith("oddcoin")):
        if hasattr(value, "_fields") or hasattr(value, "__dataclass_fields__"):
            yield from map(str, vars(base).get("__annotations__", {}).values())
        for name, member in vars(base).items():
            if name == "__init__" or name[0] != "_":
                inner = (getattr(member, key, None) for key in ("fget", "func", "__func__"))
                yield from signatures(next(filter(None, inner), member))


def test_every_type_in_a_public_signature_can_be_imported():
    bodies = (node for module in SOURCES.values() for node in module.body)
    classes = {node.name for node in bodies if isinstance(node, ast.ClassDef)}
    used = {
        word
        for name in oddcoin.__all__
        for annotation in signatures(getattr(oddcoin, name))
        for word in re.findall(r"\w+", annotation)
    }
    assert {"Weighing", "Node", "Plan", "Hint"} <= set(oddcoin.__all__)
    assert sorted(used & classes - set(oddcoin.__all__)) == []


@pytest.mark.parametrize(
    ("call", "setting"),
    [
        (lambda: Puzzle(0), "coins"),
        (lambda: Puzzle(3, 4), "fakes"),
        (lambda: Puzzle(pan_limit=0), "pan_limit"),
        (lambda: Puzzle(scale="spring"), "scale"),
        (lambda: Puzzle(5, 2, goal="direction"), "goal"),
        (lambda: solve(Puzzle(), time_limit=0), "time_limit"),
        (lambda: solve(Puzzle(lies=1), minimize="average"), "minimize"),
        (lambda: solve(Puzzle(10**7)).to_json(), "summary"),
        (lambda: check('{"strategy": {"left": [1], "right": [2]}}'), "coins"),
        (lambda: deduce("A1 > A2", load_puzzle("two-piles"), spare=1), "spare"),
    ],
)
def test_an_error_carries_its_setting_and_names_no_flag(call, setting):
    with pytest.raises(InputError) as caught:
        call()
    assert caught.value.setting == setting
    assert "--" not in str(caught.value)


def test_only_the_front_ends_spell_flags():
    for path, module in SOURCES.items():
        if not {"_cli", "server"} & {*path.parts}:
            texts = [n.value for n in ast.walk(module) if isinstance(n, ast.Constant)]
            assert [t for t in texts if isinstance(t, str) and re.search(r"--[a-z]{3}", t)] == []


def test_every_voice_has_all_the_advice():
    assert PYTHON.keys() == COMMAND_LINE.keys() == PAGE.keys()


@pytest.mark.parametrize(
    ("heavy", "light"), [([0], []), ([1], [1]), ([2, 2], []), ("12", []), (3, []), ([1.5], [])]
)
def test_a_scenario_is_vetted(heavy, light):
    with pytest.raises(InputError):
        Scenario.of(heavy, light)


@pytest.mark.parametrize("outcome", ["t", "lb", "", None, 0, "L"])
def test_after_is_vetted(outcome):
    weighing, knowledge = Weighing.of([1], [2]), Game(Puzzle(3)).knowledge
    for after in (
        solve(Puzzle(3)).strategy.after,
        solve(Puzzle(3, fixed=True)).plan.as_strategy().after,
        lambda outcome: knowledge.after(weighing, outcome),
    ):
        with pytest.raises(InputError, match="must be 'l', 'b' or 'r'"):
            after(outcome)


@pytest.mark.parametrize("weighing", [([1], [2, 3]), ([1], [9]), "1 v 2", None, ([1], "2")])
def test_a_weighing_is_vetted(weighing):
    knowledge = oddcoin.Knowledge.of(Puzzle(3))
    for call in (knowledge.split, lambda pans: knowledge.after(pans, "l"), oddcoin.Knowledge.of):
        with pytest.raises(InputError):
            call(weighing)


def test_without_numba_the_compiled_engines_are_passed_over():
    code = (
        "import sys; sys.modules['numba'] = None; from oddcoin import Puzzle, solve;"
        "print(solve(Puzzle(115, 2, 'light'), 9).weighings in (8, 9))"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.stdout == "True\n"
    assert "passed over, since numba" in ran.stderr
