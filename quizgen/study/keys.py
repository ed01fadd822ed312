"""A student's own choice of keys."""

import tomllib

from quizgen.errors import Refusal, known_name
from quizgen.files import data_folder
from quizgen.tables import read_text

# The ids of the app's bindings that a student may change.
ACTIONS = (
    *("hint", "skip", "another", "lesson", "build", "finish", "next", "help", "theme", "quit"),
    *("earlier", "later", "flag", "hand-in", "pause"),
)


def remapped_keys() -> dict[str, str]:
    """From `keys.toml` in the data folder, with lines such as hint = "f5"."""
    path = data_folder() / "keys.toml"
    try:
        keys = tomllib.loads(read_text(path)) if path.is_file() else {}
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from None
    for action, key in keys.items():
        if not isinstance(key, str) or not all(map(str.strip, key.split(","))):
            raise Refusal(f'{path}: give the key for {action} in quotes, such as "f5".')
    return {known_name(action, ACTIONS, f"action, in {path},"): key for action, key in keys.items()}
