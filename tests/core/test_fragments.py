"""Jinja2 fragments."""

from django.template import engines


def test_a_templates_indentation_is_dropped_and_a_values_is_kept():
    template = engines["jinja2"].from_string("<div>\n  <pre>{{ text }}</pre>\n</div>")
    assert template.render({"text": "a\n  <b>"}) == "<div>\n<pre>a\n  &lt;b&gt;</pre>\n</div>"
