"""The tuned census: for each placement of the helpers, one bit for each cell of the finisher."""
