"""The decks that `trainer new` starts from. Each is the YAML file of its name, beside this one."""

TEMPLATES = {
    "starter": "A flashcard, and a generator with a slip",
    "vocabulary": "Words asked both ways, a cloze and a choice",
    "derivatives": "Expressions, with keys from calculus and a picture",
    "matrices": "2×2 matrices, and a card with parts",
    "statistics": "Drawn data, a t test, plots, and pools of choices",
    "physics": "Units, tolerances and measurements",
}
