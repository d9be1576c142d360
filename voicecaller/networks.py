"""How the models that hear and understand are run."""

from pathlib import Path

import onnxruntime

from voicecaller import memory

_ONLY_FATAL_ERRORS = 4


def open_network(file: Path) -> onnxruntime.InferenceSession:
    """From a file, as a session keeps a copy of any bytes that it is made from."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False  # Lengths vary.
    options.log_severity_level = _ONLY_FATAL_ERRORS
    network = onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
    memory.give_back()
    return network
