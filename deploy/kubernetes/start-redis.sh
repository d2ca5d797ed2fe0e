#!/bin/sh
# Runs the Redis command line that it is given, after making the working folder safe to load.
# Compose and Kubernetes both use it. service/knockhouse/server/append_only.py gives the reasons.
set -eu

manifest=appendonlydir/appendonly.aof.manifest
if [ -f $manifest ]; then
  [ ! -f dump.rdb ] || echo "dump.rdb is not loaded. To restore it, move appendonlydir away first."
  file=appendonlydir/$(awk '/ type i/ { name = $2 } END { print name }' $manifest)
  if [ -f "$file" ] && [ -s "$file" ] && ! report=$(redis-check-aof "$file"); then
    whole=$(echo "$report" | sed -n 's/.*ok_up_to=\([0-9]*\).*/\1/p')
    if [ -z "$whole" ] || tail -c +$((whole + 1)) "$file" | tr -d '\r' | grep -aqx EXEC; then
      echo "$report"
      echo "$file is damaged, and whole commits may follow the damage. Nothing was changed."
      exit 1
    fi
    copy=unfinished-$(date +%s)-$whole.aof
    tail -c +$((whole + 1)) "$file" >"$copy"
    sync "$copy"
    truncate -s "$whole" "$file"
    echo "An unfinished commit was cut from $file, and is kept in $copy."
  fi
elif [ -f dump.rdb ] && [ ! -f appendonly.aof ]; then
  echo "Restoring the games in dump.rdb."
  mv dump.rdb appendonly.aof
fi
exec "$@" --aof-load-truncated no
