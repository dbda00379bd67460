"""ONNX Runtime sessions: on CUDA where it really loads, and otherwise on the CPU."""

import logging
import os
import sys
import threading
from contextlib import redirect_stdout

import numpy as np
import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import EPFail

from wirelift.core.deadlines import check_deadline

_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_ERRORS_ONLY = 3
_MOST_THREADS = 4  # these models are too small to keep more busy

_log = logging.getLogger("wirelift")
_redirecting = threading.Lock()

# For a program that imported ONNX Runtime before Wirelift could set ORT_DISABLE_TELEMETRY.
onnxruntime.disable_telemetry_events()


class Session:
    def __init__(self, onnx: bytes, threads: int | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or default_threads()
        options.log_severity_level = _ERRORS_ONLY
        # Every image has its own size, so a plan of memory made for one is no use for the next.
        options.enable_mem_pattern = False
        # Several sessions share the cores, and one's idle threads must not spin against another's.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        if _CUDA in onnxruntime.get_available_providers():
            # Both calls print their troubles, and standard output is for results.
            with _redirecting, redirect_stdout(sys.stderr):
                onnxruntime.preload_dlls()
                self._session = onnxruntime.InferenceSession(onnx, options, [_CUDA, _CPU])
        else:
            self._session = onnxruntime.InferenceSession(onnx, options, [_CPU])
        self._session.disable_fallback()  # it would print too, so `run` does its own

    @property
    def device(self) -> str:
        # The GPU package lists CUDA as available even where it can't load; only a session knows.
        return "cuda" if _CUDA in self._session.get_providers() else "cpu"

    @property
    def metadata(self) -> dict[str, str]:
        return dict(self._session.get_modelmeta().custom_metadata_map)

    def run(self, **inputs: np.ndarray) -> list[np.ndarray]:
        """Inputs that the graph has no use for, and so lost in export, are left out."""
        check_deadline()
        used = {node.name: inputs[node.name] for node in self._session.get_inputs()}
        try:
            return list(self._session.run(None, used))
        except EPFail as error:
            _log.warning("CUDA failed, so this model now runs on the CPU: %s", error)
            self._session.set_providers([_CPU])
            return list(self._session.run(None, used))


def default_threads() -> int:
    """ONNX Runtime itself ignores OMP_NUM_THREADS, which programs that share a machine set."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return (asked.isdecimal() and min(int(asked), useful_cores())) or useful_cores()


def useful_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_THREADS)
