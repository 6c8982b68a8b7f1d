"""Solve a file of boards on Apache Spark.

    spark-submit spark_solve.py BOARDS OUTPUT_DIR [SOLVE_OPTION...]

The file goes to every worker, and each task has `slidesolve` solve one shard of it. So the
boards may be in any form. The output has a JSON record for each, with its `index` in the file.
"""

import os
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from subprocess import PIPE, CalledProcessError, Popen

from pyspark import SparkContext, SparkFiles

# More shards than cores, so that one hard run of boards does not keep the others waiting.
SHARDS_A_CORE = 4


def main(boards: str, output: str, options: list[str]) -> None:
    # Spark runs a task on each core, so each process gets one, and a share of the memory.
    has_memory = any(option.startswith("--memory") for option in options)
    share = ["--jobs", "1", *([] if has_memory else ["--memory", "1G"])]
    command = ["slidesolve", "solve", "--format", "jsonl", "--quiet", *share, *options]
    names = ["PATH", "SLIDESOLVE_CACHE"]
    environment = {name: os.environ[name] for name in names if name in os.environ}

    with SparkContext(appName="slidesolve") as spark:
        spark.addFile(boards)
        shards = SHARDS_A_CORE * spark.defaultParallelism

        def solve(shard: int) -> Iterator[str]:
            own = [*command, SparkFiles.get(Path(boards).name), "--shard", f"{shard}/{shards}"]
            with Popen(own, stdout=PIPE, text=True, env=os.environ | environment) as solver:
                yield from (record.rstrip("\n") for record in solver.stdout or [])
            if solver.returncode != 0:
                raise CalledProcessError(solver.returncode, shlex.join(own))

        spark.parallelize(range(1, shards + 1), shards).flatMap(solve).saveAsTextFile(output)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2], sys.argv[3:])
