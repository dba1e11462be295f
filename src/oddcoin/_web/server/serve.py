"""Runs the application on a socket, and leaves nothing behind when it stops."""

import errno
import signal
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

from oddcoin._model.errors import InputError
from oddcoin._model.values import shown
from oddcoin._web.server.app import make_app
from oddcoin._web.server.routes import Api


class _Server(uvicorn.Server):
    def __init__(self, api: Api, host: str, ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            make_app(api, host),
            loop="asyncio",  # the pool needs its process groups
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._api = api
        self._ready = ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await self._api.close()  # first, or open requests would wait for their searches
        await super().shutdown(sockets)


def serve(host: str, port: int, ready: Callable[[str], None]) -> None:
    """Serve the page until a signal stops it. `ready` gets its address; port 0 is any free one."""
    # uvicorn raises the signal again once it has stopped; as an exit, it lets the folder go too.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    with _listen(host, port) as listener, TemporaryDirectory(prefix="oddcoin-") as folder:
        address = _address(host, listener.getsockname()[1])
        _Server(Api(Path(folder)), host, lambda: ready(address)).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            message = f"Port {port} is already in use; choose another with --port."
        elif number == errno.EACCES:
            message = f"You may not use port {port}; choose one above 1023 with --port."
        else:
            message = f"Cannot listen on {shown(host)}: it is not an address of this computer."
        raise InputError(message) from None
    # Connections inherit this. Without it, each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str, port: int) -> str:
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"
