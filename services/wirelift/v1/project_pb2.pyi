import datetime

from google.protobuf import timestamp_pb2 as _timestamp_pb2
from wirelift.v1 import component_pb2 as _component_pb2
from wirelift.v1 import design_pb2 as _design_pb2
from wirelift.v1 import parsing_pb2 as _parsing_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Project(_message.Message):
    __slots__ = ("id", "name", "revision", "create_time", "update_time", "deleted", "screen_count", "play_path", "doubtful_count", "first_screen")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    UPDATE_TIME_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    SCREEN_COUNT_FIELD_NUMBER: _ClassVar[int]
    PLAY_PATH_FIELD_NUMBER: _ClassVar[int]
    DOUBTFUL_COUNT_FIELD_NUMBER: _ClassVar[int]
    FIRST_SCREEN_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    revision: int
    create_time: _timestamp_pb2.Timestamp
    update_time: _timestamp_pb2.Timestamp
    deleted: bool
    screen_count: int
    play_path: str
    doubtful_count: int
    first_screen: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., revision: _Optional[int] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., update_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ..., deleted: bool = ..., screen_count: _Optional[int] = ..., play_path: _Optional[str] = ..., doubtful_count: _Optional[int] = ..., first_screen: _Optional[str] = ...) -> None: ...

class TreeNode(_message.Message):
    __slots__ = ("element", "parent", "order", "box")
    ELEMENT_FIELD_NUMBER: _ClassVar[int]
    PARENT_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    element: _design_pb2.Element
    parent: str
    order: float
    box: _component_pb2.Box
    def __init__(self, element: _Optional[_Union[_design_pb2.Element, _Mapping]] = ..., parent: _Optional[str] = ..., order: _Optional[float] = ..., box: _Optional[_Union[_component_pb2.Box, _Mapping]] = ...) -> None: ...

class Frame(_message.Message):
    __slots__ = ("screen", "box")
    SCREEN_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    screen: str
    box: _component_pb2.Box
    def __init__(self, screen: _Optional[str] = ..., box: _Optional[_Union[_component_pb2.Box, _Mapping]] = ...) -> None: ...

class Original(_message.Message):
    __slots__ = ("id", "name", "file_hash", "document_hash", "kind", "turn", "width", "height", "frames", "order")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    FILE_HASH_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_HASH_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    ORDER_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    file_hash: str
    document_hash: str
    kind: str
    turn: int
    width: int
    height: int
    frames: _containers.RepeatedCompositeFieldContainer[Frame]
    order: float
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., file_hash: _Optional[str] = ..., document_hash: _Optional[str] = ..., kind: _Optional[str] = ..., turn: _Optional[int] = ..., width: _Optional[int] = ..., height: _Optional[int] = ..., frames: _Optional[_Iterable[_Union[Frame, _Mapping]]] = ..., order: _Optional[float] = ...) -> None: ...

