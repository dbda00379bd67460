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

class Point(_message.Message):
    __slots__ = ("x", "y")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ...) -> None: ...

class Size(_message.Message):
    __slots__ = ("width", "height")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    width: float
    height: float
    def __init__(self, width: _Optional[float] = ..., height: _Optional[float] = ...) -> None: ...

class Gradient(_message.Message):
    __slots__ = ("angle", "colors")
    ANGLE_FIELD_NUMBER: _ClassVar[int]
    COLORS_FIELD_NUMBER: _ClassVar[int]
    angle: float
    colors: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, angle: _Optional[float] = ..., colors: _Optional[_Iterable[str]] = ...) -> None: ...

class Shadow(_message.Message):
    __slots__ = ("x", "y", "blur", "spread", "color")
    X_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    BLUR_FIELD_NUMBER: _ClassVar[int]
    SPREAD_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    x: float
    y: float
    blur: float
    spread: float
    color: str
    def __init__(self, x: _Optional[float] = ..., y: _Optional[float] = ..., blur: _Optional[float] = ..., spread: _Optional[float] = ..., color: _Optional[str] = ...) -> None: ...

class Run(_message.Message):
    __slots__ = ("text", "bold", "color", "underline", "strike")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    BOLD_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    UNDERLINE_FIELD_NUMBER: _ClassVar[int]
    STRIKE_FIELD_NUMBER: _ClassVar[int]
    text: str
    bold: bool
    color: str
    underline: bool
    strike: bool
    def __init__(self, text: _Optional[str] = ..., bold: bool = ..., color: _Optional[str] = ..., underline: bool = ..., strike: bool = ...) -> None: ...

class Style(_message.Message):
    __slots__ = ("fill", "stroke", "stroke_width", "radius", "color", "font_size", "bold", "align", "gradient", "shadow", "sides", "font")
    FILL_FIELD_NUMBER: _ClassVar[int]
    STROKE_FIELD_NUMBER: _ClassVar[int]
    STROKE_WIDTH_FIELD_NUMBER: _ClassVar[int]
    RADIUS_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    FONT_SIZE_FIELD_NUMBER: _ClassVar[int]
    BOLD_FIELD_NUMBER: _ClassVar[int]
    ALIGN_FIELD_NUMBER: _ClassVar[int]
    GRADIENT_FIELD_NUMBER: _ClassVar[int]
    SHADOW_FIELD_NUMBER: _ClassVar[int]
    SIDES_FIELD_NUMBER: _ClassVar[int]
    FONT_FIELD_NUMBER: _ClassVar[int]
    fill: str
    stroke: str
    stroke_width: float
    radius: float
    color: str
    font_size: float
    bold: bool
    align: str
    gradient: Gradient
    shadow: Shadow
    sides: _containers.RepeatedScalarFieldContainer[str]
    font: str
    def __init__(self, fill: _Optional[str] = ..., stroke: _Optional[str] = ..., stroke_width: _Optional[float] = ..., radius: _Optional[float] = ..., color: _Optional[str] = ..., font_size: _Optional[float] = ..., bold: bool = ..., align: _Optional[str] = ..., gradient: _Optional[_Union[Gradient, _Mapping]] = ..., shadow: _Optional[_Union[Shadow, _Mapping]] = ..., sides: _Optional[_Iterable[str]] = ..., font: _Optional[str] = ...) -> None: ...

class Shape(_message.Message):
    __slots__ = ("path", "fill", "stroke", "stroke_width", "even_odd", "sharp", "transparency")
    PATH_FIELD_NUMBER: _ClassVar[int]
    FILL_FIELD_NUMBER: _ClassVar[int]
    STROKE_FIELD_NUMBER: _ClassVar[int]
    STROKE_WIDTH_FIELD_NUMBER: _ClassVar[int]
    EVEN_ODD_FIELD_NUMBER: _ClassVar[int]
    SHARP_FIELD_NUMBER: _ClassVar[int]
    TRANSPARENCY_FIELD_NUMBER: _ClassVar[int]
    path: str
    fill: str
    stroke: str
    stroke_width: float
    even_odd: bool
    sharp: bool
    transparency: float
    def __init__(self, path: _Optional[str] = ..., fill: _Optional[str] = ..., stroke: _Optional[str] = ..., stroke_width: _Optional[float] = ..., even_odd: bool = ..., sharp: bool = ..., transparency: _Optional[float] = ...) -> None: ...

class IconMatch(_message.Message):
    __slots__ = ("name", "score", "shapes", "svg")
    NAME_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    SHAPES_FIELD_NUMBER: _ClassVar[int]
    SVG_FIELD_NUMBER: _ClassVar[int]
    name: str
    score: float
    shapes: _containers.RepeatedCompositeFieldContainer[Shape]
    svg: str
    def __init__(self, name: _Optional[str] = ..., score: _Optional[float] = ..., shapes: _Optional[_Iterable[_Union[Shape, _Mapping]]] = ..., svg: _Optional[str] = ...) -> None: ...

