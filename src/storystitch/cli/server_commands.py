"""The local Neo4j server."""

import typer

from storystitch.app import connect
from storystitch.cli.printing import say, tell

app = typer.Typer(help="Start, stop or ask after the local Neo4j server.", no_args_is_help=True)


@app.command()
def start() -> None:
    """Start the server now. Any command that needs it does so too."""
    connect().close()
    status()


@app.command()
def stop() -> None:
    """Stop the server. Its stories are kept."""
    from storystitch.cypher.connection import own_server
    from storystitch.cypher.local import home, server

    if uri := own_server():
        tell(f"NEO4J_URI names a server of your own, {uri}, which is left alone.")
    stopped = server.stop(home.Home.locate())
    say("Stopped the local Neo4j." if stopped else "The local Neo4j is not running.")


@app.command()
def status() -> None:
    """Say whether the server is running, and where."""
    from storystitch.cypher.connection import own_server
    from storystitch.cypher.local import home, server

    if uri := own_server():
        connect().close()
        say(f"Your own Neo4j is running at {uri}, which NEO4J_URI names.")
        return
    place = home.Home.locate()
    running = server.find(place)
    if running is None:
        say(f"The local Neo4j is not running.\nFolder:   {place.folder}")
        return
    browser = running.browser_url if running.serves_browser() else "not downloaded"
    say(
        f"The local Neo4j is {'running' if running.is_listening() else 'starting'}.\n"
        f"Address:  {running.uri}\n"
        f"Browser:  {browser}\n"
        f"User:     {server.USER}, with the password in {place.password_file}\n"
        f"Folder:   {place.folder}\n"
        f"Heap:     up to {running.heap_megabytes:,} MB\n"
        f"Process:  {running.process.pid}"
    )
