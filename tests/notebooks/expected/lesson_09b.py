"""Expected values for the review of logistic regression."""

from tests.notebooks.reference import R

EACH_ROUND = "for x, y in map(generate_cases, range(1, ROUND_COUNT + 1))"

REFERENCE_VALUES = [
    ("fit_line(flights['temperature_f'], flights['damaged'])", R["challenger"]["coefficients"], 1e-6),
    # Every round has its own data, and a best fit at which the residuals sum to 0.
    (f"len({{y.tobytes() {EACH_ROUND}}})", 6, 0),
    (f"[sigmoid(np.polyval(fit_line(x, y)[::-1], x)).sum() / y.sum() {EACH_ROUND}]", 1, 1e-9),
    # No round is separated: each class has a case on both sides of some case of the other class.
    (f"[int(x[y == 1].min() < x[y == 0].max() and x[y == 0].min() < x[y == 1].max()) {EACH_ROUND}]", 1, 0),
]

DESCENT = """
theta_flights = np.zeros(2)
for _ in range({step_count}):
    errors = sigmoid(theta_flights[0] + theta_flights[1] * scaled_temperature) - damaged
    theta_flights = theta_flights - {rate} * np.array([errors.mean(), (errors * scaled_temperature).mean()])
"""

WRONG_METHODS = {
    "08/theta_flights": [
        (DESCENT.format(step_count=100, rate=-0.1), ""),
        (DESCENT.format(step_count=100, rate=0.1), ""),
        (DESCENT.format(step_count=1000, rate=23), ""),
        ("theta_flights = fit_line(scaled_temperature, 1 - damaged)", "signs are reversed"),
        ("theta_flights = np.polyfit(scaled_temperature, damaged, 1)[::-1]", ""),
    ],
}
OTHER_SOLUTIONS = {"08/theta_flights": [DESCENT.format(step_count=1000, rate=1)]}
QUOTED_NUMBERS = {
    "A reminder by text": ["[60, 100 - 60]", "0.6 / 0.4", "3 * 0.6 / 0.4", "sigmoid(np.log(4.5)) * np.array([1, 100])"],
    "Hardly moving": ["[69.31, 69.30, 69.29, 69.28]"],
    "Helmets in the hospital": ["75", "90"],
    "A very strong penalty": ["1 / 5"],
    "Twice the patients": ["10", "100", "10 + 10", "100 * 100"],
    "Three steps on a tape": ["0.5", "0.01", "3 * -0.5 * 4 * 0.01"],
    "One more driving lesson": ["0.2", "6 / 0.2"],
    "Too many cancellations": ["100", "30", "45", "0.01", "30 - 45", "0.01 * (30 - 45)"],
    "Counting the other outcome": ["1 / 4"],
    "Years since when?": ["200", "0.1", "2010", "0.1 * 2010"],
    "Fit it by eye": ["95", "len(generate_cases(1)[0])"],
}
