"""The files that `quizgen new family` and `quizgen new wording` write."""

import re
from pathlib import Path

from quizgen.errors import Refusal
from quizgen.files import require_absent, write_new
from quizgen.items import catalogue


def write_family(name: str, folder: Path) -> tuple[Path, Path]:
    slug = name.lower().replace("_", "-")
    if not re.fullmatch(r"[a-z][a-z0-9]{0,30}(-[a-z][a-z0-9]{0,30}){0,5}", slug):
        raise Refusal(
            f"A family's name is words joined by hyphens, such as first-to-join, not '{name}'."
        )
    if slug in (family.name for family in catalogue.families()):
        raise Refusal(f"There is a family called {slug} already. Choose another name.")
    code = folder / f"{slug.replace('-', '_')}.py"
    template = code.with_suffix(".md.j2")
    require_absent(code, template)
    folder.mkdir(parents=True, exist_ok=True)
    for path, source in ((code, "starter.py.txt"), (template, "starter.md.j2")):
        write_new(path, Path(__file__).with_name(source).read_text("utf-8"))
    return code, template


def copy_wording(name: str, folder: Path) -> Path:
    """A family's template, or a shared one, at the path where it overrides the original."""
    templates = catalogue.templates()
    shared = f"{name.removesuffix('.md.j2')}.md.j2"
    is_shared = name.startswith("shared/") and ".." not in name and templates.exists(shared)
    template = shared if is_shared else catalogue.family_named(name).template
    (folder / template).parent.mkdir(parents=True, exist_ok=True)
    write_new(folder / template, templates.source(template))
    return folder / template
