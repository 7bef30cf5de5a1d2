"""The tuned engine for several robots: A* over positions that are packed into one word each."""
