"""However a run ends, no file is lost, no process is left, and exit code 1 keeps its meaning."""

import errno
import os
import signal
import sys
import time
from dataclasses import replace

import psutil
import pytest

import oddcoin
from oddcoin._cli.main import COMMANDS, main
from oddcoin._solvers.standing import Standing

UNDECIDED = "solve 33 6 --fakes 2 --weight light --fixed --time-limit 0.01"
ENDLESS = "table --fakes 0-2 --up-to 12 --time-limit inf --jobs 2"


def until(found, process):
    while not (result := found()):
        assert process.poll() is None
        time.sleep(0.005)
    return result


def workers_of(process):
    def both():
        children = psutil.Process(process.pid).children()
        workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
        return workers if len(workers) == 2 else None

    return until(both, process)


def survivors(processes):
    end = time.monotonic() + 20
    while time.monotonic() < end:
        try:
            if all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in processes):
                return []
        except psutil.NoSuchProcess:
            pass
        time.sleep(0.02)
    return processes


def test_an_undecided_search_replaces_no_file(run, tmp_path):
    assert run(f"{UNDECIDED} -o new.json").exit_code == 3
    assert '"undecided"' in (tmp_path / "new.json").read_text()
    (tmp_path / "good.json").write_text("good")
    result = run(f"{UNDECIDED} -o good.json")
    assert (result.exit_code, (tmp_path / "good.json").read_text()) == (3, "good")
    assert "good.json is left as it was" in result.stderr


def test_an_interrupted_search_keeps_both_strategies(run, tmp_path, monkeypatch):
    found = replace(oddcoin.solve(oddcoin.Puzzle(12)), interrupted=True)
    monkeypatch.setattr("oddcoin._cli.commands.solve.solve", lambda *_, **__: found)
    (tmp_path / "good.json").write_text("good")
    assert run("solve -o good.json").exit_code == 130
    assert (tmp_path / "good.json").read_text() == "good"
    assert oddcoin.check(tmp_path / "good.unfinished.json").verdict == "correct"


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_half_written_file(start, tmp_path, number):
    (tmp_path / "good.txt").write_text("good")
    process = start("solve 2000000 -o good.txt")
    until(lambda: list(tmp_path.glob(".*.part")), process)
    process.send_signal(number)
    assert (process.communicate()[1], process.returncode) == ("", 128 + number)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["good"]


@pytest.mark.parametrize(("number", "code"), [(signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_workers_end_with_their_parent(start, number, code):
    workers = workers_of(process := start(ENDLESS))
    process.send_signal(number)
    assert (process.wait(), survivors(workers)) == (code, [])


def test_ctrl_c_while_workers_start(start):
    workers = workers_of(process := start(ENDLESS))
    for _ in range(20):  # at a terminal, each process of the group gets it
        for worker in workers:
            worker.send_signal(signal.SIGINT)
        time.sleep(0.01)
    os.killpg(process.pid, signal.SIGINT)
    printed, errors = process.communicate()
    assert (process.returncode, errors, "open" in printed) == (130, "", True)


def test_a_killed_worker_costs_only_time(start, run):
    process = start("table --up-to 4 --jobs 2")
    workers_of(process)[0].kill()
    printed, errors = process.communicate()
    assert (process.returncode, printed) == (0, run("table --up-to 4").stdout)
    assert errors.startswith("Note: The workers failed")
    assert "Traceback" not in errors


ON_IMPORT = """import runpy, signal, sys
class Dropped:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
def hook(event, details):
    if event == "import" and details[0] == {module!r}:
        {action}
sys.addaudithook(hook)
runpy.run_module("oddcoin", run_name="__main__")"""


@pytest.mark.parametrize(
    ("module", "action", "code"),
    [
        ("click", "signal.raise_signal(signal.SIGINT)", 130),
        ("oddcoin._tasks.table.table", "signal.raise_signal(signal.SIGINT)", 130),
        ("oddcoin._tasks.table.table", "Dropped()", 130),
        ("click", "raise ImportError('broken')", 70),
    ],
)
def test_trouble_during_start_up(capped, module, action, code):
    program = ON_IMPORT.format(module=module, action=action)
    assert capped("table --fakes 0-2 --up-to 12", code=program)[0] == code


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize(
    ("error", "code"), [(RuntimeError, 70), (RecursionError, 70), (EOFError, 70), (MemoryError, 2)]
)
def test_no_error_exits_with_1(run, monkeypatch, name, error, code):
    def fail(**_):
        raise error

    monkeypatch.setattr(main.get_command(None, name), "callback", fail)
    result = run(f"{name} file" if name in ("check", "deduce") else name)
    assert (result.exit_code, result.stderr.count("\n")) == (code, 1)


@pytest.mark.parametrize("megabytes", [30, 200])
def test_running_out_of_memory_leaves_the_rule(capped, megabytes):
    code, printed, errors = capped(
        "solve 5000 --fakes 2 --weight light --summary", megabytes=megabytes
    )
    assert (code, errors) == (0, "Memory ran out, so the search ends here.\n")
    assert "weighings suffice" in printed
    assert "were checked, as a rule" in printed


def test_a_search_that_runs_out_of_memory_keeps_its_strategy(run, monkeypatch):
    def offer(*arguments):
        true(*arguments)
        raise MemoryError

    true = Standing.offer
    monkeypatch.setattr(Standing, "offer", offer)
    result = run("solve 9 --lies 1 --summary")
    assert (result.exit_code, "Memory ran out" in result.stderr) == (0, True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize(
    ("line", "code"), [("solve 0", 2), ("solve 12 --method search -v", 0), ("solve 13 3 -o x", 1)]
)
def test_a_standard_error_that_cannot_be_written(capped, line, code):
    with open("/dev/full", "w") as full:
        assert capped(line, stderr=full)[0] == code


def test_a_closed_pipe_as_windows_reports_it(run, monkeypatch):
    def write(*_):
        monkeypatch.setattr(sys, "platform", "win32")
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("oddcoin._cli.commands.solve.write", write)
    result = run("solve")
    assert (result.exit_code, result.stderr) == (141, "")


def test_a_pool_as_large_as_windows_allows(monkeypatch):
    from oddcoin._tasks.table import workers as table_workers

    def pool(jobs, *_):
        raise ValueError(jobs)

    monkeypatch.setattr(table_workers, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(ValueError, match=r"^61$"):
        oddcoin.table(100, jobs=100)


def test_the_compiling_child_ends_with_its_parent(start, tmp_path):
    process = start("solve 595 --fakes 2 --weight light", env={"NUMBA_CACHE_DIR": str(tmp_path)})
    assert process.stderr.readline().startswith("Compiling the local search.")
    children = until(psutil.Process(process.pid).children, process)
    time.sleep(0.1)
    process.kill()
    assert survivors(children) == []
    assert not list(tmp_path.rglob("subtree*.nbc"))
