from combat.forum.post_templates import TypedTemplate, save_template, template_for


def test_a_characters_template_with_only_a_length_takes_the_general_text(table):
    def used_for(character):
        template = template_for(table.ash.user, character)
        return template.text, template.longest

    save_template(table.ash.user, TypedTemplate("For all", longest=5_000))
    save_template(table.ash.user, TypedTemplate(character="ash", longest=300))
    assert (used_for("Ash"), used_for("Bea")) == (("For all", 300), ("For all", 5_000))
    save_template(table.ash.user, TypedTemplate("Her own", character="Ash"))
    assert used_for("Ash") == ("Her own", None)
