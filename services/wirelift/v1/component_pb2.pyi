from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Box(_message.Message):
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

class Component(_message.Message):
    __slots__ = ("id", "type", "box", "score", "children", "text", "icon", "floating", "canvas")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    CHILDREN_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ICON_FIELD_NUMBER: _ClassVar[int]
    FLOATING_FIELD_NUMBER: _ClassVar[int]
    CANVAS_FIELD_NUMBER: _ClassVar[int]
    id: str
    type: str
    box: Box
    score: float
    children: _containers.RepeatedCompositeFieldContainer[Component]
    text: str
    icon: str
    floating: bool
    canvas: bool
    def __init__(self, id: _Optional[str] = ..., type: _Optional[str] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., score: _Optional[float] = ..., children: _Optional[_Iterable[_Union[Component, _Mapping]]] = ..., text: _Optional[str] = ..., icon: _Optional[str] = ..., floating: bool = ..., canvas: bool = ...) -> None: ...

class Document(_message.Message):
    __slots__ = ("width", "height", "kind", "screens")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SCREENS_FIELD_NUMBER: _ClassVar[int]
    width: int
    height: int
    kind: str
    screens: _containers.RepeatedCompositeFieldContainer[Component]
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., kind: _Optional[str] = ..., screens: _Optional[_Iterable[_Union[Component, _Mapping]]] = ...) -> None: ...
