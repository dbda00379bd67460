"""Graphs and layouts as protobuf messages, and back."""

from dataclasses import asdict, replace

from wirelift.components.graph import Graph, Node, Pin, Relation
from wirelift.components.tree import Layouts
from wirelift.rpc.messages import component_message, read_component
from wirelift.v1 import layout_pb2


def canvas_message(size_wh: tuple[float, float]) -> layout_pb2.Canvas:
    return layout_pb2.Canvas(width=size_wh[0], height=size_wh[1])


def graph_message(graph: Graph) -> layout_pb2.Graph:
    nodes = (
        layout_pb2.Node(
            id=n.id, type=n.type, text=n.text, icon=n.icon, floating=n.floating, pin=asdict(n.pin)
        )
        for n in graph.components
    )
    return layout_pb2.Graph(
        canvas=canvas_message(graph.canvas),
        components=nodes,
        relations=map(asdict, graph.relations),
    )


def read_graph(message: layout_pb2.Graph) -> Graph:
    nodes = (
        Node(
            n.id,
            n.type,
            n.text,
            n.icon,
            n.floating,
            Pin(**{field.name: value for field, value in n.pin.ListFields()}),
        )
        for n in message.components
    )
    graph = Graph(
        tuple(nodes), tuple(Relation(r.subject, r.predicate, r.object) for r in message.relations)
    )
    return (
        replace(graph, canvas=(message.canvas.width, message.canvas.height))
        if message.HasField("canvas")
        else graph
    )


def layouts_message(layouts: Layouts) -> layout_pb2.GenerateResponse:
    screens = map(component_message, layouts.layouts)
    return layout_pb2.GenerateResponse(layouts=screens, seed=layouts.seed, device=layouts.device)


def read_layouts(message: layout_pb2.GenerateResponse) -> Layouts:
    seed = message.seed if message.HasField("seed") else None
    return Layouts(tuple(map(read_component, message.layouts)), seed, message.device)
