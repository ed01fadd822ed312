"""A student's own choice of keys."""

import tomllib
from collections.abc import Callable, Collection

from quizgen.errors import Refusal, known_name
from quizgen.files import data_folder
from quizgen.tables.text import read_text


def remapped_keys(actions: Callable[[], Collection[str]]) -> dict[str, str]:
    """From `keys.toml` in the data folder, with lines such as hint = "f5".

    `actions` gives the names that may be used, and is called only if the file has a line.
    """
    path = data_folder() / "keys.toml"
    try:
        keys = tomllib.loads(read_text(path)) if path.is_file() else {}
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from None
    for action, key in keys.items():
        if not isinstance(key, str) or not all(map(str.strip, key.split(","))):
            raise Refusal(f'{path}: give the key for {action} in quotes, such as "f5".')
    return {
        known_name(action, actions(), f"action, in {path},"): key for action, key in keys.items()
    }
