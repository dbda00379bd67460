"""The routes: a POST for each RPC, those for phones, and the studio's files for all else."""

import asyncio
import contextvars
import threading
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from wirelift.core import errors
from wirelift.core.limits import MAX_MESSAGE_BYTES
from wirelift.gateway.access import Access
from wirelift.gateway.phones import phone_routes
from wirelift.gateway.translation import METHODS, TOO_LARGE, Method, relay
from wirelift.images.typeface import FOLDER as FONT_FOLDER
from wirelift.rpc import calls, telemetry
from wirelift.rpc.capacity import BUSY
from wirelift.rpc.transport import Connection

MAX_BODY_BYTES = MAX_MESSAGE_BYTES * 4 // 3 + 2**20  # bytes are base64 in JSON
_MOST_BYTES_HELD = 2 * MAX_BODY_BYTES  # each is copied several times on its way
_LONGEST_PAUSE_SECONDS = 30  # within a body
_JSON, _LINES = "application/json", "application/x-ndjson"
# gRPC's name for each error, and its usual HTTP status. The narrower kinds come first.
_STATUSES: dict[type[errors.WireliftError], tuple[str, int]] = {
    errors.NotFoundError: ("not_found", 404),
    errors.InputError: ("invalid_argument", 400),
    errors.DeniedError: ("unauthenticated", 401),
    errors.BusyError: ("resource_exhausted", 429),
    errors.CancelledError: ("cancelled", 499),
    errors.NotServedError: ("unimplemented", 501),
    errors.UnavailableError: ("unavailable", 503),
    errors.DeadlineError: ("deadline_exceeded", 504),
    errors.WireliftError: ("internal", 500),
}
# Any page may ask. It has no cookie to ride on, so without the token it is refused.
_CORS = {
    "access-control-allow-origin": "*",
    "access-control-allow-headers": "authorization, content-type, connect-timeout-ms, x-request-id",
    "access-control-allow-private-network": "true",
    "access-control-expose-headers": calls.REQUEST_ID_KEY,
    "access-control-max-age": "600",
}
_PAGE_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-cache",
}


class _Studio(StaticFiles):
    def file_response(self, *args: Any, **options: Any) -> Response:
        response = super().file_response(*args, **options)
        response.headers.update(_PAGE_HEADERS)
        return response


class _Relay:
    def __init__(self, backends: Mapping[str, Connection], access: Access, most_calls: int) -> None:
        self._backends, self._access, self._bytes_held = backends, access, 0
        self._places, self._threads = asyncio.Semaphore(most_calls), ThreadPoolExecutor(most_calls)

    async def answer(self, method: Method, request: Request) -> Response:
        if request.method == "OPTIONS":
            return Response(status_code=204, headers=_CORS)
        headers, limit = request.headers, request.headers.get("connect-timeout-ms", "")
        seconds = int(limit[:10]) / 1000 if limit.isascii() and limit.isdigit() else None
        offered_id, has_left = headers.get(calls.REQUEST_ID_KEY, ""), threading.Event()
        with calls.within_call(offered_id, seconds, has_left.is_set) as call_id:
            try:
                code, response = (
                    "ok",
                    Response(await self._relayed(method, request, has_left), media_type=_JSON),
                )
            except errors.WireliftError as error:
                code, status = next(v for kind, v in _STATUSES.items() if isinstance(error, kind))
                message = str(error).encode(errors="replace").decode()
                response = JSONResponse({"code": code, "message": message}, status)
            telemetry.HTTP_CALLS.labels(method.path, code.upper()).inc()
            telemetry.log("http", method=method.path, code=code.upper())
        response.headers.update(
            _CORS | {calls.REQUEST_ID_KEY: call_id, "cache-control": "no-store"}
        )
        return response

    async def _relayed(self, method: Method, request: Request, has_left: threading.Event) -> bytes:
        if not self._access.allows(request):
            raise errors.DeniedError("send the server's token: Authorization: Bearer TOKEN")
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type not in (_JSON, _LINES):
            raise errors.InputError(f"send Content-Type: {_JSON}")
        self._check_places()
        self._check_bytes(0, int(request.headers.get("content-length", 0)))
        # Only bytes that have come are counted, and a place is taken only once all have. So a
        # caller who sends nothing keeps nobody out.
        chunks, body = request.stream(), bytearray()
        try:
            while chunk := await _next_chunk(chunks):
                self._check_bytes(len(body), len(chunk))
                body += chunk
                self._bytes_held += len(chunk)
            work = partial(relay, method, body, media_type == _LINES, self._backends)
            return await self._in_thread(work, request, has_left)
        finally:
            self._bytes_held -= len(body)

    def _check_places(self) -> None:
        if self._places.locked():
            raise errors.BusyError(BUSY)

    def _check_bytes(self, own_bytes: int, more_bytes: int) -> None:
        if own_bytes + more_bytes > MAX_BODY_BYTES:
            raise errors.InputError(TOO_LARGE)
        if self._bytes_held + more_bytes > _MOST_BYTES_HELD:
            raise errors.BusyError(BUSY)

    async def _in_thread(
        self, work: Callable[[], bytes], request: Request, has_left: threading.Event
    ) -> bytes:
        self._check_places()
        async with self._places:
            # After the body, all that can be received is that the caller has left.
            leaving = asyncio.ensure_future(request.receive())
            leaving.add_done_callback(lambda _: has_left.set())
            try:
                return await asyncio.wrap_future(
                    self._threads.submit(contextvars.copy_context().run, work)
                )
            finally:
                leaving.cancel()


async def _next_chunk(chunks: AsyncIterator[bytes]) -> bytes:
    try:
        async with asyncio.timeout(min(calls.seconds_left(), _LONGEST_PAUSE_SECONDS)):
            return await anext(chunks, b"")
    except TimeoutError:
        raise errors.DeadlineError("the request didn't arrive in time") from None
    except ClientDisconnect:
        raise errors.CancelledError("the caller left") from None


def make_app(
    backends: Mapping[str, Connection],
    access: Access,
    most_calls: int,
    phone_links: Callable[[], list[str]],
) -> Starlette:
    answer = _Relay(backends, access, most_calls).answer
    routes = [Route(m.path, partial(answer, m), methods=["POST", "OPTIONS"]) for m in METHODS]
    routes += phone_routes(backends.get("projects"), access, phone_links)
    studio = _Studio(directory=Path(__file__).with_name("studio"), html=True)
    fonts = _Studio(directory=FONT_FOLDER)
    return Starlette(routes=[*routes, Mount("/fonts", fonts), Mount("/", studio)])
