from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer import compare
from trainer.errors import InputError
from trainer.marking.mark import mark, reading

# Model-labelled. Key | unit | response | status, or the mistake that is named. ¶ ends a line.
CASES = r"""
9.81 | m/s^2 | 9.81 m s⁻² | correct
9.81 | m/s^2 | 9.81 ms^-2 | correct
9.81 | m/s^2 | 9.81ms-2 | correct
9.81 | m/s^2 | g = 9.8 N/kg | correct
9.81 | m/s^2 | 981 cm/s2 | correct
9.81 | m/s^2 | 9,81 m/s² | correct
9.81 | m/s^2 | 9.81*m/s^2 | correct
9.81 | m/s^2 | 9.81 metres per second squared | correct
9.81 | m/s^2 | 9.81\,\mathrm{m/s^2} | correct
9.81 | m/s^2 | $9.81 \text{ m/s}^{2}$. | correct
9.81 | m/s^2 | 9.81 m.s^( -2 ) | correct
9.81 | m/s^2 | 9.81+m/s^2 | invalid
9.81 | m/s^2 | 9.81 | invalid
9.81 | m/s^2 | 7 | invalid
9.81 | m/s^2 | 9.81 m/s | wrong-dimension
9.81 | m/s^2 | 9.81 km/s^2 | wrong-prefix
9.81 | m/s^2 | 9.81 ft/s^2 | wrong-unit
9.81 | m/s^2 | 9.81 blorps | invalid
1.5 | m | 1,5 m | correct
15 | m | 1,5 m | incorrect
1234 | m | 1,234 m | review
1500 | m | 1.5 km | correct
1500 | m | 1500 m = 1.5 km | correct
1500 | m | 15 km = 1500 m | incorrect
1500 | m | 1500 m or 2 km | invalid
1500 | m | not 1500 m | invalid
1500 | m | 3 x 500 = 1500 m | correct
1500 | m | 3 x 400 = 1500 m | incorrect
1500 | m | 1.5 x 10^3 m | correct
1500 | m | 1.5e3 m | correct
1500 | m | about 0.93 mi | correct
2*pi | m | 2 pi m | correct
12 | N m | 12 Nm | correct
12 | N m | 12 N·m | correct
12 | N m | 12 nm | wrong-dimension
12 | N m | 12 mN | wrong-dimension
6 | N | F = 2 kg * 3 m/s^2 = 6 N | correct
6 | N | F = 2 kg * 3 m/s^2 | invalid
6 | N | 6 kgms^-2 | correct
8.314 | J/(mol K) | 8.31 J/mol K | correct
8.314 | J/(mol K) | 8.314 J K^-1 mol^-1 | correct
8.314 | J/(mol K) | 8.314 J K/mol | wrong-dimension
25 | °C | 25°C | correct
25 | °C | 25 degrees Celsius | correct
25 | °C | 25 C | correct
25 | °C | 298.15 K | correct
25 | °C | 298 K | correct
25 | °C | 77 °F | correct
25 | °C | 25 K | wrong-unit
25 | °C | 25^\circ C | correct
5 | ΔK | 5 °C | correct
5 | ΔK | 9 °F | correct
4180 | J/(kg K) | 4.18 kJ/(kg °C) | correct
90 | mg/dL | 0.9 g/L | correct
90 | mg/dL | 90 mg/dl | correct
90 | mg/dL | 90 mg/L | wrong-prefix
4.7 | kΩ | 4700 ohms | correct
4.7 | kΩ | 4.7 \text{k}\Omega | correct
4.7 | kΩ | 4.7 MΩ | wrong-prefix
5 | mW | 5 MW | wrong-prefix
2 | kg | 2 Kg | invalid
250 | mcg | 0.25 mg | correct
250 | mcg | 250 µg | correct
2 | tablets | 2 tablets | correct
42 | drops/min | 42 gtt/min | correct
30 | degree | 30° | correct
30 | degree | pi/6 rad | correct
30 | degree | 0.524 rad | correct
30 | degree | 30 rad | incorrect
60 | rpm | 2 pi rad/s | correct
3 | rad/s | 3 Hz | invalid
50 | Hz | 50 /s | correct
1/3 | h | 20 min | correct
6 | N | 2 kg * 4 m/s^2 = 6 N | incorrect
9 | J | 0.5 * 2 kg * (4 m/s)^2 = 9 J | incorrect
9 | J | 0.5 * 2 kg * (3 m/s)^2 = 9 J | correct
7.5 | mL | 180 mg / 120 mg x 5 mL = 7.5 mL | correct
7.5 | mL | 120 mg / 180 mg x 5 mL = 7.5 mL | incorrect
2 | m | 3 x 10^8 m/s / 1.5 x 10^8 Hz = 2 m | correct
6000 | m | 1 500 m * 4 = 6000 m | correct
1500 | m | 1.5 km * 1000 = 1500 m | correct
90 | min | 1 h + 30 min = 90 min | correct
90 | min | 1 h * 60 + 30 min = 90 min | correct
90 | min | t = 1 h 30 min = 90 min | correct
90 | min | t = 1 h 40 min = 90 min | review
0.002 | A | I = V/R = 10/5000 = 2 mA | correct
0.002 | A | I = V/R = 10/4000 = 2 mA | incorrect
0.002 | A | I = V/R = 10/5000 = 2 A | incorrect
0.002 | A | I = V/R = 10/2500 = 4 mA | incorrect
350 | mg | 70 * 5 = 0.35 g | correct
pi/6 | rad | pi/6 = 30° | correct
pi/6 | rad | pi/3 = 30° | incorrect
90 | min | 1 h + 40 min = 90 min | review
20 | m/s | v = 144 km / 2 h = 20 m/s | correct
20 | m/s | v = 100 km / 4 h = 20 m/s | review
6 | N | 2 kg * 4 m/s = 6 N | review
20900 | J | Q = 0.5 kg * 4.18 kJ/(kg K) * 10 = 20900 J | correct
1500 | m | 3*500 = 1500 m = 1.5 km | correct
20 | m/s | 72 km/h / 3.6 = 20 m/s | correct
5 | N | 10 N * sin(30°) = 5 N | correct
(3, -4) | m/s | (3, -4) m/s | correct
(3, -4) | m/s | (300 cm/s, -400 cm/s) | correct
(3, -4) | m/s | x = 3 m/s, y = -4 m/s | correct
(3, -4) | m/s | <3, -4> m/s | correct
(3, -4) | m/s | (3, -4) km/s | wrong-prefix
(3, -4) | m/s | (3 m/s, -4 km/s) | invalid
(3, -4) | m/s | (3, -4) | invalid
(3, -4) | m | (300, -400) cm = (3, -4) m | correct
(3, -4) | m | (300 cm, -400 cm) = (3, -4) m | correct
(3, -4) | m | (3 m, -400 cm) = (3 m, -4 m) | correct
(3, -4) | m | r = (3, -4) m¶= (300, -400) cm | correct
(3, -4) | m | (300, -500) cm = (3, -4) m | incorrect
(3, -4) | m | (3, -4) cm = (3, -4) m | incorrect
(3, -4) | m | <300, -400> cm = <3, -4> m | correct
(6, 8) | N | F = 2*(3, 4) = (6, 8) N | correct
6 | N | 2 kg * 3 m/s = 6 N | review
6 | N | 6 kg = 6 N | review
6 | N | 2 * 3 kg = 6 N | review
19.6 | N | W = 2 kg * 9.8 = 19.6 N | correct
6 | N | F = 7 kN¶m = 2 kg¶F = 6 N | review
6 | N | F = 0.006 kN¶m = 2000 g¶F = 6 N | correct
6 | N | 2 kg * 3 blorps = 6 N | review
6 | N | 2 kg * 4 blorps = 6 N¶F = 6 N | review
6 | N | a = 12 m/s / 4 s = 5 m/s^2¶F = 6 N | review
6 | N | a = 12 m/s / 4 s = 3 m/s^2¶F = 2*3 = 6 N | correct
6 | N | m = 2000 g = 20 kg¶F = 6 N | review
6 | N | m = 2000 g, a = 3 m/s^2¶F = m a¶= 2*3¶= 6 N | correct
6 | N | The mass is 2 kg and the acceleration is 3 m/s^2, so F = 6 N | correct
6 | N | We get 2 kg * 3 m/s^2 = 6 N | correct
6 | N | F = 6 N¶This is the net force. | correct
6 | N | F = 6 N¶That is not right. | invalid
6 | N | F = 5 N, F = 6 N | invalid
6 | N | DNE | incorrect
6 | m^2 | 2 km * 3 km = 6 m^2 | review
6 | m | 2 * 3 km = 6 m | incorrect
501 | m | 1 km + 500 m = 501 m | review
0.002 | A | I = 10/5000¶= 2 mA | correct
0.002 | A | I = 10/5000¶I = 2 mA | correct
0.002 | A | I = 10/4000¶= 2 mA | review
0.002 | A | I = 10 V / 5 kΩ¶= 0.002 A¶= 2 mA | correct
20.9 | kJ | Q = 0.5*4180*10 = 20.9 kJ | correct
500 | mL | V = 0.25*2 = 500 mL | review
72 | km/h | v^2 = 400¶v = 20 m/s¶= 72 km/h | correct
20 | m/s | 72 km/h * 1000/3600 = 20 m/s | correct
9.9 | m/s | v = sqrt(2 * 9.8 m/s^2 * 5 m) = 9.9 m/s | correct
6 | m/s | v = 2 m * 3 rad/s = 6 m/s | correct
298.15 | K | 25 °C + 273.15 = 298.15 K | correct
298.15 | K | 25 °C = 298.15 K | correct
298.15 | K | 35 °C = 298.15 K | incorrect
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_quantity_gets_its_verdict(case):
    key, unit, response, wanted = case.split(" | ")
    verdict = compare(key, response.replace("¶", "\n"), unit=unit)
    assert wanted in (verdict.status, verdict.mistake), verdict


@given(st.integers(1, 10**6), st.sampled_from([("km", 3), ("cm", -2), ("mm", -3), ("nm", -9)]))
def test_any_prefix_will_do_with_its_own_number(metres, prefixed):
    unit, power = prefixed
    right = metres / Fraction(10) ** power
    assert compare(str(metres), f"{right} {unit}", unit="m").status == "correct"
    assert compare(str(metres), f"{right * 10} {unit}", unit="m").status == "incorrect"


def test_a_tolerance_is_in_the_keys_unit():
    assert compare("20", "294.1 K", unit="°C", tolerance=1).status == "correct"
    assert compare("20", "300 K", unit="°C", tolerance="5%").status == "incorrect"


@pytest.mark.parametrize(("key", "unit"), [("1", "m/sce"), ("x", "m")])
def test_a_faulty_unit_is_the_authors_error(key, unit):
    with pytest.raises(InputError, match="unit"):
        compare(key, "1 m", unit=unit)


def test_a_card_names_its_mistakes_and_follows_through_in_any_unit(generator_of):
    variant = generator_of("""
        type: math
        vars: {speed: 20, distance: 60 speed}
        parts:
          - id: speed
            question: Speed?
            answer: speed
            unit: m/s
            mistakes: [{id: halved, answer: speed / 2}]
          - {id: distance, question: Distance in a minute?, answer: distance, unit: m}
    """).draw(0)
    assert mark(variant, "36 km/h", "speed").mistake == "halved"
    assert mark(variant, "0.6 km", "distance", {"speed": "36 km/h"}).status == "correct"
    assert reading(variant, "36 km/h", "speed") == "36 km/h"


@pytest.mark.parametrize(
    ("key", "options", "response", "status"),
    [
        ("12.345", {"places": 1}, "0.01 km", "invalid"),
        ("12.345", {"places": 1}, "0.0123 km", "correct"),
        ("12.345", {"places": 1}, "1234.5 cm", "correct"),
        ("12.345", {"places": 1}, "1235 cm", "invalid"),
        ("1234.56", {"places": 1}, "1.2 km", "correct"),
        ("1234.56", {"places": 2}, "1.2 km", "invalid"),
        ("1234", {"digits": 3}, "1230 m", "correct"),
        ("1234", {"digits": 3}, "1.23e3 m", "correct"),
        ("1234", {"digits": 3}, "1200 m", "incorrect"),
        ("1234", {}, "1230 m", "incorrect"),
        ("(12.31, 15.69)", {"kind": "range"}, "12.3 m to 15.7 m", "correct"),
        ("(12.31, 15.69)", {"kind": "range"}, "1400 ± 169 cm", "correct"),
        ("(12.31, 15.69)", {"kind": "range"}, "[12.3, 15.7] cm", "incorrect"),
        ("(10, 20)", {"kind": "range", "tolerance": "5%"}, "1040 to 2090 cm", "correct"),
        ("(10, 20)", {"kind": "range", "tolerance": "5%"}, "1060 to 2000 cm", "incorrect"),
    ],
)
def test_the_other_keys_hold_in_any_unit(key, options, response, status):
    assert compare(key, response, unit="m", **options).status == status


def test_a_tower_of_powers_of_a_unit_is_not_worked_out():
    assert compare("6", "6 " + "(" * 9 + "km" + ")^99" * 9, unit="m").status == "invalid"
    assert compare("6", "(" * 40 + "2 km" + ")^4" * 40 + " = 7 m", unit="m").status == "incorrect"
