"""Letting several commands share a group of options."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

Command = Callable[..., Any]


def sharing(group: Command) -> Callable[[Command], Command]:
    """A decorator that gives a command the parameters of `group` in place of its first one.

    The command is then called with what `group` makes of them.
    """
    shared = inspect.signature(group).parameters

    def decorate(command: Command) -> Command:
        own = list(inspect.signature(command).parameters.values())[1:]

        @functools.wraps(command)
        def run(**arguments: Any) -> Any:
            made = group(**{name: arguments.pop(name) for name in shared})
            return command(made, **arguments)

        parameters = sorted(
            [*own, *shared.values()], key=lambda each: each.default is not each.empty
        )
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate
