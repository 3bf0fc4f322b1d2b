"""How a scenario fails."""

from typing import Any

Json = dict[str, Any]

# Only a broken library waits this long, so a busy machine cannot fail a scenario.
PATIENCE_S = 30


class Failure(Exception):
    """The library broke a promise."""


def require_equal(what: str, found: Any, expected: Any) -> None:
    """For long lists, it names the first item that differs."""
    if found == expected:
        return
    if isinstance(found, list) and isinstance(expected, list) and len(found) + len(expected) > 20:
        for index, (item, expected_item) in enumerate(zip(found, expected)):
            require_equal(f"{what}, item {index}", item, expected_item)
        require_equal(f"{what}, length", len(found), len(expected))
    raise Failure(f"{what}: {found}, and not {expected}")
