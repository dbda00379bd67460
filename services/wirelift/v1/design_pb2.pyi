from wirelift.v1 import component_pb2 as _component_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Edges(_message.Message):
    __slots__ = ("top", "right", "bottom", "left")
    TOP_FIELD_NUMBER: _ClassVar[int]
    RIGHT_FIELD_NUMBER: _ClassVar[int]
    BOTTOM_FIELD_NUMBER: _ClassVar[int]
    LEFT_FIELD_NUMBER: _ClassVar[int]
    top: float
    right: float
    bottom: float
    left: float
    def __init__(self, top: _Optional[float] = ..., right: _Optional[float] = ..., bottom: _Optional[float] = ..., left: _Optional[float] = ...) -> None: ...

class Sizing(_message.Message):
    __slots__ = ("mode", "value", "least", "most")
    MODE_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    LEAST_FIELD_NUMBER: _ClassVar[int]
    MOST_FIELD_NUMBER: _ClassVar[int]
    mode: str
    value: float
    least: float
    most: float
    def __init__(self, mode: _Optional[str] = ..., value: _Optional[float] = ..., least: _Optional[float] = ..., most: _Optional[float] = ...) -> None: ...

class Stack(_message.Message):
    __slots__ = ("direction", "gap", "line_gap", "padding", "justify", "align", "wrap", "columns", "least_column")
    DIRECTION_FIELD_NUMBER: _ClassVar[int]
    GAP_FIELD_NUMBER: _ClassVar[int]
    LINE_GAP_FIELD_NUMBER: _ClassVar[int]
    PADDING_FIELD_NUMBER: _ClassVar[int]
    JUSTIFY_FIELD_NUMBER: _ClassVar[int]
    ALIGN_FIELD_NUMBER: _ClassVar[int]
    WRAP_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    LEAST_COLUMN_FIELD_NUMBER: _ClassVar[int]
    direction: str
    gap: float
    line_gap: float
    padding: Edges
    justify: str
    align: str
    wrap: bool
    columns: int
    least_column: float
    def __init__(self, direction: _Optional[str] = ..., gap: _Optional[float] = ..., line_gap: _Optional[float] = ..., padding: _Optional[_Union[Edges, _Mapping]] = ..., justify: _Optional[str] = ..., align: _Optional[str] = ..., wrap: bool = ..., columns: _Optional[int] = ..., least_column: _Optional[float] = ...) -> None: ...

class Anchor(_message.Message):
    __slots__ = ("across", "down", "behind")
    ACROSS_FIELD_NUMBER: _ClassVar[int]
    DOWN_FIELD_NUMBER: _ClassVar[int]
    BEHIND_FIELD_NUMBER: _ClassVar[int]
    across: str
    down: str
    behind: bool
    def __init__(self, across: _Optional[str] = ..., down: _Optional[str] = ..., behind: bool = ...) -> None: ...

class Surface(_message.Message):
    __slots__ = ("fill", "stroke", "stroke_width", "radius", "sides", "gradient", "shadow")
    FILL_FIELD_NUMBER: _ClassVar[int]
    STROKE_FIELD_NUMBER: _ClassVar[int]
    STROKE_WIDTH_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    SIDES_FIELD_NUMBER: _ClassVar[int]
    GRADIENT_FIELD_NUMBER: _ClassVar[int]
    SHADOW_FIELD_NUMBER: _ClassVar[int]
    fill: str
    stroke: str
    stroke_width: float
    radius: float
    sides: _containers.RepeatedScalarFieldContainer[str]
    gradient: _component_pb2.Gradient
    shadow: _component_pb2.Shadow
    def __init__(self, fill: _Optional[str] = ..., stroke: _Optional[str] = ..., stroke_width: _Optional[float] = ..., radius: _Optional[float] = ..., sides: _Optional[_Iterable[str]] = ..., gradient: _Optional[_Union[_component_pb2.Gradient, _Mapping]] = ..., shadow: _Optional[_Union[_component_pb2.Shadow, _Mapping]] = ...) -> None: ...

