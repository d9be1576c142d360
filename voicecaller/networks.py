"""How the models that hear and understand are run."""

import mmap
import shutil
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnxruntime

from voicecaller import memory
from voicecaller.scratch import scratch_folder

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


def open_corrected(
    file: Path, trained: Mapping[str, np.ndarray], part: str
) -> onnxruntime.InferenceSession:
    """With a low-rank correction added to each of some matrices, known by their first bytes.

    ValueError unless the file has them all.
    """
    with scratch_folder() as folder:
        copy = Path(shutil.copyfile(file, folder / file.name))
        with copy.open("r+b") as opened, mmap.mmap(opened.fileno(), 0) as data:
            for at, opening in enumerate(trained[f"{part}.openings"]):
                left, right = (trained[f"{part}.{side}.{at}"] for side in ("left", "right"))
                units = trained[f"{part}.units"][at]
                change = ((left * units[0]) @ (right * units[1])).ravel()
                if (start := data.find(opening.tobytes(), 0)) < 0:
                    raise ValueError("it is not the file that was expected")
                place = slice(start, start + change.size)
                change += np.frombuffer(data[place], np.uint8)
                data[place] = np.rint(change).clip(0, 255).astype(np.uint8).tobytes()
        return open_network(copy)
