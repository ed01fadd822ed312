"""A list to choose from, where each row carries what it does."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from quizgen.render.canvas import Line

from .page import BACK, Base
from .sheet import TitleBar, content

# A row without an action is a heading.
Choice = tuple[Line | str, Callable[[], object] | None]


def _prompt(choice: Choice, lead: str = " ") -> Content:
    text, action = choice
    line = [(text, "" if action else "cut")] if isinstance(text, str) else text
    return content([[(lead, "strong"), *line]])


class Menu(Base):
    """Its rows are made afresh each time that it comes back into view."""

    def heading(self) -> tuple[str, str]:
        raise NotImplementedError

    def preface(self) -> list[Line]:
        return []

    def choices(self) -> Sequence[Choice]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Static(id="preface")
        yield OptionList()
        yield Footer()

    def on_screen_resume(self) -> None:
        self.attempt(self.refill)

    def refill(self) -> None:
        self.query_one(TitleBar).show(*self.heading())
        self.query_one("#preface", Static).update(content(self.preface()))
        self._choices = self.choices()
        rows = self.query_one(OptionList)
        place = rows.highlighted
        rows.set_options(
            Option(_prompt(choice), disabled=not choice[1]) for choice in self._choices
        )
        self._pointed: int | None = None
        live = [index for index, (_, action) in enumerate(self._choices) if action]
        rows.highlighted = place if place in live else next(iter(live), None)

    def on_option_list_option_highlighted(self) -> None:
        """A pointer, since a shade alone may not show without colour."""
        rows = self.query_one(OptionList)
        for index, lead in ((self._pointed, " "), (rows.highlighted, "▸")):
            if index is not None:
                rows.replace_option_prompt_at_index(index, _prompt(self._choices[index], lead))
        self._pointed = rows.highlighted

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if action := self._choices[event.option_index][1]:
            self.attempt(action)


class FixedMenu(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [BACK]

    def __init__(self, title: str, choices: Sequence[Choice], preface: Sequence[Line] = ()) -> None:
        super().__init__()
        self._heading, self._fixed, self._preface = title, choices, list(preface)

    def heading(self) -> tuple[str, str]:
        return self._heading, ""

    def preface(self) -> list[Line]:
        return self._preface

    def choices(self) -> Sequence[Choice]:
        return self._fixed


class Confirm(FixedMenu):
    """The safe answer is first."""

    def __init__(
        self, question: str, detail: str, no: str, yes: str, action: Callable[[], object]
    ) -> None:
        def agreed() -> None:
            self.dismiss()
            self.app.call_later(action)

        super().__init__(question, [(no, self.leave), (yes, agreed)], [[(detail, "")]])
