"""Layouts from another process's LayoutService."""

from wirelift.core.graph import Graph
from wirelift.core.options import GenerateOptions
from wirelift.core.tree import Component, Layouts
from wirelift.rpc.endpoint import Endpoint
from wirelift.rpc.layout_messages import canvas_message, graph_message, read_layouts
from wirelift.rpc.messages import component_message
from wirelift.rpc.transport import Connection
from wirelift.v1 import layout_pb2, layout_pb2_grpc


class RemoteLayout:
    def __init__(self, endpoint: Endpoint) -> None:
        self._connection = Connection(endpoint)
        self._stub = layout_pb2_grpc.LayoutServiceStub(self._connection.channel)

    def is_ready(self) -> bool:
        return self._connection.is_healthy("wirelift.v1.LayoutService")

    def generate(self, source: Graph | Component, options: GenerateOptions) -> Layouts:
        request = layout_pb2.GenerateRequest(
            graph=graph_message(source) if isinstance(source, Graph) else None,
            tree=component_message(source) if isinstance(source, Component) else None,
            mode=options.mode,
            canvas=canvas_message(options.canvas) if options.canvas else None,
            count=options.count,
            seed=options.seed,
            raw=options.raw,
        )
        return read_layouts(self._connection.ask(self._stub.Generate, request))
