"""Hypothesis strategies for the library's statements. `docs/models.md` lists the names that they give values to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import Any

from hypothesis import strategies as st

from ...symbolic.kernel.sorts import Sort, opaque, space
from ..properties.laws import Law
from ..properties.model import Function, Lazy, Model, Region
from ..properties.numbers import Real, Scalar, Vector
from .families import FAMILIES, Coordinates, Instance, Shape
from .methods import Iterates, gradient_step, minimisation, repeated

PARAMETERS, DATA = space(), space("Z")
LAWS = opaque(f"laws of a {DATA}")

THRESHOLDS: dict[str, Callable[[Scalar, Scalar, Scalar], Scalar]] = {
    "rrm": lambda gamma, beta, eta: gamma / beta,
    "rerm": lambda gamma, beta, eta: gamma / (2 * beta),
    "rgd": lambda gamma, beta, eta: gamma / ((beta + gamma) * (1 + 3 * eta * beta / 2)),
    "regd": lambda gamma, beta, eta: gamma / ((beta + gamma) * (2 + 3 * eta * beta)),
    "none": lambda gamma, beta, eta: gamma / beta,
}
_SHARES = (0.5, 0.25, 0.9, 0.5, 0.75, 0.1, 0.99, 0.5, 0.6, 0, 0.4)  # one half is where Theorem 4.3 is tight
_KINDS = ("tight rates", "quadratic", "logistic", "tight gap")
_BEYOND = (1, 1.5, 3)


@dataclass(frozen=True)
class Recipe:
    """All that Hypothesis draws for one problem."""

    shape: Shape
    below: str  # a key of THRESHOLDS
    share: float  # ε over that threshold
    stride: float  # η over 2/(β + γ)
    iterates: str

    def eta(self, gamma: Scalar, beta: Scalar, real: Real) -> Scalar:
        return 2 * real(self.stride) / (beta + gamma)

    def instance(self, real: Real) -> Instance:
        def sensitivity(gamma: Scalar, beta: Scalar) -> Scalar:
            return real(self.share) * THRESHOLDS[self.below](gamma, beta, self.eta(gamma, beta, real))

        return FAMILIES[self.shape.kind](self.shape, sensitivity, real)


def recipes(
    below: str = "rrm", iterates: str = "rrm", constrained: bool | None = None, loss: str | None = None
) -> st.SearchStrategy[Recipe]:
    kinds = [kind for kind in _KINDS if loss is None or (kind == "logistic") == (loss == "logistic")]
    domains = {None: ["space", "box", "ball"], True: ["box", "ball", "box"], False: ["space"]}[constrained]
    shares = _SHARES + (_BEYOND if below == "none" else ())

    @st.composite
    def recipe(draw: st.DrawFn) -> Recipe:
        seed = draw(st.sampled_from(range(1000)))
        spread = Random(seed)

        def pick(options: Sequence[Any]) -> Any:
            """Hypothesis repeats much of one example in the next. The seed spreads them, so 25 reach each family."""
            offset = spread.randrange(len(options)) if seed else 0
            return options[(draw(st.sampled_from(range(len(options)))) + offset) % len(options)]

        shape = Shape(
            kind=pick(kinds), domain=pick(domains), dimension=pick((1, 2, 3, 1, 2, 4, 5, 6, 7, 8, 9, 10, 2, 3)),
            gamma=pick((1, 2, 0.5, 3, 0.25)), condition=pick((1, 2, 1.5, 4, 10)), radius=pick((1, 2, 0.5, 3)),
            atoms=pick((1, 2, 3)), seed=seed,
        )  # fmt: skip
        return Recipe(shape, below, share=pick(shares), stride=pick((1, 0.5, 1, 0.75, 0.2)), iterates=iterates)

    return recipe()


def models(**options: Any) -> st.SearchStrategy[Model]:
    """Takes the options of `recipes`."""
    return recipes(**options).map(model_of)


def model_of(recipe: Recipe, real: Real = float) -> Model:
    instance = recipe.instance(real)
    problem, constants, domain = instance.problem, instance.constants, instance.problem.domain
    eta, draw = recipe.eta(constants.gamma, constants.beta, real), Coordinates(recipe.shape.seed + 1000, real)
    steps = {"rrm": repeated(problem, minimisation(problem)), "rgd": repeated(problem, gradient_step(problem, eta))}
    retrain, descend = (_remembering(partial(_at_any_time, step)) for step in steps.values())
    stable, optimum, distribution = cache(instance.stable), cache(instance.optimum), _remembering(problem.distribution)
    anywhere = draw.between(-3, 3, 5, recipe.shape.dimension)
    inside = [domain.project(point) for point in anywhere]
    inside[2:4] = (inside[0] + inside[2]) / 2, (inside[1] + 3 * inside[3]) / 4
    laws = [distribution(inside[0]), Law(draw.weights(3), draw.between(0, 0, 3, 1) + instance.data.samples[:3])]

    def witnesses(points: Sequence[Vector]) -> Iterator[Vector]:
        yield from (move(point) for move in (retrain, domain.project, descend) for point in points)
        yield stable()
        if domain.radius is not None:
            yield optimum()

    values = {
        "gamma": constants.gamma, "beta": constants.beta, "epsilon": constants.epsilon, "eta": eta,
        "Theta": Region(domain.contains, inside), "Z": instance.data, "D": distribution, "P": laws[0], "Q": laws[1],
        "ell": Function(problem.loss.value, gradient=problem.loss.gradient),
        "T": retrain if recipe.iterates == "rrm" else descend,
        "q": constants.rrm_rate if recipe.iterates == "rrm" else constants.rgd_rate(eta),
        "F": lambda z: problem.loss.gradient(z, problem.start), "L": constants.beta,
        "G": retrain, "G_gd": descend, "Pi": domain.project,
        "theta_0": problem.start, "theta_t": Iterates(steps[recipe.iterates], problem.start),
        "theta_PS": Lazy(stable), "theta_PO": Lazy(optimum), "theta_SE": Lazy(optimum), **instance.lipschitz,
    }  # fmt: skip
    proposals: dict[Sort, Sequence[Any]] = {
        PARAMETERS: [*inside[:3], anywhere[3], anywhere[4]], DATA: instance.data.samples, LAWS: laws,
    }  # fmt: skip
    return Model(problem.name, values, proposals, {PARAMETERS: witnesses}, rebuild=partial(model_of, recipe))


def _at_any_time(step: Callable[[Vector, int], Vector], theta: Vector) -> Vector:
    return step(theta, 0)


def _remembering(function: Callable[[Vector], Any]) -> Callable[[Vector], Any]:
    known: dict[tuple[Scalar, ...], Any] = {}

    def remembered(theta: Vector) -> Any:
        if (key := tuple(theta.tolist())) not in known:
            known[key] = function(theta)
        return known[key]

    return remembered
