# CPython as a static library, and the sources of its standard library.
cd Python-*

# Freeze importlib without its docstrings.
edit 's/optimize=0/optimize=2/' Programs/_freeze_module.py

# V8 guesses the target of each indirect call, and recompiles the whole interpreter loop, with a
# pause, whenever a guess fails. So its hundreds of calls to tp_dealloc become one, outside it.
edit '/^#define Py_DECREF\(arg\)/,/while \(0\)/{/_PyReftracerTrack|destructor dealloc/d
      s/\(\*dealloc\)\(op\)/_Py_Dealloc(op)/}' Python/ceval.c

mkdir -p wasm/Modules && cd wasm
# modules.c picks from what is left; these would need libraries or take long to compile.
printf '%s\n' '*disabled*' _bz2 _lzma _sqlite3 _decimal pyexpat _elementtree _ctypes _ssl _hashlib \
  _multibytecodec _codecs_{cn,hk,iso2022,jp,kr,tw} unicodedata _asyncio _socket select mmap \
  _pickle _lsprof _zoneinfo _statistics cmath _queue _uuid _md5 _sha1 _sha2 _sha3 _blake2 \
  _datetime > Modules/Setup.local

# The flags for zlib, bzip2 and SQLite stop Emscripten from downloading its own ports.
# A bare link spares each of configure's hundreds of probes the making of a script.
CONFIG_SITE=../Tools/wasm/config.site-wasm32-emscripten emconfigure ../configure \
  --host=wasm32-unknown-emscripten --build="$(../config.guess)" --with-emscripten-target=browser \
  --with-build-python=python3.13 --prefix=/ --disable-ipv6 --without-doc-strings \
  --disable-test-modules --with-pymalloc --without-mimalloc --without-ensurepip \
  LDFLAGS="--oformat=bare -Wno-experimental" \
  ZLIB_CFLAGS="-I$ZLIB_DIR/include" ZLIB_LIBS="-L$ZLIB_DIR/lib -lz" \
  BZIP2_CFLAGS=" " BZIP2_LIBS=" " LIBSQLITE3_CFLAGS=" " LIBSQLITE3_LIBS=" "

# What a frame runs is compiled for speed, and the rest for size.
emmake make -j "$JOBS" OPT="-DNDEBUG -O2 -mbulk-memory" Python/{ceval,frame,gc}.o \
  Objects/{abstract,call,object,obmalloc}.o Objects/{dict,float,gen,list,long,tuple}object.o
emmake make -j "$JOBS" OPT="-DNDEBUG -Os -mbulk-memory" libpython3.13.a

cp libpython3.13.a "$OUT/lib"
cp -r ../Include/* pyconfig.h Python/frozen_modules "$OUT/include"
rm -r ../Lib/{test,idlelib,ensurepip,tkinter,turtledemo,pydoc_data}
cp -r ../Lib "$OUT/Lib"
cat ../LICENSE ../Doc/license.rst > "$OUT/licences/CPython.txt"
