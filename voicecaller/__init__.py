"""An offline bingo caller for a kitchen speaker.

The public Python surface is `voicecaller.__version__` and `voicecaller.cli.main`.
Everything else is internal: programs should use the commands and the event stream.
"""

import os

__version__ = "1.0.0"

# Otherwise onnxruntime, which Piper imports too, stores a device identifier and reports to
# Microsoft. It reads this as it is imported, so its own switch comes too late. Children inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
