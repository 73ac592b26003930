"""The damage of one attack, and the mean attacks to drop its target, by icepool.

Usage: icepool_odds.py AB DEF BASE AR HITS. Prints JSON: the answers, and the median seconds that they took.
"""

import json
import statistics
import sys
import time

import icepool

# The least depth of explosion at which the answers are right to 1e-9.
DEPTH = 9


def two_d10() -> icepool.Die[int]:
    """A 10 explodes and a 1 implodes, but a 10 with a 1 is just 11."""
    up = 10 + icepool.d10.explode([10], depth=DEPTH)
    down = 1 - icepool.d10.explode([1], depth=DEPTH)

    def chain(face: int) -> icepool.Die[int] | int:
        return {10: up, 1: down}.get(face, face)

    def total(first: int, second: int) -> icepool.Die[int] | int:
        return 11 if {first, second} == {1, 10} else chain(first) + chain(second)

    return icepool.map(total, icepool.d10, icepool.d10)


def solve(dice: icepool.Die[int], ab: int, defense: int, base: int, ar: int, hits: int) -> tuple[list[float], float]:
    def lost(total: int) -> int:
        margin = total + ab - defense
        return max(base + margin - ar, 0) if margin >= 0 else 0

    damage = dice.map(lost)
    chances = [float(damage.probability(it)) for it in range(damage.max_outcome() + 1)]
    return chances, float(damage.mean_time_to_sum(hits))


def main() -> None:
    figures = [int(argument) for argument in sys.argv[1:]]
    # Both programs work the dice out once, so neither is timed on that.
    dice = two_d10()
    times = []
    for _ in range(11):
        start = time.perf_counter()
        damage, attacks = solve(dice, *figures)
        times.append(time.perf_counter() - start)
    seconds = statistics.median(times)
    json.dump({"version": icepool.__version__, "damage": damage, "attacks": attacks, "seconds": seconds}, sys.stdout)


if __name__ == "__main__":
    main()
