"""What one word means as a unit. The definitions are pint's, which take half a second to load."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from trainer.maths.errors import TooLargeError
from trainer.maths.rationals import MAX_BITS, tidy
from trainer.maths.syntax.tree import PI, Node, apply, number

_ADDED = """
international_unit = [international_unit] = IU
equivalent = [equivalent] = Eq
tablet = [tablet] = _ = tab
capsule = [capsule]
drop = [drop] = gtt
dose = [dose]
beat = [beat]
beats_per_minute = beat / minute = bpm
kilocalorie_in_food = 1000 * calorie = Cal
gauss_in_si = tesla / 10000
"""
_MEANT = {"G": "gauss_in_si", "gauss": "gauss_in_si", "rev": "revolution", "sec": "second"}
_COUNTED = ("radian", "tablet", "capsule", "dose")
_NOT_UNITS = frozenset({"a", "e", "k", "R", "pi", "π", "Nm", "Ne", "Tt", "as", "at", "am"})
"""pint knows these as constants or as rare units, but nobody who types one means that."""


class Unit(NamedTuple):
    size: Fraction = Fraction(1)
    """In base units, and without its powers of π, which stay exact."""
    pi_power: int = 0
    dimension: frozenset[tuple[str, int]] = frozenset()
    """Each base unit with its power."""
    zero: Fraction = Fraction(0)
    """Where its scale starts, in base units: 273.15 for °C."""

    def times(self, other: "Unit", power: int = 1) -> "Unit":
        """In a product a degree is a difference of temperature, so the product starts at zero."""
        if max(other.size.as_integer_ratio()).bit_length() * abs(power) > MAX_BITS:
            raise TooLargeError
        powers = Counter(dict(self.dimension))
        powers.update({base: exponent * power for base, exponent in other.dimension})
        return Unit(
            self.size * other.size**power,
            self.pi_power + other.pi_power * power,
            frozenset(pair for pair in powers.items() if pair[1]),
        )

    def over(self, other: "Unit") -> "Unit":
        return self.times(other, -1)

    def base(self) -> "Unit":
        """The SI unit of its dimension. pint counts masses in grams."""
        return Unit(Fraction(1000) ** dict(self.dimension).get("gram", 0), 0, self.dimension)

    def among(self, units: Iterable["Unit"]) -> list["Unit"]:
        """Those of its own dimension."""
        return [unit for unit in units if unit.dimension == self.dimension]

    def powers(self) -> dict[str, Fraction]:
        """Its dimension apart from what is only counted, as in `2 m * 3 rad/s = 6 m/s`."""
        return {base: Fraction(power) for base, power in self.dimension if base not in _COUNTED}

    def in_base_units(self, value: Node) -> Node:
        """So many of this unit, with no regard to where its scale starts."""
        if self.pi_power:
            value = apply("mul", value, apply("pow", PI, number(self.pi_power)))
        if value.op == "number" and not value.typed:
            return number(tidy(value.value * self.size))
        return value if self.size == 1 else apply("mul", value, number(tidy(self.size)))


@lru_cache(maxsize=4096)
def unit_named(word: str) -> Unit | None:
    """A name or a symbol, with any prefix. A name may be plural, or start with a capital."""
    if word in _NOT_UNITS:
        return None
    registry = _registry()
    found = registry.parse_unit_name(_MEANT.get(word, word))
    if not found and len(word) > 2 and word.istitle():
        found = registry.parse_unit_name(word.lower())
        if len(word) < 6:  # The capital of a short word, as in `Mpa`, may be a prefix.
            found = [each for each in found if not each[0]]
    if not found:
        return None
    prefix, name, _ = min(found, key=lambda each: len(each[0]))
    unit = _without_prefix(name)
    if unit is None or not prefix:
        return unit
    return None if unit.zero else unit._replace(size=unit.size * _prefix_size(prefix))


def _prefix_size(prefix: str) -> Fraction:
    return Fraction(_registry().get_root_units(f"{prefix}meter")[0])


def _without_prefix(name: str) -> Unit | None:
    from pint.util import to_units_container

    registry = _registry()
    if name in ("decibel", "decibelwatt", "decibelmilliwatt", "neper"):  # These never convert.
        return Unit(dimension=frozenset({(name, 1)}))
    size, base = registry.get_root_units(name)
    powers: Any = to_units_container(base)
    if isinstance(size, float) or any(power % 1 for power in powers.values()):
        return None  # Such are the Gaussian units, which have no exact size in SI.
    dimension = frozenset((each, int(power)) for each, power in powers.items())
    is_temperature = dimension == {("kelvin", 1)}
    zero = registry.convert(Fraction(0), name, "kelvin") if is_temperature else 0
    in_pi = Fraction(size) / registry.get_root_units("pi")[0]
    if in_pi.numerator < 10**9:  # A degree is π/180.
        return Unit(in_pi, 1, dimension)
    return Unit(Fraction(size), 0, dimension, Fraction(zero))


@cache
def _registry() -> Any:
    import pint

    registry: Any = pint.UnitRegistry(non_int_type=Fraction)
    for definition in _ADDED.strip().splitlines():
        registry.define(definition)
    return registry
