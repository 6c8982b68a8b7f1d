"""Solve a file of boards, one a line, on Apache Spark.

    spark-submit spark_solve.py BOARDS OUTPUT_DIR [SOLVE_OPTION...]

Each partition is piped through one `slidesolve` process, which every worker must find on
the driver's PATH. The output has a JSON record for each board. One without an id of its own
gets its line number.
"""

import json
import os
import re
import shlex
import sys

from pyspark import SparkContext

# A name and a colon, or a number before the tiles of a 3x3, 4x4 or 5x5.
HAS_ID = re.compile(r"[^:]+:|[^/]\w*(?!.*/)((\s+\S+){9}|(\s+\S+){16}|(\s+\S+){25})$")


def with_id(numbered: tuple[str, int]) -> str:
    """Give a board its line number as an id, since `index` starts again in each partition."""
    line, index = numbered
    text = line.strip()
    if text.startswith("{"):
        return json.dumps({"id": index + 1, **json.loads(text)})
    is_comment = not text or text.startswith(("!", "//")) or (text[0] == "#" and "->" not in text)
    if is_comment or HAS_ID.match(text):
        return text
    return json.dumps({"id": index + 1, "board": text})


def main(boards: str, output: str, options: list[str]) -> None:
    # Spark runs a task on each core, so each process gets one, and a share of the memory.
    has_memory = any(option.startswith("--memory") for option in options)
    share = ["--jobs", "1", *([] if has_memory else ["--memory", "1G"])]
    command = ["slidesolve", "solve", "--format", "jsonl", "--quiet", *share, *options]
    # A piped command gets no environment but what it is given.
    names = ["PATH", "HOME", "XDG_CACHE_HOME", "SLIDESOLVE_CACHE"]
    environment = {name: os.environ[name] for name in names if name in os.environ}
    with SparkContext(appName="slidesolve") as spark:
        lines = spark.textFile(boards, minPartitions=spark.defaultParallelism).zipWithIndex()
        records = lines.map(with_id)
        # Without checkCode, a solver that failed would look like an empty partition.
        records.pipe(shlex.join(command), environment, checkCode=True).saveAsTextFile(output)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], sys.argv[3:])
