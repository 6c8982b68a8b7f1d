"""Solve boards on Apache Spark.

The input is a board a line, JSON Lines, or Parquet with a column such as `board`. The output is a
record for each row, also for a bad one. Every worker's Python needs the `slidesolve` package.
"""

import argparse
import math
from collections.abc import Iterator
from typing import Any

import pandas as pd
import slidesolve
from pyspark import TaskContext
from pyspark.sql import DataFrame, SparkSession, functions

FIELDS = {
    "id": "string",
    "status": "string",
    "length": "long",
    "optimal": "boolean",
    "lower_bound": "long",
    "metric": "string",
    "moves": "array<string>",
    "error": "string",
    "board": "string",
}
# `input` is the row as it was read, so that a bad board can be found and other columns are kept.
SCHEMA = ", ".join(f"{name} {kind}" for name, kind in {"input": "string", **FIELDS}.items())


def read_lines(spark: SparkSession, path: str) -> DataFrame:
    """One column, `input`. The solver's own reader takes each line, so a broken one fails alone."""
    if path.rstrip("/").endswith(".parquet"):
        return spark.read.parquet(path).select(
            functions.to_json(functions.struct("*")).alias("input")
        )
    lines = spark.read.text(path).toDF("input")
    return lines.where(~lines["input"].rlike(r"^\s*(# |//|$)"))


def solve(lines: DataFrame, memory: str, boards_a_task: int, **keywords: Any) -> DataFrame:
    """The keywords are those of `slidesolve.solve`."""

    def solve_task(frames: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
        context = TaskContext.get()
        solver = slidesolve.Solver(jobs=context.cpus() if context else 1, memory=memory)
        for frame in frames:
            records = [result.to_dict() for result in solver.solve_all(frame["input"], **keywords)]
            solved = pd.DataFrame(records, columns=list(FIELDS), dtype=object)
            yield solved.assign(input=frame["input"].to_numpy())

    # The boards decide, since a cluster that is still starting does not know its cores.
    tasks = max(math.ceil(lines.count() / boards_a_task), 1)
    return lines.repartition(tasks).mapInPandas(solve_task, SCHEMA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards")
    parser.add_argument("output", help="a folder: Parquet if it ends in .parquet, else JSON Lines")
    parser.add_argument("--memory", default="1G", help="for each task")
    parser.add_argument("--boards-a-task", type=int, default=2000)
    for option in ["goal", "size", "rules", "match", "metric", "notation", "effort", "timeout"]:
        parser.add_argument(f"--{option}", help="as for `slidesolve solve`")
    options = vars(parser.parse_args())
    boards, output = options.pop("boards"), options.pop("output")

    with SparkSession.builder.appName("slidesolve").getOrCreate() as spark:
        records = solve(read_lines(spark, boards), **options)
        records.write.save(output, format="parquet" if output.endswith(".parquet") else "json")


if __name__ == "__main__":
    main()
