"""The dependencies resolve, with no compiler, wherever the README says that they do.

pip judges environment markers only for the machine that it runs on, so uv does the resolving.
"""

import ast
import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).parents[1]
PURE_PYTHON_WITH_NO_WHEEL = "srt"  # Vosk requires it.


class Target(NamedTuple):
    platform: str
    python: str
    macos: str = "13.0"


# The newest Python that each can use, since that is the last to get its wheels.
TARGETS = [
    Target("x86_64-manylinux_2_28", "3.14"),
    Target("aarch64-manylinux_2_28", "3.14"),
    Target("aarch64-apple-darwin", "3.14", macos="14.0"),
    Target("x86_64-apple-darwin", "3.13"),
    Target("x86_64-pc-windows-msvc", "3.14"),
]


def pips_index():
    """pip's index and certificate, as variables for uv, which reads none of pip's settings."""
    listing = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    settings = dict(line.split("=", 1) for line in listing.splitlines())
    return {
        variable: ast.literal_eval(settings[key])
        for variable, option in (("UV_DEFAULT_INDEX", "index-url"), ("SSL_CERT_FILE", "cert"))
        for section in ("global", "install", ":env:")  # The last one counts.
        if (key := f"{section}.{option}") in settings
    }


def resolve(requirements, target, env):
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--no-config", "--quiet"]
    command += ["--python", sys.executable, "--cache-dir", CHECKOUT / ".cache" / "uv"]
    command += ["--python-platform", target.platform, "--python-version", target.python]
    command += ["--only-binary", ":all:", "--no-binary", PURE_PYTHON_WITH_NO_WHEEL]
    env = env | {"MACOSX_DEPLOYMENT_TARGET": target.macos}
    return subprocess.run(command, input=requirements, env=env, capture_output=True, text=True)


def test_every_platform_has_a_wheel_of_every_dependency():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements, env = "\n".join(project["dependencies"]), os.environ | pips_index()
    with ThreadPoolExecutor(len(TARGETS)) as pool:  # They mostly wait for the index.
        results = pool.map(lambda target: resolve(requirements, target, env), TARGETS)
    faults = [
        f"{target}: {result.stderr}"
        for target, result in zip(TARGETS, results, strict=True)
        if result.returncode
    ]
    assert not faults, "\n".join(faults)
