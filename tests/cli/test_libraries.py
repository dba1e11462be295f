"""What Numba, Dask, Windows, Excel and Mermaid ask for, as far as Linux can show it."""

import csv
import io
import shutil
import sys
import tempfile
import tomllib
from contextlib import contextmanager
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from packaging.requirements import Requirement

import oddcoin
from oddcoin import CustomPuzzle, Puzzle
from oddcoin._cli import cluster as cluster_option
from oddcoin._compiled import folder

COMPILED = "solve 198 --fakes 2 --weight light --summary"


def flipped(data):
    return data[:2000] + bytes(byte ^ 1 for byte in data[2000:2100]) + data[2100:]


@pytest.mark.parametrize(
    ("files", "spoilt"), [("*.nbi", lambda data: data[:40]), ("*.nbc", flipped)]
)
def test_a_damaged_cache_is_rebuilt(start, tmp_path, files, spoilt):
    copy = shutil.copytree(folder.cache_folder(), tmp_path / folder.cache_folder().name)
    for file in copy.rglob(files):
        file.write_bytes(spoilt(file.read_bytes()))
    process = start(COMPILED, env={"NUMBA_CACHE_DIR": str(tmp_path)})
    assert process.stderr.readline().startswith("Compiling the local search.")
    assert not list(copy.rglob(files))


@pytest.mark.parametrize(
    "changed", ["_model/strategies/flat_tree.py", "_model/limits.py", "_compiled/jit.py"]
)
def test_the_cache_is_named_by_all_that_kernels_import(monkeypatch, changed):
    before, read = folder._version(), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + b"#" * path.match(changed))
    assert folder._version.__wrapped__() != before


def test_numba_switched_off(capped):
    assert capped(COMPILED, env={"NUMBA_DISABLE_JIT": "1"})[::2] == (0, "")


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", False), ("arm64", True)])
def test_intel_macs_get_a_numba_that_has_a_wheel(machine, allowed):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    needs = [need for need in map(Requirement, project["dependencies"]) if need.name == "numba"]
    needs = [need for need in needs if not need.marker or need.marker.evaluate(mac)]
    assert all("0.63" in need.specifier for need in needs) == allowed


def test_the_cache_suits_windows(tmp_path_factory, monkeypatch):
    short, ours = tmp_path_factory.mktemp("c"), folder.cache_folder()
    monkeypatch.setattr(folder, "_places", lambda: [short / ("long" * 30), short])
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.delattr(tempfile, "TemporaryFile")  # it hangs there, in a folder that refuses it
        assert folder.cache_root.__wrapped__() == short
    longest = max(len(f"/{file.relative_to(ours)}.tmp.{'0' * 16}") for file in ours.rglob("*.nbc"))
    assert folder._LONGEST_ON_WINDOWS + longest < 260


def test_csv_where_standard_output_translates_line_ends(capped, tmp_path):
    code = "import runpy, sys; sys.stdout.reconfigure(newline='\\r\\n');"
    code += "runpy.run_module('oddcoin', run_name='__main__')"
    with open(tmp_path / "out.csv", "w") as file:
        capped("solve 3 --format csv", code=code, stdout=file)
    assert (tmp_path / "out.csv").read_bytes() == oddcoin.solve(Puzzle(3)).render("csv").encode()


