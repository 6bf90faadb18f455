"""Tokens in sentences and clauses, which are what a claim is judged by."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from rules.command.reader.vocabulary import Kind, Token

GLOSS_WORDS = 3


@dataclass(eq=False)
class Clause:
    sentence: "list[Clause]"
    # The punctuation and conjunctions before it, and the first that follows it.
    joints: list[Token] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    closer: str = ""
    previous: "Clause | None" = None

    @cached_property
    def plain(self) -> bool:
        """It has no word of story, so whatever it names, it means."""
        return not any(token.kind in ("word", "rule") for token in self.tokens)

    @cached_property
    def stated(self) -> list[Token]:
        """Its tokens up to an "if" or a "not", after which nothing is a plain fact. A roll's "if" is one."""
        if self.is_gloss:
            return []
        rolls = self.has("threshold")
        for place, token in enumerate(self.tokens):
            if token.kind == "bar" or (token.kind == "hedge" and not rolls):
                return self.tokens[:place]
        return self.tokens

    @property
    def is_gloss(self) -> bool:
        """It explains a condition in brackets, as in "Regen (heals 3 HP a turn)"."""
        after_condition = self.previous is not None and self.previous.tokens[-1].kind == "condition"
        own = self.has("threshold", "duration", "property", "cost", "condition", "many")
        return after_condition and self.opens_with("(") and len(self.tokens) >= GLOSS_WORDS and not own

    @property
    def is_joined(self) -> bool:
        return any(joint.value == "and" for joint in self.joints)

    def opens_with(self, marks: str) -> bool:
        return any(joint.text in marks for joint in self.joints)

    def has(self, *kinds: Kind) -> bool:
        return any(token.kind in kinds for token in self.tokens)

    def find(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.stated if token.kind in kinds]

    def before(self, token: Token, *skipping: Kind) -> Token | None:
        """The nearest earlier token that is of none of these kinds."""
        earlier = reversed(self.tokens[: self.tokens.index(token)])
        return next((each for each in earlier if each.kind not in skipping), None)

    def after(self, token: Token, *skipping: Kind) -> Token | None:
        later = self.tokens[self.tokens.index(token) + 1 :]
        return next((each for each in later if each.kind not in skipping), None)

    def is_name(self, token: Token) -> bool:
        """It has a capital that its place does not explain, and is not the start of some longer name."""
        following = self.after(token)
        longer = following is not None and following.kind == "word" and following.text[0].isupper()
        return token.text[0].isupper() and token is not self.sentence[0].tokens[0] and not longer

    def follows(self, kind: Kind, *values: str) -> bool:
        """Whether the clause before ends in such a token, as "Hindering" does in "Hindering: Slow"."""
        return self.previous is not None and is_a(self.previous.tokens[-1], kind, *values)


def is_a(token: Token | None, kind: Kind, *values: str) -> bool:
    return token is not None and token.kind == kind and (not values or token.value in values)


# Nobody writes rules at such length, and the limits keep the work in step with the length of the text.
CLAUSE_TOKENS = 60
SENTENCE_CLAUSES = 40


def clauses_of(tokens: Iterable[Token]) -> Iterator[Clause]:
    sentence: list[Clause] = []
    clause = Clause(sentence)
    for token in (*tokens, Token("stop", "", "", 0)):
        if token.kind not in ("stop", "break"):
            clause.tokens.append(token)
            if len(clause.tokens) < CLAUSE_TOKENS:
                continue
        if clause.tokens:
            clause.closer = token.text
            sentence.append(clause)
            yield clause
            clause = Clause(sentence, previous=clause)
        if token.kind == "stop" or len(sentence) == SENTENCE_CLAUSES:
            clause = Clause(sentence := [])
        elif token.kind == "break":
            clause.joints.append(token)
