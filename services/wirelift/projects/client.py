"""Projects on another process's ProjectService."""

import os
import secrets
from collections.abc import Iterator
from typing import IO, Any

from wirelift.core.errors import InputError
from wirelift.core.limits import MAX_ARCHIVE_BYTES, PART_BYTES
from wirelift.core.options import ParseOptions
from wirelift.projects.archive import TOO_LARGE
from wirelift.rpc.endpoint import Endpoint
from wirelift.rpc.messages import parse_options_message
from wirelift.rpc.transport import Connection
from wirelift.v1 import project_pb2 as pb
from wirelift.v1 import project_pb2_grpc


class RemoteProjects:
    def __init__(self, endpoint: Endpoint) -> None:
        self._connection = Connection(endpoint)
        self._stub = project_pb2_grpc.ProjectServiceStub(self._connection.channel)

    def call(self, method: str, **fields: Any) -> Any:
        request = getattr(pb, f"{method}Request")(**fields)
        return self._connection.ask(getattr(self._stub, method), request)

    def projects(self, deleted: bool = False) -> Iterator[pb.Project]:
        token = None
        while token != "":
            page = self.call("ListProjects", page_token=token, deleted=deleted)
            yield from page.projects
            token = page.next_page_token

    def add_image(
        self, project: pb.Project, image: bytes, name: str, options: ParseOptions
    ) -> pb.AddImageResponse:
        return self.call(
            "AddImage",
            project_id=project.id,
            revision=project.revision,
            image=image,
            name=name,
            options=parse_options_message(options),
        )

    def export(self, project_id: str, file_format: str, **chosen: Any) -> bytes:
        parts, token = [], None
        while token != "":
            part = self.call(
                "ExportProject",
                project_id=project_id,
                format=file_format,
                part_token=token,
                **chosen,
            )
            parts.append(part.file.content)
            token = part.next_part_token
        return b"".join(parts)

    def import_file(self, file: IO[bytes]) -> pb.Project:
        if file.seekable():  # the server could tell only once it had been sent that much
            if file.seek(0, os.SEEK_END) > MAX_ARCHIVE_BYTES:
                raise InputError(TOO_LARGE)
            file.seek(0)
        project_id, content, part = secrets.token_hex(10), file.read(PART_BYTES), 0
        while following := file.read(PART_BYTES):
            self.call("ImportProject", project_id=project_id, content=content, part=part, more=True)
            content, part = following, part + 1
        return self.call("ImportProject", project_id=project_id, content=content, part=part).project
