"""DetectionService."""

import grpc

from wirelift.components.options import AUTO, DetectOptions
from wirelift.detection.pipeline import LocalDetection
from wirelift.rpc.messages import document_message
from wirelift.rpc.transport import serving
from wirelift.v1 import detection_pb2, detection_pb2_grpc


class DetectionServicer(detection_pb2_grpc.DetectionServiceServicer):
    name = detection_pb2.DESCRIPTOR.services_by_name["DetectionService"].full_name

    def __init__(self, detection: LocalDetection) -> None:
        self._detection = detection

    def attach(self, server: grpc.Server) -> None:
        detection_pb2_grpc.add_DetectionServiceServicer_to_server(self, server)

    def Detect(
        self, request: detection_pb2.DetectRequest, context: grpc.ServicerContext
    ) -> detection_pb2.DetectResponse:
        with serving(context):
            min_score = request.min_score if request.HasField("min_score") else None
            document = self._detection.detect(
                request.image, DetectOptions(min_score, request.kind or AUTO)
            )
        return detection_pb2.DetectResponse(document=document_message(document))
