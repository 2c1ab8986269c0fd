"""A few numbers that summarise a table of any size, and show where two tables differ.

The sketch of a table is the sums of `value * key**n` modulo a prime, for the first few `n`. The
difference of two sketches is the sketch of the values that differ. If these are few, it can be
decoded like the syndrome of a Reed-Solomon code.

A polynomial is the list of its coefficients, highest power first.
"""

from collections.abc import Sequence
from itertools import count

PRIME = 2**64 - 59
CAPACITY = 3
"""The most differences that can be located."""
SIZE = 2 * CAPACITY + 1
"""Two sums locate each difference, and one more shows whether there are too many."""


def add(sketch: list[int], key: int, value: int) -> None:
    """Add one item of a table to its sketch, which starts as `SIZE` zeros."""
    for power in range(SIZE):
        sketch[power] = (sketch[power] + value) % PRIME
        value = value * key % PRIME


def differences(old: Sequence[int], new: Sequence[int]) -> dict[int, int] | None:
    """Return the old value minus the new one for each key that differs, or None if too many do."""
    sums = [(a - b) % PRIME for a, b in zip(old, new, strict=True)]
    locator = _shortest_recurrence(sums)
    if len(locator) - 1 > CAPACITY or (keys := _roots(locator)) is None:
        return None
    found = {}
    for key in keys:
        # This polynomial is zero at every other key, so it cancels their shares of the sums.
        others = _divide(locator, [1, -key])[0][::-1]
        share = sum(factor * total for factor, total in zip(others, sums, strict=False))
        weight = sum(factor * key**power for power, factor in enumerate(others))
        found[key] = share * pow(weight, -1, PRIME) % PRIME
    return found


def _shortest_recurrence(sums: list[int]) -> list[int]:
    """Return the polynomial whose roots are the keys, by the Berlekamp-Massey algorithm."""
    current = previous = [1] + [0] * SIZE
    length, shift, last_error = 0, 0, 1
    for n in range(SIZE):
        shift += 1
        if error := sum(current[i] * sums[n - i] for i in range(length + 1)) % PRIME:
            scale, shifted = error * pow(last_error, -1, PRIME), [0] * shift + previous
            corrected = [(a - scale * b) % PRIME for a, b in zip(current, shifted, strict=False)]
            if 2 * length <= n:
                previous, length, shift, last_error = current, n + 1 - length, 0, error
            current = corrected
    return current[: length + 1]


def _roots(polynomial: list[int]) -> list[int] | None:
    """Return the roots, or None unless there are as many different roots as the degree."""
    if len(polynomial) <= 2:
        return [-last * pow(polynomial[0], -1, PRIME) % PRIME for last in polynomial[1:]]
    if _power([1, 0], PRIME, polynomial) != [1, 0]:
        return None
    # The method of Cantor and Zassenhaus: split off the roots r for which r + offset is a square.
    for offset in count():
        *rest, last = _power([1, offset], PRIME // 2, polynomial)
        factor, remainder = polynomial, _trimmed([*rest, last - 1])
        while remainder:
            factor, remainder = remainder, _divide(factor, remainder)[1]
        if 1 < len(factor) < len(polynomial):
            break
    return [
        root for part in (factor, _divide(polynomial, factor)[0]) for root in _roots(part) or ()
    ]


def _power(base: list[int], exponent: int, modulus: list[int]) -> list[int]:
    result = [1]
    for bit in f"{exponent:b}":
        result = _divide(_product(result, result), modulus)[1]
        if bit == "1":
            result = _divide(_product(result, base), modulus)[1]
    return result


def _product(first: list[int], second: list[int]) -> list[int]:
    product = [0] * (len(first) + len(second) - 1)
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            product[i + j] += a * b
    return product


def _divide(dividend: list[int], divisor: list[int]) -> tuple[list[int], list[int]]:
    """Return the quotient and the remainder."""
    quotient, rest, inverse = [], list(dividend), pow(divisor[0], -1, PRIME)
    while len(rest) >= len(divisor):
        quotient.append(factor := rest.pop(0) * inverse % PRIME)
        for i, coefficient in enumerate(divisor[1:]):
            rest[i] -= factor * coefficient
    return quotient, _trimmed(rest)


def _trimmed(polynomial: list[int]) -> list[int]:
    reduced = [coefficient % PRIME for coefficient in polynomial]
    while reduced and not reduced[0]:
        del reduced[0]
    return reduced
