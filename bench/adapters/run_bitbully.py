"""Reads the columns played on each line, and writes BitBully's exact score without its book."""

import sys

from bitbully import BitBully, Board


def main() -> None:
    solver = BitBully(opening_book=None)
    for line in sys.stdin:
        print(solver.mtdf(Board([int(digit) - 1 for digit in line.strip()] or None)))
    print("nodes", solver.get_node_counter(), file=sys.stderr)


if __name__ == "__main__":
    main()
