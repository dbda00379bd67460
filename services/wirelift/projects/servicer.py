"""ProjectService."""

import secrets
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any

import grpc

from wirelift.core.errors import InputError
from wirelift.core.limits import MAX_NAME_LENGTH, PART_BYTES
from wirelift.core.spelling import unknown
from wirelift.core.tree import Layouts
from wirelift.exports.formats import DESIGN, JSON, PROJECT_FORMATS
from wirelift.parsing.parts import Parser
from wirelift.parsing.pipeline import LocalParsing
from wirelift.parsing.servicer import picture_file
from wirelift.projects import records as r
from wirelift.projects.catalogue import Catalogue
from wirelift.projects.editing import Editing, Request
from wirelift.projects.exporting import Export
from wirelift.projects.merging import read_patch
from wirelift.projects.reparsing import parse_frames, parse_whole
from wirelift.projects.sources import Source
from wirelift.projects.store import ProjectStore
from wirelift.projects.transfers import Transfers
from wirelift.projects.viewing import pictures_of, preview_of, prototype_of, without_pictures
from wirelift.rpc.design_messages import read_design
from wirelift.rpc.messages import (
    document_message,
    read_component,
    read_document,
    read_parse_options,
)
from wirelift.v1 import project_pb2 as pb
from wirelift.v1 import project_pb2_grpc
from wirelift.v1.parsing_pb2 import File

Context = grpc.ServicerContext


