"""The last step of scripts/play: run the program and, with no microphone, offer what needs none."""

import sys

from voicecaller.cli import main, run
from voicecaller.errors import UserError


def launch(arguments: list[str]) -> int:
    if arguments and not arguments[0].startswith("-"):
        return main(arguments)
    return run(["play", *arguments], on_error=lambda error: _offer(error, arguments))


def _offer(error: UserError, flags: list[str]) -> int | None:
    from voicecaller.audio.soundcard import NoMicrophone

    if not isinstance(error, NoMicrophone):
        return None
    cause = f"voicecaller: Cannot listen: {error.cause}. {error.remedy}"
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        print(
            f"{cause}; or type instead with 'scripts/play --text', "
            "or hear a sample game with 'scripts/play demo'.",
            file=sys.stderr,
        )
        return 2
    print(f"{cause}.\nEnter t to play by typing, d for the demo, or q to quit.", file=sys.stderr)
    try:
        choice = sys.stdin.readline().strip().lower()[:1]
    except KeyboardInterrupt:
        return 2
    if choice == "t":
        return main(["play", "--text", *flags])
    return main(["demo"]) if choice == "d" else 2


if __name__ == "__main__":
    sys.exit(launch(sys.argv[1:]))
