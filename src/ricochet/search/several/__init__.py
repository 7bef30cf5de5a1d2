"""A* for several robots. `docs/search.md` explains it, and proves its bound and its pruning."""
