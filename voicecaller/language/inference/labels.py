"""The intent model's classes: an act, with its value if it has one, such as "switch=twice=on"."""

TALK = "talk"
"""Not meant for the caller."""


def label_for(act: str, value: str | None) -> str:
    return f"{act}={value}" if value else act


def act_and_value(label: str) -> tuple[str, str | None]:
    act, _, value = label.partition("=")
    return act, value or None
