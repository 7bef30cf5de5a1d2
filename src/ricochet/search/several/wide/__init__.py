"""A slower A*, for positions that do not fit one word."""
