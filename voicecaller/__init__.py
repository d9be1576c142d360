"""An offline bingo caller for a kitchen speaker.

The public Python surface is `voicecaller.__version__` and `voicecaller.cli.main`.
Everything else is internal: programs should use the commands and the event stream.
"""

__version__ = "1.0.0"
