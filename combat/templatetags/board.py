"""What the encounter's templates need beyond their values."""

import secrets

from django.template import Library

from rules.table.board import Card, Chip, Pool

register = Library()


@register.filter
def unthreatened(pool: Pool) -> int:
    return (pool.fill or 0) - pool.threatened


@register.filter
def chips(card: Card) -> tuple[Chip, ...]:
    return card.marks + (card.conditions or ())


@register.simple_tag
def nonce() -> str:
    """Marks one drawing of a form, so that sending it twice does nothing twice."""
    return secrets.token_hex(8)
