"""ParsingService."""

from dataclasses import replace

import grpc

from wirelift.core.design import Design, Theme
from wirelift.core.errors import InputError
from wirelift.core.tree import Layouts, Result
from wirelift.design.themes import check_theme
from wirelift.exports.formats import FORMATS, check_format
from wirelift.images.encoding import describe_picture, picture_bytes
from wirelift.images.pages import page_picture
from wirelift.parsing.pipeline import LocalParsing
from wirelift.rpc.design_messages import read_design, read_theme
from wirelift.rpc.messages import (
    document_message,
    read_component,
    read_document,
    read_parse_options,
)
from wirelift.v1 import parsing_pb2, parsing_pb2_grpc


class ParsingServicer(parsing_pb2_grpc.ParsingServiceServicer):
    name = parsing_pb2.DESCRIPTOR.services_by_name["ParsingService"].full_name

    def __init__(self, parsing: LocalParsing) -> None:
        self._parsing = parsing

    def attach(self, server: grpc.Server) -> None:
        parsing_pb2_grpc.add_ParsingServiceServicer_to_server(self, server)

    def Parse(
        self, request: parsing_pb2.ParseRequest, _: grpc.ServicerContext
    ) -> parsing_pb2.ParseResponse:
        if request.format:
            check_format(request.format)
        theme = _theme_of(request)
        document = self._parsing.parse(request.image, read_parse_options(request.options))
        document = replace(document, image_name=request.image_name)
        file = None
        if request.format:
            content = self._parsing.export(
                document, request.format, image=request.image, theme=theme
            )
            file = _file(content, request.format)
        return parsing_pb2.ParseResponse(document=document_message(document), file=file)

    def Export(
        self, request: parsing_pb2.ExportRequest, _: grpc.ServicerContext
    ) -> parsing_pb2.ExportResponse:
        if request.HasField("document") + bool(request.layouts) + request.HasField("design") != 1:
            raise InputError("the request needs a document or layouts or a design, and only one")
        result: Result | Design
        if request.HasField("design"):
            result = read_design(request.design)
        elif request.layouts:
            result = Layouts(tuple(map(read_component, request.layouts)))
        else:
            result = read_document(request.document)
        content = self._parsing.export(
            result, request.format, request.tidy, theme=_theme_of(request)
        )
        return parsing_pb2.ExportResponse(file=_file(content, request.format))

    def Preview(
        self, request: parsing_pb2.PreviewRequest, _: grpc.ServicerContext
    ) -> parsing_pb2.PreviewResponse:
        content = picture_bytes(page_picture(request.image, request.page).pixels)
        return parsing_pb2.PreviewResponse(file=picture_file(content))


def picture_file(content: bytes) -> parsing_pb2.File:
    media_type = describe_picture(content)[0]
    suffix = media_type.removeprefix("image/")
    return parsing_pb2.File(content=content, media_type=media_type, suffix=suffix)


def _theme_of(request: parsing_pb2.ParseRequest | parsing_pb2.ExportRequest) -> Theme | None:
    if not request.HasField("theme"):
        return None
    check_theme(theme := read_theme(request.theme))
    return theme


def _file(content: bytes, file_format: str) -> parsing_pb2.File:
    return parsing_pb2.File(content=content, **FORMATS[file_format]._asdict())
