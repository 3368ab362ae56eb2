"""Jinja with short cuts for the commonest cases. They give the same pages in about half the time.

The explorer fills one page at a time and does not need them. A site fills a hundred thousand.
`_QuickContext` relies on how Jinja compiles a call, which is not documented. So pyproject.toml allows only the minor
version with which the tests have compared the pages.
"""

from collections.abc import Callable, Iterable, MutableMapping
from typing import Any

from jinja2 import BaseLoader, Environment
from jinja2.runtime import Context, Macro


class _QuickContext(Context):
    def call(self, function: Any, /, *arguments: Any, **named: Any) -> Any:
        """Jinja's own call takes several steps to find out whether the function wants the context. Few do."""
        if type(function) is Macro:
            arguments = (self.eval_ctx, *arguments)
        elif hasattr(function, "jinja_pass_arg"):
            return super().call(function, *arguments, **named)
        if named:
            # A compiled template hands over the variables of its loop and its block, for the functions that do.
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
        return function(*arguments, **named)


class QuickEnvironment(Environment):
    context_class = _QuickContext

    def __init__(self, like: Environment, loader: BaseLoader) -> None:
        options = "autoescape", "auto_reload", "undefined", "trim_blocks", "lstrip_blocks"
        super().__init__(loader=loader, **{option: getattr(like, option) for option in options})
        self.globals, self.tests = dict(like.globals), like.tests
        self.filters = like.filters | {"select": self._keeping(True), "reject": self._keeping(False)}

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Macros that are imported with the context are defined anew for each page. What they need must be global."""
        return source.replace(" with context %}", " %}")

    def make_globals(self, own: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dictionary is quicker than Jinja's view, but does not see the globals that are added later."""
        return {**self.globals, **(own or {})}

    def getattr(self, value: Any, attribute: str) -> Any:
        """Jinja finds a row's column only after an exception has told it that there is no such attribute."""
        if type(value) is dict and attribute in value:
            return value[attribute]
        return super().getattr(value, attribute)

    def _keeping(self, wanted: bool) -> Callable[..., list[Any]]:
        """The filter `select` or `reject`. Jinja's own looks up the test again for each item."""

        def kept(items: Iterable[Any], test_name: str = "", *arguments: Any) -> list[Any]:
            test: Any = self.tests[test_name] if test_name else bool
            return [item for item in items if bool(test(item, *arguments)) is wanted]

        return kept
