"""What a book tells the apps above it."""

from django.dispatch import Signal

# With `book`, whose `approved` is a new revision.
book_approved = Signal()