@contextmanager
def dask(workers):
    local = {"protocol": "tcp", "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=workers, processes=False, **local) as cluster:
        yield cluster


@pytest.mark.parametrize("command", ["solve", "table"])
def test_a_cluster_with_no_worker_is_refused(run, monkeypatch, command):
    monkeypatch.setattr(cluster_option, "CONNECT_SECONDS", 1)
    with dask(0) as cluster:
        result = run(f"{command} --scheduler {cluster.scheduler_address}")
    assert (result.exit_code, "no running worker" in result.stderr) == (2, True)


def test_a_worker_without_oddcoin_is_refused(run, monkeypatch):
    from oddcoin._cli import dask_executor  # noqa: F401  # while the version is there

    with dask(1) as cluster:
        monkeypatch.delattr(oddcoin, "__version__")
        result = run(f"solve --scheduler {cluster.scheduler_address}")
    assert (result.exit_code, "lacks oddcoin" in result.stderr) == (2, True)


@pytest.mark.parametrize("loss", ["workers", "scheduler"])
def test_work_goes_on_here_when_the_cluster_is_lost(monkeypatch, loss):
    monkeypatch.setattr(cluster_option, "CONNECT_SECONDS", 2)
    with dask(1) as cluster, cluster_option.cluster(cluster.scheduler_address) as executor:
        cluster.scale(0) if loss == "workers" else cluster.close()
        with pytest.warns(UserWarning, match="going on here"):
            table = oddcoin.table(3, executor=executor, time_limit=None)
    assert [row.coins for row in table.rows] == [None, 3, 12]


def test_an_executor_that_never_answers_keeps_the_time_limit(monkeypatch):
    monkeypatch.setattr("oddcoin._tasks.table.workers._GRACE_SECONDS", 0)
    with dask(0) as cluster, Client(cluster) as client, pytest.warns(UserWarning, match="Timeout"):
        table = oddcoin.table(3, executor=client.get_executor(), time_limit=0.2)
    assert not table.rows[-1].proved


def named(names, **options):
    return CustomPuzzle(names, [{name: 1} for name in names], **options)


def rows_of(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def saved_again(text):
    """As a spreadsheet saves it, with cells cut to its limit."""
    rows = [[cell[:32_767] for cell in row] for row in rows_of(text)]
    csv.writer(saved := io.StringIO(), delimiter=";").writerows(rows)
    return saved.getvalue().encode("utf-8-sig")


def test_csv_has_a_byte_order_mark_where_excel_needs_one(tmp_path):
    oddcoin.solve(named(["\u91d1", "\u00e9", "c"])).save(path := tmp_path / "names.csv")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfoutcomes,")
    assert oddcoin.check(path).verdict == "correct"
    assert oddcoin.solve(Puzzle(3)).render("csv").startswith("outcomes,")


@pytest.mark.parametrize(
    "name", ["007", "0", "1e3", "2E5", "TRUE", "Mar1", "5pm", "1234567890123456", "\uff11\uff12"]
)
def test_a_name_that_excel_would_convert_stays_text(name):
    text = oddcoin.solve(named([name, "7"])).render("csv")
    assert set(rows_of(text)[1][2:4]) == {f'"{name}"', "7"}
    assert oddcoin.check(text).verdict == oddcoin.check(saved_again(text)).verdict == "correct"


@pytest.mark.parametrize(
    "puzzle",
    [
        named([f"{n}, {'long  ' * 15}name" for n in range(400)]),
        named([f"{n}{'x' * 90}" for n in range(3)], story="\U0001f600 " * 5000),
        Puzzle(3**9, weight="light", fixed=True),
    ],
    ids=repr,
)
def test_no_cell_is_longer_than_excel_holds(puzzle):
    text = oddcoin.solve(puzzle).render("csv")
    assert max(len(cell) for row in rows_of(text) for cell in row) <= 32_767
    checked = oddcoin.check(saved_again(text), time_limit=1e-9)
    assert (checked.verdict, checked.puzzle) == ("correct", puzzle)


def test_a_range_that_excel_would_take_for_a_month():
    text = oddcoin.solve(Puzzle(5700, weight="light")).render("csv")
    assert rows_of(text)[1][2] == "1 to 1900"
    assert oddcoin.check(saved_again(text)).verdict == "correct"


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(10**12, fixed=True),
        Puzzle(10**18, fixed=True),
        Puzzle(10**18),
        named([f"{n}{'&' * 90}" for n in range(70)]),
        named(["a", "b"], story="\u20ac" * 10_000),
    ],
    ids=repr,
)
def test_mermaid_gets_no_more_than_it_takes(puzzle):
    picture = oddcoin.solve(puzzle).render("mermaid")
    assert len(picture) <= 50_000
    assert picture.count("-->") <= 500


def test_a_depth_too_large_for_mermaid_gets_a_note(run):
    result = run("solve 500 --format mermaid --depth all")
    assert (result.exit_code, "maxTextSize" in result.stderr) == (0, True)
