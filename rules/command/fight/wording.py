"""The words for what happens in a fight. They come from the event alone, never from the rules."""

from rules.command.fight import events as e
from rules.command.fight.card import label_of, topic_of
from rules.command.fight.rolls import total_of
from rules.command.fight.state import Status
from rules.common.events import Event
from rules.common.lines import Line, Tone, plural, spell_list, spell_sum
from rules.common.wording import Reader, hp_left

VERBS = {
    "strike": "Strikes",
    "raid": "Raids",
    "breach": "Breaches",
    "guard": "Guards",
    "cover": "Covers",
    "dodge": "tries to Dodge",
    "counterattack": "tries to Counterattack",
    "charge": "Charges",
    "cleanse": "tries to Cleanse",
}
BRACED = {
    "guard": "{name} readies a Guard of {amount}{cause}.",
    "recoil": "{name}'s Guard will Recoil for {amount}.",
    "shell": "{name} readies a Shell of {amount}.",
    "shield": "{name} is shielded for {amount}{cause}.",
    "breach": "{name}'s next attack gets +{amount} and carries through Guard{cause}.",
}
AFFINITIES = {"weak": "is weak to", "resists": "resists", "immune": "is immune to", "absorbs": "absorbs", "": "resists"}
KEPT = {"guard": "Guard", "recoil": "Recoil", "shell": "Shell", "shield": "shield", "breach": "Breach"}
LEFT_OUT = {
    "step": "Style rules have reached the limit for one step. The rest of this step is played without them.",
    "board": "The board is full of conditions and reminders. Style rules add no more until some have ended.",
}


def word(event: Event, reader: Reader) -> Line | None:
    name = reader.name(event.subject)
    for part in (word_action, word_condition, word_check, word_recovery, word_aside, word_style):
        if line := part(event, reader, name):
            return line
    return None


def whose(event: Event, reader: Reader, attack: str) -> str:
    return f"{reader.name(event.other)}'s {attack}" if event.other else attack


def because(cause: str) -> str:
    return f" ({cause})" if cause else ""


def word_action(event: Event, reader: Reader, name: str) -> Line | None:
    match event:
        case e.Acted():
            return Line(f"{name} {action_phrase(event, reader)}.", event.dice, rule=event.topic)
        case e.Aimed():
            amount = total_of(event.terms)
            parts = [" ".join(filter(None, (str(amount), event.element.title(), "damage")))] if event.terms else []
            parts += [f"{rider.status.name} (rolled {rider.total})" for rider in event.riders]
            text = f"{whose(event, reader, event.name)} is incoming at {name}: {spell_list(parts)}."
            return Line(text, sum=spell_sum(event.terms, amount), tone="bad", rule="attacks")
        case e.Improvised():
            total = total_of(event.terms)
            text = f"{reader.name(event.other)} uses {event.name}" if event.other else f"A hazard: {event.name}"
            text += "." if event.dodgeable else ". It cannot be dodged."
            return Line(text, event.dice, spell_sum(event.terms, total), "bad", "attacks")
        case e.Nullified():
            element, attack = event.element.title(), whose(event, reader, event.name)
            text = f"{name} {AFFINITIES[event.affinity]} {element}, and takes no harm from {attack}."
            return Line(text, tone="style", rule="affinities")
        case e.Answered():
            total = total_of(event.terms)
            against = f" against {event.against}" if not event.secret or reader.knows(event.subject) else ""
            verb = f"{event.action.title()}s" if event.success else f"fails to {event.action.title()}"
            text = f"{name} {verb} {whose(event, reader, event.name)}: {total}{against}."
            return Line(text, (), spell_sum(event.terms, total), "good" if event.success else "bad", event.action)
        case e.Covered():
            total = total_of(event.terms)
            text = f"{name} takes the {event.name} meant for {reader.name(event.other)}, less {total} damage."
            return Line(text, (), spell_sum(event.terms, total), "good", "cover")
        case e.Braced() if event.kept:
            total = total_of(event.terms)
            text = f"{name} keeps a {KEPT[event.what]} of {event.kept}, which is more than this {total}."
            return Line(text, (), spell_sum(event.terms, total), "quiet", event.what)
        case e.Braced():
            total = total_of(event.terms)
            text = BRACED[event.what].format(name=name, amount=total, cause=because(event.cause))
            if event.cause:
                return Line(text, tone="style", rule="styles")
            return Line(text, (), spell_sum(event.terms, total), "good", event.what)
        case e.Worn():
            return Line(f"The Breach wears {event.amount} off {name}'s defences.", tone="bad", rule="breach")
        case e.Stripped():
            return Line(f"{name}'s Guard turns aside {spell_list(event.names)}.", tone="good", rule="guard")
        case e.HeldBack():
            return Line(f"{name} holds Guard back from {whose(event, reader, event.name)}.", tone="quiet", rule="guard")
    return None


