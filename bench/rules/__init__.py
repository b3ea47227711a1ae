"""The rules of each family, by which answers are checked and seeded inputs are made."""
