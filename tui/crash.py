"""What is left behind when something unexpected goes wrong."""

import platform
import re
import traceback
from datetime import datetime
from importlib.metadata import version

from config import folders
from hexmarch.engine.refusals import Refusal
from hexmarch.files import write_whole

_LINK = re.compile(r"https?://\S+")
_BRIDGE_KEY = re.compile(r"[0-9a-f]{64,}")


def report(error: BaseException) -> str:
    """Write a report, and return what to tell the user. It holds no variables, links or keys, so no secrets."""
    about = f"Hexmarch {version('hexmarch')}, Python {platform.python_version()}, {platform.platform()}"
    text = _LINK.sub("<link>", f"{about}\n\n{''.join(traceback.format_exception(error))}")
    text = _BRIDGE_KEY.sub("<key>", text)
    path = folders.data_folder() / "reports" / f"error-{datetime.now().astimezone():%Y%m%d-%H%M%S}.txt"
    apology = f"Hexmarch hit an unexpected error ({type(error).__name__}). Every finished command is saved."
    try:
        write_whole(path, text.encode(errors="replace"))
    except Refusal:
        return f"{apology}\n{text}"
    return f"{apology} The report is in {path}"
