"""The last step of scripts/play and of the service: run the program, and deal with a refusal.

A person with no microphone is offered what needs none. The service waits for one.
"""

import sys
from time import sleep

from voicecaller.cli import main, run
from voicecaller.errors import UserError
from voicecaller.storage.errors import StorageError

_CHOICES = (
    "Enter p to use a phone as the speaker, t to play by typing, d for the demo, or q to quit."
)
_REFUSED = 2
_LOOK_SECONDS = 3
_REST_SECONDS = 25
_REST_AFTER_SPEAKING_SECONDS = 300


def launch(arguments: list[str]) -> int:
    if arguments[:1] == ["--as-service"]:
        return serve(arguments[1:])
    if arguments and not arguments[0].startswith("-"):
        return main(arguments)
    return run(["play", *arguments], on_error=lambda error: _offer(error, arguments))


def serve(flags: list[str]) -> int:
    """Play. After a refusal, exit only when it is worth systemd's while to start again.

    Waiting here keeps the journal quiet, and unlike a wait in the unit, `systemctl stop` ends it.
    scripts/install-service looks for the two lines printed below.
    """
    errors: list[UserError] = []
    status = run(["play", *flags], on_error=errors.append)
    if status != _REFUSED:
        return status
    error = errors[0] if errors else None
    is_spoken = isinstance(error, StorageError)
    if error and not is_spoken and _device_fault(flags) == str(error):
        print("Waiting for the sound device.", file=sys.stderr)
        while _device_fault(flags):
            sleep(_LOOK_SECONDS)
    else:
        rest = _REST_AFTER_SPEAKING_SECONDS if is_spoken else _REST_SECONDS
        print(f"Cannot start. Trying again in {rest} s.", file=sys.stderr)
        sleep(rest)
    return status


def _device_fault(flags: list[str]) -> str | None:
    """Why the sound card that the flags choose cannot be opened, if it cannot."""
    from voicecaller.audio.soundcard import SoundCard
    from voicecaller.cli.play import command

    chosen = command.make_context("play", list(flags)).params
    try:
        if not chosen["satellite"]:
            SoundCard(chosen["input_device"], chosen["output_device"]).close()
    except UserError as error:
        return str(error)
    return None


def _offer(error: UserError, flags: list[str]) -> int | None:
    from voicecaller.audio.soundcard import NoMicrophone

    if not isinstance(error, NoMicrophone):
        return None
    cause = f"voicecaller: Cannot listen: {error.cause}. {error.remedy}"
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        print(
            f"{cause}; or use a phone with 'scripts/play --satellite browser', "
            "type with 'scripts/play --text', "
            "or hear a sample game with 'scripts/play demo'.",
            file=sys.stderr,
        )
        return 2
    print(f"{cause}.\n{_CHOICES}", file=sys.stderr)
    try:
        choice = sys.stdin.readline().strip().lower()[:1]
    except KeyboardInterrupt:
        return 2
    if choice == "p":
        no_devices = ("--input-device=", "--output-device=")  # The last of each flag counts.
        return main(["play", *flags, *no_devices, "--satellite", "browser"])
    if choice == "t":
        return main(["play", "--text", *flags])
    return main(["demo"]) if choice == "d" else 2


if __name__ == "__main__":
    sys.exit(launch(sys.argv[1:]))
