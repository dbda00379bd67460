"""The routes for phones: a shared prototype, and the addresses at which to reach this server."""

from collections.abc import Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from wirelift.core.errors import InputError, WireliftError
from wirelift.gateway.access import Access
from wirelift.rpc import calls
from wirelift.rpc.transport import Connection
from wirelift.v1.project_pb2 import GetPrototypeRequest
from wirelift.v1.project_pb2_grpc import ProjectServiceStub

_SECONDS_TO_WRITE = 60
_PRIVATE = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
# The page holds users' words. Sandboxed, it can run nothing, and isn't the studio's origin.
_PROTOTYPE_HEADERS = _PRIVATE | {
    "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; "
    "img-src data:; font-src data:; base-uri 'none'; form-action 'none'",
    "referrer-policy": "no-referrer",
    "x-robots-tag": "noindex",
}


def phone_routes(
    projects: Connection | None, access: Access, links: Callable[[], list[str]]
) -> list[Route]:
    routes = [Route("/phone", partial(_links, access, links))]
    return [*routes, Route("/play/{id}/{key}", partial(_play, projects))] if projects else routes


def _links(access: Access, links: Callable[[], list[str]], request: Request) -> Response:
    """They may hold the token, so no other site's page is allowed to read them."""
    if not access.allows(request):
        error = {"code": "unauthenticated", "message": "send the server's token"}
        return JSONResponse(error, 401, _PRIVATE)
    return JSONResponse({"links": links()}, headers=_PRIVATE)


def _play(projects: Connection, request: Request) -> Response:
    """The path's key stands in for the token."""
    asked = GetPrototypeRequest(play_path="/play/{id}/{key}".format(**request.path_params))
    try:
        with calls.within_call("", _SECONDS_TO_WRITE, lambda: False):
            answer = projects.call(ProjectServiceStub(projects.channel).GetPrototype, asked)
    except InputError as error:
        return PlainTextResponse(f"{error}.".capitalize(), 404, _PRIVATE)
    except WireliftError:  # its message may name our own addresses
        return PlainTextResponse("The prototype can't be shown now. Try again.", 503, _PRIVATE)
    return HTMLResponse(answer.html, headers=_PROTOTYPE_HEADERS)
