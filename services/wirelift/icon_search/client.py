"""Icons from another process's IconService."""

from collections.abc import Collection, Sequence

from wirelift.core.artwork import Artwork
from wirelift.core.options import IconQuery
from wirelift.core.tree import IconMatches
from wirelift.rpc.endpoint import Endpoint
from wirelift.rpc.messages import read_match
from wirelift.rpc.transport import Connection
from wirelift.v1 import component_pb2, icon_pb2, icon_pb2_grpc


class RemoteIcons:
    def __init__(self, endpoint: Endpoint) -> None:
        self._connection = Connection(endpoint)
        self._stub = icon_pb2_grpc.IconServiceStub(self._connection.channel)

    def is_ready(self) -> bool:
        return self._connection.is_healthy("wirelift.v1.IconService")

    def find(self, queries: Sequence[IconQuery], count: int) -> list[IconMatches]:
        request = icon_pb2.FindIconsRequest(queries=map(_query_message, queries), count=count)
        return [
            IconMatches(tuple(map(read_match, result.matches)), result.sure)
            for result in self._connection.ask(self._stub.FindIcons, request).results
        ]

    def get(self, names: Collection[str]) -> dict[str, Artwork]:
        request = icon_pb2.GetIconsRequest(names=names)
        icons = self._connection.ask(self._stub.GetIcons, request).icons
        return {icon.name: read_match(icon).shapes for icon in icons}


def _query_message(query: IconQuery) -> icon_pb2.IconQuery:
    strokes = (
        icon_pb2.Stroke(points=[component_pb2.Point(x=x, y=y) for x, y in stroke])
        for stroke in query.strokes
    )
    return icon_pb2.IconQuery(
        image=query.image,
        strokes=strokes,
        words=query.words,
        in_interface=query.in_interface,
        in_wireframe=query.in_wireframe,
    )
