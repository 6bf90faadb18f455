"""The builder: a game's form for a sheet, drawn, posted and kept live."""
