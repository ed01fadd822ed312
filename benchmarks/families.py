"""The processor time that one item takes to build, written and as multiple choice."""

import gc
import time
from statistics import fmean

from quizgen.items import catalogue
from quizgen.items.build import build
from quizgen.items.recipe import Recipe, item_seed
from quizgen.items.selection import new_seed

SAMPLE = 100


def per_item():
    seed, means, worst = new_seed(), {}, {}
    for family in catalogue.families():
        for level in (1, 2, 3):
            build(Recipe(family.name, level, item_seed(seed)))  # Compiles the templates.
            gc.collect()
            times = []
            for index in range(SAMPLE):
                recipe = Recipe(
                    family.name, level, item_seed(seed, index), choices=(None, 5)[index % 2]
                )
                start = time.process_time()
                build(recipe)
                times.append(1000 * (time.process_time() - start))
            means[family.name, level], worst[family.name, level] = fmean(times), max(times)
    yield "Family and level", "Mean", "Worst"
    yield "All", f"{fmean(means.values()):.1f} ms", f"{max(worst.values()):.0f} ms"
    notable = [*sorted(means, key=means.get)[:-5:-1], *sorted(worst, key=worst.get)[:-3:-1]]
    for name, level in dict.fromkeys(notable):
        yield f"{name} {level}", f"{means[name, level]:.1f} ms", f"{worst[name, level]:.0f} ms"
