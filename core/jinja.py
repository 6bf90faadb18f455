"""Jinja2 without the conveniences that our templates do not use, and that each value and call would pay for."""

import re
from collections.abc import Callable, MutableMapping
from typing import Any

import jinja2.compiler
import jinja2.ext
import jinja2.nodes
import jinja2.runtime
from django.utils.safestring import SafeString
from markupsafe import Markup, escape

find_special = re.compile("[&<>'\"]").search


def as_html(value: object) -> str:
    """The same text as `escape` gives, which copies even a whole page that it has nothing to do to."""
    if type(value) is str:
        return escape(value) if find_special(value) else value
    if type(value) is SafeString or type(value) is Markup:
        return value
    return str(value) if type(value) is int else escape(value)


class CodeGenerator(jinja2.compiler.CodeGenerator):
    def visit_Template(self, node: jinja2.nodes.Template, frame: jinja2.compiler.Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import as_html as escape")


class Context(jinja2.runtime.Context):
    def call(
        self,
        function: Callable[..., Any],
        /,
        *given: Any,
        _loop_vars: Any = None,
        _block_vars: Any = None,
        **named: Any,
    ) -> Any:
        """No function is handed the template's context."""
        return function(*given, **named)


class Environment(jinja2.Environment):
    code_generator_class = CodeGenerator
    context_class = Context
    # A dot is an attribute, as in Python. A key takes brackets.
    getattr = staticmethod(getattr)  # type: ignore[assignment]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each drawing copies them, which takes several times as long from Jinja's own ChainMap."""
        return {**self.globals, **(d or {})}


class Unindent(jinja2.ext.Extension):
    """Drops a template's indentation when it is compiled, so that it is never drawn, cached or sent."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^[ \t]+", "", source)
