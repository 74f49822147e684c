# pygame-ce's static build, which is one C file that includes all the others.
cd pygame_ce-*/src_c

# A module that is never loaded is dropped by the linker. library/pygame_module.py must agree.
unused='geometry|imageext|image|_freetype|pixelcopy|newbuffer|joystick|mask|mixer|music|_render'
unused+='|pixelarray|gfxdraw|system'
edit "/^ +load_submodule\(.*\"($unused)\"\);/d
      /^#include \"(imageext|_freetype|freetype\/.*|mixer|music|gfxdraw|pixel.*|_sdl2\/.*)\.c\"/d" base.c

# Turn on the SSE2 blitters, which Emscripten translates to WebAssembly SIMD.
for file in alphablit.c surface_fill.c; do edit 's/^#if !defined\(__EMSCRIPTEN__\)/#if 1/' $file; done
for file in simd_shared.h simd_surface_fill_sse2.c; do edit 's/SDL_HasSSE2\(\)/1/' $file; done

edit 's/alphablit_alpha_sse2_argb_\w+\(/blend_alpha(/
      /^#include "simd_blitters.h"/a #include "blend.c"' alphablit.c

# WebAssembly traps on a call with the wrong number of arguments (found by -Wcast-function-type).
edit 's/^(_color_bytes\(.*)\)/\1, PyObject *_null)/' color.c
edit 's/^(mouse_get_relative_mode\(.*)\)/\1, PyObject *_null)/' mouse.c
edit 's/^(window_dealloc\(.*), PyObject \*_null/\1/' window.c

static_library pygame -Os -msimd128 -msse2 -w -DBUILD_STATIC=1 -DNO_SDL2 \
  -DPG_MAJOR_VERSION=2 -DPG_MINOR_VERSION=5 -DPG_PATCH_VERSION=8 -DPG_VERSION_TAG='""' \
  -I. -Iinclude -I"$RECIPE" -I"$PYTHON_DIR/include" -I"$SDL_DIR/include" -I"$FONT_DIR/include" \
  base.c rotozoom.c simd_surface_fill_{sse2,avx2}.c

mkdir -p "$OUT/Lib/pygame"
cp ../src_py/{colordict,cursors,locals,typing,version}.py "$OUT/Lib/pygame"
cp ../docs/LGPL.txt "$OUT/licences/pygame-ce.txt"
