from wirelift.v1 import component_pb2 as _component_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class DetectRequest(_message.Message):
    __slots__ = ("image", "min_score", "kind", "details", "turn", "frames")
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    DETAILS_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    image: bytes
    min_score: float
    kind: str
    details: bool
    turn: int
    frames: _containers.RepeatedCompositeFieldContainer[_component_pb2.Box]
    def __init__(self, image: _Optional[bytes] = ..., min_score: _Optional[float] = ..., kind: _Optional[str] = ..., details: bool = ..., turn: _Optional[int] = ..., frames: _Optional[_Iterable[_Union[_component_pb2.Box, _Mapping]]] = ...) -> None: ...

class DetectResponse(_message.Message):
    __slots__ = ("document",)
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    document: _component_pb2.Document
    def __init__(self, document: _Optional[_Union[_component_pb2.Document, _Mapping]] = ...) -> None: ...
