"""The benchmark. See docs/benchmark.md."""

import voicecaller  # noqa: F401  It turns off onnxruntime's telemetry, so it must come first.
