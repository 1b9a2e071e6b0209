"""Reads `cs-training.csv`, of Kaggle's "Give Me Some Credit", and takes the paper's sample from it."""

from __future__ import annotations

import csv
import math
from pathlib import Path

import numpy as np

from .credit import Applicants, standardised
from .problem import BadProblem

LABEL = "SeriousDlqin2yrs"
COLUMNS = (
    "RevolvingUtilizationOfUnsecuredLines", "age", "NumberOfTime30-59DaysPastDueNotWorse", "DebtRatio",
    "MonthlyIncome", "NumberOfOpenCreditLinesAndLoans", "NumberOfTimes90DaysLate", "NumberRealEstateLoansOrLines",
    "NumberOfTime60-89DaysPastDueNotWorse", "NumberOfDependents",
)  # fmt: skip
MISSING = ("", "na", "n/a", "nan")
NEGATIVES = 10_000
LARGEST = 1e100  # so that a variance is finite


def read(path: Path) -> Applicants:
    """Of the complete rows, every default and the first 10,000 others, scaled to mean 0 and variance 1."""
    rows = _rows(path)
    table = np.array([row for row in rows if None not in row]).reshape(-1, 1 + len(COLUMNS))
    dropped = f"{len(rows) - len(table):,} of {len(rows):,} rows dropped for a missing value"
    defaults, others = table[table[:, 0] == 1], table[table[:, 0] == 0][:NEGATIVES]
    if not (len(defaults) and len(others)):
        raise BadProblem(f"{path}: no complete row has {LABEL} = {0 if len(defaults) else 1} ({dropped})")
    sample = np.vstack([defaults, others])
    if len(constant := np.flatnonzero(np.ptp(sample[:, 1:], axis=0) == 0)):
        raise BadProblem(f"{path}: {COLUMNS[constant[0]]} is the same in every row used, so it cannot be scaled")
    source = f"{path.name}: {dropped}; {len(sample):,} used, {len(defaults) / len(sample):.2%} defaults"
    return Applicants(standardised(sample[:, 1:]), sample[:, 0], source)


def _rows(path: Path) -> list[list[float | None]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        reader = csv.reader(file, skipinitialspace=True, strict=True)
        try:
            header = [name.strip().lower() for name in next(reader, [])]
            wanted = [(name, _position(name, header)) for name in (LABEL, *COLUMNS)]
            return [_row(cells, len(header), wanted) for cells in reader if any(map(str.strip, cells))]
        except UnicodeDecodeError:
            raise BadProblem(f"{path}: this is not UTF-8 text; save it as CSV in UTF-8") from None
        except (BadProblem, csv.Error) as error:
            raise BadProblem(f"{path}:{max(1, reader.line_num)}: {error}") from None


def _position(name: str, header: list[str]) -> int:
    if name.lower() not in header:
        raise BadProblem(f"no column is named {name}; the first line must name the columns, with commas between them")
    if header.count(name.lower()) > 1:
        raise BadProblem(f"two columns are named {name}")
    return header.index(name.lower())


def _row(cells: list[str], width: int, wanted: list[tuple[str, int]]) -> list[float | None]:
    if len(cells) != width:
        raise BadProblem(f"the row has {len(cells)} cells, and the first line has {width}")
    return [_number(name, cells[position].strip()) for name, position in wanted]


def _number(column: str, cell: str) -> float | None:
    if cell.lower() in MISSING:
        return None
    try:
        value = float(cell)
    except ValueError:
        value = math.nan
    if not abs(value) <= LARGEST:
        cause = "is not a number" if math.isnan(value) else "is too large"
        raise BadProblem(f"{cell[:40]!r} in the column {column} {cause}; write it as 1234.5, or NA if it is missing")
    if column == LABEL and value not in (0, 1):
        raise BadProblem(f"{cell[:40]!r} in the column {column} is neither 0 nor 1")
    return value
