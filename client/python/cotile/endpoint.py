"""Finds the server and the token, as the `cotile` command does."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, urlsplit

from cotile.errors import Invalid, Unauthenticated

DEFAULT_SERVER = "http://127.0.0.1:8420"


@dataclass(frozen=True)
class Endpoint:
    server: str
    token: str = field(repr=False)

    def url(self, path: str) -> str:
        return f"{self.server}/api/v1{path}"

    def socket_url(self, map_name: str) -> str:
        return self.url(f"{map_path(map_name)}/socket").replace("http", "ws", 1)


def segment(name: str) -> str:
    return quote(name, safe="")


def map_path(name: str) -> str:
    return f"/maps/{segment(name)}"


def find_endpoint(server: str | None, token: str | None) -> Endpoint:
    """Arguments win over variables, and those over a saved login, whose token only its own server gets."""
    server = server or os.getenv("COTILE_SERVER") or [*_saved_logins(), DEFAULT_SERVER][0]
    server = server.strip().rstrip("/")
    parts = urlsplit(server)
    if not server.startswith(("http://", "https://")) or not parts.hostname or parts.query or parts.fragment:
        # The text is not repeated, because a sign-in link is a secret.
        raise Invalid(f"The server must be an http or https URL without ? or #, such as {DEFAULT_SERVER}.")

    token = (token or _variables_token(server) or _saved_logins().get(server) or "").strip()
    if not token:
        raise Unauthenticated(
            f"There is no token for {server}. Sign in with `cotile login LINK`, "
            "or set COTILE_SERVER and COTILE_TOKEN."
        )
    if not (token.isascii() and token.isprintable()):
        raise Invalid("The token has characters that no token has. Copy it again.")
    return Endpoint(server, token)


def _variables_token(server: str) -> str | None:
    """COTILE_TOKEN, unless COTILE_SERVER says that it belongs to another server."""
    owner = os.getenv("COTILE_SERVER") or server
    return os.getenv("COTILE_TOKEN") if owner.strip().rstrip("/") == server else None


def _saved_logins() -> dict[str, str]:
    """Each server's token, with the default server first."""
    config = Path(os.getenv("XDG_CONFIG_HOME", ""))
    if not config.is_absolute():
        config = Path(os.path.expanduser("~/.config"))
    path = config / "cotile/logins"
    if not os.path.exists(path):
        return {}

    logins: dict[str, str] = {}
    for number, line in enumerate(path.read_text().splitlines(), start=1):
        words = line.split()
        if not words or words[0].startswith("#"):
            continue
        if len(words) != 2 or not words[0].startswith("http"):
            raise Invalid(f"Line {number} of {path} is not a server's URL and a token. Remove that line.")
        logins.setdefault(words[0].rstrip("/"), words[1])
    return logins
