"""A* from the tables, under every rule. `docs/general-search.md` proves its bounds."""
