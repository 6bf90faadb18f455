"""What accounts tell the apps above them."""

from django.dispatch import Signal

# With the `user`, who has been dismissed or suspended, in that transaction.
lost_standing = Signal()
