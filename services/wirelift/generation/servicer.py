"""LayoutService."""

import grpc

from wirelift.core.errors import InputError
from wirelift.core.options import DEFAULT_COUNT, VARY, GenerateOptions
from wirelift.generation.pipeline import LocalLayout
from wirelift.rpc.design_messages import element_messages, read_design
from wirelift.rpc.layout_messages import layouts_message, read_graph
from wirelift.rpc.messages import read_component
from wirelift.v1 import layout_pb2, layout_pb2_grpc


class LayoutServicer(layout_pb2_grpc.LayoutServiceServicer):
    name = layout_pb2.DESCRIPTOR.services_by_name["LayoutService"].full_name

    def __init__(self, layout: LocalLayout) -> None:
        self._layout = layout

    def attach(self, server: grpc.Server) -> None:
        layout_pb2_grpc.add_LayoutServiceServicer_to_server(self, server)

    def Generate(
        self, request: layout_pb2.GenerateRequest, _: grpc.ServicerContext
    ) -> layout_pb2.GenerateResponse:
        if request.WhichOneof("source") is None:
            raise InputError("the request has no graph, tree or design")
        options = GenerateOptions(
            count=request.count if request.HasField("count") else DEFAULT_COUNT,
            seed=request.seed if request.HasField("seed") else None,
            raw=request.raw,
            mode=request.mode or VARY,
            canvas=(request.canvas.width, request.canvas.height)
            if request.HasField("canvas")
            else None,
        )
        if request.HasField("design"):
            design = read_design(request.design, needs_pictures=False)
            screens, seed = self._layout.rearrange(design, options)
            return layout_pb2.GenerateResponse(screens=element_messages(screens), seed=seed)
        source = (
            read_graph(request.graph) if request.HasField("graph") else read_component(request.tree)
        )
        layouts = self._layout.generate(source, options)
        return layouts_message(layouts)
