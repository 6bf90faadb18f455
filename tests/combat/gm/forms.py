"""Sending a page's form as a browser would."""

from tests.combat.tables import soup_of, text_of


def fields_in(form):
    sent = {}
    for control in form.select("input[name], textarea[name], select[name]"):
        if control.name == "select":
            chosen = control.select_one("option[selected]") or control.select_one("option")
            sent.setdefault(control["name"], []).append(chosen["value"])
        elif control.name == "textarea":
            sent[control["name"]] = [control.text.removeprefix("\n")]
        elif control.get("type") not in ("checkbox", "radio") or control.has_attr("checked"):
            default = "on" if control.get("type") == "checkbox" else ""
            sent.setdefault(control["name"], []).append(control.get("value", default))
    return sent


class Builder:
    """The builder, with scripts off."""

    def __init__(self, person, answer):
        self.browser = person.browser
        self.take(answer)

    def take(self, answer):
        if answer.status_code == 302:
            self.address = answer["Location"].partition("#")[0]
            answer = self.browser.get(self.address)
        self.status, self.page = answer.status_code, soup_of(answer.text)
        self.form = self.page.select_one("#builder")

    def press(self, label, **typed):
        """The last button that begins with `label`. Double underscores in a field's name are dots."""
        button = [each for each in self.form.select("button") if text_of(each).removeprefix("+ ").startswith(label)][-1]
        sent = fields_in(self.form) | {name.replace("__", "."): value for name, value in typed.items()}
        assert sent.keys() - {control["name"] for control in self.form.select("[name]")} == set()
        self.take(self.browser.post(self.form["action"], sent | {"_do": button["value"]}))
        return self

    @property
    def text(self):
        return text_of(self.page.select_one("main"))