class Conflict(_message.Message):
    __slots__ = ("id", "description", "lost", "create_time")
    ID_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    LOST_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    id: str
    description: str
    lost: _containers.RepeatedCompositeFieldContainer[Record]
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, id: _Optional[str] = ..., description: _Optional[str] = ..., lost: _Optional[_Iterable[_Union[Record, _Mapping]]] = ..., create_time: _Optional[_Union[datetime.datetime, _timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Record(_message.Message):
    __slots__ = ("key", "node", "color", "text_style", "icon", "note", "original", "conflict", "theme")
    KEY_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    COLOR_FIELD_NUMBER: _ClassVar[int]
    TEXT_STYLE_FIELD_NUMBER: _ClassVar[int]
    ICON_FIELD_NUMBER: _ClassVar[int]
    NOTE_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_FIELD_NUMBER: _ClassVar[int]
    CONFLICT_FIELD_NUMBER: _ClassVar[int]
    THEME_FIELD_NUMBER: _ClassVar[int]
    key: str
    node: TreeNode
    color: _design_pb2.NamedColor
    text_style: _design_pb2.TextStyle
    icon: _design_pb2.NamedIcon
    note: _design_pb2.Note
    original: Original
    conflict: Conflict
    theme: _design_pb2.Theme
    def __init__(self, key: _Optional[str] = ..., node: _Optional[_Union[TreeNode, _Mapping]] = ..., color: _Optional[_Union[_design_pb2.NamedColor, _Mapping]] = ..., text_style: _Optional[_Union[_design_pb2.TextStyle, _Mapping]] = ..., icon: _Optional[_Union[_design_pb2.NamedIcon, _Mapping]] = ..., note: _Optional[_Union[_design_pb2.Note, _Mapping]] = ..., original: _Optional[_Union[Original, _Mapping]] = ..., conflict: _Optional[_Union[Conflict, _Mapping]] = ..., theme: _Optional[_Union[_design_pb2.Theme, _Mapping]] = ...) -> None: ...

class Change(_message.Message):
    __slots__ = ("before", "after")
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    before: Record
    after: Record
    def __init__(self, before: _Optional[_Union[Record, _Mapping]] = ..., after: _Optional[_Union[Record, _Mapping]] = ...) -> None: ...

class Update(_message.Message):
    __slots__ = ("project", "records", "removed", "whole")
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    WHOLE_FIELD_NUMBER: _ClassVar[int]
    project: Project
    records: _containers.RepeatedCompositeFieldContainer[Record]
    removed: _containers.RepeatedScalarFieldContainer[str]
    whole: bool
    def __init__(self, project: _Optional[_Union[Project, _Mapping]] = ..., records: _Optional[_Iterable[_Union[Record, _Mapping]]] = ..., removed: _Optional[_Iterable[str]] = ..., whole: bool = ...) -> None: ...

class CreateProjectRequest(_message.Message):
    __slots__ = ("project_id", "name")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    name: str
    def __init__(self, project_id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class CreateProjectResponse(_message.Message):
    __slots__ = ("update",)
    UPDATE_FIELD_NUMBER: _ClassVar[int]
    update: Update
    def __init__(self, update: _Optional[_Union[Update, _Mapping]] = ...) -> None: ...

class ListProjectsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "deleted")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    deleted: bool
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., deleted: bool = ...) -> None: ...

class ListProjectsResponse(_message.Message):
    __slots__ = ("projects", "next_page_token")
    PROJECTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    projects: _containers.RepeatedCompositeFieldContainer[Project]
    next_page_token: str
    def __init__(self, projects: _Optional[_Iterable[_Union[Project, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class GetProjectRequest(_message.Message):
    __slots__ = ("project_id", "revision")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    revision: int
    def __init__(self, project_id: _Optional[str] = ..., revision: _Optional[int] = ...) -> None: ...

class GetProjectResponse(_message.Message):
    __slots__ = ("update",)
    UPDATE_FIELD_NUMBER: _ClassVar[int]
    update: Update
    def __init__(self, update: _Optional[_Union[Update, _Mapping]] = ...) -> None: ...

class SaveProjectRequest(_message.Message):
    __slots__ = ("project_id", "revision", "request_id", "changes", "pictures")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    PICTURES_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    revision: int
    request_id: str
    changes: _containers.RepeatedCompositeFieldContainer[Change]
    pictures: _containers.RepeatedCompositeFieldContainer[_design_pb2.Picture]
    def __init__(self, project_id: _Optional[str] = ..., revision: _Optional[int] = ..., request_id: _Optional[str] = ..., changes: _Optional[_Iterable[_Union[Change, _Mapping]]] = ..., pictures: _Optional[_Iterable[_Union[_design_pb2.Picture, _Mapping]]] = ...) -> None: ...

class SaveProjectResponse(_message.Message):
    __slots__ = ("update",)
    UPDATE_FIELD_NUMBER: _ClassVar[int]
    update: Update
    def __init__(self, update: _Optional[_Union[Update, _Mapping]] = ...) -> None: ...

class AddImageRequest(_message.Message):
    __slots__ = ("project_id", "revision", "request_id", "image", "name", "options", "document")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    revision: int
    request_id: str
    image: bytes
    name: str
    options: _parsing_pb2.ParseOptions
    document: _component_pb2.Document
    def __init__(self, project_id: _Optional[str] = ..., revision: _Optional[int] = ..., request_id: _Optional[str] = ..., image: _Optional[bytes] = ..., name: _Optional[str] = ..., options: _Optional[_Union[_parsing_pb2.ParseOptions, _Mapping]] = ..., document: _Optional[_Union[_component_pb2.Document, _Mapping]] = ...) -> None: ...

class AddImageResponse(_message.Message):
    __slots__ = ("update", "original")
    UPDATE_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_FIELD_NUMBER: _ClassVar[int]
    update: Update
    original: Original
    def __init__(self, update: _Optional[_Union[Update, _Mapping]] = ..., original: _Optional[_Union[Original, _Mapping]] = ...) -> None: ...

class AddScreensRequest(_message.Message):
    __slots__ = ("project_id", "revision", "request_id", "layouts", "design")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    LAYOUTS_FIELD_NUMBER: _ClassVar[int]
    DESIGN_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    revision: int
    request_id: str
    layouts: _containers.RepeatedCompositeFieldContainer[_component_pb2.Component]
    design: _design_pb2.Design
    def __init__(self, project_id: _Optional[str] = ..., revision: _Optional[int] = ..., request_id: _Optional[str] = ..., layouts: _Optional[_Iterable[_Union[_component_pb2.Component, _Mapping]]] = ..., design: _Optional[_Union[_design_pb2.Design, _Mapping]] = ...) -> None: ...

class AddScreensResponse(_message.Message):
    __slots__ = ("update", "screens")
    UPDATE_FIELD_NUMBER: _ClassVar[int]
    SCREENS_FIELD_NUMBER: _ClassVar[int]
    update: Update
    screens: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, update: _Optional[_Union[Update, _Mapping]] = ..., screens: _Optional[_Iterable[str]] = ...) -> None: ...

class AddBrowserWorkRequest(_message.Message):
    __slots__ = ("project_id", "revision", "request_id", "work", "image")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    WORK_FIELD_NUMBER: _ClassVar[int]
    IMAGE_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    revision: int
    request_id: str
    work: str
    image: bytes
    def __init__(self, project_id: _Optional[str] = ..., revision: _Optional[int] = ..., request_id: _Optional[str] = ..., work: _Optional[str] = ..., image: _Optional[bytes] = ...) -> None: ...

class AddBrowserWorkResponse(_message.Message):
    __slots__ = ("update", "screens")
    UPDATE_FIELD_NUMBER: _ClassVar[int]
    SCREENS_FIELD_NUMBER: _ClassVar[int]
    update: Update
    screens: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, update: _Optional[_Union[Update, _Mapping]] = ..., screens: _Optional[_Iterable[str]] = ...) -> None: ...

class Frames(_message.Message):
    __slots__ = ("frames",)
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    frames: _containers.RepeatedCompositeFieldContainer[Frame]
    def __init__(self, frames: _Optional[_Iterable[_Union[Frame, _Mapping]]] = ...) -> None: ...

class ReparseOriginalRequest(_message.Message):
    __slots__ = ("project_id", "revision", "request_id", "original_id", "turn", "frames", "kind")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_ID_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    FRAMES_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    revision: int
    request_id: str
    original_id: str
    turn: int
    frames: Frames
    kind: str
    def __init__(self, project_id: _Optional[str] = ..., revision: _Optional[int] = ..., request_id: _Optional[str] = ..., original_id: _Optional[str] = ..., turn: _Optional[int] = ..., frames: _Optional[_Union[Frames, _Mapping]] = ..., kind: _Optional[str] = ...) -> None: ...

class ReparseOriginalResponse(_message.Message):
    __slots__ = ("update", "original")
    UPDATE_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_FIELD_NUMBER: _ClassVar[int]
    update: Update
    original: Original
    def __init__(self, update: _Optional[_Union[Update, _Mapping]] = ..., original: _Optional[_Union[Original, _Mapping]] = ...) -> None: ...

class GetOriginalRequest(_message.Message):
    __slots__ = ("project_id", "original_id", "as_file")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_ID_FIELD_NUMBER: _ClassVar[int]
    AS_FILE_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    original_id: str
    as_file: bool
    def __init__(self, project_id: _Optional[str] = ..., original_id: _Optional[str] = ..., as_file: bool = ...) -> None: ...

class GetOriginalResponse(_message.Message):
    __slots__ = ("document", "preview", "file")
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    PREVIEW_FIELD_NUMBER: _ClassVar[int]
    FILE_FIELD_NUMBER: _ClassVar[int]
    document: _component_pb2.Document
    preview: _parsing_pb2.File
    file: bytes
    def __init__(self, document: _Optional[_Union[_component_pb2.Document, _Mapping]] = ..., preview: _Optional[_Union[_parsing_pb2.File, _Mapping]] = ..., file: _Optional[bytes] = ...) -> None: ...

class GetPicturesRequest(_message.Message):
    __slots__ = ("project_id", "hashes")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    HASHES_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    hashes: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, project_id: _Optional[str] = ..., hashes: _Optional[_Iterable[str]] = ...) -> None: ...

class GetPicturesResponse(_message.Message):
    __slots__ = ("pictures",)
    PICTURES_FIELD_NUMBER: _ClassVar[int]
    pictures: _containers.RepeatedCompositeFieldContainer[_design_pb2.Picture]
    def __init__(self, pictures: _Optional[_Iterable[_Union[_design_pb2.Picture, _Mapping]]] = ...) -> None: ...

class UpdateProjectRequest(_message.Message):
    __slots__ = ("project_id", "name", "deleted", "shared")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    DELETED_FIELD_NUMBER: _ClassVar[int]
    SHARED_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    name: str
    deleted: bool
    shared: bool
    def __init__(self, project_id: _Optional[str] = ..., name: _Optional[str] = ..., deleted: bool = ..., shared: bool = ...) -> None: ...

class UpdateProjectResponse(_message.Message):
    __slots__ = ("project",)
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    project: Project
    def __init__(self, project: _Optional[_Union[Project, _Mapping]] = ...) -> None: ...

class DuplicateProjectRequest(_message.Message):
    __slots__ = ("project_id", "copy_id", "name")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    COPY_ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    copy_id: str
    name: str
    def __init__(self, project_id: _Optional[str] = ..., copy_id: _Optional[str] = ..., name: _Optional[str] = ...) -> None: ...

class DuplicateProjectResponse(_message.Message):
    __slots__ = ("project",)
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    project: Project
    def __init__(self, project: _Optional[_Union[Project, _Mapping]] = ...) -> None: ...

class PurgeProjectRequest(_message.Message):
    __slots__ = ("project_id",)
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    def __init__(self, project_id: _Optional[str] = ...) -> None: ...

class PurgeProjectResponse(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ExportProjectRequest(_message.Message):
    __slots__ = ("project_id", "format", "screens", "original_id", "part_token")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    SCREENS_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_ID_FIELD_NUMBER: _ClassVar[int]
    PART_TOKEN_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    format: str
    screens: _containers.RepeatedScalarFieldContainer[str]
    original_id: str
    part_token: str
    def __init__(self, project_id: _Optional[str] = ..., format: _Optional[str] = ..., screens: _Optional[_Iterable[str]] = ..., original_id: _Optional[str] = ..., part_token: _Optional[str] = ...) -> None: ...

class ExportProjectResponse(_message.Message):
    __slots__ = ("file", "next_part_token")
    FILE_FIELD_NUMBER: _ClassVar[int]
    NEXT_PART_TOKEN_FIELD_NUMBER: _ClassVar[int]
    file: _parsing_pb2.File
    next_part_token: str
    def __init__(self, file: _Optional[_Union[_parsing_pb2.File, _Mapping]] = ..., next_part_token: _Optional[str] = ...) -> None: ...

class ImportProjectRequest(_message.Message):
    __slots__ = ("project_id", "content", "part", "more")
    PROJECT_ID_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    PART_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    project_id: str
    content: bytes
    part: int
    more: bool
    def __init__(self, project_id: _Optional[str] = ..., content: _Optional[bytes] = ..., part: _Optional[int] = ..., more: bool = ...) -> None: ...

class ImportProjectResponse(_message.Message):
    __slots__ = ("project",)
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    project: Project
    def __init__(self, project: _Optional[_Union[Project, _Mapping]] = ...) -> None: ...

class GetPrototypeRequest(_message.Message):
    __slots__ = ("play_path",)
    PLAY_PATH_FIELD_NUMBER: _ClassVar[int]
    play_path: str
    def __init__(self, play_path: _Optional[str] = ...) -> None: ...

class GetPrototypeResponse(_message.Message):
    __slots__ = ("html",)
    HTML_FIELD_NUMBER: _ClassVar[int]
    html: str
    def __init__(self, html: _Optional[str] = ...) -> None: ...
