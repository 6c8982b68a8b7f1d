#!/usr/bin/env bash
# Runs one batch under GNU parallel and under Spark, both on this machine, and checks each against
# a plain run. It installs what it lacks: Debian packages with apt, and PySpark under target/.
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
target/spark/bin/pip install --quiet 'pyspark>=4,<5'
cargo build --release --locked

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export PATH="$project/target/release:$project/target/spark/bin:$PATH"
export SLIDESOLVE_CACHE="$work/cache" SPARK_LOCAL_IP=127.0.0.1
slidesolve tables build

slidesolve generate 4x4 --count 200 --seed 1 -o boards
slidesolve solve boards -o plain -q
parallel --halt soon,fail=1 slidesolve solve boards -o sharded -q -j1 --memory 500M --resume \
    --shard '{}/4' ::: 1 2 3 4
diff -r --exclude .slidesolve-journal plain sharded
echo "GNU parallel: four shards gave the files of one run"

spark() {
    spark-submit --master 'local[2]' --conf spark.ui.enabled=false \
        "$project/examples/cluster/spark_solve.py" "$@" >spark.log 2>&1
}
printf '# A comment\nown-id: 1 2/0 3\n03 ooooooooBoooAABooCoooooCooooxooooooo 9\n1 2\n* 3\n' >boards.txt
slidesolve generate 4x4 --count 200 --seed 2 >>boards.txt
spark boards.txt answers || { cat spark.log; exit 1; }
answers() { cut -d, -f1,2 "$1"; grep -o '"moves":[^]]*' "$1"; }
cat answers/part-* >spark.jsonl
slidesolve solve boards.txt --format jsonl -q >plain.jsonl
diff <(answers spark.jsonl) <(answers plain.jsonl)
echo "Spark: $(cat answers/part-* | wc -l) records match those of one run"

echo "1 2 3 4 5 6 7 7 0" >>boards.txt
if spark boards.txt refused; then
    echo "Spark did not notice the solver's exit status" >&2
    exit 1
fi
grep -q "tile 7 appears twice" spark.log
echo "Spark: an invalid board failed the job"
