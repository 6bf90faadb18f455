"""Jinja2 fragments."""

import pytest
from django.template import engines
from django.utils.safestring import SafeString
from hypothesis import given, settings
from hypothesis import strategies as st
from jinja2 import UndefinedError
from markupsafe import Markup, escape

from core.jinja import as_html


class Name(str):
    pass


def drawn(source, **values):
    return engines["jinja2"].from_string(source).render(values)


def test_a_templates_indentation_is_dropped_and_a_values_is_kept():
    template = engines["jinja2"].from_string("<div>\n  <pre>{{ text }}</pre>\n</div>")
    assert template.render({"text": "a\n  <b>"}) == "<div>\n<pre>a\n  &lt;b&gt;</pre>\n</div>"


@settings(derandomize=True)
@given(st.text("a <>&'\"é\n"), st.sampled_from([str, Name, SafeString, Markup, len, bool, list, str.encode]))
def test_any_value_is_escaped_as_markupsafe_would(text, kind):
    assert str(as_html(kind(text))) == str(escape(kind(text)))


@pytest.mark.parametrize(
    "source",
    [
        "{{ text }}",
        "{{ '' ~ text }}",
        "{% set kept %}{{ text }}{% endset %}{{ kept }}",
        "{% macro say(what) %}{{ what }}{% endmacro %}{% for each in [text] %}{{ say(each) }}{% endfor %}",
        "{% block main %}{{ text.strip() }}{% endblock %}",
    ],
)
def test_text_is_escaped_exactly_once(source):
    assert drawn(source, text="<b>&") == "&lt;b&gt;&amp;"


def test_a_misspelt_name_is_an_error():
    with pytest.raises(UndefinedError):
        drawn("{{ txet }}", text="")
    with pytest.raises(AttributeError):
        drawn("{{ text.strp }}", text="")