class ProjectServicer(project_pb2_grpc.ProjectServiceServicer):
    name = pb.DESCRIPTOR.services_by_name["ProjectService"].full_name

    def __init__(self, store: ProjectStore, parser: Parser, parsing: LocalParsing) -> None:
        self._store, self._transfers = store, Transfers(store.objects)
        self._catalogue = Catalogue(store, self._transfers)
        self._editing = Editing(store, parser, parsing)

    def attach(self, server: grpc.Server) -> None:
        project_pb2_grpc.add_ProjectServiceServicer_to_server(self, server)

    def CreateProject(
        self, request: pb.CreateProjectRequest, _: Context
    ) -> pb.CreateProjectResponse:
        state = self._catalogue.create(request.project_id, request.name)
        return pb.CreateProjectResponse(update=state.update_since(0))

    def ListProjects(self, request: pb.ListProjectsRequest, _: Context) -> pb.ListProjectsResponse:
        page, token = self._catalogue.page(request.page_size, request.page_token, request.deleted)
        return pb.ListProjectsResponse(projects=page, next_page_token=token)

    def GetProject(self, request: pb.GetProjectRequest, _: Context) -> pb.GetProjectResponse:
        state = self._store.load(request.project_id)
        return pb.GetProjectResponse(update=state.update_since(request.revision))

    def SaveProject(self, request: pb.SaveProjectRequest, _: Context) -> pb.SaveProjectResponse:
        patch = read_patch(request.changes)
        state = self._editing.save(_read_request(request), patch, request.pictures)
        return pb.SaveProjectResponse(update=state.update_since(request.revision, patch))

    def AddImage(self, request: pb.AddImageRequest, _: Context) -> pb.AddImageResponse:
        asked, options = _read_request(request), read_parse_options(request.options)
        document = read_document(request.document) if request.HasField("document") else None
        state = self._editing.add_image(asked, request.image, request.name, options, document)
        record = state.records.get(r.key_of(r.ORIGINAL, asked.prefix))
        return pb.AddImageResponse(
            update=state.update_since(request.revision),
            original=record.original if record else None,
        )

    def AddScreens(self, request: pb.AddScreensRequest, _: Context) -> pb.AddScreensResponse:
        if bool(request.layouts) == request.HasField("design"):
            raise InputError("the request needs layouts or a design, and only one")
        asked = _read_request(request)
        layouts = Layouts(tuple(map(read_component, request.layouts)))
        screens = layouts if request.layouts else read_design(request.design)
        state = self._editing.add_screens(asked, screens)
        return pb.AddScreensResponse(
            update=state.update_since(request.revision), screens=state.receipts[asked.id].screens
        )

    def AddBrowserWork(
        self, request: pb.AddBrowserWorkRequest, _: Context
    ) -> pb.AddBrowserWorkResponse:
        asked = _read_request(request)
        state = self._editing.add_browser_work(asked, request.work, request.image)
        return pb.AddBrowserWorkResponse(
            update=state.update_since(request.revision), screens=state.receipts[asked.id].screens
        )

    def ReparseOriginal(
        self, request: pb.ReparseOriginalRequest, _: Context
    ) -> pb.ReparseOriginalResponse:
        if not (change := request.WhichOneof("change")):
            raise InputError("the request needs a turn, frames or a kind")
        turn = request.turn if change == "turn" else None
        work = (
            partial(parse_frames, frames=request.frames.frames)
            if change == "frames"
            else partial(parse_whole, kind=request.kind, turn=turn)
        )
        state = self._editing.reparse(_read_request(request), request.original_id, work)
        return pb.ReparseOriginalResponse(
            update=state.update_since(request.revision),
            original=r.original_of(state.records, request.original_id),
        )

    def GetOriginal(self, request: pb.GetOriginalRequest, _: Context) -> pb.GetOriginalResponse:
        state = self._store.load(request.project_id)
        original = r.original_of(state.records, request.original_id)
        file = self._store.file(state, original.file_hash) if original.file_hash else b""
        if request.as_file:
            return pb.GetOriginalResponse(file=file)
        document = Source.from_bytes(self._store.file(state, original.document_hash)).document
        return pb.GetOriginalResponse(
            document=document_message(without_pictures(document)),
            preview=picture_file(preview_of(document, file)) if file else None,
        )

    def GetPictures(self, request: pb.GetPicturesRequest, _: Context) -> pb.GetPicturesResponse:
        state = self._store.load(request.project_id)
        return pb.GetPicturesResponse(pictures=pictures_of(self._store, state, request.hashes))

    def UpdateProject(
        self, request: pb.UpdateProjectRequest, _: Context
    ) -> pb.UpdateProjectResponse:
        name, deleted, shared = (
            getattr(request, field) if request.HasField(field) else None
            for field in ("name", "deleted", "shared")
        )
        project = self._catalogue.update(request.project_id, name, deleted, shared)
        return pb.UpdateProjectResponse(project=project)

    def DuplicateProject(
        self, request: pb.DuplicateProjectRequest, _: Context
    ) -> pb.DuplicateProjectResponse:
        copy = self._catalogue.duplicate(request.project_id, request.copy_id, request.name)
        return pb.DuplicateProjectResponse(project=copy)

    def PurgeProject(self, request: pb.PurgeProjectRequest, _: Context) -> pb.PurgeProjectResponse:
        self._catalogue.purge(request.project_id)
        return pb.PurgeProjectResponse()

    def ExportProject(
        self, request: pb.ExportProjectRequest, _: Context
    ) -> pb.ExportProjectResponse:
        if request.format not in PROJECT_FORMATS:
            raise unknown("format", request.format, PROJECT_FORMATS)
        is_design = request.format == JSON and not request.original_id
        file_format = DESIGN if is_design else request.format
        state = self._store.load(request.project_id)
        if request.part_token:
            content, token = self._transfers.next_part(request.project_id, request.part_token)
        else:
            with SpooledTemporaryFile(PART_BYTES) as out:
                Export(self._store, state, request.screens, request.original_id).write(
                    file_format, out
                )
                content, token = self._transfers.first_part(request.project_id, out)
        file = File(content=content, **PROJECT_FORMATS[file_format]._asdict())
        return pb.ExportProjectResponse(file=file, next_part_token=token)

    def ImportProject(
        self, request: pb.ImportProjectRequest, _: Context
    ) -> pb.ImportProjectResponse:
        if request.more:
            self._transfers.keep_upload(request.project_id, request.part, request.content)
            return pb.ImportProjectResponse()
        project = self._catalogue.import_file(request.project_id, request.part, request.content)
        return pb.ImportProjectResponse(project=project)

    def GetPrototype(self, request: pb.GetPrototypeRequest, _: Context) -> pb.GetPrototypeResponse:
        state = self._catalogue.shared_at(request.play_path)
        return pb.GetPrototypeResponse(html=prototype_of(self._store, state))


def _read_request(message: Any) -> Request:
    """From any message that has `project_id`, `revision` and `request_id`."""
    if len(message.request_id) > MAX_NAME_LENGTH:
        raise InputError(f"a request's id is over the limit of {MAX_NAME_LENGTH} characters")
    return Request(
        message.project_id, message.revision, message.request_id or secrets.token_hex(16)
    )
