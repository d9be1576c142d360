"""JSON and YAML: a sheet for each list. Its items count as its lines, under its keys on line 0."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import yaml

from voicecaller.decks.choices import DeckReport
from voicecaller.decks.limits import MAX_MARKUP, SAVE_AS, DeckError, check_size
from voicecaller.decks.names import printable, quoted
from voicecaller.decks.remarks import Alternative
from voicecaller.decks.rows import Row, most, rows_of
from voicecaller.rules.deck import MIN_TOKENS

_JSON = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:["{\[]|\d+\s*,|\]\s*$))')
# What is found in JSON that was typed: a comment, or a comma after the last item.
_NOT_JSON = re.compile(r"^[ \t]*+//.*|,(?=\s*+[\]}]\W{0,3}$)", re.MULTILINE)
# What only YAML has: a record of several fields, or a key with a list in brackets.
_YAML = re.compile(r"^ *+(?:- [a-z_]+: .*\n +[a-z_]+:|[\w-]+: \[[^,\n]*+,.*\] *+$)", re.MULTILINE)
_FEWEST_SIGNS_OF_YAML = 3


def sheets(text: str, suffix: str, report: DeckReport) -> dict[str, list[Row]] | None:
    """None if it is neither."""
    kind = "JSON" if _JSON.match(strict := _NOT_JSON.sub("", text)) else "YAML"
    try:
        if kind == "JSON":
            found = json.loads(strict)
        elif not (_is_yaml(text, suffix) and (found := _yaml(text))):
            return None
        return {title: _rows(items) for title, items in _lists(found, "", report)}
    except json.JSONDecodeError as error:
        raise _broken(kind, error.lineno, error.msg) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise _broken(kind, line, error.problem or "") from None
    except (ValueError, RecursionError, yaml.YAMLError):
        raise DeckError(f"it is {kind}, but no list of tokens; {SAVE_AS}") from None


def _broken(kind: str, line: int, fault: str) -> DeckError:
    finding = f"line {line}: the {kind} is broken ({printable(fault)}); mend it."
    return DeckError(finding, Alternative("Read it as text", separator="none"))


def _is_yaml(text: str, suffix: str) -> bool:
    """A pasted list has no suffix. In Markdown, YAML is only the front matter."""
    if suffix in (".yaml", ".yml", ".md", ".markdown"):
        return suffix in (".yaml", ".yml")
    signs = len(_YAML.findall(text))
    return signs >= _FEWEST_SIGNS_OF_YAML and most(
        ": " in line or line.endswith(":") for line in text.split("\n") if line.strip()
    )


def _yaml(text: str) -> list[Any]:
    """Its documents. Every value stays text, so that "No" and "10:30" are names."""
    if len(text) > MAX_MARKUP:
        raise DeckError(f"it is over {MAX_MARKUP:,} characters of YAML; keep only the list.")
    documents = [each for each in yaml.load_all(text, _Loader) if not isinstance(each, str)]
    return documents[0] if len(documents) == 1 else documents


class _Loader(yaml.BaseLoader):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        # A few references to references can stand for millions of items.
        if node in self.constructed_objects and not isinstance(node, yaml.ScalarNode):
            raise DeckError(f"it is YAML that refers back to its own lists; {SAVE_AS}")
        return super().construct_object(node, deep)

    def construct_sequence(self, node: yaml.SequenceNode, deep: bool = False) -> list[Any]:
        """In a typed list, "- Cow: moo" is a name and a tagline, or one name if few are like it."""
        items = super().construct_sequence(node, deep)
        pairs = {n: pair for n, item in enumerate(items) if (pair := _lone_pair(item))}
        keys = Counter(key for item in items if isinstance(item, dict) for key in item)
        if max(keys.values(), default=0) > len(items) / 2:
            return items  # They are records, with a key in common.
        join = list if len(pairs) > len(items) / 2 else ": ".join
        return [join(pairs[n]) if n in pairs else item for n, item in enumerate(items)]


def _lone_pair(item: object) -> tuple[str, str] | None:
    if isinstance(item, dict) and len(item) == 1:
        ((key, value),) = item.items()
        return (key, value) if isinstance(value, str) else None
    return None


def _lists(value: Any, title: str, report: DeckReport) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, list):
        yield title, _ungrouped(value)
    elif not isinstance(value, dict):
        report.note(f"The field {quoted(title)} is not a list, and was passed over.")
    elif len(value) >= MIN_TOKENS and not any(isinstance(v, list) for v in value.values()):
        yield title, [{"key": k, **v} if isinstance(v, dict) else [k, v] for k, v in value.items()]
    else:
        for key, inner in value.items():
            yield from _lists(inner, f"{title}.{key}".lstrip("."), report)


def _ungrouped(items: list[Any]) -> list[Any]:
    """A list of records is a group of tokens. So is each of too few records to be a deck."""
    check_size(cells=len(items))
    opened: list[Any] = []
    for item in items:
        if isinstance(item, dict) and len(items) < MIN_TOKENS:
            lists = [inner for inner in item.values() if inner and isinstance(inner, list)]
            opened += sorted(lists, key=len)[-1] if lists else [item]
        elif isinstance(item, list) and any(isinstance(inner, dict | list) for inner in item):
            opened += item
        else:
            opened.append(item)
    return items if opened == items else _ungrouped(opened)


def _rows(items: list[Any]) -> list[Row]:
    keys = list(dict.fromkeys(key for item in items if isinstance(item, dict) for key in item))
    check_size(cells=len(keys) * len(items) // 4)  # A record need not have every key.
    lines = {0: keys}
    for line, item in enumerate(items, 1):
        values = [item.get(key) for key in keys] if isinstance(item, dict) else item
        lines[line] = list(map(_cell, values if isinstance(values, list) else [values]))
    return rows_of(lines, is_quoted=True)


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return "; ".join(map(_cell, value))
    return "" if value is None or isinstance(value, dict) else str(value)
