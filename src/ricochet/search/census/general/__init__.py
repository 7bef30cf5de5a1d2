"""The census for any rules: one par for each state, and Dijkstra's search backwards."""
