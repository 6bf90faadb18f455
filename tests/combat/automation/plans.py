"""Giving a plan, and reading it back."""


def plan(person, *steps, **more):
    return person.send("put", f"combatants/{person.id}/plan/", {"steps": steps, "text": "I lunge.", **more})


def kept(person):
    return person.ok("get", f"combatants/{person.id}/plan/")


def strike(target):
    return {"do": "strike", "targets": [target]}
