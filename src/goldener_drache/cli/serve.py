"""`drache` and `drache serve`: the server, and the page in a browser."""

import io
import os
import sys
import threading
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from goldener_drache.cli._database import DatabaseOption, database_from_environment, open_database

_APP_VARIABLE, _URL_VARIABLE = "DRACHE_APP", "DRACHE_PUBLIC_URL"

Host = Annotated[
    str | None, typer.Option(help="The address to listen on.", show_default="127.0.0.1")
]
Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="0 takes any free port.", show_default="8642")
]
Lan = Annotated[bool, typer.Option("--lan", help="Serve the home network, for phones.")]
_PUBLIC_URL = "The address for links, behind a proxy or tunnel."
PublicUrl = Annotated[
    str | None, typer.Option(metavar="URL", envvar=_URL_VARIABLE, help=_PUBLIC_URL)
]
App = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        envvar=_APP_VARIABLE,
        help="Serve the app that scripts/build-app wrote there.",
    ),
]
Bots = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=module:name", help="Offer a bot of your own. May be repeated."),
]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")]
NoRateLimit = Annotated[
    bool, typer.Option("--no-rate-limit", help="Lift the limits for each address.")
]


def register(app: typer.Typer) -> None:
    app.command()(serve)
    app.callback(invoke_without_command=True)(_bare)


def _bare(
    context: typer.Context,
    lan: Lan = False,
    port: Port = None,
    # Without the variable, which would count as an option before every other command.
    public_url: Annotated[str | None, typer.Option(metavar="URL", help=_PUBLIC_URL)] = None,
    no_browser: NoBrowser = False,
) -> None:
    if context.invoked_subcommand is None:
        if public_url is None:
            public_url = os.environ.get(_URL_VARIABLE) or None
        app = Path(folder) if (folder := os.environ.get(_APP_VARIABLE)) else None
        serve(None, port, database_from_environment(), lan, public_url, no_browser, app=app)
    elif lan or no_browser or port is not None or public_url is not None:
        context.fail(f"Options go after the command: drache {context.invoked_subcommand} ...")


def serve(
    host: Host = None,
    port: Port = None,
    database: DatabaseOption = None,
    lan: Lan = False,
    public_url: PublicUrl = None,
    no_browser: NoBrowser = False,
    no_rate_limit: NoRateLimit = False,
    app: App = None,
    bot: Bots = None,
) -> None:
    """Start the server and open the page. Plain `drache` does this too."""
    from goldener_drache.server import addresses, launch
    from goldener_drache.tables import tokens

    if public_url is not None and not (public_url := addresses.page_url(public_url)):
        raise launch.CannotStart("bad_public_url")
    if lan and host:
        raise launch.CannotStart("lan_and_host")
    anywhere = host is None and port is None
    host = "0.0.0.0" if lan else host or "127.0.0.1"
    built = None
    if app:
        from goldener_drache.server.built_app import BuiltApp

        built = BuiltApp(app)
    key = launch.owner_key()
    instance = launch.instance(key, database)

    def found_running(number: int) -> bool:
        if running := launch.running_at(host, number, instance):
            serving, its_url, its_app = running
            if host not in (serving, launch.local_host(serving)):
                raise launch.CannotStart("running_locally", port=number)
            if public_url not in (None, its_url):
                raise launch.CannotStart("running_without", port=number, option="--public-url")
            if built and built.version != its_app:
                raise launch.CannotStart("running_without", port=number, option="--app")
            if bot:
                raise launch.CannotStart("running_without", port=number, option="--bot")
            _greet(serving, number, key, its_url, browser=not no_browser, again=True)
        return running is not None

    first = launch.DEFAULT_PORT if port is None else port
    if anywhere and (last := launch.last_port()) != first and found_running(last):
        return
    for number in range(first, first + 1 + (launch.SPARE_PORTS if port is None else 0)):
        if listener := launch.listen(host, number):
            break
        if found_running(number):
            return
    else:
        raise launch.CannotStart("port_busy", port=first)
    from goldener_drache.server import own_bots

    with listener, own_bots.started(bot or []) as bots:
        if number != first:
            print(f"Port {first} is in use by another program, so this is port {number}.")
        from goldener_drache.server import process
        from goldener_drache.server.site import Settings

        settings = Settings(
            host,
            not no_rate_limit,
            instance,
            warm_up=not no_browser,
            owner=key and tokens.digest(key),
            public_url=public_url,
            app=built,
            own_bots=bots,
        )
        engine, number = open_database(database, serve=True), listener.getsockname()[1]
        launch.note_address(number, public_url)
        ready = partial(_greet, host, number, key, public_url, browser=not no_browser)
        process.run(listener, engine, settings, ready)


def _greet(
    host: str,
    port: int,
    key: str | None,
    public_url: str | None,
    *,
    browser: bool,
    again: bool = False,
) -> None:
    import webbrowser

    from goldener_drache import engine
    from goldener_drache.server import addresses, launch

    url = addresses.url_of(launch.local_host(host), port)
    print(f"Goldener Drache is {'already running' if again else 'running'} at {url}")
    if public_url:
        print(f"Its links and QR codes lead to {public_url}")
    elif host in addresses.EVERY_INTERFACE:
        _show_network([addresses.url_of(lan, port) for lan in addresses.lan_addresses()])
    if not engine.is_installed():
        print(f"Note: {engine.EngineUnavailable('no_engine')}.")
    if not again:
        print("Press Ctrl+C to stop. Games are saved as they are played.")
    sys.stdout.flush()
    if browser:
        # In a thread, since some browsers do not return until they are closed.
        page = f"{url}/#key={key}" if key else url
        threading.Thread(target=webbrowser.open, args=[page], daemon=not again).start()


def _show_network(urls: list[str]) -> None:
    if not urls:
        print("This machine is in no network, so other devices cannot reach it.")
        return
    print(f"On other devices in this network, open {urls[0]}")
    _show_code(urls[0])
    if urls[1:]:
        print(f"If they are in another of this machine's networks, try {' or '.join(urls[1:])}")
    print("If a firewall asks, allow Python in private networks, or they cannot connect.")


def _show_code(url: str) -> None:
    import segno
    from rich.console import Console

    if not "\u2588".encode(sys.stdout.encoding or "utf-8", "ignore"):
        return
    code = io.StringIO()
    segno.make_qr(url).terminal(code, compact=True, border=2)
    # The blocks are the code's light parts: in a light terminal's own colours it would be inverted.
    Console().out(code.getvalue().rstrip("\n"), style="color(231) on color(16)", highlight=False)
