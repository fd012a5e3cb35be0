"""The built-in functions once more, by mpmath, Python's integers and the C library's special values.

It shares nothing with the Rust reference. `exact` gives a list with one entry for each result: an
int for an integer type, a float for a value that is exact or special, an mpf for a real number,
or None where it has nothing to say.
"""

import ctypes
import math
import re
import struct
from fractions import Fraction

import mpmath as mp

mp.mp.prec = 2400
FLOATS = {"half": ("e", "H", 11, 15), "float": ("f", "I", 24, 127), "double": ("d", "Q", 53, 1023)}
BITS = {"char": 8, "short": 16, "int": 32, "long": 64, "half": 16, "float": 32, "double": 64}
LIBM = ctypes.CDLL("libm.so.6")
INF, NAN = math.inf, math.nan


def width(kind):
    return BITS[kind.removeprefix("u")]


def limits(kind):
    return (0, 2 ** width(kind) - 1) if kind[0] == "u" else (-(2 ** (width(kind) - 1)), 2 ** (width(kind) - 1) - 1)


def decode(kind, bits):
    if kind in FLOATS:
        return struct.unpack(FLOATS[kind][0], struct.pack(FLOATS[kind][1], bits))[0]
    return bits - 2 ** width(kind) if bits > limits(kind)[1] else bits


def encode(kind, value):
    if kind in FLOATS:
        return struct.unpack(FLOATS[kind][1], struct.pack(FLOATS[kind][0], value))[0]
    return value % 2 ** width(kind)


def gap(kind, real):
    """The distance between the values around `real`, or away from zero if it is one of them."""
    _, _, precision, highest = FLOATS[kind]
    exponent = mp.frexp(real)[1] - 1 if real and mp.isfinite(real) else -highest
    return mp.ldexp(1, min(max(exponent, 1 - highest), highest) + 1 - precision)


def ulp(kind, real):
    """As 7.4 defines it: at a power of two, it is the gap toward zero."""
    is_power = real and mp.isfinite(real) and abs(mp.frexp(real)[0]) == 0.5
    return gap(kind, mp.mpf(real) / 2 if is_power else real)


def rounded(kind, real, mode="rte"):
    """The float that `real` rounds to."""
    if real == 0 or not mp.isfinite(real):
        return float(real)
    real, step = mp.mpf(real), gap(kind, real)
    largest = (2 - 2.0 ** (1 - FLOATS[kind][2])) * 2.0 ** FLOATS[kind][3]
    is_outward = mode == ("rtp" if real > 0 else "rtn")
    size = min(abs(real), 2 * mp.mpf(largest)) / step
    size = (mp.nint(size) if mode == "rte" else mp.ceil(size) if is_outward else mp.floor(size)) * step
    if size > largest:
        size = INF if mode == "rte" or is_outward else largest
    return math.copysign(float(size), mp.sign(real))


def c(name, *arguments):
    function = getattr(LIBM, name)
    function.restype = ctypes.c_double
    return function(*(ctypes.c_double(it) if isinstance(it, float) else it for it in arguments))


def signed_power(x, y, is_odd):
    return mp.power(abs(x), y) * (-1 if x < 0 and is_odd else 1)


REAL = {name: getattr(mp, name) for name in "acos acosh asin asinh atan atan2 atanh cos cosh erf exp expm1 hypot "
        "log log10 log1p sin sinh sqrt tan tanh".split()} | {
    "cbrt": lambda x: signed_power(x, mp.mpf(1) / 3, True),
    "erfc": lambda x: mp.erfc(min(max(x, -50), 50)),
    "exp2": lambda x: mp.power(2, x), "exp10": lambda x: mp.power(10, x), "log2": lambda x: mp.log(x, 2),
    "lgamma": lambda x: mp.log(abs(mp.gamma(x))), "tgamma": mp.gamma,
    "pow": lambda x, y: signed_power(x, y, y % 2 == 1),
}


def c99(name, *arguments):
    """The C library decides the special values, and mpmath the rest."""
    rough = c(name, *arguments)
    is_ordinary = all(it != 0 and math.isfinite(it) for it in arguments)
    if math.isnan(rough) or (not is_ordinary and rough in (0, 1, -1, 2, INF, -INF)):
        return rough
    if name == "atan2" and not is_ordinary:
        return mp.pi * round(4 * rough / math.pi) / 4
    if (name in ("atanh", "log1p", "lgamma", "tgamma") and math.isinf(rough)) or (rough == 0 and arguments[0] in (1, 2)):
        return rough
    if name in ("exp", "exp2", "exp10", "expm1", "sinh", "cosh", "tanh", "tgamma") and abs(arguments[0]) > 1e4:
        return mp.mpf(rough)
    if name == "pow" and abs(arguments[1] * math.log2(abs(arguments[0]) or 1)) > 1e4:
        return mp.mpf(rough)
    with mp.workprec(300):
        return REAL[name](*map(mp.mpf, arguments))