def action_phrase(event: e.Acted, reader: Reader) -> str:
    cast, user = reader.cast, event.subject
    others = [id for id in event.targets if id != user and reader.viewer.sees(cast[id])]
    targets = spell_list(map(reader.name, others))
    if others and user in event.targets and all(cast[id].side == cast[user].side for id in others):
        targets += " too"
    if event.kind == "basic":
        return f"{VERBS.get(event.topic, event.name)} {targets}".rstrip()
    mode = " in its second form" if event.mode > 1 else ""
    return f"uses {event.name}{mode}{targets and f' on {targets}'}{because(f'{event.ip} IP' if event.ip else '')}"


def affinity_note(affinity: e.Affinity) -> str:
    return {"weak": "weak to it", "resists": "resists it", "immune": "immune to it"}.get(affinity, "")


def word_check(event: Event, reader: Reader, name: str) -> Line | None:
    match event:
        case e.Asked():
            text = (
                f"The GM asks {name} to roll {event.stat.upper()}{because(event.purpose)} against {event.difficulty}."
            )
            return Line(text, tone="style", rule="stats")
        case e.Withdrawn():
            return Line(f"The GM no longer needs a check ({event.stat.upper()}) from {name}.", tone="quiet")
        case e.Checked():
            result = f"{event.total} against {event.difficulty}, {'a success' if event.success else 'a failure'}"
            text = f"{name} rolls {event.stat.upper()}{because(event.purpose)}: {result}."
            return Line(text, event.dice, tone="good" if event.success else "bad", rule="stats")
    return None


def word_condition(event: Event, reader: Reader, name: str) -> Line | None:
    def label(status: Status) -> str:
        return label_of(status, reader.knows(event.subject))

    match event:
        case e.Gained() if event.kept:
            why = event.cause or affinity_note(event.affinity)
            text = f"{name} has {label(event.status)} for {plural(event.kept, 'turn')} already, and it lasts no longer"
            return Line(f"{text}{because(why)}.", tone="quiet", rule=topic_of(event.status))
        case e.Gained():
            verb, why = "gains" if event.status.good else "suffers", event.cause or affinity_note(event.affinity)
            lasting = f" for {plural(event.turns, 'turn')}" if event.turns else ""
            text = f"{name} {verb} {label(event.status)}{lasting}{because(why)}."
            return Line(text, tone="good" if event.status.good else "bad", rule=topic_of(event.status))
        case e.Withstood(affinity="immune"):
            return Line(f"{name} is immune to {label(event.status)}.", tone="style", rule="affinities")
        case e.Withstood():
            verb = "is not rid of" if event.cleansing else "escapes"
            text = f"{name} {verb} {label(event.status)} on a {event.total}{because(affinity_note(event.affinity))}."
            return Line(text, rule=topic_of(event.status))
        case e.Ended():
            why = ", ".join(filter(None, (event.cause, affinity_note(event.affinity))))
            tone: Tone = "good" if event.cause and not event.status.good else "quiet"
            return Line(f"{name}'s {label(event.status)} ends{because(why)}.", tone=tone, rule=topic_of(event.status))
        case e.Retimed():
            text = f"{name}'s {label(event.status)} now has {plural(event.turns, 'turn')} left{because(event.cause)}."
            return Line(text, tone="style", rule=topic_of(event.status))
        case e.Ignored():
            text = f"{name}'s turn went against the {event.status.name} from {reader.name(event.other)}."
            return Line(text, tone="bad", rule=event.status.key)
        case e.AffinityShown():
            verb = AFFINITIES[event.affinity]
            return Line(f"{name} {verb} {event.name}{because(event.reason)}.", tone="style", rule="affinities")
    return None


