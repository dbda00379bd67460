"""Finding, checking and running the ONNX models."""
