from wirelift.v1 import component_pb2 as _component_pb2
from wirelift.v1 import design_pb2 as _design_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Canvas(_message.Message):
    __slots__ = ("width", "height")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    width: float
    height: float
    def __init__(self, width: _Optional[float] = ..., height: _Optional[float] = ...) -> None: ...

class Pin(_message.Message):
    __slots__ = ("x", "y", "width", "height")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    width: float
    height: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ..., width: _Optional[float] = ..., height: _Optional[float] = ...) -> None: ...

class Node(_message.Message):
    __slots__ = ("id", "type", "text", "icon", "floating", "pin", "children", "repeat", "texts", "icons", "columns", "align")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ICON_FIELD_NUMBER: _ClassVar[int]
    FLOATING_FIELD_NUMBER: _ClassVar[int]
    PIN_FIELD_NUMBER: _ClassVar[int]
    CHILDREN_FIELD_NUMBER: _ClassVar[int]
    REPEAT_FIELD_NUMBER: _ClassVar[int]
    TEXTS_FIELD_NUMBER: _ClassVar[int]
    ICONS_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    ALIGN_FIELD_NUMBER: _ClassVar[int]
    id: str
    type: str
    text: str
    icon: str
    floating: bool
    pin: Pin
    children: _containers.RepeatedCompositeFieldContainer[Node]
    repeat: int
    texts: _containers.RepeatedScalarFieldContainer[str]
    icons: _containers.RepeatedScalarFieldContainer[str]
    columns: int
    align: str
    def __init__(self, id: _Optional[str] = ..., type: _Optional[str] = ..., text: _Optional[str] = ..., icon: _Optional[str] = ..., floating: bool = ..., pin: _Optional[_Union[Pin, _Mapping]] = ..., children: _Optional[_Iterable[_Union[Node, _Mapping]]] = ..., repeat: _Optional[int] = ..., texts: _Optional[_Iterable[str]] = ..., icons: _Optional[_Iterable[str]] = ..., columns: _Optional[int] = ..., align: _Optional[str] = ...) -> None: ...

class Relation(_message.Message):
    __slots__ = ("subject", "predicate", "object")
    SUBJECT_FIELD_NUMBER: _ClassVar[int]
    PREDICATE_FIELD_NUMBER: _ClassVar[int]
    OBJECT_FIELD_NUMBER: _ClassVar[int]
    subject: str
    predicate: str
    object: str
    def __init__(self, subject: _Optional[str] = ..., predicate: _Optional[str] = ..., object: _Optional[str] = ...) -> None: ...

class Graph(_message.Message):
    __slots__ = ("canvas", "components", "relations")
    CANVAS_FIELD_NUMBER: _ClassVar[int]
    COMPONENTS_FIELD_NUMBER: _ClassVar[int]
    RELATIONS_FIELD_NUMBER: _ClassVar[int]
    canvas: Canvas
    components: _containers.RepeatedCompositeFieldContainer[Node]
    relations: _containers.RepeatedCompositeFieldContainer[Relation]
    def __init__(self, canvas: _Optional[_Union[Canvas, _Mapping]] = ..., components: _Optional[_Iterable[_Union[Node, _Mapping]]] = ..., relations: _Optional[_Iterable[_Union[Relation, _Mapping]]] = ...) -> None: ...

class GenerateRequest(_message.Message):
    __slots__ = ("graph", "tree", "design", "mode", "canvas", "count", "seed", "raw")
    GRAPH_FIELD_NUMBER: _ClassVar[int]
    TREE_FIELD_NUMBER: _ClassVar[int]
    DESIGN_FIELD_NUMBER: _ClassVar[int]
    MODE_FIELD_NUMBER: _ClassVar[int]
    CANVAS_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    RAW_FIELD_NUMBER: _ClassVar[int]
    graph: Graph
    tree: _component_pb2.Component
    design: _design_pb2.Design
    mode: str
    canvas: Canvas
    count: int
    seed: int
    raw: bool
    def __init__(self, graph: _Optional[_Union[Graph, _Mapping]] = ..., tree: _Optional[_Union[_component_pb2.Component, _Mapping]] = ..., design: _Optional[_Union[_design_pb2.Design, _Mapping]] = ..., mode: _Optional[str] = ..., canvas: _Optional[_Union[Canvas, _Mapping]] = ..., count: _Optional[int] = ..., seed: _Optional[int] = ..., raw: bool = ...) -> None: ...

class GenerateResponse(_message.Message):
    __slots__ = ("layouts", "seed", "device", "screens")
    LAYOUTS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    DEVICE_FIELD_NUMBER: _ClassVar[int]
    SCREENS_FIELD_NUMBER: _ClassVar[int]
    layouts: _containers.RepeatedCompositeFieldContainer[_component_pb2.Component]
    seed: int
    device: str
    screens: _containers.RepeatedCompositeFieldContainer[_design_pb2.Element]
    def __init__(self, layouts: _Optional[_Iterable[_Union[_component_pb2.Component, _Mapping]]] = ..., seed: _Optional[int] = ..., device: _Optional[str] = ..., screens: _Optional[_Iterable[_Union[_design_pb2.Element, _Mapping]]] = ...) -> None: ...
