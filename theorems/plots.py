"""Figures for the HTML report. Nothing is drawn, or imported, until the report needs it."""

from proofaudit import Plot


def plotted(caption: str, figure: str, *arguments: str) -> Plot:
    return Plot(caption, f"proofaudit.numeric.performative.figures:{figure}", *arguments)
