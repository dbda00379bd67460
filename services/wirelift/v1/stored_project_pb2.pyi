from wirelift.v1 import component_pb2 as _component_pb2
from wirelift.v1 import project_pb2 as _project_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class StoredHead(_message.Message):
    __slots__ = ("format", "folder", "project")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    FOLDER_FIELD_NUMBER: _ClassVar[int]
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    format: int
    folder: str
    project: _project_pb2.Project
    def __init__(self, format: _Optional[int] = ..., folder: _Optional[str] = ..., project: _Optional[_Union[_project_pb2.Project, _Mapping]] = ...) -> None: ...

class StoredReceipt(_message.Message):
    __slots__ = ("request_id", "screens")
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    SCREENS_FIELD_NUMBER: _ClassVar[int]
    request_id: str
    screens: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, request_id: _Optional[str] = ..., screens: _Optional[_Iterable[str]] = ...) -> None: ...

class StoredRevision(_message.Message):
    __slots__ = ("format", "project", "records", "removed", "files", "receipt")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    REMOVED_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    RECEIPT_FIELD_NUMBER: _ClassVar[int]
    format: int
    project: _project_pb2.Project
    records: _containers.RepeatedCompositeFieldContainer[_project_pb2.Record]
    removed: _containers.RepeatedCompositeFieldContainer[_project_pb2.Record]
    files: _containers.RepeatedScalarFieldContainer[str]
    receipt: StoredReceipt
    def __init__(self, format: _Optional[int] = ..., project: _Optional[_Union[_project_pb2.Project, _Mapping]] = ..., records: _Optional[_Iterable[_Union[_project_pb2.Record, _Mapping]]] = ..., removed: _Optional[_Iterable[_Union[_project_pb2.Record, _Mapping]]] = ..., files: _Optional[_Iterable[str]] = ..., receipt: _Optional[_Union[StoredReceipt, _Mapping]] = ...) -> None: ...

class StoredSnapshot(_message.Message):
    __slots__ = ("format", "project", "records", "changed_at", "files", "receipts")
    class ChangedAtEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    PROJECT_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    CHANGED_AT_FIELD_NUMBER: _ClassVar[int]
    FILES_FIELD_NUMBER: _ClassVar[int]
    RECEIPTS_FIELD_NUMBER: _ClassVar[int]
    format: int
    project: _project_pb2.Project
    records: _containers.RepeatedCompositeFieldContainer[_project_pb2.Record]
    changed_at: _containers.ScalarMap[str, int]
    files: _containers.RepeatedScalarFieldContainer[str]
    receipts: _containers.RepeatedCompositeFieldContainer[StoredReceipt]
    def __init__(self, format: _Optional[int] = ..., project: _Optional[_Union[_project_pb2.Project, _Mapping]] = ..., records: _Optional[_Iterable[_Union[_project_pb2.Record, _Mapping]]] = ..., changed_at: _Optional[_Mapping[str, int]] = ..., files: _Optional[_Iterable[str]] = ..., receipts: _Optional[_Iterable[_Union[StoredReceipt, _Mapping]]] = ...) -> None: ...

class StoredDocument(_message.Message):
    __slots__ = ("format", "document", "structured", "corrected")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    DOCUMENT_FIELD_NUMBER: _ClassVar[int]
    STRUCTURED_FIELD_NUMBER: _ClassVar[int]
    CORRECTED_FIELD_NUMBER: _ClassVar[int]
    format: int
    document: _component_pb2.Document
    structured: _containers.RepeatedCompositeFieldContainer[_project_pb2.Record]
    corrected: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, format: _Optional[int] = ..., document: _Optional[_Union[_component_pb2.Document, _Mapping]] = ..., structured: _Optional[_Iterable[_Union[_project_pb2.Record, _Mapping]]] = ..., corrected: _Optional[_Iterable[str]] = ...) -> None: ...

class ProjectFile(_message.Message):
    __slots__ = ("format", "name", "records")
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    RECORDS_FIELD_NUMBER: _ClassVar[int]
    format: int
    name: str
    records: _containers.RepeatedCompositeFieldContainer[_project_pb2.Record]
    def __init__(self, format: _Optional[int] = ..., name: _Optional[str] = ..., records: _Optional[_Iterable[_Union[_project_pb2.Record, _Mapping]]] = ...) -> None: ...
