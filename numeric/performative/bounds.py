"""The rates that the library proves, for a problem whose constants are known."""

from __future__ import annotations

from .problem import Constants


def proved_rates(constants: Constants | None, method: str, eta: float | None) -> dict[str, float]:
    """By label, each rate below 1 that applies. The distance to the stable point is at most rate^t times the first.

    For the methods that sample, that holds with high probability, and only until the distance is δ.
    """
    if constants is None:
        return {}
    gamma, beta, epsilon = constants.gamma, constants.beta, constants.epsilon
    rates = {"rrm": {"3.5b": constants.rrm_rate}, "rerm": {"3.10a": 2 * constants.rrm_rate}}
    if eta is not None and eta <= 2 / (beta + gamma):
        gain, loss = eta * beta * gamma / (beta + gamma), eta * epsilon * (1.5 * eta * beta**2 + beta)
        rates["rgd"] = {"L1": constants.rgd_rate(eta), "3.8b": 1 - gain + loss}
        rates["regd"] = {"3.10b": 1 - gain + 2 * loss}
    return {label: float(rate) for label, rate in rates.get(method, {}).items() if rate < 1}
