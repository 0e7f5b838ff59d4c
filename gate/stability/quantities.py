"""The English words for numbers and months, and the units that claims are converted between."""

from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"

NUMBER_WORDS = {
    **{word: number for number, word in enumerate(_SMALL.split())},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), 2)},
    "twice": 2,
    "thrice": 3,
}
MULTIPLIERS = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]

# Base unit, then each multiple of it with its names. A name that ends in + also has a plural.
_UNITS = {
    "s": {
        "1e-9": "ns,nanosecond+",
        "1e-6": "µs,μs,microsecond+",
        "1e-3": "ms,msec+,millisecond+",
        "1": "s,sec+,second+",
        "60": "min+,minute+",
        "3600": "h,hr+,hour+",
        "86400": "d,day+",
        "604800": "week+",
    },
    "month": {"1": "month+", "12": "yr+,year+", "120": "decade+"},
    "byte": {
        "0.125": "bit+",
        "1": "b,byte+",
        "1e3": "kb,kilobyte+",
        "1e6": "mb,megabyte+",
        "1e9": "gb,gigabyte+",
        "1e12": "tb,terabyte+",
        str(2**10): "kib,kibibyte+",
        str(2**20): "mib,mebibyte+",
        str(2**30): "gib,gibibyte+",
        str(2**40): "tib,tebibyte+",
    },
    "m": {
        "1e-3": "mm,millimetre+,millimeter+",
        "1e-2": "cm,centimetre+,centimeter+",
        "0.0254": "inch,inches",
        "0.3048": "ft,foot,feet",
        "1": "m,metre+,meter+",
        "1e3": "km,kilometre+,kilometer+",
        "1609.344": "mile+",
    },
    "g": {"1e-3": "mg,milligram+", "1": "g,gram+", "453.59237": "lb+", "1e3": "kg,kilogram+"},
    "%": {"1": "%,％,percent,per cent"},
    "$": {"1": "usd,dollar+"},
    "€": {"1": "€,eur,euro+"},
    "£": {"1": "gbp"},
}
UNITS = {
    spelling: (base, Decimal(factor))
    for base, multiples in _UNITS.items()
    for factor, names in multiples.items()
    for name in names.split(",")
    for spelling in (name.removesuffix("+"), name.replace("+", "s"))
}