def over_pi(value):
    return value if value == 0 or mp.isnan(value) else value / mp.pi


def pi_times(name, x):
    if not math.isfinite(x):
        return NAN
    sine, cosine = mp.sinpi(x), mp.cospi(x)
    if name == "cospi":
        return cosine or 0.0
    if sine == 0:
        return math.copysign(0.0, x) * (1 if name == "sinpi" else int(cosine))
    return sine if name == "sinpi" else sine / cosine if cosine else INF * int(sine)


def powr(x, y):
    is_open = x < 0 or math.isnan(x + abs(y)) or (y == 0 and x in (0, INF)) or (x == 1 and math.isinf(y))
    return NAN if is_open else c99("pow", abs(x), y)


def rootn(x, n):
    if n == 0 or math.isnan(x) or (x < 0 and n % 2 == 0):
        return NAN
    if x == 0 or math.isinf(x):
        return math.copysign(INF if (x == 0) == (n < 0) else 0.0, x if n % 2 else 1)
    return signed_power(x, mp.mpf(1) / n, True)


def divide(x, y):
    if y == 0:
        return NAN if x == 0 or math.isnan(x) else math.copysign(INF, x) * math.copysign(1, y)
    return mp.mpf(x) / y if x and math.isfinite(x) and math.isfinite(y) else x / y


def arithmetic(kind, formula, *operands):
    """Correctly rounded. Doubles decide the special values and the sign of a zero."""
    real = formula(*map(mp.mpf, operands))
    return rounded(kind, real) if real != 0 else math.copysign(0, formula(*operands))


def remquo(x, y):
    rest = c("remainder", x, y)
    if math.isnan(rest) or math.isinf(y):
        return [rest, 0]
    quotient = round(Fraction(x) / Fraction(y))
    return [rest, (abs(quotient) % 128) * (-1 if quotient < 0 else 1)]


def fract(kind, x):
    if x == 0 or not math.isfinite(x):
        return [x if math.isnan(x) else math.copysign(0, x), x]
    return [min(rounded(kind, mp.mpf(x) - math.floor(x)), 1 - 2.0 ** -FLOATS[kind][2]), c("floor", x)]


def nextafter(kind, x, y):
    if math.isnan(x) or math.isnan(y) or x == y:
        return x + y if x != y else y
    start = x if math.isfinite(x) else math.copysign(1, x) * mp.ldexp(1, FLOATS[kind][3] + 1)
    return rounded(kind, mp.mpf(start) + mp.ldexp(1 if y > x else -1, -1200), "rtp" if y > x else "rtn")


def floating(name, kind, a):
    x = a[0]
    if name in REAL:
        return [c99(name, *a)]
    if name in "ceil floor trunc round rint fabs logb copysign fmod remainder".split():
        return [c(name, *a)]
    if name in ("sinpi", "cospi", "tanpi"):
        return [pi_times(name, x)]
    if name.endswith("pi"):
        return [over_pi(c99(name[:-2], *a))]
    numbers = [it for it in a if not math.isnan(it)] or [NAN]
    results = {
        "sincos": lambda: [c99("sin", x), c99("cos", x)],
        "lgamma_r": lambda: [c99("lgamma", x), None if not math.isfinite(x) else 0 if x <= 0 and x.is_integer() else int(mp.sign(mp.gamma(min(x, 9))))],
        "rsqrt": lambda: divide(1.0, x) if x in (0, INF) else 1 / mp.sqrt(x) if x > 0 else NAN,
        "recip": lambda: divide(1.0, x), "divide": lambda: divide(*a),
        "pown": lambda: c99("pow", x, float(a[1])), "powr": lambda: powr(*a), "rootn": lambda: rootn(*a),
        "fma": lambda: arithmetic(kind, lambda p, q, r: p * q + r, *a),
        "add": lambda: arithmetic(kind, lambda p, q: p + q, *a),
        "subtract": lambda: arithmetic(kind, lambda p, q: p - q, *a),
        "multiply": lambda: arithmetic(kind, lambda p, q: p * q, *a),
        "fdim": lambda: 0.0 if x <= a[1] else arithmetic(kind, lambda p, q: p - q, *a),
        "ldexp": lambda: rounded(kind, mp.ldexp(x, a[1])) if x else x,
        "frexp": lambda: list(math.frexp(x)), "modf": lambda: list(math.modf(x)),
        "fract": lambda: fract(kind, x), "remquo": lambda: remquo(*a), "nextafter": lambda: nextafter(kind, *a),
        "ilogb": lambda: 2**31 - 1 if math.isinf(x) else math.frexp(x)[1] - 1 if abs(x) > 0 else None,
        "fmax": lambda: max(numbers), "fmin": lambda: min(numbers),
        "maxmag": lambda: max(numbers, key=lambda it: (abs(it), it)), "minmag": lambda: min(numbers, key=lambda it: (abs(it), it)),
        "clamp": lambda: None if a[1] > a[2] else c("fmin", c("fmax", *(NAN if it != it else it for it in a[:2])), NAN if a[2] != a[2] else a[2]),
        "sign": lambda: 0.0 if math.isnan(x) else math.copysign(x != 0, x),
        "step": lambda: float(not a[1] < x),
        "degrees": lambda: None if math.isnan(x) else mp.mpf(x) * 180 / mp.pi,
        "radians": lambda: None if math.isnan(x) else x * mp.pi / 180,
    }.get(name, lambda: None)()
    return results if isinstance(results, list) else [results]


