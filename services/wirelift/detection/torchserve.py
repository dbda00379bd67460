"""Run the detector's network in TorchServe. All before and after it still runs here."""

import io
import logging

import numpy as np

from wirelift.core.errors import ServerError, UnavailableError, WireliftError
from wirelift.detection.sizing import Pixels
from wirelift.rpc import calls, telemetry
from wirelift.rpc.endpoint import Endpoint
from wirelift.rpc.transport import Connection
from wirelift.v1.torchserve_pb2 import TorchServeRequest, TorchServeResponse

MODEL_NAME = "detector"
_PREDICTIONS = "/org.pytorch.serve.grpc.inference.InferenceAPIsService/Predictions"
_CHECK_SECONDS = 10


class TorchServeNetwork:
    def __init__(self, address: str, version: str) -> None:
        """`version` is that of the manifest whose labels the answers will be read with."""
        self._name, self._version = f"TorchServe at {address}", version
        self.device = self._name
        self._connection = Connection(Endpoint(address))
        self._predict = self._connection.channel.unary_unary(
            _PREDICTIONS, TorchServeRequest.SerializeToString, TorchServeResponse.FromString
        )

    def score(self, pixels: Pixels, kind: int) -> tuple[np.ndarray, np.ndarray]:
        np.save(file := io.BytesIO(), pixels)
        given = {"pixels": file.getvalue(), "kind": str(kind).encode()}
        try:
            response = self._connection.call(
                self._predict, TorchServeRequest(model_name=MODEL_NAME, input=given)
            )
        except ServerError as error:  # it says INTERNAL or NOT_FOUND while its workers start
            raise (UnavailableError(str(error)) if type(error) is ServerError else error) from None
        with np.load(io.BytesIO(response.prediction)) as answer:
            if "error" in answer:
                raise ServerError(f"{self._name} refused the image: {answer['error']}")
            if str(answer["version"]) != self._version or "device" not in answer:
                raise UnavailableError(f"{self._name} has another detector; run `make archive`")
            self.device = f"{answer['device']}, in {self._name}"
            return answer["boxes"], answer["probabilities"]

    def is_ready(self) -> bool:
        """TorchServe's own ping is true before a model has loaded, so ask the model."""
        try:
            with calls.within_call("health", _CHECK_SECONDS):
                self.score(np.zeros((32, 32, 3), np.uint8), 0)
        except WireliftError as error:
            telemetry.log("not ready", logging.WARNING, cause=str(error))
            return False
        return True
