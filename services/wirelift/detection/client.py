"""Detection by another process's DetectionService."""

from wirelift.core.options import DetectOptions
from wirelift.core.tree import Document
from wirelift.rpc.endpoint import Endpoint
from wirelift.rpc.messages import detect_fields, read_document
from wirelift.rpc.transport import Connection
from wirelift.v1 import detection_pb2, detection_pb2_grpc


class RemoteDetection:
    def __init__(self, endpoint: Endpoint) -> None:
        self._connection = Connection(endpoint)
        self._stub = detection_pb2_grpc.DetectionServiceStub(self._connection.channel)

    def is_ready(self) -> bool:
        return self._connection.is_healthy("wirelift.v1.DetectionService")

    def detect(self, image: bytes, options: DetectOptions) -> Document:
        request = detection_pb2.DetectRequest(
            image=image, details=options.details, **detect_fields(options)
        )
        return read_document(self._connection.ask(self._stub.Detect, request).document)