def geometric(name, vectors):
    """Takes the lanes that the form has."""
    name = name.removeprefix("fast_")
    lanes = [mp.mpf(p) - q for p, q in zip(*vectors)] if name == "distance" else list(map(mp.mpf, vectors[0]))
    if name in ("length", "distance"):
        return [mp.sqrt(sum(it * it for it in lanes))]
    if name == "normalize":
        if any(map(mp.isnan, lanes)) or not any(lanes):
            return [NAN if any(map(mp.isnan, lanes)) else it for it in vectors[0]]
        if any(map(mp.isinf, lanes)):
            lanes = [mp.sign(it) * mp.isinf(it) for it in lanes]
        return [it / mp.sqrt(sum(it * it for it in lanes)) for it in lanes]
    return [None] * 4


def integer(name, kind, a):
    (low, high), bits, x = limits(kind), width(kind), a[0]
    saturate, pattern = (lambda it: min(max(it, low), high)), format(x % 2**bits, f"0{bits}b")
    return [{
        "abs": lambda: abs(x), "abs_diff": lambda: abs(x - a[1]),
        "add_sat": lambda: saturate(x + a[1]), "sub_sat": lambda: saturate(x - a[1]),
        "hadd": lambda: (x + a[1]) // 2, "rhadd": lambda: (x + a[1] + 1) // 2,
        "mul_hi": lambda: x * a[1] // 2**bits, "mad_sat": lambda: saturate(x * a[1] + a[2]),
        "clz": lambda: bits - len(pattern.lstrip("0")), "ctz": lambda: bits - len(pattern.rstrip("0")),
        "popcount": lambda: pattern.count("1"),
        "rotate": lambda: int(pattern[a[1] % bits:] + pattern[:a[1] % bits], 2),
    }.get(name, lambda: None)()]


def convert(target, is_saturated, mode, x):
    if target in FLOATS:
        return rounded(target, x, mode or "rte")
    low, high = limits(target)
    if isinstance(x, float) and math.isfinite(x):
        x = {"rte": round, "rtp": math.ceil, "rtn": math.floor}.get(mode, math.trunc)(x)
    return (0 if x != x else min(max(x, low), high)) if is_saturated else x if low <= x <= high else None


def signature(name, kind, count):
    """The types of `count` arguments, and those of the results."""
    arguments = [kind, "int"] if name in ("ldexp", "pown", "rootn") else [kind] * count
    if name.startswith("convert_"):
        return arguments, [name.split("_")[1]]
    if name.startswith("vstore"):
        return [kind, "uchar"][:count], ["half"]
    if name.startswith("shuffle"):
        return arguments[:-1] + [next(it for it in ("uchar", "ushort", "uint", "ulong") if width(it) == width(kind))], [kind]
    first = "int" if name == "ilogb" else "u" + kind.removeprefix("u") if name.startswith("abs") else kind
    return arguments, [first, "int" if name in ("frexp", "remquo", "lgamma_r") else kind, kind, kind]


def exact(name, kind, arguments):
    if match := re.fullmatch(r"(?:convert|vstorea?)_([a-z]+)(_sat)?(?:_(rt.))?", name):
        return [convert(*match.groups(), arguments[0])]
    if isinstance(arguments[0], list):
        return geometric(name, arguments)
    return floating(name.removeprefix("half_"), kind, arguments) if kind in FLOATS else integer(name, kind, arguments)
