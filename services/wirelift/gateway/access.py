"""Who may call over HTTP. Unlike gRPC, it can be reached by any page in the user's browser."""

import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from starlette.requests import Request

from wirelift.rpc.endpoint import is_loopback
from wirelift.rpc.guard import is_bearer_of


@dataclass(frozen=True)
class Access:
    token: str = field(repr=False)
    is_always_needed: bool  # the server was given its token, so gRPC asks for it too
    is_guarded_elsewhere: bool = False

    def allows(self, request: Request) -> bool:
        if is_bearer_of(self.token, request.headers.get("authorization", "")):
            return True
        return not self.is_always_needed and self._is_our_own(request)

    def _is_our_own(self, request: Request) -> bool:
        """From the studio or from a program, and not from another site's page."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        try:
            if origin is not None and urlsplit(origin).netloc != host:
                return False
            # A site can point its own name at 127.0.0.1, and would then be its own origin.
            is_named_locally = is_loopback(urlsplit(f"//{host}").hostname or "")
        except ValueError:
            return False
        is_local = request.client is not None and is_loopback(request.client.host)
        return self.is_guarded_elsewhere or (is_local and is_named_locally)


def stored_token(folder: Path) -> str:
    """Made once and kept, so that a plug-in that has it goes on working after a restart."""
    file = folder / "token"
    if not (file.is_file() and (token := file.read_text(encoding="ascii").strip())):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        token = secrets.token_urlsafe(18)
        with open(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as private:  # noqa: PTH123
            private.write(token)
    return token
