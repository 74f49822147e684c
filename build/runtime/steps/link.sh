# The runtime: python.wasm, its script, the library's sources and every licence.
# The wrapped functions are replaced in modules.c.
emcc -Os -mbulk-memory -msimd128 "$RECIPE"/{host,modules}.c -I"$PYTHON_DIR/include" \
  {"$PYTHON_DIR","$PYGAME_DIR","$FONT_DIR","$SDL_DIR","$ZLIB_DIR"}/lib/*.a -o "$OUT/python.js" \
  -Wl,--wrap=PyAST_{Check,mod2obj,obj2mod} \
  -sENVIRONMENT=web -sMODULARIZE -sEXPORT_NAME=createPython -sINVOKE_RUN=0 -sWASM_BIGINT \
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB -sINITIAL_MEMORY=32MB -sFORCE_FILESYSTEM \
  -sEXPORTED_FUNCTIONS=_malloc,_free,_sbrk -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,ccall \
  -sMIN_SAFARI_VERSION=160400 -sMIN_FIREFOX_VERSION=113 -sMIN_CHROME_VERSION=91

rmdir "$OUT"/{include,lib}
cp -r "$PYTHON_DIR/Lib" "$PYGAME_DIR/Lib" "$OUT"
cp {"$PYTHON_DIR","$PYGAME_DIR","$FONT_DIR","$SDL_DIR","$ZLIB_DIR"}/licences/* "$OUT/licences"
emscripten=$(dirname "$(command -v emcc)")
cp "$emscripten/LICENSE" "$OUT/licences/Emscripten.txt"
cp "$emscripten/system/lib/libc/musl/COPYRIGHT" "$OUT/licences/musl.txt"
cp "$emscripten/system/lib/compiler-rt/LICENSE.TXT" "$OUT/licences/compiler-rt.txt"
