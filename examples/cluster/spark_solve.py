"""Solve a file of boards, one a line, on Apache Spark.

    spark-submit spark_solve.py BOARDS OUTPUT_DIR [SOLVE_OPTION...]

Each partition is piped through one `slidesolve` process, which every worker must find on
the driver's PATH. The output has a JSON record for each board, whose id is its line number.
"""

import json
import os
import shlex
import sys

from pyspark import SparkContext


def as_record(numbered: tuple[str, int]) -> str:
    """Wrap a board in JSON, so that it keeps its line number across partitions."""
    board, index = numbered
    return json.dumps({"id": index + 1, "board": board})


def main(boards: str, output: str, options: list[str]) -> None:
    # Spark runs a task on each core, so each process gets one.
    command = ["slidesolve", "solve", "--format", "jsonl", "--jobs", "1", "--quiet", *options]
    # A piped command gets no environment but what it is given.
    names = ["PATH", "HOME", "XDG_CACHE_HOME", "SLIDESOLVE_CACHE"]
    environment = {name: os.environ[name] for name in names if name in os.environ}
    with SparkContext(appName="slidesolve") as spark:
        lines = spark.textFile(boards, minPartitions=spark.defaultParallelism).zipWithIndex()
        records = lines.filter(lambda numbered: bool(numbered[0].strip())).map(as_record)
        # Without checkCode, a solver that failed would look like an empty partition.
        records.pipe(shlex.join(command), environment, checkCode=True).saveAsTextFile(output)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], sys.argv[3:])
