"""Features that players often want, in their own plain words. Each runs as it is, and is meant to be changed."""

from typing import NamedTuple

from rules.command import style_language as lang
from rules.command.style_language import Feature, FeatureKind, Resource, Rule
from rules.command.styles.examples.parts import COMMAND, FELLED, HURT, STYLISH, exactly, using


class CommonIdea(NamedTuple):
    label: str
    keywords: str
    feature: Feature


def idea(label: str, keywords: str, kind: FeatureKind, *rules: Rule, name: str = "") -> CommonIdea:
    return CommonIdea(label, keywords, Feature(kind, name, rules))


def gauge(label: str, keywords: str, resource: Resource, *rules: Rule) -> CommonIdea:
    return CommonIdea(label, keywords, Feature("resource", "", rules, resource))


STRIKE, ATTACK = using("strike"), using("attack")
LOW_HP = lang.HpIs()
DODGED, GUARDED = lang.OutcomeIs(outcome="dodged"), lang.OutcomeIs(outcome="guarded")
SPEND = Rule(ifs=(STYLISH,), pay="resource", cost_up_to=3, offered=True, scale="spent")

ATTACKING = (
    idea("My Strikes hit harder", "weapon sword bonus raid", "damage", Rule(ifs=(STRIKE,))),
    idea("My commands of one element hit harder", "fire spell magic", "damage", Rule(ifs=(lang.ElementIs(),))),
    idea("When I am low on HP, I hit harder", "rage berserk desperate wounded", "damage", Rule(ifs=(LOW_HP,))),
    idea(
        "I hit harder against a wounded enemy",
        "execute finish low hp",
        "damage",
        Rule(ifs=(lang.HpIs(who="other"),)),
    ),
    idea(
        "I hit harder against an enemy with a condition",
        "status ailment debuff exploit",
        "damage",
        Rule(ifs=(lang.HasCondition(who="other"),)),
    ),
    idea("I hit harder if I keep to one target", "duel focus", "damage", Rule(ifs=(lang.SameTarget(),))),
    idea(
        "I hit harder against the same enemy I attacked last turn",
        "duel focus target",
        "damage",
        Rule(ifs=(lang.SameTarget(last_turn=True),)),
    ),
    idea("When I roll doubles, I hit harder", "critical lucky dice match", "damage", Rule(ifs=(lang.Doubles(),))),
    idea("I hit harder in the first round", "ambush surprise opening", "damage", Rule(ifs=(lang.RoundIs(),))),
    idea(
        "After I Guard, my next turn hits harder",
        "wind up patient",
        "damage",
        Rule(ifs=(lang.Did(actions=("guard",), span="last_turn"),)),
    ),
    idea("I pay HP to hit harder", "blood sacrifice reckless", "damage", Rule(pay="hp", cost=2, offered=True)),
    idea(
        "A pet attacks at the end of my turn",
        "companion summon familiar turret",
        "damage",
        Rule(when="turn_end", do="damage", to="chosen_enemy"),
    ),
    idea(
        "When I knock an enemy out, the others take damage",
        "kill ko defeat explode",
        "damage",
        Rule(when="hit", ifs=(FELLED,), do="damage", to="enemies"),
    ),
    idea("My Strikes have an element", "enchant imbue fire blade", "support", Rule(ifs=(STRIKE,), do="add_element")),
    idea(
        "When my Strike hurts, it Slows the target",
        "condition status debuff poison burn dot stun taunt",
        "hinder",
        Rule(when="hit", ifs=(STRIKE, HURT), do="apply", condition="slow", to="other"),
    ),
    idea("My conditions land more often", "inflict status accuracy", "hinder", Rule(roll="inflict")),
    idea(
        "I hit harder against an enemy whom an ally has just hit",
        "team combo follow up flank",
        "damage",
        Rule(ifs=(lang.Earlier(did="hit", whom="other"),)),
    ),
    idea(
        "If an ally used the same element this round, I hit harder",
        "team chain combo",
        "damage",
        Rule(ifs=(COMMAND, lang.Earlier(did="acted", alike="element"))),
    ),
    idea(
        "I hit harder against an enemy who has attacked me",
        "grudge revenge rival",
        "damage",
        Rule(ifs=(lang.Earlier(who="other", whom="me", span="fight"),)),
    ),
    idea(
        "When my High Roll is even, I hit harder",
        "odd dice gamble luck",
        "damage",
        Rule(ifs=(lang.DieIs(compare="even"),)),
    ),
    idea(
        "Once a fight, my attack cannot be dodged",
        "sure aim snipe unavoidable",
        "support",
        Rule(ifs=(ATTACK,), limit="fight", offered=True, do="unavoidable"),
    ),
    idea(
        "Once a fight, my attack passes through Guard",
        "pierce ignore armour armor",
        "support",
        Rule(ifs=(ATTACK,), limit="fight", offered=True, do="pierce"),
    ),
    idea(
        "When I hurt a Slowed enemy, it stays Slow for longer",
        "extend condition duration time",
        "hinder",
        Rule(when="hit", ifs=(HURT,), limit="turn", do="extend", condition="slow", to="other", amount=1),
    ),
)
DEFENDING = (
    idea(
        "When I am hurt, I hit back",
        "thorns counterattack retaliate revenge damaged, get hit, take damage",
        "damage",
        Rule(when="attacked", ifs=(HURT,), do="damage", to="other"),
    ),
    idea(
        "When I Dodge, I hit back",
        "riposte counter parry evade",
        "damage",
        Rule(when="attacked", ifs=(DODGED,), do="damage", to="other"),
    ),
    idea(
        "When my Guard takes a hit, the attacker is Weakened",
        "block parry shield",
        "hinder",
        Rule(when="attacked", ifs=(GUARDED,), do="apply", condition="weaken", to="other"),
    ),
    idea("My Guard is stronger", "block tank defence defense", "support", Rule(roll="guard")),
    idea("I Dodge more easily", "evade nimble quick speed", "support", Rule(roll="dodge")),
    idea("I am better at taking hits for allies", "cover protect bodyguard", "support", Rule(roll="cover")),
    idea(
        "I take less damage from commands",
        "armour armor resist tough, damage reduction",
        "support",
        Rule(when="incoming", ifs=(COMMAND,), do="penalty", roll="taken"),
    ),
    idea(
        "When I Charge, I get a shield",
        "barrier ward",
        "support",
        Rule(when="acted", ifs=(using("charge"),), do="shield"),
    ),
    idea(
        "When an ally is hurt, I hit their attacker",
        "avenge protect friend",
        "damage",
        Rule(when="ally_attacked", ifs=(HURT,), limit="turn", do="damage", to="attacker"),
    ),
    idea(
        "Once a fight, I survive a knock-out blow",
        "endure second chance last stand death fall",
        "support",
        Rule(when="incoming", limit="fight", do="endure"),
    ),
    idea(
        "When I fall, every enemy takes damage",
        "die death ko knocked out explode",
        "damage",
        Rule(when="falls", do="damage", to="enemies"),
    ),
    idea(
        "When an ally falls, my next attack hits harder",
        "friend die death ko knocked out avenge",
        "damage",
        Rule(when="falls", whom="other_ally", once=True),
    ),
    idea(
        "When I gain a negative condition, I get a shield",
        "status debuff ailment",
        "support",
        Rule(when="gains", ifs=(lang.ConditionIs(),), do="shield"),
    ),
    idea(
        "A command that has hit me before does less",
        "learn adapt study",
        "support",
        Rule(
            when="incoming",
            ifs=(COMMAND, lang.Earlier(who="enemy", did="hit", whom="me", alike="name", span="fight")),
            do="penalty",
            roll="taken",
        ),
    ),
    idea(
        "I learn the element that hurts me, and use it in my Strike",
        "blue mage copy remember absorb",
        "support",
        Rule(when="attacked", ifs=(HURT, lang.Elemental()), do="learn"),
        Rule(ifs=(STRIKE,), pay="element", offered=True, do="add_element", element_from="remembered"),
    ),
)
HEALING = (
    idea("My healing is stronger", "healer cleric medic", "heal", Rule(roll="healing")),
    idea(
        "My provisions heal more", "potion item alchemist cook", "heal", Rule(ifs=(using("provision"),), roll="healing")
    ),
    idea(
        "When I am low on HP, I heal each turn", "regenerate", "heal", Rule(when="turn_end", ifs=(LOW_HP,), do="heal")
    ),
    idea(
        "When I hurt an enemy, I heal",
        "vampire drain lifesteal leech",
        "heal",
        Rule(when="hit", ifs=(HURT,), limit="turn", do="heal"),
    ),
    idea(
        "When I use a command, the most hurt ally heals",
        "friend party",
        "heal",
        Rule(when="acted", ifs=(COMMAND,), do="heal", to="weakest_ally"),
    ),
    idea("When I Guard, I heal", "rest second wind", "heal", Rule(when="acted", ifs=(using("guard"),), do="heal")),
    idea("When I am healed, my next attack hits harder", "recover", "damage", Rule(when="healed", once=True)),
    idea(
        "When I am healed, the most hurt ally heals too",
        "share recover friend",
        "heal",
        Rule(when="healed", limit="turn", do="heal", to="weakest_ally"),
    ),
    idea(
        "An ally whom I heal also gets a shield",
        "friend barrier",
        "support",
        Rule(when="healed", whom="ally", ifs=(lang.CausedBy(),), limit="turn", do="shield", to="other"),
    ),
    idea(
        "When an ally is revived, they get a shield",
        "friend raise resurrect",
        "support",
        Rule(when="revived", whom="other_ally", do="shield", to="other"),
    ),
    idea("When an enemy falls, I heal", "kill ko defeat soul", "heal", Rule(when="falls", whom="enemy", do="heal")),
    idea(
        "When I lose a negative condition, I heal",
        "cleanse cure status runs out",
        "heal",
        Rule(when="loses", ifs=(lang.ConditionIs(),), do="heal"),
    ),
)
HELPING = (
    idea(
        "I start each fight with Haste",
        "begin opening buff",
        "support",
        Rule(when="fight_start", limit="fight", do="apply", condition="haste"),
    ),
    idea(
        "When I Charge, an ally hits harder",
        "inspire buff song bard friend",
        "support",
        Rule(when="acted", ifs=(using("charge"),), to="chosen_ally"),
    ),
    idea("My commands come back sooner", "cooldown recharge", "support", Rule(roll="cooldown")),
    idea(
        "When I knock an enemy out, a command comes back",
        "kill ko defeat cooldown reset",
        "support",
        Rule(when="hit", ifs=(FELLED,), do="ready", amount=3),
    ),
    idea(
        "Once a turn, I roll my low die again",
        "reroll luck gamble",
        "support",
        Rule(do="reroll", limit="turn", offered=True),
    ),
    idea(
        "Once a fight, I shake off a condition",
        "cleanse cure status remove",
        "support",
        Rule(when="button", limit="fight", do="end", condition=lang.ANY_NEGATIVE),
    ),
    idea(
        "When I am low on HP, a command reaches everyone",
        "overcharged area aoe limit break",
        "property",
        Rule(ifs=(COMMAND, LOW_HP), limit="turn", offered=True, do="add_property"),
    ),
    idea(
        "My commands of one element last longer",
        "lingering duration",
        "property",
        Rule(ifs=(COMMAND, lang.ElementIs()), limit="turn", do="add_property", property="lingering"),
    ),
    idea(
        "Something else, which the GM and I carry out",
        "reminder other custom",
        "support",
        Rule(when="button", do="remind", text="Say here what happens."),
    ),
    idea(
        "While I am healthy, my allies Guard better",
        "aura leader banner friend party",
        "support",
        Rule(when="aura", ifs=(lang.HpIs(compare="at_least"),), roll="guard", to="other_allies"),
    ),
    idea(
        "While I am low on HP, enemies Dodge worse",
        "aura fear dread",
        "hinder",
        Rule(when="aura", ifs=(LOW_HP,), do="penalty", roll="dodge", to="enemies"),
    ),
    idea(
        "An ally whom I Cover gets a better next Dodge",
        "protect friend",
        "support",
        Rule(when="acted", ifs=(using("cover"),), roll="dodge", to="covered_ally", once=True),
    ),
    idea(
        "Once a turn, I pay IP for a better roll",
        "money gil item points spend",
        "support",
        Rule(roll="any", pay="ip", limit="turn", offered=True),
    ),
    idea(
        "When an enemy falls, I regain IP",
        "kill ko defeat loot steal item points",
        "support",
        Rule(when="falls", whom="enemy", do="gain_ip", amount=1),
    ),
    idea(
        "Once a fight, a provision costs less",
        "discount item cheap ip",
        "support",
        Rule(ifs=(using("provision"),), limit="fight", do="discount", amount=1),
    ),
    idea(
        "Once a fight, I roll a third die",
        "advantage extra dice luck",
        "support",
        Rule(limit="fight", offered=True, do="extra_die"),
    ),
    idea(
        "Once a fight, I transform for three turns",
        "form mode drive trance limit break",
        "support",
        Rule(when="button", limit="fight", do="enter", condition="Trance", turns=3),
        Rule(ifs=(lang.HasCondition(condition="Trance"),), roll="any"),
    ),
)
RESOURCES = (
    gauge(
        "I build up a gauge by attacking, and spend it on Stylish commands",
        "combo meter points stacks charges",
        Resource(name="Momentum"),
        Rule(when="acted", ifs=(ATTACK,), do="gain", amount=1),
        SPEND,
    ),
    gauge(
        "I build up anger when I am hurt, and spend it to hit harder",
        "rage fury limit meter",
        Resource(name="Anger"),
        Rule(when="attacked", ifs=(HURT,), do="gain", amount=1),
        Rule(pay="resource", offered=True),
    ),
    gauge(
        "I have bullets, and reload when I Charge",
        "ammo ammunition gun arrows",
        Resource(name="Bullets", singular="Bullet", start=3),
        Rule(ifs=(STRIKE,), pay="resource", offered=True),
        Rule(when="acted", ifs=(using("charge"),), do="set", amount=3),
    ),
    gauge(
        "I switch between two stances",
        "form mode transform",
        Resource(name="Stance", labels=("Wall", "Blade")),
        Rule(when="button", limit="turn", do="choose"),
        Rule(ifs=(exactly(0),), roll="guard"),
    ),
    idea(
        "I also gain my resource when I Dodge",
        "",
        "generator",
        Rule(when="attacked", ifs=(DODGED,), do="gain", amount=1),
    ),
    idea("I also gain my resource each turn", "mana", "generator", Rule(when="turn_start", do="gain", amount=1)),
    idea(
        "I spend my resource to heal an ally",
        "friend",
        "heal",
        Rule(when="button", pay="resource", limit="turn", do="heal", to="chosen_ally"),
    ),
)
CONDITIONS = (
    idea("A blessing that makes its bearer hit harder", "buff boon status", "positive", Rule(), name="Inspired"),
    idea(
        "A ward that softens the next hit",
        "buff barrier status",
        "positive",
        Rule(when="incoming", pay="condition", do="penalty", roll="taken"),
        name="Warded",
    ),
    idea(
        "A mark that makes its bearer take more damage",
        "curse debuff hunter vulnerable status",
        "negative",
        Rule(when="incoming", roll="taken"),
        name="Marked",
    ),
    idea(
        "A curse that hurts its bearer when they attack",
        "bleed debuff hex status",
        "negative",
        Rule(when="acted", ifs=(ATTACK,), do="damage"),
        name="Bleeding",
    ),
    idea(
        "A curse that goes off when it runs out",
        "doom bomb countdown delayed debuff",
        "negative",
        Rule(when="runs_out", do="damage"),
        name="Doomed",
    ),
)

IDEAS = {
    "Attacking": ATTACKING,
    "Being attacked": DEFENDING,
    "Healing": HEALING,
    "Helping": HELPING,
    "A resource": RESOURCES,
    "A condition of my own": CONDITIONS,
}
