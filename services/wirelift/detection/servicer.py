"""DetectionService."""

import grpc

from wirelift.detection.pipeline import LocalDetection
from wirelift.rpc.messages import document_message, read_detect_options
from wirelift.v1 import detection_pb2, detection_pb2_grpc


class DetectionServicer(detection_pb2_grpc.DetectionServiceServicer):
    name = detection_pb2.DESCRIPTOR.services_by_name["DetectionService"].full_name

    def __init__(self, detection: LocalDetection) -> None:
        self._detection = detection

    def attach(self, server: grpc.Server) -> None:
        detection_pb2_grpc.add_DetectionServiceServicer_to_server(self, server)

    def Detect(
        self, request: detection_pb2.DetectRequest, _: grpc.ServicerContext
    ) -> detection_pb2.DetectResponse:
        options = read_detect_options(request, request.details)
        document = self._detection.detect(request.image, options)
        return detection_pb2.DetectResponse(document=document_message(document))
