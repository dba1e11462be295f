"""A real `oddcoin serve` on loopback, and ways to watch its processes."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from oddcoin._web.views.limits import SEARCHES

DATA = Path(__file__).parents[1] / "data"
SERVE = [sys.executable, "-m", "oddcoin", "serve", "--no-open"]
PATIENCE = 60  # seconds; only a failing test waits this long

# A search that runs for as long as it is allowed to.
ENDLESS = {"coins": "40", "fakes": "4", "weight": "light", "fixed": "1", "time_limit": "300"}

MARKUP = "<img src=x onerror=alert(1)>"


def sample(name):
    return (DATA / "samples" / name).read_text()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Server:
    def __init__(self, process):
        self.process = process
        self.url = process.stdout.readline().split()[-1]
        self.port = httpx.URL(self.url).port
        self.client = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    def post(self, route, **query):
        return self.client.post(f"/api/{route}", json=query)

    def ask(self, route, **query):
        response = self.post(route, **query)
        assert response.status_code == 200, response.text
        return response.json()

    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def busy_searchers(self):
        busy = []
        for worker in self.workers():
            with suppress(psutil.NoSuchProcess):
                if worker.nice() == SEARCHES.niceness and worker.status() == psutil.STATUS_RUNNING:
                    busy.append(worker)
        return busy

    @contextmanager
    def searching(self):
        """Run an endless search, and give its first line of progress."""
        lines = {"Accept": "application/x-ndjson"}
        with self.client.stream("POST", "/api/solve", json=ENDLESS, headers=lines) as response:
            progress = response.iter_lines()
            yield next(progress)


@contextmanager
def serving(port=0, **options):
    with subprocess.Popen(
        [*SERVE, "--port", str(port)],
        stdout=subprocess.PIPE,
        text=True,
        # A test run in the background ignores Ctrl-C, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    ) as process:
        try:
            server = Server(process)
            yield server
            server.client.close()
        finally:
            process.terminate()
