"""Where the data goes. A setting that is misread here would open a new, empty database."""

import os
import re
from pathlib import Path

import platformdirs

from data.store import is_url

UNEXPANDED = re.compile(r"\$[{(]|(^|[/\\])\$[A-Za-z_]|%\w+%")
NOT_A_PATH = re.compile(r"^[\w+.-]{2,}[:=]|://|^:memory:$")  # One letter and a colon is a drive.
# By a variable that each of them sets.
WIPING_PLATFORMS = {
    "DYNO": "Heroku",
    "FLY_APP_NAME": "Fly.io",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RAILWAY_PROJECT_ID": "Railway",
    "RENDER": "Render",
}


def default_database() -> str:
    return str(platformdirs.user_data_path("dicehall", appauthor=False) / "dicehall.db")


def read_database(text: str) -> str:
    if is_url(text) or os.path.isfile(text):  # noqa: PTH113 - It never raises.
        return text
    path = read_path(text, "a file path or a postgresql:// URL")
    twin = path.translate(str.maketrans("“”‘’\u00a0", "\"\"'' "))
    if os.path.isfile(twin) and not os.path.isfile(path):  # noqa: PTH113
        raise ValueError(
            f"names {path}, which does not exist, but there is a database at {twin}. The two "
            "differ only in the shape of a quote or a space. Name that one, or move it"
        )
    return path


def read_path(text: str, kind: str = "a folder's path") -> str:
    """Its errors quote nothing, since a mangled URL may hold a password."""
    if UNEXPANDED.search(text):
        raise ValueError(f"holds a variable that nothing has filled in. It must be {kind}")
    if text.startswith(tuple("\"“”'‘’")):
        raise ValueError("has a quote that is never closed")
    if NOT_A_PATH.search(text):
        raise ValueError(f"must be {kind}. A path has no prefix such as file: or sqlite:")
    return os.path.expanduser(text)  # noqa: PTH111 - Path's version raises on an unknown user.


def platform_that_wipes(database: str) -> str | None:
    """The one that this runs on, if the file is on none of its volumes."""
    found = (name for variable, name in WIPING_PLATFORMS.items() if os.environ.get(variable))
    if (platform := next(found, None)) in (None, "Heroku"):  # Heroku has no volumes.
        return platform
    *folders, _root = Path(database).resolve().parents
    volume = Path(os.environ.get("RAILWAY_VOLUME_MOUNT_PATH", "/")).resolve()
    return None if volume in folders or any(map(os.path.ismount, folders)) else platform
