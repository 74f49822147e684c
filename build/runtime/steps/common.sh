# Read before each step. A step starts in a folder that holds its unpacked sources, finds each
# step that it needs in a variable named after it ($SDL_DIR), and leaves its results in $OUT.
set -euo pipefail
mkdir -p "$OUT"/{include,lib,licences}

# static_library NAME FLAGS... FILES...: compiles the files and adds them to libNAME.a.
static_library() {
  local name=$1; shift
  emcc -DNDEBUG -mbulk-memory -c "$@"
  emar qcs "$OUT/lib/lib$name.a" ./*.o
  rm ./*.o
}

# edit SCRIPT FILE: sed in place, but an edit that no longer matches its source is an error.
edit() {
  sed -E -i.before "$1" "$2"
  if cmp -s "$2.before" "$2"; then
    echo "The edit '$1' changes nothing in $2" >&2
    return 1
  fi
}