class Element(_message.Message):
    __slots__ = ("id", "type", "width", "height", "margin", "stack", "children", "surface", "text", "text_style", "text_align", "one_line", "color", "icon", "picture", "ratio", "ink", "anchor", "dock", "repeat", "emphasis", "labels", "link", "name", "checked", "doubtful", "filler", "runs")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    MARGIN_FIELD_NUMBER: _ClassVar[int]
    STACK_FIELD_NUMBER: _ClassVar[int]
    CHILDREN_FIELD_NUMBER: _ClassVar[int]
    SURFACE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    TEXT_STYLE_FIELD_NUMBER: _ClassVar[int]
    TEXT_ALIGN_FIELD_NUMBER: _ClassVar[int]
    ONE_LINE_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    ICON_FIELD_NUMBER: _ClassVar[int]
    PICTURE_FIELD_NUMBER: _ClassVar[int]
    RATIO_FIELD_NUMBER: _ClassVar[int]
    INK_FIELD_NUMBER: _ClassVar[int]
    ANCHOR_FIELD_NUMBER: _ClassVar[int]
    DOCK_FIELD_NUMBER: _ClassVar[int]
    REPEAT_FIELD_NUMBER: _ClassVar[int]
    EMPHASIS_FIELD_NUMBER: _ClassVar[int]
    LABELS_FIELD_NUMBER: _ClassVar[int]
    LINK_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    CHECKED_FIELD_NUMBER: _ClassVar[int]
    DOUBTFUL_FIELD_NUMBER: _ClassVar[int]
    FILLER_FIELD_NUMBER: _ClassVar[int]
    RUNS_FIELD_NUMBER: _ClassVar[int]
    id: str
    type: str
    width: Sizing
    height: Sizing
    margin: Edges
    stack: Stack
    children: _containers.RepeatedCompositeFieldContainer[Element]
    surface: Surface
    text: str
    text_style: str
    text_align: str
    one_line: bool
    color: str
    icon: str
    picture: str
    ratio: float
    ink: _containers.RepeatedCompositeFieldContainer[_component_pb2.Shape]
    anchor: Anchor
    dock: str
    repeat: str
    emphasis: str
    labels: str
    link: str
    name: str
    checked: bool
    doubtful: bool
    filler: bool
    runs: _containers.RepeatedCompositeFieldContainer[_component_pb2.Run]
    def __init__(self, id: _Optional[str] = ..., type: _Optional[str] = ..., width: _Optional[_Union[Sizing, _Mapping]] = ..., height: _Optional[_Union[Sizing, _Mapping]] = ..., margin: _Optional[_Union[Edges, _Mapping]] = ..., stack: _Optional[_Union[Stack, _Mapping]] = ..., children: _Optional[_Iterable[_Union[Element, _Mapping]]] = ..., surface: _Optional[_Union[Surface, _Mapping]] = ..., text: _Optional[str] = ..., text_style: _Optional[str] = ..., text_align: _Optional[str] = ..., one_line: bool = ..., color: _Optional[str] = ..., icon: _Optional[str] = ..., picture: _Optional[str] = ..., ratio: _Optional[float] = ..., ink: _Optional[_Iterable[_Union[_component_pb2.Shape, _Mapping]]] = ..., anchor: _Optional[_Union[Anchor, _Mapping]] = ..., dock: _Optional[str] = ..., repeat: _Optional[str] = ..., emphasis: _Optional[str] = ..., labels: _Optional[str] = ..., link: _Optional[str] = ..., name: _Optional[str] = ..., checked: bool = ..., doubtful: bool = ..., filler: bool = ..., runs: _Optional[_Iterable[_Union[_component_pb2.Run, _Mapping]]] = ...) -> None: ...

class NamedColor(_message.Message):
    __slots__ = ("name", "value")
    NAME_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    name: str
    value: str
    def __init__(self, name: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...

class TextStyle(_message.Message):
    __slots__ = ("name", "size", "line_height", "bold", "font")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    LINE_HEIGHT_FIELD_NUMBER: _ClassVar[int]
    BOLD_FIELD_NUMBER: _ClassVar[int]
    FONT_FIELD_NUMBER: _ClassVar[int]
    name: str
    size: float
    line_height: float
    bold: bool
    font: str
    def __init__(self, name: _Optional[str] = ..., size: _Optional[float] = ..., line_height: _Optional[float] = ..., bold: bool = ..., font: _Optional[str] = ...) -> None: ...

class NamedIcon(_message.Message):
    __slots__ = ("name", "shapes")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SHAPES_FIELD_NUMBER: _ClassVar[int]
    name: str
    shapes: _containers.RepeatedCompositeFieldContainer[_component_pb2.Shape]
    def __init__(self, name: _Optional[str] = ..., shapes: _Optional[_Iterable[_Union[_component_pb2.Shape, _Mapping]]] = ...) -> None: ...

class Picture(_message.Message):
    __slots__ = ("hash", "content")
    HASH_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    hash: str
    content: bytes
    def __init__(self, hash: _Optional[str] = ..., content: _Optional[bytes] = ...) -> None: ...

class Note(_message.Message):
    __slots__ = ("id", "text", "screen", "ink")
    ID_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SCREEN_FIELD_NUMBER: _ClassVar[int]
    INK_FIELD_NUMBER: _ClassVar[int]
    id: str
    text: str
    screen: str
    ink: _containers.RepeatedCompositeFieldContainer[_component_pb2.Shape]
    def __init__(self, id: _Optional[str] = ..., text: _Optional[str] = ..., screen: _Optional[str] = ..., ink: _Optional[_Iterable[_Union[_component_pb2.Shape, _Mapping]]] = ...) -> None: ...

class Theme(_message.Message):
    __slots__ = ("name", "accent")
    NAME_FIELD_NUMBER: _ClassVar[int]
    ACCENT_FIELD_NUMBER: _ClassVar[int]
    name: str
    accent: str
    def __init__(self, name: _Optional[str] = ..., accent: _Optional[str] = ...) -> None: ...

class Design(_message.Message):
    __slots__ = ("format", "name", "screens", "colors", "text_styles", "icons", "pictures", "notes")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCREENS_FIELD_NUMBER: _ClassVar[int]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    TEXT_STYLES_FIELD_NUMBER: _ClassVar[int]
    ICONS_FIELD_NUMBER: _ClassVar[int]
    PICTURES_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    format: int
    name: str
    screens: _containers.RepeatedCompositeFieldContainer[Element]
    colors: _containers.RepeatedCompositeFieldContainer[NamedColor]
    text_styles: _containers.RepeatedCompositeFieldContainer[TextStyle]
    icons: _containers.RepeatedCompositeFieldContainer[NamedIcon]
    pictures: _containers.RepeatedCompositeFieldContainer[Picture]
    notes: _containers.RepeatedCompositeFieldContainer[Note]
    def __init__(self, format: _Optional[int] = ..., name: _Optional[str] = ..., screens: _Optional[_Iterable[_Union[Element, _Mapping]]] = ..., colors: _Optional[_Iterable[_Union[NamedColor, _Mapping]]] = ..., text_styles: _Optional[_Iterable[_Union[TextStyle, _Mapping]]] = ..., icons: _Optional[_Iterable[_Union[NamedIcon, _Mapping]]] = ..., pictures: _Optional[_Iterable[_Union[Picture, _Mapping]]] = ..., notes: _Optional[_Iterable[_Union[Note, _Mapping]]] = ...) -> None: ...