def word_recovery(event: Event, reader: Reader, name: str) -> Line | None:
    match event:
        case e.CooldownRolled():
            total = total_of(event.terms)
            return Line(
                f"{name} rolls {total} for cooldown.", event.dice, spell_sum(event.terms, total), rule="cooldown"
            )
        case e.Readied():
            added = spell_sum(event.terms, total_of(event.terms))
            if not event.name:
                return Line(f"None of {name}'s commands comes back.", (), added, "quiet", "cooldown")
            command = "A command" if event.secret and not reader.knows(event.subject) else event.name
            return Line(f"{command} is ready again for {name}{because(event.cause)}.", (), added, "good", "cooldown")
        case e.Cooled():
            return Line(f"{name}'s {event.name} goes on cooldown{because(event.cause)}.", rule="cooldown")
        case e.Drained():
            loss = f"pays {event.amount} HP for" if event.paid else f"loses {event.amount} HP to"
            return Line(f"{name} {loss} {event.cause}.{hp_left(event, reader)}", tone="harm")
        case e.Fell():
            return Line(f"{name} is knocked out.", tone="harm", rule="knock-out")
        case e.Revived():
            return Line(f"{name} is back in action.", tone="heal", rule="knock-out")
        case e.Unaffected() if event.why == "fallen":
            return Line(f"Healing does nothing for {name}: revival is off.", tone="quiet", rule="knock-out")
        case e.Unaffected() if event.why == "nothing_to_settle":
            return Line(f"{name} has nothing to settle.", tone="quiet", rule="attacks")
        case e.Unaffected():
            return Line(f"{name} has nothing to Cleanse.", tone="quiet", rule="cleanse")
        case e.PhoenixRose():
            return Line(f"{name}'s Phoenix Down fires.", event.dice, tone="heal", rule="phoenix-down")
        case e.Camped():
            return Line(f"{name} will be rested after {plural(event.posts, 'post')}.", rule="tent")
    return None


def word_aside(event: Event, reader: Reader, name: str) -> Line | None:
    match event:
        case e.CoverAsked():
            return Line(f"{name} asks for Cover from {whose(event, reader, event.name)}.", rule="cover")
        case e.DeckChanged():
            return Line(f"{name}'s deck is now {spell_list(event.commands) or 'empty'}.", rule="deck")
        case e.Invoked():
            text = f"{name} invokes {event.mark}{because(f'rank {event.rank}' if event.rank > 1 else '')}"
            return Line(f"{text}: {event.request}" if event.request else f"{text}.", tone="style", rule="marks")
        case e.MarkAnswered():
            text = f"The GM answers {name}'s call on {event.mark}"
            return Line(f"{text}: {event.answer}" if event.answer else f"{text}.", tone="style", rule="marks")
        case e.AttackDropped():
            return Line(f"The GM drops {whose(event, reader, event.name)} at {name}{because(event.reason)}.")
    return None


def word_style(event: Event, reader: Reader, name: str) -> Line | None:
    match event:
        case e.Halted():
            return Line(f"{name}'s turn has begun, but the step was not taken. {event.why}", rule="turns")
        case e.RulesLeftOut():
            return Line(LEFT_OUT[event.limit], tone="bad", rule="styles")
        case e.RuleFired():
            return Line(f"{name}'s {event.name}: {event.did}.", tone="style", rule="styles")
        case e.IpChanged() if reader.knows(event.subject):
            verb = "regains" if event.change > 0 else "pays" if event.paid else "loses"
            text = f"{name} {verb} {abs(event.change)} IP{because(event.name)}. Now at {event.ip}."
            return Line(text, tone="style", rule="styles")
        case e.IpChanged() if event.other and reader.knows(event.other):
            return Line(f"{whose(event, reader, event.name)} works on {name}'s IP.", tone="style", rule="styles")
        case e.Remembered() if reader.knows(event.subject):
            return Line(f"{name} remembers {event.element.title()}{because(event.name)}.", tone="style", rule="styles")
        case e.ResourceChanged() if reader.knows(event.subject):
            change = f"{'+' if event.change > 0 else '−'}{abs(event.change)}"
            now = f"is now {event.label}" if event.label else f"{change}, now {event.value}"
            source = "" if event.name == event.resource else event.name
            return Line(f"{name}'s {event.resource or 'resource'} {now}{because(source)}.", tone="style", rule="styles")
        case e.Reminded() if reader.knows(event.other):
            return Line(f"A reminder for {name}, from {event.name}: {event.text}", tone="style", rule="styles")
    return None
