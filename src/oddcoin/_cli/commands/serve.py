"""`oddcoin serve`."""

from __future__ import annotations

import click

from oddcoin._cli.output import tell, write
from oddcoin._model.errors import InputError
from oddcoin._model.values import whole_number

DEFAULT_PORT = 8012


@click.command("serve")
@click.option(
    "--port", default=str(DEFAULT_PORT), metavar="P", help=f"0 takes any free one. [{DEFAULT_PORT}]"
)
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Where to listen; 0.0.0.0 lets a whole classroom in. [127.0.0.1]",
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
def serve_command(port: str, host: str, no_open: bool) -> None:
    """Open a web page to solve, play and check.

    \b
    Examples:
      oddcoin serve
      oddcoin serve --port 9000 --no-open
    """
    import threading
    import webbrowser

    from oddcoin._web.server.guards import is_loopback
    from oddcoin._web.server.serve import serve

    def ready(address: str) -> None:
        write(f"oddcoin is at {address}")
        if not is_loopback(host):
            tell("Anyone who can reach this computer can use the page too.")
        tell("Press Ctrl-C to stop.")
        if not no_open:  # in a thread, since a browser may not return until it is closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    if not host.strip():
        raise InputError("The host must be an address, such as 127.0.0.1.")
    serve(host, whole_number(port, "The port", 0, 65535), ready)
