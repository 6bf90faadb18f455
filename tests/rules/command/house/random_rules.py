"""Seeded random house rules, with every kind of change in them."""

import random

from rules.command.editions import EDITIONS
from rules.command.house.form import FLAGS
from rules.command.style_language import Style
from rules.command.styles import starters
from rules.command.styles.faults import faults_in
from rules.command.terms import STATS
from rules.house import HouseRules, sheets_for
from rules.storage import plain

RANGES = {
    "hp": (1, 80),
    "ip": (0, 20),
    "posts_per_advancement": (1, 40),
    "affinity": (0, 9),
    "dot": (0, 7),
    "regen": (0, 7),
    "cooldown_die": (2, 12),
    "modifier_cap": (0, 14),
    "command_cp": (3, 8),
    "mirage_slots": (0, 4),
}


def random_rules(seed):
    chance = random.Random(seed)
    base = chance.choice(EDITIONS)

    def some(things):
        return [each for each in things if chance.random() < 0.5]

    def rules(offered, home):
        usable = [rule for rule in offered.values() if not any(faults_in(rule, Style(), home, base))]
        return [plain(rule) for rule in chance.sample(usable, chance.randint(0, 2))]

    def threshold():
        return {name: chance.choice(["always", *range(1, 12)]) for name in some(("inflict", "cleanse"))}

    def provision(name, *properties, **more):
        numbers = {field: chance.randint(0, 6) for field in some(("amount", "ip"))}
        return {"name": name, "properties": list(properties), **numbers, **more}

    heal, hurt = {"type": "healing"}, {"type": "damaging"}
    changes = {
        **{name: chance.randint(*RANGES[name]) for name in some(RANGES)},
        **{name: chance.random() < 0.5 for name in some(FLAGS)},
        "breach": chance.choice(["none", "wears_guard", "boosts_next_attack"]),
        "actions": {action: chance.choice(STATS) for action in some(("raid", "counterattack", "guard", "charge"))},
        "raid_evades": some(("dodge", "cover", "counterattack")),
        "compulsion": chance.choice(["whole_turn", "one_action"]),
        "weak": threshold(),
        "resistant": threshold(),
        "elements": ["Void", *some(("Black ice", "Écume"))],
        "marks": some(("Oath", "The Long Road", "Lore")),
        "conditions": [
            {"name": name, "kind": kind, "text": "It tingles.", "rules": rules(starters.RULES, "condition")}
            for name, kind in (("Frostbite", "negative"), ("High spirits", "positive"))
        ],
        "homebrew": [
            {
                "name": "Piercing",
                "price": chance.randint(0, 2),
                "text": "Ouch.",
                "rules": rules(starters.STYLISH_RULES, "stylish"),
            }
        ],
        "properties": {kind: {"price": chance.randint(0, 2)} for kind in some(("lingering", "healing", "essential"))}
        | {kind: {"most": chance.randint(0, 3)} for kind in some(("overcharged", "damaging"))},
        "provisions": some(
            (
                provision("Potion", heal),
                provision("Tent", heal, {"type": "overcharged"}),
                provision("Ether"),
                provision("Firecracker", hurt, {"type": "hindering", "condition": "Frostbite"}, element="void"),
                provision("Cordial", {"type": "empowering", "condition": "high spirits"}, heal),
                provision(
                    "Dart", hurt, {"type": "homebrew", "name": "piercing"}, {"type": "versatile", "properties": [heal]}
                ),
                provision("Smoke", {"type": "essential", "action": "dodge"}),
            )
        ),
        "removed_provisions": some(("Hi-Potion", "elixir", "Phoenix Down")),
    }
    rules = HouseRules(turnpost="house rules", base=base.id, name=f"Seed {seed}", version=1, changes=changes)
    assert sheets_for(base.id).check(rules.sheet()).errors == []
    return rules
