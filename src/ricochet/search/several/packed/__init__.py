"""The tuned A*, for positions that fit one 64-bit word."""
