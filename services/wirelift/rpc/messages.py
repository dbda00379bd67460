"""The tree as protobuf messages, and back."""

from wirelift.components.tree import Box, Component, Document
from wirelift.v1 import component_pb2


def component_message(component: Component) -> component_pb2.Component:
    box = component.box
    return component_pb2.Component(
        id=component.id,
        type=component.type,
        box=component_pb2.Box(x=box.x, y=box.y, width=box.width, height=box.height),
        score=component.score,
        children=map(component_message, component.children),
        text=component.text,
        icon=component.icon,
        floating=component.floating,
        canvas=component.canvas,
    )


def read_component(message: component_pb2.Component) -> Component:
    box = message.box
    return Component(
        id=message.id,
        type=message.type,
        box=Box(box.x, box.y, box.width, box.height),
        score=message.score if message.HasField("score") else None,
        children=tuple(map(read_component, message.children)),
        text=message.text,
        icon=message.icon,
        floating=message.floating,
        canvas=message.canvas,
    )


def document_message(document: Document) -> component_pb2.Document:
    screens = map(component_message, document.screens)
    return component_pb2.Document(
        width=document.width, height=document.height, kind=document.kind, screens=screens
    )


def read_document(message: component_pb2.Document) -> Document:
    screens = tuple(map(read_component, message.screens))
    return Document(message.width, message.height, message.kind, screens)
