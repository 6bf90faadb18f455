"""What an encounter tells the apps above it. Each is sent under the log's lock, in its transaction."""

from django.dispatch import Signal

# With `log`, and the `steps` that an undo took back.
steps_undone = Signal()
# With `log`, and the `steps` that a redo put back.
steps_redone = Signal()
# With a saved `post` that has taken more steps, and so may have a new `seq`. One with no prose may be left out.
post_grown = Signal()
# With the saved `step`, whose prose is new or edited.
prose_written = Signal()
# With `steps`, a query set of one encounter's steps whose prose a moderator has removed.
prose_removed = Signal()
# With `log`, of an encounter that has just been opened to go on from the encounter `earlier`.
encounter_continued = Signal()