class Reading(_message.Message):
    __slots__ = ("text", "score")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    text: str
    score: float
    def __init__(self, text: _Optional[str] = ..., score: _Optional[float] = ...) -> None: ...

class Arrow(_message.Message):
    __slots__ = ("tail", "head")
    TAIL_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    tail: Point
    head: Point
    def __init__(self, tail: _Optional[_Union[Point, _Mapping]] = ..., head: _Optional[_Union[Point, _Mapping]] = ...) -> None: ...

class Component(_message.Message):
    __slots__ = ("id", "type", "box", "score", "children", "text", "icon", "floating", "canvas", "style", "picture", "alternatives", "corners", "checked", "pinned", "density", "name", "link", "readings", "ink", "doubtful", "size", "runs")
    ID_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    CHILDREN_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    ICON_FIELD_NUMBER: _ClassVar[int]
    FLOATING_FIELD_NUMBER: _ClassVar[int]
    CANVAS_FIELD_NUMBER: _ClassVar[int]
    STYLE_FIELD_NUMBER: _ClassVar[int]
    PICTURE_FIELD_NUMBER: _ClassVar[int]
    ALTERNATIVES_FIELD_NUMBER: _ClassVar[int]
    CORNERS_FIELD_NUMBER: _ClassVar[int]
    CHECKED_FIELD_NUMBER: _ClassVar[int]
    PINNED_FIELD_NUMBER: _ClassVar[int]
    DENSITY_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    LINK_FIELD_NUMBER: _ClassVar[int]
    READINGS_FIELD_NUMBER: _ClassVar[int]
    INK_FIELD_NUMBER: _ClassVar[int]
    DOUBTFUL_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    RUNS_FIELD_NUMBER: _ClassVar[int]
    id: str
    type: str
    box: Box
    score: float
    children: _containers.RepeatedCompositeFieldContainer[Component]
    text: str
    icon: str
    floating: bool
    canvas: bool
    style: Style
    picture: bytes
    alternatives: _containers.RepeatedCompositeFieldContainer[IconMatch]
    corners: _containers.RepeatedCompositeFieldContainer[Point]
    checked: bool
    pinned: bool
    density: float
    name: str
    link: str
    readings: _containers.RepeatedCompositeFieldContainer[Reading]
    ink: _containers.RepeatedCompositeFieldContainer[Shape]
    doubtful: bool
    size: Size
    runs: _containers.RepeatedCompositeFieldContainer[Run]
    def __init__(self, id: _Optional[str] = ..., type: _Optional[str] = ..., box: _Optional[_Union[Box, _Mapping]] = ..., score: _Optional[float] = ..., children: _Optional[_Iterable[_Union[Component, _Mapping]]] = ..., text: _Optional[str] = ..., icon: _Optional[str] = ..., floating: bool = ..., canvas: bool = ..., style: _Optional[_Union[Style, _Mapping]] = ..., picture: _Optional[bytes] = ..., alternatives: _Optional[_Iterable[_Union[IconMatch, _Mapping]]] = ..., corners: _Optional[_Iterable[_Union[Point, _Mapping]]] = ..., checked: bool = ..., pinned: bool = ..., density: _Optional[float] = ..., name: _Optional[str] = ..., link: _Optional[str] = ..., readings: _Optional[_Iterable[_Union[Reading, _Mapping]]] = ..., ink: _Optional[_Iterable[_Union[Shape, _Mapping]]] = ..., doubtful: bool = ..., size: _Optional[_Union[Size, _Mapping]] = ..., runs: _Optional[_Iterable[_Union[Run, _Mapping]]] = ...) -> None: ...

class Page(_message.Message):
    __slots__ = ("box", "turn")
    BOX_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    box: Box
    turn: int
    def __init__(self, box: _Optional[_Union[Box, _Mapping]] = ..., turn: _Optional[int] = ...) -> None: ...

class Document(_message.Message):
    __slots__ = ("width", "height", "kind", "screens", "image_name", "turn", "notes", "arrows", "pages")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    SCREENS_FIELD_NUMBER: _ClassVar[int]
    IMAGE_NAME_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    NOTES_FIELD_NUMBER: _ClassVar[int]
    ARROWS_FIELD_NUMBER: _ClassVar[int]
    PAGES_FIELD_NUMBER: _ClassVar[int]
    width: int
    height: int
    kind: str
    screens: _containers.RepeatedCompositeFieldContainer[Component]
    image_name: str
    turn: int
    notes: _containers.RepeatedCompositeFieldContainer[Component]
    arrows: _containers.RepeatedCompositeFieldContainer[Arrow]
    pages: _containers.RepeatedCompositeFieldContainer[Page]
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., kind: _Optional[str] = ..., screens: _Optional[_Iterable[_Union[Component, _Mapping]]] = ..., image_name: _Optional[str] = ..., turn: _Optional[int] = ..., notes: _Optional[_Iterable[_Union[Component, _Mapping]]] = ..., arrows: _Optional[_Iterable[_Union[Arrow, _Mapping]]] = ..., pages: _Optional[_Iterable[_Union[Page, _Mapping]]] = ...) -> None: ...
