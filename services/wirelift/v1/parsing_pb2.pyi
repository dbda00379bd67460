from wirelift.v1 import component_pb2 as _component_pb2
from wirelift.v1 import design_pb2 as _design_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class ParseOptions(_message.Message):
    __slots__ = ("min_score", "kind", "no_text", "tidy", "turn", "frames")
    MIN_SCORE_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    NO_TEXT_FIELD_NUMBER: _ClassVar[int]
    TIDY_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    min_score: float
    kind: str
    no_text: bool
    tidy: bool
    turn: int
    frames: _containers.RepeatedCompositeFieldContainer[_component_pb2.Box]
    def __init__(self, min_score: _Optional[float] = ..., kind: _Optional[str] = ..., no_text: bool = ..., tidy: bool = ..., turn: _Optional[int] = ..., frames: _Optional[_Iterable[_Union[_component_pb2.Box, _Mapping]]] = ...) -> None: ...

class File(_message.Message):
    __slots__ = ("content", "media_type", "suffix")
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    MEDIA_TYPE_FIELD_NUMBER: _ClassVar[int]
    SUFFIX_FIELD_NUMBER: _ClassVar[int]
    content: bytes
    media_type: str
    suffix: str
    def __init__(self, content: _Optional[bytes] = ..., media_type: _Optional[str] = ..., suffix: _Optional[str] = ...) -> None: ...

class ParseRequest(_message.Message):
    __slots__ = ("image", "options", "format", "image_name", "theme")
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    IMAGE_NAME_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    image: bytes
    options: ParseOptions
    format: str
    image_name: str
    theme: _design_pb2.Theme
    def __init__(self, image: _Optional[bytes] = ..., options: _Optional[_Union[ParseOptions, _Mapping]] = ..., format: _Optional[str] = ..., image_name: _Optional[str] = ..., theme: _Optional[_Union[_design_pb2.Theme, _Mapping]] = ...) -> None: ...

class ParseResponse(_message.Message):
    __slots__ = ("document", "file")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    document: _component_pb2.Document
    file: File
    def __init__(self, document: _Optional[_Union[_component_pb2.Document, _Mapping]] = ..., file: _Optional[_Union[File, _Mapping]] = ...) -> None: ...

class ExportRequest(_message.Message):
    __slots__ = ("document", "layouts", "format", "tidy", "design", "theme")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    LAYOUTS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    TIDY_FIELD_NUMBER: _ClassVar[int]
    DESIGN_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    document: _component_pb2.Document
    layouts: _containers.RepeatedCompositeFieldContainer[_component_pb2.Component]
    format: str
    tidy: bool
    design: _design_pb2.Design
    theme: _design_pb2.Theme
    def __init__(self, document: _Optional[_Union[_component_pb2.Document, _Mapping]] = ..., layouts: _Optional[_Iterable[_Union[_component_pb2.Component, _Mapping]]] = ..., format: _Optional[str] = ..., tidy: bool = ..., design: _Optional[_Union[_design_pb2.Design, _Mapping]] = ..., theme: _Optional[_Union[_design_pb2.Theme, _Mapping]] = ...) -> None: ...

class ExportResponse(_message.Message):
    __slots__ = ("file",)
    FILE_FIELD_NUMBER: _ClassVar[int]
    file: File
    def __init__(self, file: _Optional[_Union[File, _Mapping]] = ...) -> None: ...

class PreviewRequest(_message.Message):
    __slots__ = ("image", "page")
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    PAGE_FIELD_NUMBER: _ClassVar[int]
    image: bytes
    page: int
    def __init__(self, image: _Optional[bytes] = ..., page: _Optional[int] = ...) -> None: ...

class PreviewResponse(_message.Message):
    __slots__ = ("file",)
    FILE_FIELD_NUMBER: _ClassVar[int]
    file: File
    def __init__(self, file: _Optional[_Union[File, _Mapping]] = ...) -> None: ...
