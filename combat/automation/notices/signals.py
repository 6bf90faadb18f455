"""How other apps join in a sweep, so that they too tell each thing once."""

from django.dispatch import Signal

# With `encounter` and its `readers`, before the write lock is taken. A receiver writes nothing. It returns None, or an
# object whose `tell()` the sweep calls in its transaction, unless another sweep has written first.
finding_news = Signal()
