"""Start the gateway, and tell the user how to reach it."""

import secrets
import sys
from collections.abc import Collection
from pathlib import Path

import segno

from wirelift.core.console import tell
from wirelift.gateway.access import Access, stored_token
from wirelift.gateway.app import make_app
from wirelift.gateway.server import HttpServer, lan_addresses
from wirelift.gateway.translation import METHODS
from wirelift.rpc.endpoint import host_and_port, is_loopback
from wirelift.rpc.transport import Connection
from wirelift.server.settings import Settings


def start_gateway(
    settings: Settings, here: Collection[str], own_address: str, tls: tuple[Path, Path] | None
) -> HttpServer:
    """`here` names the services that answer at `own_address`."""
    addresses = {
        name: own_address if name in here else getattr(settings, f"{name}_server")
        for name in {method.service for method in METHODS}
    }
    backends = {name: Connection(settings.endpoint(at)) for name, at in addresses.items() if at}
    is_guarded_elsewhere = settings.allow_unauthenticated and not is_loopback(settings.host)
    access = Access(
        settings.token or _own_token(settings), bool(settings.token), is_guarded_elsewhere
    )
    host = "0.0.0.0" if settings.lan else settings.host
    scheme, is_wildcard = "https" if tls else "http", host in ("0.0.0.0", "::", "[::]")

    def phone_links() -> list[str]:
        # A browser never sends what follows the #.
        suffix = "" if settings.token else f"#token={access.token}"
        addresses = lan_addresses() if settings.lan else []
        return [f"{scheme}://{address}:{server.port}/{suffix}" for address in addresses]

    app = make_app(backends, access, settings.most_calls, phone_links)
    server = HttpServer(app, host, settings.http_port, tls)
    tell(f"studio at {scheme}://{host_and_port('localhost' if is_wildcard else host, server.port)}")
    if not settings.token:  # one that was given is a secret of someone's, and stays out of logs
        tell(f"token for plug-ins and other devices: {access.token}")
    if settings.lan:
        _show_links(phone_links())
    return server


def _own_token(settings: Settings) -> str:
    try:
        return stored_token(settings.data_dir)
    except OSError:
        tell(f"{settings.data_dir} can't be written, so the token lasts only until a restart")
        return secrets.token_urlsafe(18)


def _show_links(links: list[str]) -> None:
    if not links:
        tell("this machine is on no network, so a phone can't reach it")
        return
    segno.make(links[0]).terminal(sys.stderr, border=2, compact=True)
    for link in links:
        tell(f"on this network: {link}")
