"""Detection by another process's DetectionService."""

from wirelift.components.options import DetectOptions
from wirelift.components.tree import Document
from wirelift.rpc.messages import read_document
from wirelift.rpc.transport import Connection
from wirelift.v1 import detection_pb2, detection_pb2_grpc


class RemoteDetection:
    def __init__(self, address: str) -> None:
        self._connection = Connection(address)
        self._stub = detection_pb2_grpc.DetectionServiceStub(self._connection.channel)

    def detect(self, image: bytes, options: DetectOptions) -> Document:
        request = detection_pb2.DetectRequest(
            image=image, min_score=options.min_score, kind=options.kind
        )
        return read_document(self._connection.call(self._stub.Detect, request).document)
