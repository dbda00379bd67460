"""Parsing by another process's ParsingService."""

from wirelift.core.options import ParseOptions
from wirelift.core.tree import Document
from wirelift.parsing.parts import Parser
from wirelift.rpc.endpoint import Endpoint
from wirelift.rpc.messages import parse_options_message, read_document
from wirelift.rpc.transport import Connection
from wirelift.v1 import parsing_pb2, parsing_pb2_grpc


class RemoteParsing:
    def __init__(self, endpoint: Endpoint, piecemeal: Parser | None = None) -> None:
        """`piecemeal` takes over if the server runs detection, but not the whole of parsing."""
        self._connection, self._piecemeal = Connection(endpoint), piecemeal
        self._stub = parsing_pb2_grpc.ParsingServiceStub(self._connection.channel)

    def parse(self, image: bytes, options: ParseOptions) -> Document:
        if self._piecemeal and self._connection.lacks("wirelift.v1.ParsingService"):
            return self._piecemeal.parse(image, options)
        request = parsing_pb2.ParseRequest(image=image, options=parse_options_message(options))
        return read_document(self._connection.ask(self._stub.Parse, request).document)
