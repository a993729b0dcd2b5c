"""The settings that a "Try it" describes in words, which the website must have frames for.

Each expression, under its figure's cell id, is evaluated in the lesson's kernel and gives a list of control values.
"""

OTHER_END_VALUES = {
    # For each b on the way, the a that balances the lift.
    "03-springs": """[
        {"a": round(20 * float(np.mean(height - b * np.log(age)))) / 20, "b": b} for b in (3, 4, 5, 6, 6.2, 7)
    ]""",
    # The best fit in each round.
    "04b-game": """[
        {
            "round_number": number,
            "shape": shape,
            "best_fit": "revealed",
            "left_end": (1, round(2 * curve[0]) / 2),
            "right_end": (LAST_X, round(2 * curve[-1]) / 2),
        }
        for number in range(1, ROUND_COUNT + 1)
        for _, shape, curve in [find_best_fit(*generate_points(number))]
    ]""",
    "09b-game-figure": """[
        {
            "round_number": number,
            "best_fit": "revealed",
            "left": (LEFT_X, round(50 * sigmoid(a + b * LEFT_X)) / 50),
            "right": (RIGHT_X, round(50 * sigmoid(a + b * RIGHT_X)) / 50),
        }
        for number in range(1, ROUND_COUNT + 1)
        for a, b in [fit_line(*generate_cases(number))]
    ]""",
    # The digits that the text asks for.
    "12-own-digit-figure": """[
        dict(zip(["first", "second", "third", "fourth", "fifth"], points)) for points in recipes.values()
    ]""",
}
