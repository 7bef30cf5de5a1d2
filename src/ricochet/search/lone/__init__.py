"""Breadth-first search for one robot on bit planes. It finds the plain search's very route."""
