#!/usr/bin/env bash
# Runs one batch under GNU parallel and under Spark, both on this machine, and checks each against
# a plain run. It installs what it lacks: Debian packages with apt, and PySpark and this package under target/.
set -euo pipefail
cd "$(dirname "$0")/../.."
project=$PWD

missing=()
command -v parallel >/dev/null || missing+=(parallel)
command -v java >/dev/null || missing+=(default-jre-headless)
python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3-venv)
if ((${#missing[@]})); then
    as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" apt-get install -y "${missing[@]}"
fi
python3 -m venv target/spark
target/spark/bin/pip install --quiet 'pyspark>=4,<5' 'pandas<3' pyarrow .

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PATH="$project/target/spark/bin:$PATH"
export SLIDESOLVE_CACHE="$work/cache" SPARK_LOCAL_IP=127.0.0.1
slidesolve tables build

slidesolve generate 4x4 --count 200 --seed 1 -o boards
slidesolve solve boards -o plain -q
parallel --halt soon,fail=1 slidesolve solve boards -o sharded -q -j1 --memory 500M --resume \
    --shard '{}/4' ::: 1 2 3 4
diff -r --exclude .slidesolve-journal plain sharded
echo "GNU parallel: four shards gave the files of one run"

printf '# A comment\nown-id: 1 2/0 3\n\nbad: 1 2 3 4 5 6 7 7 0\ncars: ooooooooBoooAABooCoooooCooooxooooooo\n' >boards.txt
slidesolve generate 4x4 --count 200 --seed 2 >>boards.txt
slidesolve generate 3x3 --count 200 --seed 3 --goal first --format jsonl >boards.jsonl
echo '{"id": "bad", "board": "1 1/0 3"}' >>boards.jsonl
python -c 'import pandas; pandas.read_json("boards.jsonl", lines=True, dtype=False).drop(columns="length").to_parquet("boards.parquet")'

# The fields that both give, in one order.
sorted_answers() {
    python -c '
import json, sys
names = ["id", "status", "length", "moves", "board"]
print(*sorted(repr([json.loads(line).get(name) for name in names]) for line in sys.stdin), sep="\n")'
}
for boards in boards.txt boards.jsonl boards.parquet; do
    spark-submit --master 'local[2]' --conf spark.ui.enabled=false --conf spark.executorEnv.SLIDESOLVE_CACHE="$SLIDESOLVE_CACHE" \
        "$project/examples/cluster/spark_solve.py" "$boards" "$boards.answers" --boards-a-task 50 >spark.log 2>&1 ||
        { cat spark.log; exit 1; }
    # The bad board makes the plain run exit with 1.
    slidesolve solve "${boards/parquet/jsonl}" --format jsonl -q >plain.jsonl 2>/dev/null || (($? == 1))
    diff <(cat "$boards.answers"/part-* | sorted_answers) <(sorted_answers <plain.jsonl)
    grep -q '"status":"invalid"' "$boards.answers"/part-*
    echo "Spark: the $(wc -l <plain.jsonl) records for $boards match those of one run, a bad board among them"
done
