"""Expected values for the review of lessons 00 to 04."""

REFERENCE_VALUES = [
    # The game recovers an exact curve of either shape, and its handles are the curve's two ends.
    ("find_best_fit(curve_x, 3 + 2 * np.log(curve_x))[2] / (3 + 2 * np.log(curve_x))", 1, 1e-9),
    ("find_best_fit(curve_x, 3 + 2 * curve_x)[2] / (3 + 2 * curve_x)", 1, 1e-9),
    ("[predict_between(shape, 7, 40, np.array([1, 20])) for shape in SHAPES]", [[7, 40]] * 2, 1e-9),
    ("len({generate_points(number)[1].sum() for number in range(1, ROUND_COUNT + 1)})", 6, 0),
]

WRONG_METHODS = {
    "04b/seconds_at_50_items": [
        ("seconds_at_50_items = np.polyval(np.polyfit(items, seconds, 1), 50)", "the line's forecast"),
        ("seconds_at_50_items = np.polyval(np.polyfit(np.log(items), seconds, 1), 50)", "needs one when it predicts"),
        ("a, b = np.polyfit(np.log(items), seconds, 1)\nseconds_at_50_items = a + b * np.log(50)", "swapped"),
    ]
}
OTHER_SOLUTIONS = {
    "04b/seconds_at_50_items": ["seconds_at_50_items = np.polyval(np.polyfit(np.log2(items), seconds, 1), np.log2(50))"]
}

QUOTED_NUMBERS = {
    "A growing library": ["1000", "2000", "8000", "50", "8000 * 2000 / 1000"],
    "Exercise 1": ["2"],  # the exponent of R²
    "Exercise 2": ["8", "32"],
    "The price of a flat": ["15", "40", "160"],
    "Two stars": ["11", "100 ** ((11 - 1) / 5)"],
    "A straight line on a log scale": ["200", "100 * 2**3"],
    "Four curves": [f"np.sum(np.square({misses}))" for misses in [[2, 2, 2, 2], [0, 0, 3, 3], [1, 1, 1, 4]]],
    "Spot the log curve": [f"10 + 6 * np.log2({week})" for week in [2, 4, 16]],
    "Three runners": ["20", "10", "np.exp((20 - 2) / (3 - 1)) / 52 // 10 * 10"],
    "A game: you against least squares": ["90"],
}
