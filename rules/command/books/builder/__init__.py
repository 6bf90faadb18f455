"""The builder's pages for command books and NPCs, and what follows from an edit on them."""
